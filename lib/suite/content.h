/* Sequences of nodes as the content of a document. */
#ifndef XTC_SUITE_CONTENT_H
#define XTC_SUITE_CONTENT_H

#include "xdm/value.h"

/* Whether these are one or more nodes that a document can hold. */
bool value_is_content(struct value value);

/* A new document node with copies of such nodes. */
struct value content_wrap(struct value nodes, const char *base_uri);

#endif
