#include "base/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#define LARGEST_EXPONENT UINT64_C(1000000000000000)

enum {
    WORD_DIGITS = 19
};

void decimal_init(struct decimal *number)
{
    mpz_init(number->coefficient);
    number->exponent = 0;
}

void decimal_free(struct decimal *number)
{
    mpz_clear(number->coefficient);
}

void decimal_set(struct decimal *result, int64_t coefficient, int64_t exponent)
{
    _Static_assert(sizeof(long) == sizeof(int64_t), "GMP takes a long");

    mpz_set_si(result->coefficient, coefficient);
    result->exponent = exponent;
}

void decimal_copy(struct decimal *result, const struct decimal *number)
{
    mpz_set(result->coefficient, number->coefficient);
    result->exponent = number->exponent;
}

/* result = factor * base^power */
static void multiply_by_power(mpz_t result, const mpz_t factor, unsigned base, int64_t power)
{
    if (power == 0 || mpz_sgn(factor) == 0) {
        mpz_set(result, factor);
        return;
    }

    if (power <= WORD_DIGITS) {
        unsigned long word = base;

        while (--power)
            word *= base;
        mpz_mul_ui(result, factor, word);
        return;
    }

    /* GMP aborts on numbers that it cannot count. */
    if (power > INT32_MAX)
        memory_exhausted();

    mpz_t scale;

    mpz_init(scale);
    mpz_ui_pow_ui(scale, base, (unsigned long)power);
    mpz_mul(result, factor, scale);
    mpz_clear(scale);
}

void decimal_set_double(struct decimal *result, double value)
{
    int power;
    int64_t mantissa = (int64_t)ldexp(frexp(value, &power), 53);

    for (power -= 53; power < 0 && mantissa % 2 == 0; power++)
        mantissa /= 2;

    /* m * 2^-n is m * 5^n * 10^-n. */
    decimal_set(result, mantissa, MIN(power, 0));
    multiply_by_power(result->coefficient, result->coefficient, power < 0 ? 5 : 2, abs(power));
}

/* Takes a sign off `rest` and tells whether it was a minus. */
static bool take_sign(struct text *rest)
{
    if (text_take(rest, "-"))
        return true;

    text_take(rest, "+");
    return false;
}

static bool parse_exponent(struct text rest, int64_t *exponent)
{
    uint64_t magnitude;

    *exponent = 0;
    if (!text_take(&rest, "e") && !text_take(&rest, "E"))
        return !rest.length;

    bool negative = take_sign(&rest);
    if (!text_take_number(&rest, &magnitude) || magnitude > LARGEST_EXPONENT)
        return false;

    *exponent = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return !rest.length;
}

bool decimal_parse(struct decimal *result, struct text text)
{
    bool negative = take_sign(&text);
    struct text whole = text_take_digits(&text);
    struct text fraction = text_take(&text, ".") ? text_take_digits(&text) : TEXT("");
    int64_t exponent;

    if (whole.length + fraction.length == 0 || !parse_exponent(text, &exponent))
        return false;

    struct buffer digits = {0};

    buffer_add_char(&digits, negative ? '-' : '0');
    buffer_add(&digits, whole);
    buffer_add(&digits, fraction);
    mpz_set_str(result->coefficient, buffer_string(&digits), 10);
    buffer_free(&digits);

    result->exponent = exponent - (int64_t)fraction.length;
    return true;
}

void decimal_format_digits(const struct decimal *number, struct buffer *out)
{
    mpz_srcptr coefficient = number->coefficient;
    char *room = buffer_reserve(out, mpz_sizeinbase(coefficient, 10) + 2);
    mpz_t magnitude;

    mpz_roinit_n(magnitude, mpz_limbs_read(coefficient), (mp_size_t)mpz_size(coefficient));
    out->length += strlen(mpz_get_str(room, 10, magnitude));
}

size_t decimal_digits(const struct decimal *number)
{
    size_t estimate = mpz_sizeinbase(number->coefficient, 10);
    mpz_t least;

    /* The estimate is right, or one too many. */
    mpz_init(least);
    mpz_ui_pow_ui(least, 10, estimate - 1);
    if (estimate > 1 && mpz_cmpabs(number->coefficient, least) < 0)
        estimate--;

    mpz_clear(least);
    return estimate;
}

double decimal_to_double(const struct decimal *number)
{
    struct buffer text = {0};

    decimal_format_digits(number, &text);
    buffer_printf(&text, "e%" PRId64, number->exponent);
    double magnitude = strtod(buffer_string(&text), NULL);

    buffer_free(&text);
    return decimal_sign(number) < 0 ? -magnitude : magnitude;
}

/* A power of ten above the magnitude, by less than a factor of 100 unless that is zero. */
static int64_t upper_power(const struct decimal *number)
{
    return number->exponent + (int64_t)mpz_sizeinbase(number->coefficient, 10);
}

/* The two coefficients as multiples of the smaller unit. */
struct aligned {
    mpz_t left;
    mpz_t right;
    int64_t exponent;
};

static void aligned_init(struct aligned *pair, const struct decimal *left,
                         const struct decimal *right)
{
    if (decimal_sign(left) == 0)
        pair->exponent = right->exponent;
    else if (decimal_sign(right) == 0)
        pair->exponent = left->exponent;
    else
        pair->exponent = MIN(left->exponent, right->exponent);

    mpz_inits(pair->left, pair->right, NULL);
    multiply_by_power(pair->left, left->coefficient, 10, left->exponent - pair->exponent);
    multiply_by_power(pair->right, right->coefficient, 10, right->exponent - pair->exponent);
}

static void aligned_free(struct aligned *pair)
{
    mpz_clears(pair->left, pair->right, NULL);
}

int decimal_compare_magnitudes(const struct decimal *left, const struct decimal *right)
{
    if (decimal_sign(left) == 0 || decimal_sign(right) == 0)
        return abs(decimal_sign(left)) - abs(decimal_sign(right));

    int64_t distance = upper_power(left) - upper_power(right);
    if (distance > 1 || distance < -1)
        return distance > 0 ? 1 : -1;

    struct aligned pair;

    aligned_init(&pair, left, right);
    int order = mpz_cmpabs(pair.left, pair.right);
    aligned_free(&pair);

    return (order > 0) - (order < 0);
}

int decimal_compare(const struct decimal *left, const struct decimal *right)
{
    if (decimal_sign(left) != decimal_sign(right))
        return decimal_sign(left) > decimal_sign(right) ? 1 : -1;
    return decimal_sign(left) * decimal_compare_magnitudes(left, right);
}

static int larger_first(const void *left, const void *right)
{
    int64_t left_power = upper_power(*(const struct decimal *const *)left);
    int64_t right_power = upper_power(*(const struct decimal *const *)right);

    return (left_power < right_power) - (left_power > right_power);
}

int decimal_sign_of_sum(const struct decimal **terms, size_t count)
{
    const int64_t digits_of_any_count = 20;
    struct decimal sum;

    decimal_init(&sum);
    qsort((void *)terms, count, sizeof(*terms), larger_first);

    /* Stop when all that is left cannot reach the last digit of the sum. */
    for (size_t i = 0; i < count; i++) {
        if (decimal_sign(&sum) != 0 && upper_power(terms[i]) + digits_of_any_count < sum.exponent)
            break;
        decimal_add(&sum, &sum, terms[i]);
    }

    int sign = decimal_sign(&sum);

    decimal_free(&sum);
    return sign;
}

void decimal_negate(struct decimal *result, const struct decimal *number)
{
    mpz_neg(result->coefficient, number->coefficient);
    result->exponent = number->exponent;
}

void decimal_absolute(struct decimal *result, const struct decimal *number)
{
    mpz_abs(result->coefficient, number->coefficient);
    result->exponent = number->exponent;
}

void decimal_multiply(struct decimal *result, const struct decimal *left,
                      const struct decimal *right)
{
    mpz_mul(result->coefficient, left->coefficient, right->coefficient);
    result->exponent = left->exponent + right->exponent;
}

static void combine(struct decimal *result, const struct decimal *left, const struct decimal *right,
                    void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr))
{
    struct aligned pair;

    aligned_init(&pair, left, right);
    operation(result->coefficient, pair.left, pair.right);
    result->exponent = pair.exponent;
    aligned_free(&pair);
}

void decimal_add(struct decimal *result, const struct decimal *left, const struct decimal *right)
{
    combine(result, left, right, mpz_add);
}

void decimal_subtract(struct decimal *result, const struct decimal *left,
                      const struct decimal *right)
{
    combine(result, left, right, mpz_sub);
}

bool rounding_moves_away(enum rounding rounding, bool negative, int against_half, bool odd)
{
    switch (rounding) {
    case ROUND_TRUNCATE:
        break;
    case ROUND_FLOOR:
        return negative;
    case ROUND_CEILING:
        return !negative;
    case ROUND_HALF_EVEN:
        return against_half > 0 || (against_half == 0 && odd);
    case ROUND_HALF_CEILING:
        return against_half > 0 || (against_half == 0 && !negative);
    case ROUND_HALF_AWAY:
        return against_half >= 0;
    }
    return false;
}

/* Divides whole numbers. The dividend is used up. */
static void divide_rounded(mpz_t quotient, mpz_t dividend, const mpz_t divisor,
                           enum rounding rounding)
{
    bool negative = mpz_sgn(dividend) != mpz_sgn(divisor);
    mpz_ptr rest = dividend;

    mpz_tdiv_qr(quotient, rest, dividend, divisor);
    if (mpz_sgn(rest) == 0)
        return;

    mpz_mul_2exp(rest, rest, 1);
    if (rounding_moves_away(rounding, negative, mpz_cmpabs(rest, divisor), mpz_odd_p(quotient)))
        (negative ? mpz_sub_ui : mpz_add_ui)(quotient, quotient, 1);
}

void decimal_divide(struct decimal *result, const struct decimal *dividend,
                    const struct decimal *divisor, int64_t exponent, enum rounding rounding)
{
    /* Quotients below a tenth of the unit all round alike, however small they are. */
    int64_t least_shift = -(int64_t)mpz_sizeinbase(dividend->coefficient, 10) - 1;
    int64_t shift = MAX(dividend->exponent - divisor->exponent - exponent, least_shift);
    struct aligned pair;

    mpz_inits(pair.left, pair.right, NULL);
    multiply_by_power(pair.left, dividend->coefficient, 10, MAX(shift, 0));
    multiply_by_power(pair.right, divisor->coefficient, 10, MAX(-shift, 0));

    divide_rounded(result->coefficient, pair.left, pair.right, rounding);
    result->exponent = exponent;
    aligned_free(&pair);
}

void decimal_round(struct decimal *result, const struct decimal *number, int64_t exponent,
                   enum rounding rounding)
{
    if (number->exponent >= exponent) {
        decimal_copy(result, number);
        return;
    }

    struct decimal one;

    decimal_init(&one);
    decimal_set(&one, 1, 0);
    decimal_divide(result, number, &one, exponent, rounding);
    decimal_free(&one);
}

void decimal_normalize(struct decimal *number)
{
    if (decimal_sign(number) == 0) {
        number->exponent = 0;
        return;
    }
    if (!mpz_divisible_ui_p(number->coefficient, 10))
        return;

    mpz_t ten;

    mpz_init_set_ui(ten, 10);
    number->exponent += (int64_t)mpz_remove(number->coefficient, number->coefficient, ten);
    mpz_clear(ten);
}

/* Appends digits * 10^exponent. */
static void add_positional(struct buffer *out, struct text digits, int64_t exponent)
{
    for (; exponent < 0 && digits.data[digits.length - 1] == '0'; exponent++)
        digits.length--;

    int64_t whole = (int64_t)digits.length + exponent;

    if (exponent >= 0) {
        buffer_add(out, digits);
        buffer_add_repeated(out, '0', (size_t)exponent);
    } else if (whole > 0) {
        buffer_add(out, (struct text){digits.data, (size_t)whole});
        buffer_add_char(out, '.');
        buffer_add(out, text_after(digits, (size_t)whole));
    } else {
        buffer_add(out, TEXT("0."));
        buffer_add_repeated(out, '0', (size_t)-whole);
        buffer_add(out, digits);
    }
}

static void format(const struct decimal *number, bool scientific, struct buffer *out)
{
    if (decimal_sign(number) == 0) {
        buffer_add_char(out, '0');
        return;
    }

    struct buffer digits = {0};

    decimal_format_digits(number, &digits);
    int64_t after_first = (int64_t)digits.length - 1;

    if (decimal_sign(number) < 0)
        buffer_add_char(out, '-');
    add_positional(out, buffer_text(&digits), scientific ? -after_first : number->exponent);
    if (scientific)
        buffer_printf(out, "e%" PRId64, number->exponent + after_first);

    buffer_free(&digits);
}

void decimal_format(const struct decimal *number, struct buffer *out)
{
    format(number, false, out);
}

void decimal_format_scientific(const struct decimal *number, struct buffer *out)
{
    format(number, true, out);
}
