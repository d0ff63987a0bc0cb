/* The values of number tokens, and the distance between two: quickly where that is safe. */
#ifndef XTC_NUM_VALUE_H
#define XTC_NUM_VALUE_H

#include <math.h>

#include "base/decimal.h"
#include "num/token.h"

/* Appends a number in C's decimal syntax with all its digits, or nan, inf or -inf. */
void num_spell(const struct num_token *number, struct buffer *out);

/* The exact value of a finite number, into an initialized decimal. */
void num_to_decimal(const struct num_token *number, struct decimal *value);

/* Close enough to plot, but not always the nearest double. */
double num_approximate(const struct num_token *number);

/* Compares the magnitudes of finite numbers: below, at or above 0. */
int num_compare_magnitudes(const struct num_token *left, const struct num_token *right);

/* A token that owns its text. It starts zeroed, which is the number 0. */
struct num_kept {
    struct num_token token;
    struct buffer text;
};

void num_keep(struct num_kept *kept, const struct num_token *token);

/* The errors of one value, to about 15 digits. Both are 0 only when the numbers are equal. */
struct num_error {
    long double absolute;
    long double relative; /* infinite when 0 was expected */
};

struct num_error num_measure(const struct num_token *expected, const struct num_token *actual);

/* The rest is for NUM_SHORT numbers. Each double is within NUM_SLACK of the truth, relatively. */
#define NUM_SLACK 1e-12

extern double num_scales[2 * NUM_SHORT_EXPONENT + 1];

/* Fills num_scales. Call it before anything else here. */
void num_values_prepare(void);

NUM_INLINE double num_scale(uint64_t digits, int64_t exponent)
{
    return (double)digits * num_scales[exponent + NUM_SHORT_EXPONENT];
}

NUM_INLINE double num_magnitude(const struct num_token *number)
{
    return num_scale(number->digits, number->exponent);
}

/* Appends `count` zeros to `digits`, unless they do not fit. */
NUM_INLINE bool num_shift(uint64_t *digits, int64_t count)
{
    return count <= NUM_SHORT_DIGITS && !__builtin_mul_overflow(*digits, num_powers[count], digits);
}

/* Writes two numbers with the smaller of their exponents, unless they do not fit. */
NUM_INLINE bool num_align(uint64_t *left, int64_t *exponent, uint64_t *right,
                          int64_t right_exponent)
{
    int64_t excess = *exponent - right_exponent;

    if (!excess)
        return true;
    if (excess < 0)
        return num_shift(right, -excess);

    *exponent = right_exponent;
    return num_shift(left, excess);
}

/* |actual - expected|. When `is_exact`, it is digits * 10^exponent. */
struct num_gap {
    double size;
    uint64_t digits;
    int64_t exponent;
    bool is_exact;
};

NUM_INLINE struct num_gap num_gap(const struct num_token *expected, const struct num_token *actual)
{
    bool same_sign = expected->negative == actual->negative;
    uint64_t left = expected->digits;
    uint64_t right = actual->digits;
    int64_t exponent = expected->exponent;

    if (num_align(&left, &exponent, &right, actual->exponent) &&
        (same_sign || left <= UINT64_MAX - right)) {
        uint64_t larger = left > right ? left : right;
        uint64_t smaller = left > right ? right : left;
        uint64_t digits = same_sign ? larger - smaller : larger + smaller;

        return (struct num_gap){num_scale(digits, exponent), digits, exponent, true};
    }

    /* The signs differ, or one is nearly twice the other or more: no digits cancel. */
    double other = same_sign ? -num_magnitude(actual) : num_magnitude(actual);
    return (struct num_gap){fabs(num_magnitude(expected) + other)};
}

#endif
