/* Exact decimals. */
#include "base/decimal.h"

#include <float.h>

#include "../tap.h"

static struct decimal left, right, result;

static void read_operands(const char *left_text, const char *right_text)
{
    if (!decimal_parse(&left, text_of(left_text)) || !decimal_parse(&right, text_of(right_text)))
        tap_check(false, "%s and %s are numbers", left_text, right_text);
}

static void check_result(void (*format)(const struct decimal *, struct buffer *),
                         const char *expected, const char *title)
{
    struct buffer text = {0};

    format(&result, &text);
    tap_text(buffer_text(&text), expected, title);
    buffer_free(&text);
}

static void test_reading_and_writing(void)
{
    static const char *const cases[][3] = {
        {"-0.00", "0", "0"},         {"+.50", "0.5", "5e-1"},
        {"120.", "120", "1.2e2"},    {"-12.30E-3", "-0.0123", "-1.23e-2"},
        {"1.5e+3", "1500", "1.5e3"}, {"10.010", "10.01", "1.001e1"},
    };
    static const char *const wrong[] = {"",    ".",  "-",     "1e",  "e1",
                                        "1 2", " 1", "1.2.3", "--1", "1e99999999999999999999"};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        decimal_parse(&result, text_of(cases[i][0]));
        check_result(decimal_format, cases[i][1], cases[i][0]);
        check_result(decimal_format_scientific, cases[i][2], cases[i][0]);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        tap_check(!decimal_parse(&result, text_of(wrong[i])), "'%s' is refused", wrong[i]);
}

static void test_comparison(void)
{
    static const char *const ascending[] = {"-1e999999999",
                                            "-10",
                                            "-9.99",
                                            "-1e-999999999",
                                            "0e999999999",
                                            "1e-999999999",
                                            "0.1",
                                            "0.10000000000000000000001",
                                            "9",
                                            "1e1",
                                            "1e999999999"};
    bool ordered = true;

    for (size_t i = 0; i < COUNT_OF(ascending); i++) {
        for (size_t j = 0; j < COUNT_OF(ascending); j++) {
            read_operands(ascending[i], ascending[j]);
            ordered &= decimal_compare(&left, &right) == (i > j) - (i < j);
        }
    }
    tap_check(ordered, "numbers of any size are ordered");

    read_operands("1e999999999", "-10e999999998");
    decimal_set(&result, -1, -999999999);
    tap_check(decimal_sign_of_sum((const struct decimal *[]){&result, &left, &right}, 3) == -1,
              "a tiny term decides when huge ones cancel");
    tap_check(decimal_sign_of_sum((const struct decimal *[]){&result, &left}, 2) == 1,
              "otherwise the huge one does");
}

static void test_arithmetic(void)
{
    read_operands("0.3", "-1.25e1");
    decimal_add(&result, &left, &right);
    check_result(decimal_format, "-12.2", "sum");
    decimal_subtract(&result, &left, &right);
    check_result(decimal_format, "12.8", "difference");
    decimal_multiply(&result, &left, &right);
    check_result(decimal_format, "-3.75", "product");
    decimal_divide(&result, &right, &left, -3, ROUND_HALF_EVEN);
    check_result(decimal_format, "-41.667", "quotient");

    decimal_set_double(&result, 0.1);
    check_result(decimal_format, "0.1000000000000000055511151231257827021181583404541015625",
                 "the exact value of a double");
    decimal_set_double(&result, -DBL_MAX);
    tap_check(decimal_to_double(&result) == -DBL_MAX && decimal_digits(&result) == 309,
              "the largest double comes back");
}

static void test_rounding(void)
{
    static const char *const cases[][7] = {
        {"2.5", "2", "2", "3", "2", "3", "3"},
        {"-2.5", "-2", "-3", "-2", "-2", "-2", "-3"},
        {"3.5", "3", "3", "4", "4", "4", "4"},
        {"-0.51", "0", "-1", "0", "-1", "-1", "-1"},
        {"9e-999999999", "0", "0", "1", "0", "0", "0"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (enum rounding rounding = ROUND_TRUNCATE; rounding <= ROUND_HALF_AWAY; rounding++) {
            decimal_parse(&result, text_of(cases[i][0]));
            decimal_round(&result, &result, 0, rounding);
            check_result(decimal_format, cases[i][1 + rounding], cases[i][0]);
        }
    }
}

int main(void)
{
    decimal_init(&left);
    decimal_init(&right);
    decimal_init(&result);

    test_reading_and_writing();
    test_comparison();
    test_arithmetic();
    test_rounding();
    return tap_finish();
}
