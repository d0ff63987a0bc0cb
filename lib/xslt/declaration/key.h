/* Keys (XSLT 3.0, 20.2). A tree is indexed when a key is first asked of it. */
#ifndef XTC_XSLT_DECLARATION_KEY_H
#define XTC_XSLT_DECLARATION_KEY_H

#include "xslt/runtime.h"

struct key;

/* The nodes at or below `top` that have any of these atomic values, in document order. */
struct value key_select(const struct key *key, struct value values, struct value top,
                        struct run *run);

#endif
