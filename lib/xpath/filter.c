/* Filters. One that selects by position becomes a window; one that seeks a value uses an index. */
#include "xpath/filter.h"

#include "xpath/around.h"
#include "xpath/focus.h"
#include "xpath/function.h"
#include "xpath/memo.h"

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

/* A filter with a short cut: a join, a list of the nodes around, or both. */
struct indexed_filter {
    struct expr expr;
    struct join *join;
    struct around *around; /* with a join, of what is filtered; else of the whole filter */
};

static bool listed_filter_each(const struct expr *expr, const struct context *context,
                               visitor *visit, void *state)
{
    struct finds finds;

    if (around_search(((const struct indexed_filter *)expr)->around, expr, NULL, context, &finds))
        return finds_each(&finds, visit, state);
    return filter_each(expr, context, visit, state);
}

static struct value listed_filter_value(const struct expr *expr, const struct context *context)
{
    return around_value(((const struct indexed_filter *)expr)->around, expr, context);
}

static bool joined_filter_each(const struct expr *expr, const struct context *context,
                               visitor *visit, void *state)
{
    const struct indexed_filter *filter = (const struct indexed_filter *)expr;
    const struct expr *base = expr->operands[0];
    struct focus_loop loop = {*context, expr, expr->operands[1], visit, state};
    struct finds finds;

    if (!expr_streams(base)) {
        struct value items = expr_value(base, context);
        struct hits hits;

        if (!join_search(filter->join, items, context, &hits))
            return value_each(items, filter_turn, &loop);
        return hits.are_exact ? hits_each(hits, items, visit, state)
                              : hits_each(hits, items, filter_turn, &loop);
    }

    if (!filter->around || !around_search(filter->around, base, filter->join, context, &finds))
        return expr_each(base, context, filter_turn, &loop);
    return finds.hits.are_exact ? finds_each(&finds, visit, state)
                                : finds_each(&finds, filter_turn, &loop);
}

static struct expr *indexed_filter(const struct expr *plain, struct join *join,
                                   struct around *around)
{
    struct indexed_filter *filter = HEAP_NEW(struct indexed_filter, *plain, join, around);

    expr_use_methods(&filter->expr,
                     join ? (struct expr_methods){.each = joined_filter_each}
                          : (struct expr_methods){listed_filter_value, listed_filter_each});
    return &filter->expr;
}

bool filter_has_join(const struct expr *expr)
{
    return expr->class == &filter_class && expr->methods.each == joined_filter_each;
}

/* The comparison, if the condition is `position() op B` with one B for all items; else NULL. */
static const struct comparison *position_test(const struct expr *condition)
{
    bool compares = condition->class == &general_comparison_class ||
                    condition->class == &value_comparison_class;

    return compares && expr_calls(condition->operands[0], "position") &&
                   is_same_for_all_items(condition->operands[1])
               ? (const struct comparison *)condition
               : NULL;
}

static struct expr *window_by(struct site site, struct expr *items, const struct comparison *test)
{
    return expr_window(site, items, test->expr.operands[1], test);
}

/* Cutting off the end leaves the positions of the rest as they were. */
static struct expr *window_between(const struct expr *filter, const struct comparison *upper,
                                   const struct comparison *other)
{
    if (!upper || !other || other->expr.dependencies & USES_SIZE ||
        (upper->relation != RELATION_LESS && upper->relation != RELATION_LESS_OR_EQUAL))
        return NULL;
    return window_by(filter->site, window_by(filter->site, filter->operands[0], upper), other);
}

/* NULL unless the filter selects by position alone. */
static struct expr *as_window(const struct expr *filter)
{
    struct expr *predicate = filter->operands[1];

    if (is_same_for_all_items(predicate))
        return expr_window(filter->site, filter->operands[0], predicate, NULL);
    if (position_test(predicate))
        return window_by(filter->site, filter->operands[0], position_test(predicate));
    if (predicate->class != &and_class)
        return NULL;

    const struct comparison *left = position_test(predicate->operands[0]);
    const struct comparison *right = position_test(predicate->operands[1]);
    struct expr *window = window_between(filter, right, left);
    return window ? window : window_between(filter, left, right);
}

/* What `A[p]` gives changes with p's variables, so only `A[p and q]` can have an index for q. */
static struct expr *with_one_predicate(const struct expr *outer)
{
    const struct expr *inner = outer->operands[0];

    if (inner->class != &filter_class || expr_is_pure(inner->operands[1]) ||
        predicate_is_positional(inner->operands[1]) || outer->dependencies & expr_pinned)
        return NULL;

    struct expr *both = EXPR_WITH(&and_class, outer->site, inner->operands[1], outer->operands[1]);
    return expr_finish(
        EXPR_WITH(&filter_class, outer->site, inner->operands[0], expr_finish(both)));
}

static struct expr *filter_rewrite(struct expr *expr)
{
    struct expr *window = as_window(expr);
    if (window || predicate_is_positional(expr->operands[1]))
        return window ? window : expr;

    struct around *around = around_find(expr);
    if (around)
        return indexed_filter(expr, NULL, around);

    struct join *join = join_find(expr->operands[1], NULL);
    if (!join)
        return expr;

    struct expr *merged = with_one_predicate(expr);
    return merged ? merged : indexed_filter(expr, join, around_find(expr->operands[0]));
}

const struct expr_class filter_class = {
    "filter",
    {.each = filter_each},
    .role = focus_role,
    .infer = filter_infer,
    .rewrite = filter_rewrite,
};
