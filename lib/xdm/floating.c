/* Numbers of everyday size are converted in 128-bit arithmetic, the others by GMP and strtod. */
#include "xdm/floating.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/decimal.h"
#include "xdm/digits.h"

typedef unsigned __int128 uint128;

enum {
    LARGEST_POWER_OF_FIVE = 27, /* in 64 bits */
    SAFE_DIGITS = 19,           /* any number of as many fits 64 bits */
    FAR_EXPONENT = 100000       /* beyond any double */
};

static uint64_t power_of_five(int power)
{
    int half = power / 2;

    return (powers_of_ten[half] >> half) * (powers_of_ten[power - half] >> (power - half));
}

struct truncated {
    uint64_t whole;
    bool exact;
};

static struct truncated scale_far(uint64_t number, int twos, int tens)
{
    struct truncated result;
    mpz_t above, below;

    mpz_inits(above, below, NULL);
    mpz_ui_pow_ui(above, 10, (unsigned)MAX(tens, 0));
    mpz_ui_pow_ui(below, 10, (unsigned)MAX(-tens, 0));
    mpz_mul_2exp(above, above, (unsigned)MAX(twos, 0));
    mpz_mul_2exp(below, below, (unsigned)MAX(-twos, 0));
    mpz_mul_ui(above, above, number);
    mpz_tdiv_qr(above, below, above, below);

    result = (struct truncated){mpz_get_ui(above), mpz_sgn(below) == 0};
    mpz_clears(above, below, NULL);
    return result;
}

/* number * 2^twos * 10^tens, which fits 64 bits. */
static inline struct truncated scale(uint64_t number, int twos, int tens)
{
    if (tens < 0 || tens > LARGEST_POWER_OF_FIVE)
        return scale_far(number, twos, tens);

    uint128 product = (uint128)number * power_of_five(tens);
    int shift = twos + tens;

    if (shift >= 0)
        return (struct truncated){(uint64_t)product << shift, true};
    return (struct truncated){(uint64_t)(product >> -shift), __builtin_ctzll(number) >= -shift};
}

/* The multiples low..high of 10^dropped. */
struct candidates {
    uint64_t low;
    uint64_t high;
    int dropped;
};

static inline void drop_digits(struct candidates *candidates, int count, uint64_t step)
{
    uint64_t low = (candidates->low + step - 1) / step;
    uint64_t high = candidates->high / step;

    if (low <= high)
        *candidates = (struct candidates){low, high, candidates->dropped + count};
}

struct scaled floating_shortest(double magnitude, bool single)
{
    int precision = single ? FLT_MANT_DIG : DBL_MANT_DIG;
    int least_power = single ? FLT_MIN_EXP : DBL_MIN_EXP;
    int power;
    double fraction = frexp(magnitude, &power);

    /* The magnitude is mantissa * 2^twos. */
    int twos = MAX(power, least_power) - precision;
    uint64_t mantissa = (uint64_t)(int64_t)(fraction * 0x1p53) >> (53 - (power - twos));
    bool even = mantissa % 2 == 0;
    bool nearer_below = fraction == 0.5 && power > least_power;

    /* Scale it, and the midpoints between it and its neighbours, to 18 or 19 digits. */
    int tens = 17 - (((power - 1) * 78913) >> 18); /* times log10(2) */
    struct truncated middle = scale(4 * mantissa, twos - 2, tens);
    struct truncated low = scale(4 * mantissa - (nearer_below ? 1 : 2), twos - 2, tens);
    struct truncated high = scale(4 * mantissa + 2, twos - 2, tens);

    /* A midpoint itself reads back as the even neighbour. */
    struct candidates range = {low.whole + !(low.exact && even),
                               high.whole - (high.exact && !even)};

    drop_digits(&range, 16, 10000000000000000);
    drop_digits(&range, 8, 100000000);
    drop_digits(&range, 4, 10000);
    drop_digits(&range, 2, 100);
    drop_digits(&range, 1, 10);
    if (range.low == range.high)
        return (struct scaled){range.low, range.dropped - tens};

    uint64_t unit = powers_of_ten[range.dropped];
    uint64_t nearest = middle.whole / unit;
    uint64_t twice_rest = 2 * (middle.whole % unit) + !middle.exact;

    nearest += twice_rest > unit || (twice_rest == unit && nearest % 2);
    return (struct scaled){MIN(MAX(nearest, range.low), range.high), range.dropped - tens};
}

static double from_scaled_far(struct scaled number)
{
    struct decimal exact;

    decimal_init(&exact);
    mpz_set_ui(exact.coefficient, number.coefficient);
    exact.exponent = number.exponent;
    double result = decimal_to_double(&exact);

    decimal_free(&exact);
    return result;
}

double floating_from_scaled(struct scaled number)
{
    static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    uint64_t coefficient = number.coefficient;
    int power = abs(number.exponent);

    /* With both operands exact, the one rounding is right. */
    if (coefficient >> DBL_MANT_DIG == 0 && power < (int)COUNT_OF(exact_powers)) {
        double exact = (double)(int64_t)coefficient;

        return number.exponent < 0 ? exact / exact_powers[power] : exact * exact_powers[power];
    }

    if (!coefficient || power > LARGEST_POWER_OF_FIVE)
        return from_scaled_far(number);
    if (number.exponent >= 0)
        return ldexp((double)((uint128)coefficient * power_of_five(power)), power);

    /* The quotient has bits to spare, so its last can stand for the remainder. */
    int shift = 64 + __builtin_clzll(coefficient);
    uint128 dividend = (uint128)coefficient << shift;
    uint128 quotient = dividend / power_of_five(power);

    quotient |= quotient * power_of_five(power) != dividend;
    return ldexp((double)quotient, -shift - power);
}

bool floating_narrows_safely(double nearest)
{
    const uint64_t half_of_last_bit = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    uint64_t bits;

    memcpy(&bits, &nearest, sizeof(bits));
    return nearest == 0 ||
           (fabs(nearest) >= FLT_MIN && bits % (2 * half_of_last_bit) != half_of_last_bit);
}

/* Adds the digits at `next` to `coefficient`, which may wrap, and returns their end. */
static inline const char *read_digits(const char *next, const char *end, uint64_t *coefficient)
{
    uint64_t sum = *coefficient;

    for (; next < end && char_is_digit(*next); next++)
        sum = sum * 10 + (uint64_t)(*next - '0');

    *coefficient = sum;
    return next;
}

static bool parse_exponent(struct text rest, int *exponent)
{
    if (rest.length < 2 || (rest.data[0] != 'e' && rest.data[0] != 'E'))
        return false;

    bool negative = rest.data[1] == '-';

    rest = text_after(rest, negative || rest.data[1] == '+' ? 2 : 1);
    struct text digits = text_take_digits(&rest);
    int magnitude = (int)MIN(digits_value(digits), FAR_EXPONENT);

    *exponent = negative ? -magnitude : magnitude;
    return digits.length && !rest.length;
}

static double parse_long(struct text text, bool single)
{
    char *string = xstrndup(text.data, text.length);
    double result = single ? strtof(string, NULL) : strtod(string, NULL);

    free(string);
    return result;
}

static bool parse_unsigned(struct text text, bool single, double *result)
{
    const char *end = text_end(text);
    struct scaled number = {0};
    const char *next = read_digits(text.data, end, &number.coefficient);
    ptrdiff_t whole = next - text.data;
    ptrdiff_t places = 0;

    if (next < end && *next == '.') {
        const char *first = next + 1;

        next = read_digits(first, end, &number.coefficient);
        places = next - first;
    }

    if (whole + places == 0) {
        *result = INFINITY;
        return text_equal(text, TEXT("INF"));
    }
    if (next < end && !parse_exponent(text_between(next, end), &number.exponent))
        return false;

    if (whole + places > SAFE_DIGITS) {
        *result = parse_long(text, single);
        return true;
    }

    number.exponent -= (int)places;
    *result = floating_from_scaled(number);
    if (single)
        *result = floating_narrows_safely(*result) ? (float)*result : parse_long(text, true);
    return true;
}

bool floating_parse(struct text text, bool single, double *result)
{
    if (!text.length)
        return false;

    if (text.data[0] == 'N') {
        *result = NAN;
        return text_equal(text, TEXT("NaN"));
    }

    bool negative = text.data[0] == '-';

    if (!parse_unsigned(text_after(text, negative || text.data[0] == '+'), single, result))
        return false;
    if (negative)
        *result = -*result;
    return true;
}

static void format_magnitude(double magnitude, bool single, struct buffer *out)
{
    if (magnitude < 1e6 && magnitude == (int)magnitude) {
        digits_add(out, (uint64_t)(int)magnitude, 1);
        return;
    }

    struct scaled number = floating_shortest(magnitude, single);
    unsigned after_first = digits_count(number.coefficient) - 1;
    int exponent = number.exponent + (int)after_first;

    if (exponent >= -6 && exponent < 6) {
        digits_add_with_point(out, number.coefficient, (unsigned)-number.exponent);
        return;
    }

    digits_add_with_point(out, number.coefficient, after_first);
    buffer_add(out, exponent < 0 ? TEXT("E-") : TEXT("E"));
    digits_add(out, digits_magnitude(exponent), 1);
}

void floating_format(double value, bool single, struct buffer *out)
{
    if (isnan(value)) {
        buffer_add(out, TEXT("NaN"));
        return;
    }

    if (signbit(value))
        buffer_add_char(out, '-');
    if (isinf(value))
        buffer_add(out, TEXT("INF"));
    else
        format_magnitude(fabs(value), single, out);
}
