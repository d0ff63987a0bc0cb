#include "xpath/around.h"

#include "xdm/named.h"
#include "xpath/memo.h"

enum {
    LIST_BITS = 3,
    FEWEST_NODES = 64
};

struct match_list {
    struct value container;
    const struct run *run;
    bool is_listed;
    bool has_failed;
    struct value matches;
};

struct around {
    const struct step *step;
    struct match_list lists[1 << LIST_BITS];
};

struct around *around_find(const struct expr *search)
{
    const struct expr *base = expr_unfiltered(search);

    if (!expr_is_pure(search) ||
        !(expr_step_on(base, AXIS_PRECEDING_SIBLING) ||
          expr_step_on(base, AXIS_FOLLOWING_SIBLING) || expr_step_on(base, AXIS_PRECEDING)))
        return NULL;
    return HEAP_NEW(struct around, (const struct step *)base);
}

struct listing {
    const struct step *step;
    const struct expr *search;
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
    if (passes_filters(listing->search, &listing->context))
        sequence_add(&listing->matches, node);
    return true;
}

static void list_matches(void *argument)
{
    struct listing *listing = argument;

    axis_each(listing->context.item,
              listing->step->axis == AXIS_PRECEDING ? AXIS_DESCENDANT : AXIS_CHILD,
              &listing->step->test, visit_candidate, listing);
}

/* The node whose children or descendants are listed; empty where that is not worth it. */
static struct value container_of(struct value node, enum axis axis)
{
    if (!value_is_node(node) || !node_is_child(node))
        return VALUE_EMPTY;

    struct value container = axis == AXIS_PRECEDING ? node_root(node) : node_parent(node);
    return node_stored(container)->end - container.size >= FEWEST_NODES ? container : VALUE_EMPTY;
}

/*
 * NULL the first time, when a later pass has changed the search, and when a predicate fails for a
 * node that the axis might not reach.
 */
static const struct match_list *list_for(struct around *around, const struct expr *search,
                                         const struct context *context)
{
    struct value container = container_of(context->item, around->step->axis);
    struct match_list *list = &around->lists[container.size * 0x9E3779B1U >> (32 - LIST_BITS)];

    if (value_is_empty(container) || around->step->is_backwards ||
        expr_unfiltered(search) != &around->step->expr)
        return NULL;
    if (!value_is_same(list->container, container) || list->run != context->run) {
        *list = (struct match_list){container, context->run};
        return NULL;
    }

    if (!list->is_listed) {
        struct listing listing = {around->step, search, *context};

        listing.context.item = container;
        const struct error *error = error_catch(list_matches, &listing);
        if (error && error->fatal)
            error_throw(error);
        *list = (struct match_list){container, context->run, true, error != NULL, listing.matches};
    }
    return list->has_failed ? NULL : list;
}

static size_t count_up_to(struct value nodes, struct value node)
{
    return nodes_count_before(nodes, tree_node(node.tree, node.size + 1));
}

bool around_each(struct around *around, const struct expr *search, struct join *join,
                 const struct context *context, visitor *visit, void *state)
{
    const struct match_list *list = list_for(around, search, context);
    struct value matches = list ? list->matches : VALUE_EMPTY;
    struct value node = context->item;
    struct hits hits;

    if (!list || !join_search(join, matches, context, &hits))
        return expr_each(search, context, visit, state);

    if (around->step->axis == AXIS_FOLLOWING_SIBLING) {
        size_t next = indexes_count_below(hits.positions, hits.count, count_up_to(matches, node));

        while (next < hits.count && visit(state, matches.items[hits.positions[next]]))
            next++;
        return next == hits.count;
    }

    for (size_t left =
             indexes_count_below(hits.positions, hits.count, nodes_count_before(matches, node));
         left-- > 0;) {
        struct value match = matches.items[hits.positions[left]];
        bool is_ancestor = tree_skip(node.tree->nodes, match.size) > node.size;

        if (!is_ancestor && !visit(state, match))
            return false;
    }
    return true;
}

struct counter {
    struct expr expr;
    struct around *around;
};

static size_t count_in_list(struct value matches, enum axis axis, struct value node)
{
    if (axis == AXIS_FOLLOWING_SIBLING)
        return value_count(matches) - count_up_to(matches, node);

    size_t count = nodes_count_before(matches, node);
    for (node = node_parent(node); axis == AXIS_PRECEDING && !value_is_empty(node);
         node = node_parent(node))
        count -= count_up_to(matches, node) - nodes_count_before(matches, node);
    return count;
}

static struct value counter_value(const struct expr *expr, const struct context *context)
{
    struct around *around = ((const struct counter *)expr)->around;
    const struct match_list *list = list_for(around, expr->operands[0], context);

    return value_integer(
        (int64_t)(list ? count_in_list(list->matches, around->step->axis, context->item)
                       : expr_count(expr->operands[0], context)));
}

static void counter_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_INTEGER), EXACTLY_ONE};
}

struct expr *expr_count_around(struct site site, struct expr *search)
{
    static const struct expr_class class = {"count", {counter_value}, .infer = counter_infer};
    struct around *around = around_find(search);

    if (!around)
        return NULL;

    struct counter *counter = EXPR_NEW(struct counter, &class, site, 1);
    counter->expr.operands[0] = search;
    counter->around = around;
    return expr_finish(&counter->expr);
}

enum {
    SEEN_SEARCH,
    SEEN_KEY,
    SEEN_PROBE
};

struct seen {
    struct expr expr;
    const struct comparison *comparison;
    struct around *around;
    struct join join;
};

struct sighting {
    const struct seen *seen;
    struct context context;
    struct value probes;
};

static bool visit_until_seen(void *state, struct value node)
{
    struct sighting *sighting = state;

    sighting->context.item = node;
    struct value keys = expr_value(sighting->seen->expr.operands[SEEN_KEY], &sighting->context);
    return !comparison_holds(sighting->seen->comparison, sighting->probes, keys);
}

static bool seen_test(const struct expr *expr, const struct context *context)
{
    struct seen *seen = (struct seen *)expr;
    struct sighting sighting = {seen, *context, expr_value(expr->operands[SEEN_PROBE], context)};

    return !around_each(seen->around, expr->operands[SEEN_SEARCH], &seen->join, context,
                        visit_until_seen, &sighting);
}

static unsigned seen_role(const struct expr *expr UNUSED, size_t operand)
{
    return operand == SEEN_KEY ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;
}

static struct expr *without_order(struct expr *expr)
{
    return expr->class == &order_class ? expr->operands[0] : expr;
}

static struct expr *seen_of(const struct expr *comparison, struct expr *path, struct expr *probe)
{
    static const struct expr_class class = {"seen", {.test = seen_test}, .role = seen_role};
    struct expr *key = path->class == &path_class ? path->operands[1] : NULL;
    struct expr *search = key ? without_order(path->operands[0]) : NULL;

    if (!key || !expr_is_pure(key) || key->dependencies & (USES_POSITION | USES_SIZE) ||
        !shape_is_within(key->shape, KINDS_NODE) || !join_suits(comparison, probe) ||
        probe->dependencies & expr_pinned)
        return NULL;

    struct around *around = around_find(search);
    if (!around)
        return NULL;

    struct seen *seen = EXPR_NEW(struct seen, &class, comparison->site, 3);
    struct expr **operands = seen->expr.operands;

    operands[SEEN_SEARCH] = search;
    operands[SEEN_KEY] = key;
    operands[SEEN_PROBE] = probe;
    seen->comparison = (const struct comparison *)comparison;
    seen->around = around;
    seen->join = (struct join){&operands[SEEN_KEY], &operands[SEEN_PROBE]};
    return expr_finish(&seen->expr);
}

struct expr *expr_seen_around(const struct expr *comparison)
{
    struct expr *const *operands = comparison->operands;
    struct expr *seen = seen_of(comparison, without_order(operands[1]), operands[0]);

    return seen ? seen : seen_of(comparison, without_order(operands[0]), operands[1]);
}
