/* Collations. Everywhere, a NULL collation is the Unicode codepoint collation. */
#ifndef XTC_XDM_COLLATION_H
#define XTC_XDM_COLLATION_H

#include "base/text.h"

#define CODEPOINT_COLLATION_URI "http://www.w3.org/2005/xpath-functions/collation/codepoint"
#define HTML_COLLATION_URI                                                                         \
    "http://www.w3.org/2005/xpath-functions/collation/html-ascii-case-insensitive"
#define UCA_COLLATION_URI "http://www.w3.org/2013/collation/UCA"

struct collation;

/* Finds a collation by its absolute URI; false when there is none. It is never freed. */
bool collation_find(struct text uri, const struct collation **collation);

const char *collation_uri(const struct collation *collation);

/* Negative, zero or positive. */
int collation_compare(const struct collation *collation, struct text left, struct text right);

/* Bytes, in the heap or `text` itself, that compare with memcmp as the texts do. */
struct text collation_key(const struct collation *collation, struct text text);

enum collation_anchor {
    COLLATION_ANYWHERE,
    COLLATION_AT_START,
    COLLATION_AT_END
};

/* Whether `text` holds `part`. `match` is then the first minimal match; at the end, the last. */
bool collation_search(const struct collation *collation, struct text text, struct text part,
                      enum collation_anchor anchor, struct text *match);

/*
 * For xsl:sort: the UCA collation of a language, with a case order of "upper-first" or
 * "lower-first". Either text may be empty. An unknown language gets the rules common to all.
 */
const struct collation *collation_for_language(struct text language, struct text case_order);

/* Makes `uri`, which is copied, one more name of a collation. */
void collation_define(struct text uri, const struct collation *collation);

#endif
