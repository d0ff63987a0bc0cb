/*
 * `count(preceding-sibling::a[p])` for each sibling in turn takes quadratic time. Here the matching
 * children of the parent (or for `preceding`, the matching nodes of the tree) are listed once, and
 * each count is a search in that list.
 */
#include "xpath/forms.h"
#include "xpath/memo.h"

enum {
    REMEMBERED_LISTS = 8,
    FEWEST_NODES = 64
};

struct match_list {
    struct value container;
    const struct run *run;
    bool is_listed;
    bool has_failed;
    struct value matches;
};

struct counter {
    struct expr expr;
    const struct step *step;
    struct match_list lists[REMEMBERED_LISTS];
};

struct listing {
    const struct counter *counter;
    struct context context;
    struct value matches;
};

static bool passes_filters(const struct expr *expr, const struct context *context)
{
    return expr->class != &filter_class ||
           (passes_filters(expr->operands[0], context) && expr_test(expr->operands[1], context));
}

static bool visit_candidate(void *state, struct value node)
{
    struct listing *listing = state;

    listing->context.item = node;
    if (passes_filters(listing->counter->expr.operands[0], &listing->context))
        sequence_add(&listing->matches, node);
    return true;
}

static void list_matches(void *argument)
{
    struct listing *listing = argument;
    const struct step *step = listing->counter->step;

    axis_each(listing->context.item, step->axis == AXIS_PRECEDING ? AXIS_DESCENDANT : AXIS_CHILD,
              &step->test, visit_candidate, listing);
}

/* NULL the first time, and when a predicate fails for a node that the axis might not reach. */
static const struct match_list *list_for(struct counter *counter, struct value container,
                                         const struct context *context)
{
    struct match_list *list = &counter->lists[container.size * 0x9E3779B1U >> 29];

    if (!value_is_same(list->container, container) || list->run != context->run) {
        *list = (struct match_list){container, context->run};
        return NULL;
    }

    if (!list->is_listed) {
        struct listing listing = {counter, *context};

        listing.context.item = container;
        const struct error *error = error_catch(list_matches, &listing);
        if (error && error->fatal)
            error_throw(error);
        *list = (struct match_list){container, context->run, true, error != NULL, listing.matches};
    }
    return list->has_failed ? NULL : list;
}

/* How many of the ordered nodes have a smaller index. */
static size_t count_before(struct value nodes, uint32_t index)
{
    size_t low = 0;

    for (size_t high = value_count(nodes); low < high;) {
        size_t middle = (low + high) / 2;

        if (value_at(nodes, middle).size < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t count_in_list(struct value matches, enum axis axis, struct value node)
{
    if (axis == AXIS_FOLLOWING_SIBLING)
        return value_count(matches) - count_before(matches, node.size + 1);

    size_t count = count_before(matches, node.size);
    for (node = node_parent(node); axis == AXIS_PRECEDING && !value_is_empty(node);
         node = node_parent(node))
        count -= count_before(matches, node.size + 1) - count_before(matches, node.size);
    return count;
}

static struct value counter_value(const struct expr *expr, const struct context *context)
{
    struct counter *counter = (struct counter *)expr;
    struct value node = context->item;
    enum axis axis = counter->step->axis;

    if (value_is_node(node) && node.size && node_kind(node) != NODE_ATTRIBUTE && !node.extra) {
        struct value container = axis == AXIS_PRECEDING ? node_root(node) : node_parent(node);
        bool is_large = node_stored(container)->end - container.size >= FEWEST_NODES;
        const struct match_list *list = is_large ? list_for(counter, container, context) : NULL;

        if (list)
            return value_integer((int64_t)count_in_list(list->matches, axis, node));
    }
    return value_integer((int64_t)expr_count(expr->operands[0], context));
}

/* No filter may be moved or replaced: they are applied one by one. */
static unsigned counter_role(const struct expr *expr UNUSED, size_t operand UNUSED)
{
    return ROLE_SEALED;
}

static void counter_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_INTEGER), EXACTLY_ONE};
}

struct expr *expr_count_around(struct site site, struct expr *operand)
{
    static const struct expr_class class = {
        "count",
        {counter_value},
        .role = counter_role,
        .infer = counter_infer,
    };
    const struct expr *base = operand;

    while (base->class == &filter_class && !predicate_is_positional(base->operands[1]))
        base = base->operands[0];
    if (!expr_is_pure(operand) ||
        !(expr_step_on(base, AXIS_PRECEDING_SIBLING) ||
          expr_step_on(base, AXIS_FOLLOWING_SIBLING) || expr_step_on(base, AXIS_PRECEDING)))
        return NULL;

    struct counter *counter = EXPR_NEW(struct counter, &class, site, 1);
    counter->expr.operands[0] = operand;
    counter->step = (const struct step *)base;
    return expr_finish(&counter->expr);
}
