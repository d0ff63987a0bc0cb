/* Operations on strings of characters. A result is in the heap, or is a slice of the argument. */
#ifndef XTC_XDM_STRINGS_H
#define XTC_XDM_STRINGS_H

#include "base/text.h"

/*
 * These two remember what they learn of the last few long texts, so that a walk along one takes
 * linear time. The text must be one that a value could hold.
 */
size_t string_length(struct text text);

/* What follows the first `count` characters. */
struct text string_skip(struct text text, size_t count);

/* Unicode's full case mappings, for no language in particular. */
struct text string_upper_case(struct text text);
struct text string_lower_case(struct text text);

struct text string_normalize_space(struct text text);

enum normal_form {
    NORMAL_FORM_NONE,
    NORMAL_FORM_NFC,
    NORMAL_FORM_NFD,
    NORMAL_FORM_NFKC,
    NORMAL_FORM_NFKD,
    NORMAL_FORM_FULL
};

/* "NFC", "NFD", "NFKC", "NFKD" or "FULLY-NORMALIZED"; any other name gives NORMAL_FORM_NONE. */
enum normal_form normal_form_named(struct text name);

struct text string_normalize_unicode(struct text text, enum normal_form form);

#endif
