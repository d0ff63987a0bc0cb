/* Expressions that make sequences directly: literals, the comma and ranges. */
#include "xpath/forms.h"

enum {
    LONGEST_EXAMINED = 64
};

static struct value literal_value(const struct expr *expr, const struct context *context UNUSED)
{
    return ((const struct literal *)expr)->value;
}

static void literal_infer(struct expr *expr)
{
    struct value value = *expr_constant(expr);
    size_t count = value_count(value);

    expr->shape.occurrence = count == 1 ? EXACTLY_ONE : count ? MAY_BE_MANY : MAY_BE_EMPTY;
    if (value.type == TYPE_RANGE)
        value = value_first(value);
    if (value_count(value) > LONGEST_EXAMINED)
        return;

    expr->shape.kinds = 0;
    VALUE_EACH (item, value)
        expr->shape.kinds |= item_kind(item);
}

const struct expr_class literal_class = {"literal", {literal_value}, .infer = literal_infer};

struct expr *expr_literal(struct site site, struct value value)
{
    struct literal *literal = EXPR_NEW(struct literal, &literal_class, site, 0);

    literal->value = value;
    return &literal->expr;
}

static struct value sequence_value(const struct expr *expr, const struct context *context)
{
    struct value result = VALUE_EMPTY;

    for (size_t i = 0; i < expr->count; i++)
        sequence_add_all(&result, expr_value(expr->operands[i], context));
    return result;
}

static bool sequence_each(const struct expr *expr, const struct context *context, visitor *visit,
                          void *state)
{
    for (size_t i = 0; i < expr->count; i++) {
        if (!expr_each(expr->operands[i], context, visit, state))
            return false;
    }
    return true;
}

static void sequence_push(const struct expr *expr, const struct context *context,
                          struct output *output)
{
    struct expr *const *operand = expr->operands;
    struct expr *const *last = operand + expr->count - 1;

    while (operand < last)
        expr_push(*operand++, context, output);
    expr_push(*last, context, output);
}

static unsigned sequence_role(const struct expr *expr, size_t operand)
{
    return operand == expr->count - 1 ? ROLE_LAST_PUSH : 0;
}

static void sequence_infer(struct expr *expr)
{
    expr->shape = (struct shape){0, MAY_BE_EMPTY};

    for (size_t i = 0; i < expr->count; i++) {
        struct shape next = expr->operands[i]->shape;
        unsigned empty = expr->shape.occurrence & next.occurrence & MAY_BE_EMPTY;
        unsigned many = (expr->shape.occurrence | next.occurrence) & MAY_BE_MANY;

        if (expr->shape.kinds && next.kinds)
            many = MAY_BE_MANY;
        expr->shape = (struct shape){expr->shape.kinds | next.kinds, empty | many};
    }
}

static struct expr *sequence_rewrite(struct expr *expr)
{
    uint32_t kept = 0;

    for (size_t i = 0; i < expr->count; i++) {
        const struct value *constant = expr_constant(expr->operands[i]);

        if (!constant || !value_is_empty(*constant))
            expr->operands[kept++] = expr->operands[i];
    }

    expr->count = kept;
    return kept > 1 ? expr : expr->operands[0];
}

const struct expr_class sequence_class = {
    "sequence",
    {sequence_value, sequence_each, .push = sequence_push},
    .is_foldable = true,
    .role = sequence_role,
    .infer = sequence_infer,
    .rewrite = sequence_rewrite,
};

struct expr *expr_sequence(struct site site, size_t count, struct expr *const *operands)
{
    if (count <= 1)
        return count ? operands[0] : expr_literal(site, VALUE_EMPTY);
    return expr_with(&sequence_class, site, count, operands);
}

static struct value big_range(struct value first, struct value last)
{
    struct value span = atomic_arithmetic(ARITHMETIC_SUBTRACT, last, first);
    struct value result = VALUE_EMPTY;

    if (number_to_double(span) >= UINT32_MAX)
        value_too_long();
    for (int64_t i = 0; value_is_small_integer(span) && i <= span.integer; i++)
        sequence_add(&result, atomic_arithmetic(ARITHMETIC_ADD, first, value_integer(i)));
    return result;
}

static struct value range_value(const struct expr *expr, const struct context *context)
{
    struct value first = expr_value(expr->operands[0], context);
    struct value last = expr_value(expr->operands[1], context);

    expr_blame(expr);
    if (value_is_empty(first) || value_is_empty(last))
        return VALUE_EMPTY;
    if (!value_is_small_integer(first) || !value_is_small_integer(last))
        return big_range(first, last);
    if (last.integer < first.integer)
        return VALUE_EMPTY;

    uint64_t span = (uint64_t)last.integer - (uint64_t)first.integer;
    return value_range(first.integer, span == UINT64_MAX ? span : span + 1);
}

static void range_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_INTEGER), ANY_NUMBER};
}

const struct expr_class range_class = {
    "range",
    {range_value},
    .is_foldable = true,
    .infer = range_infer,
};
