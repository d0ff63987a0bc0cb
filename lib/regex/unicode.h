/* The sets that Unicode defines: categories, blocks and case variants. */
#ifndef XTC_REGEX_UNICODE_H
#define XTC_REGEX_UNICODE_H

#include "base/diag.h"
#include "regex/set.h"

/* Names such as "Lu", in the order of their bits. */
extern const char regex_category_names[REGEX_CATEGORY_COUNT][3];

/* The bits of a name such as "Lu" or "L"; 0 for any other. */
uint32_t regex_categories_named(struct text name);

/* The block with a name such as "BasicLatin". NULL when there is none, or with `diag` set. */
const struct regex_set *regex_set_of_block(struct arena *arena, struct text name,
                                           struct diag *diag);

/* A set made of ranges, with the case variants of its members (F&O 3.1, 5.6.1.1). */
const struct regex_set *regex_set_with_case_variants(struct arena *arena,
                                                     const struct regex_set *set);

#endif
