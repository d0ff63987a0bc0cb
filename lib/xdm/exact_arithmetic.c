/* Arithmetic on integers and decimals: in 128 bits where that suffices, else by GMP. */
#include <sys/param.h>

#include "xdm/digits.h"
#include "xdm/error.h"
#include "xdm/exact.h"

enum {
    WIDE_BITS = 126, /* so that a sum cannot overflow */
    WIDE_DIGITS = 37,
    QUOTIENT_PLACES = 18,
    QUOTIENT_LEAST_DIGITS = 9,
    PRODUCT_MOST_DIGITS = 10 * 1000 * 1000
};

static int128 magnitude_of(int128 number)
{
    return number < 0 ? -number : number;
}

static int bit_count(int128 number)
{
    int128 magnitude = magnitude_of(number);
    uint64_t high = (uint64_t)(magnitude >> 64);

    return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)magnitude | 1);
}

static inline bool multiply_wide(int128 *product, int128 factor)
{
    if (bit_count(*product) + bit_count(factor) > WIDE_BITS)
        return false;

    *product *= factor;
    return true;
}

/* Multiplies by 10^places, unless `places` is negative. */
static inline bool shift_left(int128 *number, int64_t places)
{
    if (places <= 0)
        return true;

    return places <= WIDE_DIGITS && multiply_wide(number, (int128)powers_of_ten[places / 2] *
                                                              powers_of_ten[places - places / 2]);
}

/* Gives both the same scale. */
static inline bool align(struct wide *left, struct wide *right)
{
    int scale = MAX(left->scale, right->scale);

    if (!shift_left(&left->coefficient, scale - left->scale) ||
        !shift_left(&right->coefficient, scale - right->scale))
        return false;

    left->scale = right->scale = scale;
    return true;
}

static int128 divide_rounded(int128 dividend, int128 divisor, enum rounding rounding)
{
    int128 quotient = dividend / divisor;
    int128 twice_rest = 2 * magnitude_of(dividend - quotient * divisor);
    int128 step = magnitude_of(divisor);
    bool negative = (dividend < 0) != (divisor < 0);

    if (twice_rest && rounding_moves_away(rounding, negative,
                                          (twice_rest > step) - (twice_rest < step), quotient & 1))
        return negative ? quotient - 1 : quotient + 1;
    return quotient;
}

int exact_compare(struct value left, struct value right)
{
    struct wide first, second;
    struct exact_view views[2];

    if (exact_to_wide(left, &first) && exact_to_wide(right, &second) && align(&first, &second))
        return (first.coefficient > second.coefficient) - (first.coefficient < second.coefficient);
    return decimal_compare(exact_view(&views[0], left), exact_view(&views[1], right));
}

struct extent {
    int64_t digits;
    int64_t scale;
};

static struct extent extent_of(struct value number)
{
    struct exact_view view;

    if (!exact_is_big(number))
        return (struct extent){digits_count(digits_magnitude(number.integer)), number.extra};

    exact_view(&view, number);
    return (struct extent){(int64_t)decimal_digits(&view.decimal), -view.decimal.exponent};
}

/* 18 places beyond those of the operands, and more for a quotient too small to show in them. */
static int64_t quotient_places(struct value dividend, struct value divisor)
{
    struct extent above = extent_of(dividend);
    struct extent below = extent_of(divisor);
    int64_t whole_digits = (above.digits - above.scale) - (below.digits - below.scale);
    int64_t places = QUOTIENT_PLACES + MAX(above.scale - below.scale, 0);

    while (whole_digits + places < QUOTIENT_LEAST_DIGITS)
        places += QUOTIENT_PLACES;
    return places;
}

/* Leaves the result in `left`; false when it does not fit. A quotient has `places` places. */
static bool calculate_wide(enum arithmetic operation, struct wide *left, struct wide right,
                           int64_t places)
{
    if (operation == ARITHMETIC_MULTIPLY) {
        left->scale += right.scale;
        return multiply_wide(&left->coefficient, right.coefficient);
    }

    if (operation == ARITHMETIC_DIVIDE) {
        if (!shift_left(&left->coefficient, places + right.scale - left->scale))
            return false;

        *left = (struct wide){divide_rounded(left->coefficient, right.coefficient, ROUND_HALF_EVEN),
                              (int)places};
        return true;
    }

    if (!align(left, &right))
        return false;

    if (operation == ARITHMETIC_ADD)
        left->coefficient += right.coefficient;
    else if (operation == ARITHMETIC_SUBTRACT)
        left->coefficient -= right.coefficient;
    else if (operation == ARITHMETIC_MODULO)
        left->coefficient %= right.coefficient;
    else
        *left = (struct wide){left->coefficient / right.coefficient, 0};
    return true;
}

static void check_product_size(const struct decimal *left, const struct decimal *right)
{
    size_t digits = mpz_sizeinbase(left->coefficient, 10) + mpz_sizeinbase(right->coefficient, 10);

    if (digits > PRODUCT_MOST_DIGITS || left->exponent + right->exponent < -PRODUCT_MOST_DIGITS)
        error_raise("FOAR0002", "a product would have more than %d digits", PRODUCT_MOST_DIGITS);
}

static void calculate_big(enum arithmetic operation, struct decimal *result,
                          const struct decimal *left, const struct decimal *right, int64_t places)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        decimal_add(result, left, right);
        break;
    case ARITHMETIC_SUBTRACT:
        decimal_subtract(result, left, right);
        break;
    case ARITHMETIC_MULTIPLY:
        check_product_size(left, right);
        decimal_multiply(result, left, right);
        break;
    case ARITHMETIC_DIVIDE:
        decimal_divide(result, left, right, -places, ROUND_HALF_EVEN);
        break;
    case ARITHMETIC_INTEGER_DIVIDE:
        decimal_divide(result, left, right, 0, ROUND_TRUNCATE);
        break;
    case ARITHMETIC_MODULO:
        decimal_divide(result, left, right, 0, ROUND_TRUNCATE);
        decimal_multiply(result, result, right);
        decimal_subtract(result, left, result);
        break;
    }
}

struct value exact_arithmetic(enum arithmetic operation, struct value left, struct value right)
{
    bool divides = operation == ARITHMETIC_DIVIDE;
    bool whole = operation == ARITHMETIC_INTEGER_DIVIDE ||
                 (!divides && left.type != TYPE_DECIMAL && right.type != TYPE_DECIMAL);
    enum type type = whole ? TYPE_INTEGER : TYPE_DECIMAL;
    int64_t places = divides ? quotient_places(left, right) : 0;
    struct wide first, second;

    if (exact_to_wide(left, &first) && exact_to_wide(right, &second) &&
        calculate_wide(operation, &first, second, places))
        return exact_from_wide(type, first.coefficient, first.scale);

    struct exact_view views[2];
    struct decimal result;

    decimal_init(&result);
    calculate_big(operation, &result, exact_view(&views[0], left), exact_view(&views[1], right),
                  places);
    return exact_adopt(type, &result);
}

struct value exact_round(struct value number, int64_t places, enum rounding rounding)
{
    enum type type = number.type == TYPE_DECIMAL ? TYPE_DECIMAL : TYPE_INTEGER;
    struct wide wide;
    int128 step = 1;

    if (places >= 0 && exact_to_wide(number, &wide) && shift_left(&step, wide.scale - places)) {
        if (step > 1)
            wide = (struct wide){divide_rounded(wide.coefficient, step, rounding), (int)places};
        return exact_from_wide(type, wide.coefficient, wide.scale);
    }

    struct exact_view view;
    struct decimal result;

    decimal_init(&result);
    decimal_round(&result, exact_view(&view, number), -places, rounding);
    return exact_adopt(type, &result);
}
