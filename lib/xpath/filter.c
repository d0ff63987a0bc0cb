/* Filters. One that selects by position becomes a window; one that seeks a value uses an index. */
#include "xpath/filter.h"

#include "xpath/around.h"
#include "xpath/focus.h"
#include "xpath/function.h"

bool number_is_position(struct value number, size_t position)
{
    if (value_is_small_integer(number))
        return number.integer == (int64_t)position;
    return atomic_compare(number, value_integer((int64_t)position), false, NULL) == ORDER_EQUAL;
}

bool predicate_holds(const struct expr *predicate, const struct context *context)
{
    if (!(predicate->shape.kinds & KINDS_NUMERIC))
        return expr_test(predicate, context);

    struct value value = expr_value(predicate, context);
    expr_blame(predicate);
    return type_is_numeric(value.type) ? number_is_position(value, context->position)
                                       : value_truth(value);
}

const struct expr *expr_unfiltered(const struct expr *expr)
{
    while (expr->class == &filter_class && !predicate_is_positional(expr->operands[1]))
        expr = expr->operands[0];
    return expr;
}

void filter_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->shape.occurrence |= MAY_BE_EMPTY;
    expr->ordering = expr->operands[0]->ordering;
}

static struct value first_value(const struct expr *expr, const struct context *context)
{
    return expr_first(expr->operands[0], context);
}

static void first_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->shape.occurrence &= MAY_BE_EMPTY;
    expr->ordering = expr->operands[0]->ordering;
}

static struct expr *first_rewrite(struct expr *expr)
{
    return shape_is_single(expr->operands[0]->shape) ? expr->operands[0] : expr;
}

const struct expr_class first_class = {
    "first", {first_value}, .is_foldable = true, .infer = first_infer, .rewrite = first_rewrite,
};

static bool filter_turn(void *state, struct value item)
{
    struct focus_loop *loop = focus_move(state, item);

    return !predicate_holds(loop->body, &loop->context) || loop->visit(loop->state, item);
}

static bool filter_each(const struct expr *expr, const struct context *context, visitor *visit,
                        void *state)
{
    return focus_run(expr, context, filter_turn, visit, state);
}

static bool is_same_for_all_items(const struct expr *expr)
{
    return !(expr->dependencies & (USES_ITEM | USES_POSITION | expr_pinned));
}

struct joined_filter {
    struct expr expr;
    struct join *join;
    struct around *around; /* NULL unless what it filters is such a search */
};

static bool joined_filter_each(const struct expr *expr, const struct context *context,
                               visitor *visit, void *state)
{
    const struct joined_filter *filter = (const struct joined_filter *)expr;
    const struct expr *base = expr->operands[0];
    struct focus_loop loop = {*context, expr, expr->operands[1], visit, state};

    if (!expr_streams(base))
        return join_each(filter->join, expr_value(base, context), context, filter_turn, &loop);
    if (filter->around)
        return around_each(filter->around, base, filter->join, context, filter_turn, &loop);
    return expr_each(base, context, filter_turn, &loop);
}

static struct expr *joined_filter(const struct expr *plain, struct join *join)
{
    struct joined_filter *filter =
        HEAP_NEW(struct joined_filter, *plain, join, around_find(plain->operands[0]));

    expr_use_methods(&filter->expr, (struct expr_methods){.each = joined_filter_each});
    return &filter->expr;
}

static struct expr *filter_rewrite(struct expr *expr)
{
    struct expr *predicate = expr->operands[1];
    bool compares = predicate->class == &general_comparison_class ||
                    predicate->class == &value_comparison_class;

    if (is_same_for_all_items(predicate))
        return expr_window(expr, predicate, NULL);
    if (compares && expr_calls(predicate->operands[0], "position") &&
        is_same_for_all_items(predicate->operands[1]))
        return expr_window(expr, predicate->operands[1], (const struct comparison *)predicate);

    struct join *join = predicate_is_positional(predicate) ? NULL : join_find(predicate, NULL);
    return join ? joined_filter(expr, join) : expr;
}

const struct expr_class filter_class = {
    "filter",
    {.each = filter_each},
    .role = focus_role,
    .infer = filter_infer,
    .rewrite = filter_rewrite,
};
