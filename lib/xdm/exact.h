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

/* False when the number needs more than 126 bits, or has very many places. */
bool exact_to_wide(struct value number, struct wide *wide);
struct value exact_from_wide(enum type type, struct wide wide);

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
