/* Decimal digits of 64-bit numbers. */
#ifndef XTC_XDM_DIGITS_H
#define XTC_XDM_DIGITS_H

#include "base/buffer.h"

enum {
    DIGITS_MAX = 20
};

extern const uint64_t powers_of_ten[DIGITS_MAX];

static inline uint64_t digits_magnitude(int64_t number)
{
    return number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
}

/* 1 for zero. */
static inline unsigned digits_count(uint64_t number)
{
    unsigned bits = 64 - (unsigned)__builtin_clzll(number | 1);
    unsigned least = (bits * 1233) >> 12; /* times log10(2) */

    return least + ((number | 1) >= powers_of_ten[least]);
}

/* Writes the last `count` digits, with leading zeros, and returns the place after them. */
char *digits_write(char *target, uint64_t number, unsigned count);

/* Appends all digits, and at least `width`. */
void digits_add(struct buffer *out, uint64_t number, unsigned width);

/* Appends number * 10^-places, with a digit on either side of the point. */
void digits_add_with_point(struct buffer *out, uint64_t number, unsigned places);

/* As text_take() for one character, but quick enough for every field of a date. */
static inline bool digits_take_mark(struct text *rest, char c)
{
    if (!rest->length || rest->data[0] != c)
        return false;

    *rest = text_after(*rest, 1);
    return true;
}

/* What the digits spell; INT64_MAX when that is more. */
int64_t digits_value(struct text digits);

/* What the digits after a point are worth in units of 10^-places. Further digits are cut off. */
int64_t digits_fraction(struct text digits, unsigned places);

/* Appends a point and the digits of fraction * 10^-places, less trailing zeros; nothing for 0. */
void digits_add_fraction(struct buffer *out, uint64_t fraction, unsigned places);

#endif
