/* union, intersect and except: one merge of two ordered sequences. */
#include "xpath/forms.h"

enum kept {
    KEEP_LEFT_ONLY = 1,
    KEEP_COMMON = 2,
    KEEP_RIGHT_ONLY = 4
};

static struct value ordered_nodes(const struct expr *expr, size_t index,
                                  const struct context *context)
{
    const struct expr *operand = expr->operands[index];
    struct value value = expr_value(operand, context);

    if (!shape_is_within(operand->shape, KINDS_NODE)) {
        expr_blame(operand);
        value_convert(value, SEQUENCE_TYPE("node()*"),
                      &(struct purpose){"XPTY0004", "an operand of '%s'", expr->class->name});
    }
    return operand->ordering & IS_ORDERED ? value : nodes_sort(value);
}

/* The first index from `start` on whose node is not before `node`, found by doubling steps. */
static size_t skip_before(struct value nodes, size_t start, struct value node)
{
    size_t count = value_count(nodes);

    for (size_t step = 1; step > 0;) {
        if (start + step <= count && node_compare(value_at(nodes, start + step - 1), node) < 0) {
            start += step;
            step *= 2;
        } else {
            step /= 2;
        }
    }
    return start;
}

static struct value merge(struct value left, struct value right, unsigned kept)
{
    struct value result = VALUE_EMPTY;
    size_t left_count = value_count(left);
    size_t right_count = value_count(right);
    size_t i = 0;
    size_t j = 0;

    while (i < left_count && j < right_count) {
        int order = node_compare(value_at(left, i), value_at(right, j));
        size_t next_i = order < 0 ? skip_before(left, i + 1, value_at(right, j)) : i + !order;
        size_t next_j = order > 0 ? skip_before(right, j + 1, value_at(left, i)) : j + !order;

        if (kept & (order < 0 ? KEEP_LEFT_ONLY : order ? KEEP_RIGHT_ONLY : KEEP_COMMON)) {
            sequence_add_all(&result, order > 0 ? value_slice(right, j, next_j - j)
                                                : value_slice(left, i, next_i - i));
        }
        i = next_i;
        j = next_j;
    }

    if (kept & KEEP_LEFT_ONLY)
        sequence_add_all(&result, value_slice(left, i, left_count - i));
    if (kept & KEEP_RIGHT_ONLY)
        sequence_add_all(&result, value_slice(right, j, right_count - j));
    return result;
}

static struct value set_value(const struct expr *expr, const struct context *context)
{
    struct value left = ordered_nodes(expr, 0, context);
    struct value right = ordered_nodes(expr, 1, context);

    if (expr->class == &union_class)
        return merge(left, right, KEEP_LEFT_ONLY | KEEP_COMMON | KEEP_RIGHT_ONLY);
    return merge(left, right, expr->class == &intersect_class ? KEEP_COMMON : KEEP_LEFT_ONLY);
}

size_t union_count(const struct expr *expr, const struct context *context)
{
    struct value left = ordered_nodes(expr, 0, context);
    struct value right = ordered_nodes(expr, 1, context);

    return value_count(left) + value_count(right) - value_count(merge(left, right, KEEP_COMMON));
}

static void union_infer(struct expr *expr)
{
    const struct expr *left = expr->operands[0];
    const struct expr *right = expr->operands[1];

    expr->shape = (struct shape){(left->shape.kinds | right->shape.kinds) & KINDS_NODE, ANY_NUMBER};
    expr->ordering = IS_ORDERED | (left->ordering & right->ordering & IS_IN_SUBTREE);
}

/* Attributes come before children, so `@*|node()` needs no merging. */
static struct expr *union_rewrite(struct expr *expr)
{
    struct expr *left = expr->operands[0];
    struct expr *right = expr->operands[1];

    if (expr_step_on(left, AXIS_CHILD) && expr_step_on(right, AXIS_ATTRIBUTE)) {
        expr->operands[0] = right;
        expr->operands[1] = left;
    }
    if (expr_step_on(expr->operands[0], AXIS_ATTRIBUTE) &&
        expr_step_on(expr->operands[1], AXIS_CHILD))
        expr_use_methods(expr, sequence_class.methods);
    return expr;
}

static void subset_infer(struct expr *expr)
{
    const struct expr *left = expr->operands[0];

    expr->shape =
        (struct shape){left->shape.kinds & KINDS_NODE, left->shape.occurrence | MAY_BE_EMPTY};
    expr->ordering = left->ordering | IS_ORDERED;
}

const struct expr_class union_class = {
    "union",
    {set_value},
    .infer = union_infer,
    .rewrite = union_rewrite,
};
const struct expr_class intersect_class = {"intersect", {set_value}, .infer = subset_infer};
const struct expr_class except_class = {"except", {set_value}, .infer = subset_infer};
