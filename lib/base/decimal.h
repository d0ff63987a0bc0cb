/*
 * Exact decimal numbers of any size. A decimal owns its digits: decimal_init() it first and
 * decimal_free() it last. A result may be one of the operands.
 */
#ifndef XTC_BASE_DECIMAL_H
#define XTC_BASE_DECIMAL_H

#include <gmp.h>

#include "base/buffer.h"

/* coefficient * 10^exponent. Trailing zeros are kept: "1.50" is 150 * 10^-2. */
struct decimal {
    mpz_t coefficient;
    int64_t exponent;
};

enum rounding {
    ROUND_TRUNCATE,
    ROUND_FLOOR,
    ROUND_CEILING,
    ROUND_HALF_EVEN,
    ROUND_HALF_CEILING,
    ROUND_HALF_AWAY /* from zero */
};

/* Makes zero, without allocating. */
void decimal_init(struct decimal *number);
void decimal_free(struct decimal *number);

void decimal_set(struct decimal *result, int64_t coefficient, int64_t exponent);
void decimal_copy(struct decimal *result, const struct decimal *number);

/* The exact value of a finite double. */
void decimal_set_double(struct decimal *result, double value);

/*
 * Reads all of `text` as [+-]digits[.digits][(e|E)[+-]digits], where the digits on one side of the
 * point may be missing. False when it is something else, or the exponent is beyond +-10^15.
 */
bool decimal_parse(struct decimal *result, struct text text);

static inline int decimal_sign(const struct decimal *number)
{
    return mpz_sgn(number->coefficient);
}

/* The number of digits in the coefficient; 1 for zero. */
size_t decimal_digits(const struct decimal *number);

/* The nearest double: an infinity or zero when out of range. */
double decimal_to_double(const struct decimal *number);

/* These three return -1, 0 or 1. Their cost follows the digits, whatever the exponents. */
int decimal_compare(const struct decimal *left, const struct decimal *right);
int decimal_compare_magnitudes(const struct decimal *left, const struct decimal *right);

/* The sign of the exact sum. It reorders `terms`. */
int decimal_sign_of_sum(const struct decimal **terms, size_t count);

void decimal_negate(struct decimal *result, const struct decimal *number);
void decimal_absolute(struct decimal *result, const struct decimal *number);
void decimal_multiply(struct decimal *result, const struct decimal *left,
                      const struct decimal *right);

/* Exact, so the result grows with the gap between the exponents: see decimal_sign_of_sum(). */
void decimal_add(struct decimal *result, const struct decimal *left, const struct decimal *right);
void decimal_subtract(struct decimal *result, const struct decimal *left,
                      const struct decimal *right);

/* The quotient, rounded to a multiple of 10^exponent. The divisor is not zero. */
void decimal_divide(struct decimal *result, const struct decimal *dividend,
                    const struct decimal *divisor, int64_t exponent, enum rounding rounding);

/* Rounds to a multiple of 10^exponent. It never adds digits. */
void decimal_round(struct decimal *result, const struct decimal *number, int64_t exponent,
                   enum rounding rounding);

/*
 * Whether rounding moves an inexact, truncated result one step away from zero. `against_half`
 * compares the magnitude of what was cut off with half a step.
 */
bool rounding_moves_away(enum rounding rounding, bool negative, int against_half, bool odd);

/* Moves the coefficient's trailing zeros into the exponent. Zero gets the exponent 0. */
void decimal_normalize(struct decimal *number);

/* Append "-1230" or "0.0123", and "-1.23e3" or "1.23e-2". No fraction ends in a zero. */
void decimal_format(const struct decimal *number, struct buffer *out);
void decimal_format_scientific(const struct decimal *number, struct buffer *out);

/* Appends the digits of the coefficient, without a sign. */
void decimal_format_digits(const struct decimal *number, struct buffer *out);

#endif
