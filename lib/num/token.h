/*
 * Splits program output into numbers and text, as numcmp(1) describes it. The lexer keeps no state
 * and checks no bounds: its input ends in NUM_PADDING NUL bytes.
 */
#ifndef XTC_NUM_TOKEN_H
#define XTC_NUM_TOKEN_H

#include <endian.h>

#include "base/text.h"

#define NUM_INLINE static inline __attribute__((always_inline))

enum {
    NUM_PADDING = 32,
    NUM_SHORT_DIGITS = 19,   /* as many as always fit in 64 bits */
    NUM_SHORT_EXPONENT = 280 /* far enough inside a double's range that nothing underflows */
};

enum num_kind {
    /* Numbers. The first two are exactly digits * 10^exponent; the next two are their text. */
    NUM_SHORT,
    NUM_WIDE, /* an exponent beyond NUM_SHORT_EXPONENT */
    NUM_LONG,
    NUM_HEX,
    NUM_INFINITE,
    NUM_NAN,

    NUM_WORD,
    NUM_STAMP,   /* a date, time or UUID, which may hold blanks */
    NUM_IGNORED, /* whatever stands in an ignored column */
    NUM_MARK,    /* punctuation */
    NUM_NEWLINE,
    NUM_END
};

struct num_token {
    struct text text;
    uint64_t digits;
    int64_t exponent;
    enum num_kind kind;
    bool negative;
};

static inline bool num_is_number(const struct num_token *token)
{
    return token->kind <= NUM_NAN;
}

static inline bool num_is_finite(const struct num_token *token)
{
    return token->kind <= NUM_HEX;
}

static inline bool num_ends_line(const struct num_token *token)
{
    return token->kind >= NUM_NEWLINE;
}

NUM_INLINE const char *num_skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* Skips padding: blanks of any kind, and the CR of a CRLF. */
const char *num_skip_padding(const char *at);

/* Reads the token at `at`, which is neither padding nor a line end. */
void num_lex(const char *at, bool decimal_comma, struct num_token *token);

/* Whether two tokens that are not both numbers match. */
bool num_text_matches(const struct num_token *left, const struct num_token *right);

extern const uint64_t num_powers[NUM_SHORT_DIGITS + 1];

/* The bytes that surely end a number. */
extern const bool num_delimiters[256];

/* Over 9 for any other character. */
NUM_INLINE uint64_t num_digit(char c)
{
    return (uint64_t)(unsigned char)c - '0';
}

/* The value of eight digits, one a byte, the first in the lowest. */
NUM_INLINE uint64_t num_join_digits(uint64_t bytes)
{
    uint64_t pairs = (bytes * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    uint64_t fours = (pairs * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;

    return fours * (1 + (10000ULL << 32)) >> 32;
}

/* Appends a run of digits to `value`, which may wrap, eight at a time. Returns its end. */
NUM_INLINE const char *num_read_long_run(const char *at, uint64_t *value)
{
    for (;; at += 8) {
        uint64_t bytes;

        memcpy(&bytes, at, sizeof(bytes));
        bytes = le64toh(bytes) ^ 0x3030303030303030;

        uint64_t others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
        if (others) {
            unsigned count = (unsigned)__builtin_ctzll(others) / 8;

            *value = *value * num_powers[count] + num_join_digits(bytes << (63 - 8 * count) << 1);
            return at + count;
        }
        *value = *value * num_powers[8] + num_join_digits(bytes);
    }
}

/* The same, for runs that are mostly short. */
NUM_INLINE const char *num_read_run(const char *at, uint64_t *value)
{
    for (uint64_t digit; (digit = num_digit(*at)) <= 9; at++)
        *value = *value * 10 + digit;
    return at;
}

NUM_INLINE bool num_is_exponent_letter(char c)
{
    return (c | 0x20) == 'e' || (c | 0x20) == 'd' || (c | 0x20) == 'q';
}

/* Adds what follows an exponent's letter to `exponent`, and returns its end; NULL to decline. */
NUM_INLINE const char *num_read_plain_exponent(const char *at, int64_t *exponent)
{
    int64_t sign = ',' - *at; /* the comma lies between the signs */
    bool has_sign = !((sign + 1) & ~2);

    if (has_sign && num_digit(at[1]) <= 9 && num_digit(at[2]) <= 9 && num_digit(at[3]) > 9) {
        *exponent += sign * (int64_t)(10 * num_digit(at[1]) + num_digit(at[2]));
        return at + 3;
    }

    uint64_t power = 0;
    const char *start = at + has_sign;
    const char *end = num_read_run(start, &power);

    if (end == start || end - start > 3 || power > NUM_SHORT_EXPONENT - NUM_SHORT_DIGITS)
        return NULL;
    *exponent += (has_sign ? sign : 1) * (int64_t)power;
    return end;
}

/* A shortcut for the commonest numbers. It gives what num_lex() would, or declines. */
NUM_INLINE bool num_lex_plain(const char *start, struct num_token *token)
{
    bool negative = *start == '-';
    const char *first = start + negative;
    uint64_t digits = num_digit(*first);
    int64_t exponent = 0;

    if (digits > 9)
        return false;

    const char *at = num_read_run(first + 1, &digits);
    ptrdiff_t count = at - first;

    if (*at == '.') {
        const char *fraction = at + 1;

        at = num_read_long_run(fraction, &digits);
        exponent = fraction - at;
        count -= exponent;
    } else if (*at == ' ' && (at[1] == ' ' || at[1] >= 'A') && count <= 2) {
        const char *next = at + strspn(at, " ");

        if (*next >= 'A' && *next <= 'S')
            return false; /* perhaps the day of a month */
    }

    if (num_is_exponent_letter(*at) && !(at = num_read_plain_exponent(at + 1, &exponent)))
        return false;

    /* After a point and an exponent, a minus starts the next field. */
    if (count > NUM_SHORT_DIGITS ||
        !(num_delimiters[(unsigned char)*at] ||
          (*at == '-' && first[1] == '.' && count > 3 && (at[-4] | 0x20) == 'e')))
        return false;

    *token = (struct num_token){text_between(start, at), digits, exponent, NUM_SHORT, negative};
    return true;
}

#endif
