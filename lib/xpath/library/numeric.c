/* Functions on numbers, and those of the math namespace. */
#include <math.h>

#include "xdm/number.h"
#include "xpath/library/tables.h"

static struct value fn_number(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    return value_double(value_is_empty(arguments[0]) ? NAN : atomic_to_double(arguments[0]));
}

static struct value fn_abs(const struct value *arguments, struct builtin_call *call UNUSED,
                           const struct context *context UNUSED)
{
    return value_is_empty(arguments[0]) ? VALUE_EMPTY : number_absolute(arguments[0]);
}

static struct value fn_round(const struct value *arguments, struct builtin_call *call,
                             const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    int64_t places = call->expr.count > 1 ? number_to_int64(arguments[1]) : 0;

    return number_round(arguments[0], places, call->builtin->variant);
}

static struct value math_pi(const struct value *arguments UNUSED, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_double(M_PI);
}

static double power_of_ten(double exponent)
{
    return pow(10, exponent);
}

enum unary {
    EXP,
    EXP10,
    LOG,
    LOG10,
    SQRT,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN
};

static struct value math_unary(const struct value *arguments, struct builtin_call *call,
                               const struct context *context UNUSED)
{
    static double (*const functions[])(double) = {
        [EXP] = exp,   [EXP10] = power_of_ten,
        [LOG] = log,   [LOG10] = log10,
        [SQRT] = sqrt, [SIN] = sin,
        [COS] = cos,   [TAN] = tan,
        [ASIN] = asin, [ACOS] = acos,
        [ATAN] = atan,
    };

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    return value_double(functions[call->builtin->variant](arguments[0].number));
}

static struct value math_pow(const struct value *arguments, struct builtin_call *call UNUSED,
                             const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    double power = pow(arguments[0].number, number_to_double(arguments[1]));

    /* A large odd exponent becomes an even double, which would lose the sign. */
    if (type_is_integer(arguments[1].type) &&
        !number_is_false(number_arithmetic(ARITHMETIC_MODULO, arguments[1], value_integer(2))))
        power = copysign(power, arguments[0].number);
    return value_double(power);
}

static struct value math_atan2(const struct value *arguments, struct builtin_call *call UNUSED,
                               const struct context *context UNUSED)
{
    return value_double(atan2(arguments[0].number, arguments[1].number));
}

const struct builtin numeric_functions[] = {
    {"fn:number([xs:anyAtomicType?]) as xs:double", fn_number, DEFAULTS_TO_ITEM},
    {"fn:abs(xs:numeric?) as xs:numeric?", fn_abs},
    {"fn:ceiling(xs:numeric?) as xs:numeric?", fn_round, 0, ROUND_CEILING},
    {"fn:floor(xs:numeric?) as xs:numeric?", fn_round, 0, ROUND_FLOOR},
    {"fn:round(xs:numeric?[, xs:integer]) as xs:numeric?", fn_round, 0, ROUND_HALF_CEILING},
    {"fn:round-half-to-even(xs:numeric?[, xs:integer]) as xs:numeric?", fn_round, 0,
     ROUND_HALF_EVEN},
    {"math:pi() as xs:double", math_pi},
    {"math:exp(xs:double?) as xs:double?", math_unary, 0, EXP},
    {"math:exp10(xs:double?) as xs:double?", math_unary, 0, EXP10},
    {"math:log(xs:double?) as xs:double?", math_unary, 0, LOG},
    {"math:log10(xs:double?) as xs:double?", math_unary, 0, LOG10},
    {"math:sqrt(xs:double?) as xs:double?", math_unary, 0, SQRT},
    {"math:sin(xs:double?) as xs:double?", math_unary, 0, SIN},
    {"math:cos(xs:double?) as xs:double?", math_unary, 0, COS},
    {"math:tan(xs:double?) as xs:double?", math_unary, 0, TAN},
    {"math:asin(xs:double?) as xs:double?", math_unary, 0, ASIN},
    {"math:acos(xs:double?) as xs:double?", math_unary, 0, ACOS},
    {"math:atan(xs:double?) as xs:double?", math_unary, 0, ATAN},
    {"math:pow(xs:double?, xs:numeric) as xs:double?", math_pow},
    {"math:atan2(xs:double, xs:double) as xs:double", math_atan2},
    {NULL},
};
