/*
 * `A[B]` or `A[position() op B]`, where B uses neither the item nor the position. B is evaluated
 * once, and only if A has an item.
 */
#include <math.h>
#include <sys/param.h>

#include "xpath/filter.h"
#include "xpath/function.h"

struct window {
    struct expr expr;
    const struct comparison *comparison; /* with position() on its left; NULL for `A[B]` */
};

/* The positions from `first` to `last`. Where `bound` is odd, each is still compared with it. */
struct span {
    double first;
    double last;
    struct value bound;
    bool compares_each;
};

static struct span span_of_predicate(struct value value)
{
    if (!type_is_numeric(value.type))
        return (struct span){1, value_truth(value) ? INFINITY : 0};

    double position = number_to_double(value);
    bool is_whole =
        position >= 1 && position <= UINT32_MAX && number_is_position(value, (size_t)position);
    return is_whole ? (struct span){position, position} : (struct span){1, 0};
}

/* For `position() = (2, 3)` and `position() = $first to $last`. */
static struct span span_of_members(struct value members)
{
    struct span span = {1, 0, members, true};

    if (members.type == TYPE_RANGE)
        return (struct span){MAX(1, (double)members.integer),
                             (double)members.integer + members.size - 1};

    VALUE_EACH (member, members)
        span.last =
            MAX(span.last, value_is_small_integer(member) ? (double)member.integer : INFINITY);
    return span;
}

static struct span span_of_comparison(const struct comparison *comparison, struct value bound)
{
    enum relation relation = comparison->relation;
    bool is_exact =
        value_is_small_integer(bound) || (bound.type == TYPE_DOUBLE && !isnan(bound.number));

    if (!is_exact && relation == RELATION_EQUAL &&
        comparison->expr.class == &general_comparison_class)
        return span_of_members(bound);
    if (!is_exact || relation == RELATION_NOT_EQUAL)
        return (struct span){1, INFINITY, bound, true};

    double number = number_to_double(bound);
    switch (relation) {
    case RELATION_LESS:
        return (struct span){1, ceil(number) - 1};
    case RELATION_LESS_OR_EQUAL:
        return (struct span){1, floor(number)};
    case RELATION_GREATER:
        return (struct span){MAX(1, floor(number) + 1), INFINITY};
    case RELATION_GREATER_OR_EQUAL:
        return (struct span){MAX(1, ceil(number)), INFINITY};
    default:
        return (struct span){MAX(1, ceil(number)), floor(number)};
    }
}

static struct span window_span(const struct window *window, const struct context *context,
                               struct value first_item, size_t size)
{
    struct context inner = *context;

    inner.item = first_item;
    inner.position = 1;
    inner.size = size;

    struct value bound = expr_value(window->expr.operands[1], &inner);
    expr_blame(window->expr.operands[1]);
    return window->comparison ? span_of_comparison(window->comparison, bound)
                              : span_of_predicate(bound);
}

struct window_walk {
    const struct window *window;
    const struct context *context;
    size_t size;
    visitor *visit;
    void *state;
    size_t position;
    struct span span;
    bool stopped;
};

static bool window_turn(void *state, struct value item)
{
    struct window_walk *walk = state;

    if (!walk->position++)
        walk->span = window_span(walk->window, walk->context, item, walk->size);

    double position = (double)walk->position;
    bool is_inside = position >= walk->span.first && position <= walk->span.last;
    if (is_inside && walk->span.compares_each) {
        is_inside = comparison_holds(walk->window->comparison,
                                     value_integer((int64_t)walk->position), walk->span.bound);
    }

    walk->stopped = is_inside && !walk->visit(walk->state, item);
    return !walk->stopped && position < walk->span.last;
}

static struct value window_value(const struct expr *expr, const struct context *context)
{
    const struct window *window = (const struct window *)expr;
    struct value items = expr_value(expr->operands[0], context);
    size_t size = value_count(items);

    if (!size)
        return items;

    struct span span = window_span(window, context, value_first(items), size);
    span.last = MIN(span.last, (double)size);
    if (span.compares_each) {
        struct value result = VALUE_EMPTY;

        for (size_t i = 0; i < (size_t)span.last; i++) {
            if (comparison_holds(window->comparison, value_integer((int64_t)i + 1), span.bound))
                sequence_add(&result, value_at(items, i));
        }
        return result;
    }

    if (span.first > span.last)
        return VALUE_EMPTY;
    return value_slice(items, (size_t)span.first - 1, (size_t)(span.last - span.first) + 1);
}

/* A later pass may have made a variable or a memo of the items. */
static bool window_streams(const struct expr *expr)
{
    return expr_streams(expr->operands[0]);
}

static bool window_each(const struct expr *expr, const struct context *context, visitor *visit,
                        void *state)
{
    struct window_walk walk = {(const struct window *)expr, context, 0, visit, state};

    if (!window_streams(expr))
        return value_each(window_value(expr, context), visit, state);

    expr_each(expr->operands[0], context, window_turn, &walk);
    return !walk.stopped;
}

static unsigned window_role(const struct expr *expr UNUSED, size_t operand)
{
    return operand == 1 ? ROLE_NEW_FOCUS : 0;
}

static void window_infer(struct expr *expr)
{
    const struct comparison *comparison = ((const struct window *)expr)->comparison;
    struct shape bound = expr->operands[1]->shape;

    filter_infer(expr);
    if (shape_is_within(bound, KINDS_NUMERIC) && shape_is_single(bound) &&
        (!comparison || comparison->relation == RELATION_EQUAL))
        expr->shape.occurrence = MAY_BE_EMPTY;
}

/* What gives the last item of `items` first, or NULL. */
static struct expr *from_far_end(struct expr *items)
{
    bool is_sorted = items->class == &order_class;
    struct expr *inner = is_sorted ? items->operands[0] : items;
    struct step *step = (struct step *)expr_unfiltered(inner);

    if (step->expr.class != &step_class || items->dependencies & expr_pinned)
        return NULL;
    if (is_sorted)
        return axis_is_forward(step->axis) ? NULL : inner;
    return step_turn_around(step) ? inner : NULL;
}

static struct expr *window_rewrite(struct expr *expr)
{
    const struct comparison *comparison = ((const struct window *)expr)->comparison;
    const struct value *bound = expr_constant(expr->operands[1]);

    if (bound && value_is_small_integer(*bound) && bound->integer == 1 &&
        (!comparison || comparison->relation == RELATION_EQUAL))
        return expr_finish(EXPR_WITH(&first_class, expr->site, expr->operands[0]));

    bool wants_last = expr_calls(expr->operands[1], "last") &&
                      (!comparison || comparison->relation == RELATION_EQUAL);
    struct expr *reversed = wants_last ? from_far_end(expr->operands[0]) : NULL;
    if (reversed)
        return expr_finish(EXPR_WITH(&first_class, expr->site, reversed));

    if (expr_streams(expr->operands[0]) && !(expr->operands[1]->dependencies & USES_SIZE))
        expr_use_methods(expr, (struct expr_methods){.each = window_each});
    return expr;
}

const struct expr_class window_class = {
    "window",
    {window_value},
    .role = window_role,
    .streams = window_streams,
    .infer = window_infer,
    .rewrite = window_rewrite,
};

struct expr *expr_window(struct site site, struct expr *items, struct expr *bound,
                         const struct comparison *comparison)
{
    struct window *window = EXPR_NEW(struct window, &window_class, site, 2);

    window->expr.operands[0] = items;
    window->expr.operands[1] = bound;
    window->comparison = comparison;
    return expr_finish(&window->expr);
}
