#include "num/value.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>

enum {
    NEGLIGIBLE_POWERS = 40
};

double num_scales[2 * NUM_SHORT_EXPONENT + 1];

void num_values_prepare(void)
{
    if (num_scales[0] != 0)
        return;
    for (int exponent = -NUM_SHORT_EXPONENT; exponent <= NUM_SHORT_EXPONENT; exponent++)
        num_scales[exponent + NUM_SHORT_EXPONENT] = pow(10, exponent);
}

static void hex_to_decimal(const struct num_token *number, struct decimal *value)
{
    const char *at = (const char *)memchr(number->text.data, '0', number->text.length) + 2;
    struct buffer digits = {0};
    long power = 0;

    for (bool in_fraction = false; (*at | 0x20) != 'p'; at++) {
        if (*at == '.') {
            in_fraction = true;
        } else {
            buffer_add_char(&digits, *at);
            power -= in_fraction ? 4 : 0;
        }
    }
    power += strtol(at + 1, NULL, 10);

    /* 2^-n is 5^n * 10^-n. */
    mpz_t factor;
    mpz_init(factor);
    mpz_ui_pow_ui(factor, power < 0 ? 5 : 2, (unsigned long)labs(power));
    mpz_set_str(value->coefficient, buffer_string(&digits), 16);
    mpz_mul(value->coefficient, value->coefficient, factor);
    value->exponent = power < 0 ? power : 0;

    mpz_clear(factor);
    buffer_free(&digits);
}

/* Appends the digits and point of a decimal, and returns what follows them. */
static const char *add_mantissa(struct text text, bool with_point, struct buffer *out)
{
    const char *at = text.data;
    const char *end = text_end(text);

    while (!char_is_digit(*at) && *at != '.')
        at++;
    if (*at == '.')
        buffer_add_char(out, '0');

    for (; at < end && (char_is_digit(*at) || *at == '.' || *at == ','); at++) {
        if (char_is_digit(*at))
            buffer_add_char(out, *at);
        else if (with_point && at + 1 < end && char_is_digit(at[1]))
            buffer_add_char(out, '.');
    }
    return at;
}

void num_to_decimal(const struct num_token *number, struct decimal *value)
{
    value->exponent = number->exponent;
    if (number->kind == NUM_HEX) {
        hex_to_decimal(number, value);
    } else if (number->kind == NUM_LONG) {
        struct buffer digits = {0};

        add_mantissa(number->text, false, &digits);
        mpz_set_str(value->coefficient, buffer_string(&digits), 10);
        buffer_free(&digits);
    } else {
        mpz_import(value->coefficient, 1, 1, sizeof(number->digits), 0, 0, &number->digits);
    }

    if (number->negative)
        decimal_negate(value, value);
}

static void spell_decimal(const struct num_token *number, struct buffer *out)
{
    const char *end = text_end(number->text);

    if (number->negative)
        buffer_add_char(out, '-');

    const char *at = add_mantissa(number->text, true, out);
    if (at == end)
        return;

    buffer_add_char(out, 'e');
    for (; at < end; at++) {
        if (char_is_digit(*at) || *at == '+' || *at == '-')
            buffer_add_char(out, *at);
        else if (*at == '\x92') /* the last byte of U+2212 */
            buffer_add_char(out, '-');
    }
}

void num_spell(const struct num_token *number, struct buffer *out)
{
    if (number->kind == NUM_NAN) {
        buffer_add_string(out, "nan");
    } else if (number->kind == NUM_INFINITE) {
        buffer_add_string(out, number->negative ? "-inf" : "inf");
    } else if (number->kind == NUM_HEX) {
        struct decimal value;

        decimal_init(&value);
        num_to_decimal(number, &value);
        decimal_format_scientific(&value, out);
        decimal_free(&value);
    } else {
        spell_decimal(number, out);
    }
}

double num_approximate(const struct num_token *number)
{
    if (number->kind == NUM_SHORT)
        return number->negative ? -num_magnitude(number) : num_magnitude(number);

    struct buffer spelling = {0};
    num_spell(number, &spelling);

    double value = strtod(buffer_string(&spelling), NULL);
    buffer_free(&spelling);
    return value;
}

int num_compare_magnitudes(const struct num_token *left, const struct num_token *right)
{
    if (left->kind == NUM_SHORT && right->kind == NUM_SHORT) {
        uint64_t one = left->digits;
        uint64_t other = right->digits;
        int64_t exponent = left->exponent;

        if (num_align(&one, &exponent, &other, right->exponent))
            return (one > other) - (one < other);
        return (num_magnitude(left) > num_magnitude(right)) -
               (num_magnitude(left) < num_magnitude(right));
    }

    struct decimal values[2];
    decimal_init(&values[0]);
    decimal_init(&values[1]);
    num_to_decimal(left, &values[0]);
    num_to_decimal(right, &values[1]);

    int order = decimal_compare_magnitudes(&values[0], &values[1]);
    decimal_free(&values[0]);
    decimal_free(&values[1]);
    return order;
}

void num_keep(struct num_kept *kept, const struct num_token *token)
{
    kept->text.length = 0;
    buffer_add(&kept->text, token->text);
    kept->token = *token;
    kept->token.text.data = buffer_string(&kept->text);
}

/* The base-ten logarithm of the magnitude, less `offset`, which keeps it precise. */
static long double logarithm(const struct decimal *number, int64_t offset)
{
    long twos;
    double fraction = mpz_get_d_2exp(&twos, number->coefficient);

    return log10l(fabs(fraction)) + twos * log10l(2) + (long double)(number->exponent - offset);
}

static long double from_logarithm(long double power)
{
    return fmaxl(expl(power * M_LN10l), LDBL_MIN);
}

/* Subtracts, leaving out a number that is too small to show in the result. */
static void subtract_roughly(struct decimal *gap, const struct decimal *left,
                             const struct decimal *right)
{
    int64_t excess = left->exponent + (int64_t)decimal_digits(left) - right->exponent -
                     (int64_t)decimal_digits(right);

    if (!decimal_sign(right) || (decimal_sign(left) && excess > NEGLIGIBLE_POWERS))
        decimal_copy(gap, left);
    else if (!decimal_sign(left) || excess < -NEGLIGIBLE_POWERS)
        decimal_copy(gap, right);
    else
        decimal_subtract(gap, left, right);
}

struct num_error num_measure(const struct num_token *expected, const struct num_token *actual)
{
    struct num_error error = {0};

    if (expected->kind == NUM_SHORT && actual->kind == NUM_SHORT) {
        error.absolute = num_gap(expected, actual).size;
        if (error.absolute > 0)
            error.relative = expected->digits ? error.absolute / num_magnitude(expected) : INFINITY;
        return error;
    }

    struct decimal reference;
    struct decimal gap;

    decimal_init(&reference);
    decimal_init(&gap);
    num_to_decimal(expected, &reference);
    num_to_decimal(actual, &gap);
    subtract_roughly(&gap, &gap, &reference);

    if (decimal_sign(&gap)) {
        int64_t offset = reference.exponent;

        error.absolute = from_logarithm(logarithm(&gap, 0));
        error.relative =
            decimal_sign(&reference)
                ? from_logarithm(logarithm(&gap, offset) - logarithm(&reference, offset))
                : INFINITY;
    }
    decimal_free(&reference);
    decimal_free(&gap);
    return error;
}
