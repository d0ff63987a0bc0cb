/* The context item, paths and simple maps. */
#include "xpath/filter.h"
#include "xpath/focus.h"
#include "xpath/memo.h"
#include "xpath/prune.h"

static struct value context_item_value(const struct expr *expr, const struct context *context)
{
    if (value_is_empty(context->item))
        expr_blame(expr);
    return context_item(context);
}

static void context_item_infer(struct expr *expr)
{
    expr->shape.occurrence = EXACTLY_ONE;
    expr->ordering = IS_IN_SUBTREE;
}

const struct expr_class context_item_class = {
    "context item",
    {context_item_value},
    USES_ITEM,
    .infer = context_item_infer,
};

unsigned focus_role(const struct expr *expr, size_t operand)
{
    if (operand != 1)
        return 0;
    return ROLE_NEW_FOCUS | (shape_is_single(expr->operands[0]->shape) ? 0 : ROLE_REPEATED);
}

static inline void check_start(const struct expr *expr, struct value item)
{
    if (!value_is_node(item) && expr->class == &path_class) {
        error_raise_at(&expr->site, "XPTY0019", "the left of '/' must be nodes, but holds %s",
                       value_describe(item));
    }
}

static bool turn_each(void *state, struct value item)
{
    struct focus_loop *loop = focus_move(state, item);

    check_start(loop->expr, item);
    return expr_each(loop->body, &loop->context, loop->visit, loop->state);
}

static bool turn_collect(void *state, struct value item)
{
    struct focus_loop *loop = focus_move(state, item);

    check_start(loop->expr, item);
    struct value value = expr_value(loop->body, &loop->context);
    if (value_is_item(value))
        sequence_add(loop->state, value);
    else
        sequence_add_all(loop->state, value);
    return true;
}

static bool turn_push(void *state, struct value item)
{
    struct focus_loop *loop = focus_move(state, item);

    expr_push(loop->body, &loop->context, loop->state);
    return true;
}

static bool mapping_each(const struct expr *expr, const struct context *context, visitor *visit,
                         void *state)
{
    return focus_run(expr, context, turn_each, visit, state);
}

static struct value mapping_value(const struct expr *expr, const struct context *context)
{
    struct value result = VALUE_EMPTY;

    focus_run(expr, context, turn_collect, NULL, &result);
    return result;
}

static struct value single_mapping_value(const struct expr *expr, const struct context *context)
{
    struct context inner = *context;

    inner.item = operand_value(expr->operands[0], context);
    if (value_is_empty(inner.item))
        return VALUE_EMPTY;

    check_start(expr, inner.item);
    inner.position = inner.size = 1;
    return operand_value(expr->operands[1], &inner);
}

static void mapping_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    focus_run(expr, context, turn_push, NULL, output);
}

static void mapping_infer(struct expr *expr)
{
    const struct expr *left = expr->operands[0];
    const struct expr *right = expr->operands[1];
    unsigned both = left->ordering & right->ordering;

    expr->shape = right->shape;
    expr->shape.occurrence |= left->shape.occurrence;

    if (shape_is_single(left->shape))
        expr->ordering = right->ordering & ~IS_IN_SUBTREE;
    else if (left->ordering & IS_PEERS && right->ordering & IS_IN_SUBTREE)
        expr->ordering = both;
    else if (expr_step_on(right, AXIS_ATTRIBUTE) || expr_step_on(right, AXIS_SELF))
        expr->ordering = left->ordering & (IS_ORDERED | IS_DISTINCT);
    else if (expr_step_on(right, AXIS_CHILD))
        expr->ordering = left->ordering & IS_DISTINCT;
    expr->ordering |= both & IS_IN_SUBTREE;
}

static struct expr *mapping_rewrite(struct expr *expr)
{
    if (shape_is_single(expr->operands[0]->shape))
        expr->methods.value = single_mapping_value;
    return expr;
}

const struct expr_class simple_map_class = {
    "simple map",
    {mapping_value, mapping_each, .push = mapping_push},
    .role = focus_role,
    .infer = mapping_infer,
    .rewrite = mapping_rewrite,
};

/* For `descendant-or-self::node()` or `A/descendant-or-self::node()`, that step; else NULL. */
static const struct step *descent_of(const struct expr *left)
{
    const struct step *all = expr_step_on(left->class == &path_class ? left->operands[1] : left,
                                          AXIS_DESCENDANT_OR_SELF);

    return all && all->test.kinds == KINDS_NODE ? all : NULL;
}

/* `A/descendant-or-self::node()/child::b` is `A/descendant::b`. NULL for any other path. */
static struct expr *join_descendants(struct expr *left, const struct expr *right)
{
    const struct step *child = expr_step_on(right, AXIS_CHILD);
    const struct step *all = descent_of(left);

    if (!child || !all)
        return NULL;

    struct expr *step = expr_finish(expr_step(right->site, AXIS_DESCENDANT, &child->test));
    if (left == &all->expr)
        return step;
    return expr_finish(EXPR_WITH(&path_class, left->site, left->operands[0], step));
}

/* `A//b[p][1]` is the first of each parent in `A//b[p]`, where an index can serve. Else NULL. */
static struct expr *join_firsts(struct expr *left, const struct expr *right)
{
    struct expr *filter = right->class == &first_class ? right->operands[0] : NULL;
    const struct step *child = filter ? expr_step_on(expr_unfiltered(filter), AXIS_CHILD) : NULL;

    if (!child || !descent_of(left) || !filter_has_join(filter) || expr_is_pure(filter) ||
        filter->dependencies & expr_pinned)
        return NULL;

    struct expr *all = expr_finish(EXPR_WITH(&path_class, left->site, left, filter));
    return expr_one_of_each_parent(expr_finish(EXPR_WITH(&order_class, left->site, all)),
                                   child->is_backwards);
}

/*
 * `A/b[p]` is `(A/b)[p]`, in which form descendants can be joined and the filter indexed. But a
 * search around one node has a list of its own.
 */
static bool gains_from_outer_filter(const struct expr *left, const struct expr *filter)
{
    const struct step *step = (const struct step *)expr_unfiltered(filter);

    return step->expr.class == &step_class && !(step->around && shape_is_single(left->shape));
}

static struct expr *path_rewrite(struct expr *expr)
{
    struct expr *left = expr->operands[0];
    struct expr *right = expr->operands[1];

    if (right->class == &filter_class && gains_from_outer_filter(left, right)) {
        struct expr *path =
            expr_finish(EXPR_WITH(&path_class, expr->site, left, right->operands[0]));

        return expr_finish(EXPR_WITH(&filter_class, right->site, path, right->operands[1]));
    }

    left = expr_without_order(left);
    struct expr *joined = join_descendants(left, right);
    if (!joined)
        joined = join_firsts(left, right);
    return joined ? joined : mapping_rewrite(expr);
}

const struct expr_class path_class = {
    "path",
    {mapping_value, mapping_each},
    .role = focus_role,
    .infer = mapping_infer,
    .rewrite = path_rewrite,
};
