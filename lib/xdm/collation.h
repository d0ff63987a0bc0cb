/* Collations. Everywhere, a NULL collation is the Unicode codepoint collation. */
#ifndef XTC_XDM_COLLATION_H
#define XTC_XDM_COLLATION_H

#include "base/text.h"

#define CODEPOINT_COLLATION_URI "http://www.w3.org/2005/xpath-functions/collation/codepoint"

struct collation;

/* Finds a collation by its absolute URI; false when there is none. They live as long as the
 * process. */
bool collation_find(struct text uri, const struct collation **collation);

const char *collation_uri(const struct collation *collation);

/* Negative, zero or positive. */
int collation_compare(const struct collation *collation, struct text left, struct text right);

/* Bytes, in the heap or `text` itself, that compare with memcmp as the texts do. */
struct text collation_key(const struct collation *collation, struct text text);

#endif
