/* Putting nodes into document order, and leaving that out where it can be. */
#include "xpath/around.h"
#include "xpath/prune.h"

static struct value order_value(const struct expr *expr, const struct context *context)
{
    struct value value = expr_value(expr->operands[0], context);

    if (value.type != TYPE_VECTOR)
        return value;
    if (shape_is_within(expr->shape, KINDS_NODE))
        return nodes_sort(value);

    bool has_nodes = value_is_node(value.items[0]);
    VALUE_EACH (item, value) {
        if (value_is_node(item) != has_nodes)
            error_raise_at(&expr->site, "XPTY0018", "this path gives both nodes and other items");
    }
    return has_nodes ? nodes_sort(value) : value;
}

/* Of a search along a reverse axis. */
struct listed_order {
    struct expr expr;
    struct around *around;
};

static struct value listed_order_value(const struct expr *expr, const struct context *context)
{
    struct value nodes;

    if (around_slice(((const struct listed_order *)expr)->around, expr->operands[0], context,
                     &nodes))
        return nodes;
    return order_value(expr, context);
}

static bool unordered_test(const struct expr *expr, const struct context *context)
{
    return expr_test(expr->operands[0], context);
}

static void order_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->ordering = expr->operands[0]->ordering | IS_ORDERED;
}

static struct expr *order_rewrite(struct expr *expr)
{
    struct expr *operand = expr->operands[0];
    bool is_nodes = shape_is_within(operand->shape, KINDS_NODE);

    if (!(operand->shape.kinds & KINDS_NODE) || shape_is_single(operand->shape) ||
        (is_nodes && operand->ordering & IS_ORDERED))
        return operand;

    /* This sorts anyway, so a reverse step at the path's end need not. */
    if (is_nodes && operand->class == &path_class && operand->operands[1]->class == &order_class &&
        expr_unfiltered(operand->operands[1]->operands[0])->class == &step_class) {
        expr->operands[0] = expr_finish(EXPR_WITH(&path_class, operand->site, operand->operands[0],
                                                  operand->operands[1]->operands[0]));
    }

    if (is_nodes) {
        path_prune(expr->operands[0]);
        expr->methods.test = unordered_test;
    }

    struct around *around = around_find(expr->operands[0]);
    if (around) {
        expr = &HEAP_NEW(struct listed_order, *expr, around)->expr;
        expr->methods.value = listed_order_value;
    }
    return expr;
}

const struct expr_class order_class = {
    "order",
    {order_value},
    .infer = order_infer,
    .rewrite = order_rewrite,
};

struct expr *expr_unordered(struct expr *expr)
{
    if (expr->class == &path_class && expr->operands[1]->class == &order_class)
        return expr_finish(EXPR_WITH(&path_class, expr->site, expr->operands[0],
                                     expr_unordered(expr->operands[1])));

    bool only_sorts = expr->class == &order_class && shape_is_within(expr->shape, KINDS_NODE) &&
                      expr->operands[0]->ordering & IS_DISTINCT;

    return only_sorts ? expr->operands[0] : expr;
}
