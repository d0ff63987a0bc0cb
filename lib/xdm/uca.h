/* The Unicode Collation Algorithm (F&O 3.1, 5.3.3), from ICU. Only xdm/collation.c uses it. */
#ifndef XTC_XDM_UCA_H
#define XTC_XDM_UCA_H

#include "xdm/collation.h"

struct uca;

/* Takes the query of the URI. NULL when it has fallback=no and asks for what cannot be had. */
struct uca *uca_open(struct text query);

/* As their namesakes in xdm/collation.h. */
int uca_compare(const struct uca *uca, struct text left, struct text right);
struct text uca_key(const struct uca *uca, struct text text);
bool uca_search(const struct uca *uca, struct text text, struct text part,
                enum collation_anchor anchor, struct text *match);

#endif
