/*
 * Integers and decimals, for the other files of lib/xdm. Each number has one form: no fraction ends
 * in a zero, and a value is big only when its coefficient exceeds 64 bits or its scale 18.
 */
#ifndef XTC_XDM_EXACT_H
#define XTC_XDM_EXACT_H

#include "xdm/number.h"

enum {
    EXACT_SMALL_SCALE = 18
};

typedef __int128 int128;

static inline bool exact_is_big(struct value number)
{
    return number.flags & VALUE_BIG;
}

/* The part of exact_from_small() that allocates. */
struct value exact_from_tiny(int64_t coefficient, int scale);

/* coefficient * 10^-scale, where the scale is not negative. */
static inline struct value exact_from_small(enum type type, int64_t coefficient, int scale)
{
    for (; scale > 0 && coefficient % 10 == 0; scale--)
        coefficient /= 10;

    if (scale > EXACT_SMALL_SCALE)
        return exact_from_tiny(coefficient, scale);
    return (struct value){.type = type, .extra = (int16_t)scale, .integer = coefficient};
}

/* A number read as a decimal, without a copy. It needs no freeing. */
struct exact_view {
    struct decimal decimal;
    mp_limb_t limb;
};

const struct decimal *exact_view(struct exact_view *view, struct value number) RETURNS_NONNULL;

/* Makes a value of `decimal`, and frees that. */
struct value exact_adopt(enum type type, struct decimal *decimal);

/* coefficient * 10^-scale, for arithmetic that needs no GMP. The scale is not negative. */
struct wide {
    int128 coefficient;
    int scale;
};

bool exact_big_to_wide(struct value number, struct wide *wide);

/* False when the number needs more than 126 bits, or has very many places. */
static inline bool exact_to_wide(struct value number, struct wide *wide)
{
    if (exact_is_big(number))
        return exact_big_to_wide(number, wide);

    wide->coefficient = number.integer;
    wide->scale = number.extra;
    return true;
}

struct value exact_from_wide(enum type type, int128 coefficient, int scale);

/* Reads the lexical form of an xs:integer or xs:decimal. */
bool exact_parse(struct text text, enum type type, struct value *result);
void exact_format(struct value number, struct buffer *out);
double exact_to_double(struct value number);

/* Whether an integer belongs to a subtype of xs:integer. */
bool exact_is_in_range(struct value integer, enum type type);

/* In exact_arithmetic.c. A divisor is not zero. */
int exact_compare(struct value left, struct value right);
struct value exact_arithmetic(enum arithmetic operation, struct value left, struct value right);
struct value exact_round(struct value number, int64_t places, enum rounding rounding);

#endif
