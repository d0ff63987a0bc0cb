/* Arithmetic expressions. Small integers and doubles are done here, the rest in lib/xdm. */
#include <math.h>

#include "xpath/forms.h"

struct arithmetic_expr {
    struct expr expr;
    enum arithmetic operation; /* for a sign: add or subtract */
    bool compatible;
};

/* XPath 3.1, 3.5: the first item as a double, unless it is a date or a duration. */
static struct value compatible_operand(struct value atomics)
{
    struct value first = value_first(atomics);

    if (value_is_empty(first))
        return value_double(NAN);
    if (type_is_textual(first.type) || type_is_numeric(first.type) || first.type == TYPE_BOOLEAN)
        return value_double(atomic_to_double(first));
    return first;
}

static struct value convert_operand(const struct arithmetic_expr *arithmetic, struct value value)
{
    expr_blame(&arithmetic->expr);
    value = value_atomize(value);

    if (arithmetic->compatible)
        return compatible_operand(value);
    if (value_count(value) > 1)
        error_raise("XPTY0004", "arithmetic needs one value, but has %s", value_describe(value));
    return value.type == TYPE_UNTYPED ? atomic_cast(value, TYPE_DOUBLE, NULL) : value;
}

static inline struct value as_operand(const struct arithmetic_expr *arithmetic, struct value value)
{
    if (value.type == TYPE_DOUBLE || (type_is_numeric(value.type) && !arithmetic->compatible))
        return value;
    return convert_operand(arithmetic, value);
}

/* False when the result is no small integer, or an error. */
static inline bool on_integers(enum arithmetic operation, int64_t left, int64_t right,
                               int64_t *result)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        return !__builtin_add_overflow(left, right, result);
    case ARITHMETIC_SUBTRACT:
        return !__builtin_sub_overflow(left, right, result);
    case ARITHMETIC_MULTIPLY:
        return !__builtin_mul_overflow(left, right, result);
    case ARITHMETIC_INTEGER_DIVIDE:
        *result = right > 0 ? left / right : 0;
        return right > 0;
    case ARITHMETIC_MODULO:
        *result = right > 0 ? left % right : 0;
        return right > 0;
    default:
        return false;
    }
}

static inline double on_doubles(enum arithmetic operation, double left, double right)
{
    if (operation == ARITHMETIC_ADD || operation == ARITHMETIC_SUBTRACT)
        return operation == ARITHMETIC_ADD ? left + right : left - right;
    return operation == ARITHMETIC_MULTIPLY ? left * right : left / right;
}

static __attribute__((noinline)) struct value on_others(const struct arithmetic_expr *arithmetic,
                                                        struct value left, struct value right)
{
    left = as_operand(arithmetic, left);
    right = as_operand(arithmetic, right);
    if (value_is_empty(left) || value_is_empty(right))
        return VALUE_EMPTY;

    expr_blame(&arithmetic->expr);
    return atomic_arithmetic(arithmetic->operation, left, right);
}

static struct value arithmetic_value(const struct expr *expr, const struct context *context)
{
    const struct arithmetic_expr *arithmetic = (const struct arithmetic_expr *)expr;
    enum arithmetic operation = arithmetic->operation;
    struct value left = operand_value(expr->operands[0], context);
    struct value right = operand_value(expr->operands[1], context);
    int64_t integer = 0;

    if (value_is_small_integer(left) && value_is_small_integer(right) && !arithmetic->compatible &&
        on_integers(operation, left.integer, right.integer, &integer) && integer != INT64_MIN)
        return value_integer(integer);
    if (left.type == TYPE_DOUBLE && operation <= ARITHMETIC_DIVIDE) {
        if (right.type == TYPE_DOUBLE)
            return value_double(on_doubles(operation, left.number, right.number));
        if (value_is_small_integer(right))
            return value_double(on_doubles(operation, left.number, (double)right.integer));
    }
    return on_others(arithmetic, left, right);
}

static struct value sign_value(const struct expr *expr, const struct context *context)
{
    const struct arithmetic_expr *sign = (const struct arithmetic_expr *)expr;
    struct value value = as_operand(sign, expr_value(expr->operands[0], context));

    expr_blame(expr);
    if (value_is_empty(value))
        return value;
    if (!type_is_numeric(value.type))
        error_raise("XPTY0004", "a sign needs a number, but has %s", value_describe(value));
    return sign->operation == ARITHMETIC_SUBTRACT ? number_negate(value) : value;
}

static void arithmetic_infer(struct expr *expr)
{
    const struct arithmetic_expr *arithmetic = (const struct arithmetic_expr *)expr;
    struct shape both = shape_either(shape_atomized(expr->operands[0]->shape),
                                     shape_atomized(expr->operands[expr->count - 1]->shape));
    bool is_whole = arithmetic->operation == ARITHMETIC_INTEGER_DIVIDE ||
                    (shape_is_within(both, KINDS_INTEGER) && !arithmetic->compatible &&
                     arithmetic->operation != ARITHMETIC_DIVIDE);

    expr->shape.occurrence = arithmetic->compatible ? EXACTLY_ONE : both.occurrence & MAY_BE_EMPTY;
    if (is_whole)
        expr->shape.kinds = KINDS_INTEGER;
    else if (shape_is_within(both, KINDS_NUMERIC | KINDS_TEXTUAL))
        expr->shape.kinds = arithmetic->compatible ? KIND(TYPE_DOUBLE) : KINDS_NUMERIC;
    else
        expr->shape.kinds = KINDS_BETWEEN(TYPE_DOUBLE, TYPE_TIME);
}

static const struct expr_class arithmetic_class = {
    "arithmetic",
    {arithmetic_value},
    .is_foldable = true,
    .infer = arithmetic_infer,
};
static const struct expr_class sign_class = {
    "sign",
    {sign_value},
    .is_foldable = true,
    .infer = arithmetic_infer,
};

struct expr *expr_arithmetic(struct site site, enum arithmetic operation, struct expr *left,
                             struct expr *right, const struct statics *statics)
{
    struct arithmetic_expr *arithmetic = EXPR_NEW(
        struct arithmetic_expr, right ? &arithmetic_class : &sign_class, site, right ? 2 : 1);

    arithmetic->expr.operands[0] = left;
    if (right)
        arithmetic->expr.operands[1] = right;
    arithmetic->operation = operation;
    arithmetic->compatible = statics->compatible;
    return &arithmetic->expr;
}

struct expr *expr_sign(struct site site, bool negates, struct expr *operand,
                       const struct statics *statics)
{
    return expr_arithmetic(site, negates ? ARITHMETIC_SUBTRACT : ARITHMETIC_ADD, operand, NULL,
                           statics);
}
