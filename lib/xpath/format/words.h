/* Numbers in English words, and the three cases in which words and names are written. */
#ifndef XTC_XPATH_FORMAT_WORDS_H
#define XTC_XPATH_FORMAT_WORDS_H

#include "base/buffer.h"

enum letter_case {
    CASE_LOWER,
    CASE_UPPER,
    CASE_TITLE
};

/* Appends it in lower case. */
void words_spell(uint64_t number, bool is_ordinal, struct buffer *out);

/* "st", "nd", "rd" or "th", for a number's digits. */
const char *words_ordinal_suffix(struct text digits);

/* The result is in the heap, or is `words`. */
struct text words_in_case(struct text words, enum letter_case letter_case);

#endif
