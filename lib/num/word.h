/* The lexer's knowledge of text: where words end, and which runs of digits are not numbers. */
#ifndef XTC_NUM_WORD_H
#define XTC_NUM_WORD_H

#include "num/token.h"

#define UNICODE_MINUS "\xE2\x88\x92"

static inline bool num_is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool num_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* The length in bytes of the character at `at`; 1 for an invalid byte. */
size_t num_character_length(const char *at);

/* The same when it is a letter, digit or underscore, else 0. */
size_t num_word_character(const char *at);

/* The end of the letters, digits and underscores at `at`. */
const char *num_run_end(const char *at);

/* The end of the date, time or UUID at `at`, as far as its shape is fixed; or NULL. */
const char *num_stamp_end(const char *at);

/* Where the number starts in "version 1.10", when `word` is such a label; or NULL. */
const char *num_version_start(struct text word);

#endif
