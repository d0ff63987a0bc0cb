/* Promotion among the numeric types, and what doubles and floats do. */
#include "xdm/number.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "xdm/digits.h"
#include "xdm/error.h"
#include "xdm/exact.h"
#include "xdm/floating.h"

static struct value floating_value(enum type type, double number)
{
    return type == TYPE_FLOAT ? value_float((float)number) : value_double(number);
}

double number_to_double(struct value number)
{
    return type_is_floating(number.type) ? number.number : exact_to_double(number);
}

float number_to_float(struct value number)
{
    double nearest = number_to_double(number);

    if (!type_is_floating(number.type) && !floating_narrows_safely(nearest))
        floating_parse(atomic_text(number), true, &nearest);
    return (float)nearest;
}

void number_to_decimal(struct decimal *result, struct value number)
{
    struct exact_view view;

    if (type_is_floating(number.type))
        decimal_set_double(result, number.number);
    else
        decimal_copy(result, exact_view(&view, number));
}

struct value number_shortest_decimal(struct value number)
{
    if (!type_is_floating(number.type)) {
        number.type = TYPE_DECIMAL;
        return number;
    }
    if (number.number == 0)
        return number_decimal(0, 0);

    struct scaled shortest = floating_shortest(fabs(number.number), number.type == TYPE_FLOAT);

    return number_decimal(number_sign(number) * (int64_t)shortest.coefficient, -shortest.exponent);
}

int number_sign(struct value number)
{
    struct exact_view view;

    if (type_is_floating(number.type))
        return (number.number > 0) - (number.number < 0);
    if (exact_is_big(number))
        return decimal_sign(exact_view(&view, number));
    return (number.integer > 0) - (number.integer < 0);
}

int64_t number_to_int64(struct value number)
{
    if (type_is_floating(number.type)) {
        if (isnan(number.number))
            return 0;
        if (fabs(number.number) < 0x1p63)
            return (int64_t)number.number;
    } else {
        if (number.type == TYPE_DECIMAL)
            number = exact_round(number, 0, ROUND_TRUNCATE);
        if (!exact_is_big(number))
            return number.integer;
    }
    return number_sign(number) < 0 ? INT64_MIN : INT64_MAX;
}

bool number_is_false(struct value number)
{
    return number_sign(number) == 0;
}

bool atomic_is_nan(struct value atomic)
{
    return type_is_floating(atomic.type) && isnan(atomic.number);
}

/* The operand as a double, after promotion to `type`. */
static double promoted(struct value number, enum type type)
{
    return type == TYPE_FLOAT ? number_to_float(number) : number_to_double(number);
}

enum order number_compare(struct value left, struct value right)
{
    enum type type = MIN(left.type, right.type);

    if (type_is_floating(type)) {
        double first = promoted(left, type);
        double second = promoted(right, type);

        return isunordered(first, second) ? ORDER_UNEQUAL : (first > second) - (first < second);
    }

    if (!exact_is_big(left) && !exact_is_big(right) && left.extra == right.extra)
        return (left.integer > right.integer) - (left.integer < right.integer);
    return exact_compare(left, right);
}

bool number_is_exactly(struct value left, struct value right)
{
    if (number_compare(left, right) != ORDER_EQUAL)
        return false;
    if (type_is_floating(left.type) == type_is_floating(right.type))
        return true;

    double floating = type_is_floating(left.type) ? left.number : right.number;
    struct value exact = type_is_floating(left.type) ? right : left;

    if (value_is_small_integer(exact))
        return floating < 0x1p63 && (int64_t)floating == exact.integer;
    return isfinite(floating) &&
           exact_compare(atomic_cast(value_double(floating), TYPE_DECIMAL, NULL), exact) == 0;
}

static noreturn void divided_by_zero(void)
{
    error_raise("FOAR0001", "division by zero");
}

static struct value divide_to_integer(enum type type, double dividend, double divisor)
{
    if (divisor == 0)
        divided_by_zero();

    struct value quotient = floating_value(type, dividend / divisor);

    if (!isfinite(quotient.number))
        error_raise("FOAR0002", "%.*s idiv %.*s is not an integer",
                    TEXT_ARG(atomic_text(floating_value(type, dividend))),
                    TEXT_ARG(atomic_text(floating_value(type, divisor))));
    return atomic_cast(quotient, TYPE_INTEGER, NULL);
}

static double remainder_of(double dividend, double divisor)
{
    /* Whole numbers are the usual case, and fmod() is slow. */
    if (fabs(dividend) < 0x1p53 && divisor >= 1 && divisor < 0x1p53 &&
        dividend == (double)(int64_t)dividend && divisor == (double)(int64_t)divisor)
        return copysign((double)((int64_t)dividend % (int64_t)divisor), dividend);
    return fmod(dividend, divisor);
}

/* A double has digits enough that rounding its result to a float is rounding once. */
static struct value floating_arithmetic(enum arithmetic operation, enum type type, double left,
                                        double right)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        return floating_value(type, left + right);
    case ARITHMETIC_SUBTRACT:
        return floating_value(type, left - right);
    case ARITHMETIC_MULTIPLY:
        return floating_value(type, left * right);
    case ARITHMETIC_DIVIDE:
        return floating_value(type, left / right);
    case ARITHMETIC_MODULO:
        return floating_value(type, remainder_of(left, right));
    case ARITHMETIC_INTEGER_DIVIDE:
        break;
    }
    return divide_to_integer(type, left, right);
}

/* False when the result, at the larger scale or for a product their sum, may not fit 64 bits. */
static inline bool small_arithmetic(enum arithmetic operation, struct value left,
                                    struct value right, int64_t *result)
{
    int64_t first = left.integer;
    int64_t second = right.integer;
    int64_t *coarser = left.extra < right.extra ? &first : &second;

    if (operation == ARITHMETIC_MULTIPLY)
        return !__builtin_mul_overflow(first, second, result);
    if (left.extra != right.extra &&
        __builtin_mul_overflow(*coarser, (int64_t)powers_of_ten[abs(left.extra - right.extra)],
                               coarser))
        return false;

    if (operation == ARITHMETIC_ADD)
        return !__builtin_add_overflow(first, second, result);
    if (operation == ARITHMETIC_SUBTRACT)
        return !__builtin_sub_overflow(first, second, result);
    if (operation == ARITHMETIC_DIVIDE || second <= 0)
        return false;

    *result = operation == ARITHMETIC_MODULO ? first % second : first / second;
    return true;
}

struct value number_arithmetic(enum arithmetic operation, struct value left, struct value right)
{
    enum type type = MIN(left.type, right.type);
    int64_t result;

    if (type_is_floating(type))
        return floating_arithmetic(operation, type, promoted(left, type), promoted(right, type));

    if (!exact_is_big(left) && !exact_is_big(right) &&
        small_arithmetic(operation, left, right, &result)) {
        if (type != TYPE_DECIMAL || operation == ARITHMETIC_INTEGER_DIVIDE)
            return value_integer(result);
        return exact_from_small(TYPE_DECIMAL, result,
                                operation == ARITHMETIC_MULTIPLY ? left.extra + right.extra
                                                                 : MAX(left.extra, right.extra));
    }

    if (operation >= ARITHMETIC_DIVIDE && number_sign(right) == 0)
        divided_by_zero();
    return exact_arithmetic(operation, left, right);
}

struct value number_negate(struct value number)
{
    if (type_is_floating(number.type))
        return floating_value(number.type, -number.number);
    return number_arithmetic(ARITHMETIC_SUBTRACT, value_integer(0), number);
}

struct value number_absolute(struct value number)
{
    if (type_is_floating(number.type))
        return floating_value(number.type, fabs(number.number));

    number.type = MIN(number.type, TYPE_INTEGER);
    return number_sign(number) < 0 ? number_negate(number) : number;
}

/*
 * Rounds magnitude * 10^places, which is below 2^51. The rounded product stays on its side of every
 * half and whole; where it lands on one, its error decides.
 */
static double round_scaled(double magnitude, double scale, bool negative, enum rounding rounding)
{
    double product = magnitude * scale;
    int64_t whole = (int64_t)product;
    double rest = product - (double)whole;
    double error = scale > 1 && (rest == 0 || rest == 0.5) ? fma(magnitude, scale, -product) : 0;

    if (rest == 0 && error == 0)
        return magnitude;
    if (rest == 0 && error < 0) {
        whole--;
        rest = 1;
    }

    double excess = rest == 0.5 ? error : rest - 0.5;

    whole += rounding_moves_away(rounding, negative, (excess > 0) - (excess < 0), whole % 2);
    return (double)whole / scale;
}

static struct value round_floating(struct value number, int64_t places, enum rounding rounding)
{
    double magnitude = fabs(number.number);
    bool quick = places >= 0 && places < (number.type == TYPE_DOUBLE ? DIGITS_MAX : 1);

    if (!isfinite(magnitude))
        return number;

    if (quick && magnitude * (double)powers_of_ten[places] < 0x1p51) {
        magnitude =
            round_scaled(magnitude, (double)powers_of_ten[places], number.number < 0, rounding);
    } else {
        struct value exact = atomic_cast(number, TYPE_DECIMAL, NULL);

        magnitude = promoted(exact_round(exact, places, rounding), number.type);
    }
    return floating_value(number.type, copysign(magnitude, number.number));
}

struct value number_round(struct value number, int64_t places, enum rounding rounding)
{
    /* No number has digits that far out. */
    const int64_t farthest = INT64_C(1) << 40;

    places = MAX(MIN(places, farthest), -farthest);
    if (type_is_floating(number.type))
        return round_floating(number, places, rounding);
    return exact_round(number, places, rounding);
}
