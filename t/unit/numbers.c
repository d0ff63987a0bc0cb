/* The quick paths of numbers, on seeded random input, against the C library and exact decimals. */
#include <math.h>
#include <stdlib.h>

#include "../tap.h"
#include "xdm/digits.h"
#include "xdm/floating.h"
#include "xdm/number.h"

enum {
    ROUNDS = 20000
};

static uint64_t seed = 1;
static struct decimal left, right, expected, actual;

static uint64_t random_bits(void)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return seed ^ seed >> 29;
}

static int random_below(int limit)
{
    return (int)((random_bits() >> 33) % (unsigned)limit);
}

/* Up to `most` digits, with runs of those that carry and cancel. */
static const char *random_numeral(int most, bool has_point)
{
    struct buffer text = HEAP_BUFFER;
    int count = 1 + random_below(most);
    int point = has_point ? random_below(count) : -1;
    const char *digits = random_below(3) ? "0123456789" : "0000099955";

    buffer_add_char(&text, random_below(2) ? '-' : '+');
    for (int i = 0; i < count; i++) {
        if (i == point)
            buffer_add_char(&text, '.');
        buffer_add_char(&text, digits[random_below(10)]);
    }
    return buffer_string(&text);
}

static double random_double(void)
{
    switch (random_below(4)) {
    case 0:
        return ldexp((double)(random_bits() >> 11), random_below(2090) - 1120);
    case 1:
        return ldexp((double)(random_bits() >> 11), random_below(120) - 100);
    case 2:
        return ldexp(1, random_below(2098) - 1074);
    default:
        return fabs(strtod(random_numeral(8, true), NULL));
    }
}

static struct value random_exact(void)
{
    bool has_point = random_below(3);
    const char *numeral = random_numeral(random_below(2) ? 19 : 42, has_point);

    return atomic_cast(value_string(text_of(numeral)), has_point ? TYPE_DECIMAL : TYPE_INTEGER,
                       NULL);
}

static bool reads_back(const char *text, double number, bool single)
{
    return (single ? strtof(text, NULL) : strtod(text, NULL)) == number;
}

static bool prints_shortest(bool single)
{
    double number = single ? (float)random_double() : random_double();

    if (number == 0 || isinf(number))
        return true;

    struct scaled shortest = floating_shortest(number, single);
    int count = (int)digits_count(shortest.coefficient);
    const char *text =
        heap_string(atomic_text(single ? value_float((float)number) : value_double(number)));
    const char *nearest = heap_printf("%.*e", count - 1, number);

    decimal_parse(&expected, text_of(nearest));
    decimal_parse(&actual, text_of(text));
    return reads_back(text, number, single) &&
           (count == 1 || !reads_back(heap_printf("%.*e", count - 2, number), number, single)) &&
           (!reads_back(nearest, number, single) || decimal_compare(&expected, &actual) == 0);
}

static bool double_prints_shortest(void)
{
    return prints_shortest(false);
}

static bool float_prints_shortest(void)
{
    return prints_shortest(true);
}

static bool double_reads_as_strtod(void)
{
    const char *text = heap_printf("%se%d", random_numeral(22, true), random_below(70) - 35);
    double number;

    return floating_parse(text_of(text), false, &number) && number == strtod(text, NULL);
}

/* Half of the texts lie very near the middle of two floats. */
static bool float_reads_as_strtof(void)
{
    float low = (float)random_double();
    double middle = ((double)low + nextafterf(low, 0)) / 2;
    const char *text =
        random_below(2) && isfinite(low) ? heap_printf("%.18e", middle) : random_numeral(22, true);
    double number;

    return floating_parse(text_of(text), true, &number) && number == strtof(text, NULL);
}

/* Whether it has the expected value, in the one form that reading that gives. */
static bool is_expected(struct value number)
{
    struct buffer text = HEAP_BUFFER;

    decimal_format(&expected, &text);
    struct value read = atomic_cast(value_string(buffer_text(&text)), number.type, NULL);

    return text_equal(atomic_text(number), buffer_text(&text)) && read.flags == number.flags &&
           read.extra == number.extra &&
           number_to_float(number) == strtof(buffer_string(&text), NULL) &&
           number_to_double(number) == strtod(buffer_string(&text), NULL);
}

static bool quotient_is_exact(struct value first, struct value second)
{
    decimal_divide(&expected, &left, &right, 0, ROUND_TRUNCATE);
    bool well = is_expected(number_arithmetic(ARITHMETIC_INTEGER_DIVIDE, first, second));

    decimal_multiply(&expected, &expected, &right);
    decimal_subtract(&expected, &left, &expected);
    well &= is_expected(number_arithmetic(ARITHMETIC_MODULO, first, second));

    struct value quotient = number_arithmetic(ARITHMETIC_DIVIDE, first, second);

    number_to_decimal(&actual, quotient);
    decimal_divide(&expected, &left, &right, actual.exponent < -18 ? actual.exponent : -18,
                   ROUND_HALF_EVEN);
    return well && is_expected(quotient) && number_is_false(quotient) == number_is_false(first);
}

static bool arithmetic_is_exact(void)
{
    struct value first = random_exact();
    struct value second = random_exact();

    number_to_decimal(&left, first);
    number_to_decimal(&right, second);
    bool well = number_compare(first, second) == decimal_compare(&left, &right);

    decimal_add(&expected, &left, &right);
    well &= is_expected(number_arithmetic(ARITHMETIC_ADD, first, second));
    decimal_subtract(&expected, &left, &right);
    well &= is_expected(number_arithmetic(ARITHMETIC_SUBTRACT, first, second));
    decimal_multiply(&expected, &left, &right);
    well &= is_expected(number_arithmetic(ARITHMETIC_MULTIPLY, first, second));

    return well && (number_is_false(second) || quotient_is_exact(first, second));
}

static bool rounding_is_exact(void)
{
    double sign = random_below(2) ? 1 : -1;
    struct value number = random_below(3) ? value_double(sign * random_double()) : random_exact();
    int places = random_below(2) ? random_below(8) : random_below(50) - 20;
    enum rounding rounding = random_below(ROUND_HALF_AWAY + 1);
    struct value rounded = number_round(number, places, rounding);

    number_to_decimal(&expected, number);
    decimal_round(&expected, &expected, -places, rounding);
    return number.type == TYPE_DOUBLE ? rounded.number == decimal_to_double(&expected)
                                      : is_expected(rounded);
}

static void check_always(bool (*property)(void), const char *title)
{
    int round = 0;

    while (round < ROUNDS && property())
        round++;
    tap_check(round == ROUNDS, "%s (%d rounds)", title, round);
}

int main(void)
{
    decimal_init(&left);
    decimal_init(&right);
    decimal_init(&expected);
    decimal_init(&actual);

    check_always(double_prints_shortest, "a double prints with the fewest and nearest digits");
    check_always(float_prints_shortest, "so does a float");
    check_always(double_reads_as_strtod, "a double is read as strtod() reads it");
    check_always(float_reads_as_strtof, "a float as strtof() does");
    check_always(arithmetic_is_exact, "integer and decimal arithmetic is exact");
    check_always(rounding_is_exact, "rounding is exact");
    return tap_finish();
}
