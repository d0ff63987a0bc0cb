#include "xpath/around.h"

#include "base/search.h"
#include "xpath/memo.h"

enum {
    LIST_BITS = 3,
    FEWEST_NODES = 64,
    SEARCHES_BEFORE_LISTING = 6
};

struct match_list {
    struct value container;
    const struct run *run;
    unsigned searches;
    bool is_listed;
    bool has_failed;
    struct value matches;
};

struct around {
    const struct step *step;
    struct match_list lists[1 << LIST_BITS];
};

static bool is_among_siblings(enum axis axis)
{
    return axis == AXIS_PRECEDING_SIBLING || axis == AXIS_FOLLOWING_SIBLING;
}

struct around *around_find(const struct expr *search)
{
    const struct step *step = (const struct step *)expr_unfiltered(search);

    if (!expr_is_pure(search) || step->expr.class != &step_class ||
        !(is_among_siblings(step->axis) || step->axis == AXIS_PRECEDING ||
          step->axis == AXIS_FOLLOWING))
        return NULL;
    return HEAP_NEW(struct around, step);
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
              is_among_siblings(listing->step->axis) ? AXIS_CHILD : AXIS_DESCENDANT,
              &listing->step->test, visit_candidate, listing);
}

/* The node whose children or descendants are listed; empty where that is not worth it. */
static struct value container_of(struct value node, enum axis axis)
{
    if (!value_is_node(node) || !node_is_child(node))
        return VALUE_EMPTY;

    struct value container = is_among_siblings(axis) ? node_parent(node) : node_root(node);
    return node_stored(container)->end - container.size >= FEWEST_NODES ? container : VALUE_EMPTY;
}

/*
 * NULL the first few times, when a later pass has changed the search, and when a predicate fails
 * for a node that the axis might not reach.
 */
static const struct match_list *list_for(struct around *around, const struct expr *search,
                                         const struct context *context)
{
    struct value container = container_of(context->item, around->step->axis);
    struct match_list *list = &around->lists[container.size * 0x9E3779B1U >> (32 - LIST_BITS)];

    if (value_is_empty(container) || around->step->is_backwards ||
        expr_unfiltered(search) != &around->step->expr)
        return NULL;
    if (!value_is_same(list->container, container) || list->run != context->run)
        *list = (struct match_list){container, context->run};
    if (!list->is_listed && ++list->searches < SEARCHES_BEFORE_LISTING)
        return NULL;

    if (!list->is_listed) {
        struct listing listing = {around->step, search, *context};

        listing.context.item = container;
        const struct error *error = error_catch(list_matches, &listing);
        if (error && error->fatal)
            error_throw(error);
        *list =
            (struct match_list){container, context->run, 0, true, error != NULL, listing.matches};
    }
    return list->has_failed ? NULL : list;
}

bool around_search(struct around *around, const struct expr *search, struct join *join,
                   const struct context *context, struct finds *finds)
{
    const struct match_list *list = list_for(around, search, context);

    if (!list)
        return false;

    *finds = (struct finds){
        list->matches, {NULL, value_count(list->matches), true}, context->item, around->step->axis};
    if (join && !join_search(join, finds->matches, context, &finds->hits))
        finds->hits = (struct hits){NULL, value_count(finds->matches), false};
    return true;
}

static struct value match_at(const struct finds *finds, size_t index)
{
    return value_at(finds->matches, finds->hits.positions ? finds->hits.positions[index] : index);
}

/* How many of the listed nodes have an index in the tree below this one. */
static size_t count_below(const struct finds *finds, uint32_t index)
{
    return COUNT_WHILE(i, finds->hits.count, match_at(finds, i).size < index);
}

static size_t first_after(const struct finds *finds)
{
    return count_below(finds, tree_skip(finds->origin.tree->nodes, finds->origin.size));
}

static size_t count_finds(const struct finds *finds)
{
    if (axis_is_forward(finds->axis))
        return finds->hits.count - first_after(finds);

    size_t count = count_below(finds, finds->origin.size);
    for (struct value ancestor = node_parent(finds->origin);
         finds->axis == AXIS_PRECEDING && !value_is_empty(ancestor);
         ancestor = node_parent(ancestor))
        count -= count_below(finds, ancestor.size + 1) - count_below(finds, ancestor.size);
    return count;
}

bool finds_each(const struct finds *finds, visitor *visit, void *state)
{
    struct value origin = finds->origin;

    if (visit == visit_count) {
        *(size_t *)state += count_finds(finds);
        return true;
    }

    if (axis_is_forward(finds->axis)) {
        size_t next = first_after(finds);

        while (next < finds->hits.count && visit(state, match_at(finds, next)))
            next++;
        return next == finds->hits.count;
    }

    for (size_t left = count_below(finds, origin.size); left-- > 0;) {
        struct value match = match_at(finds, left);
        bool is_ancestor = tree_skip(origin.tree->nodes, match.size) > origin.size;

        if (!is_ancestor && !visit(state, match))
            return false;
    }
    return true;
}

bool around_slice(struct around *around, const struct expr *search, const struct context *context,
                  struct value *nodes)
{
    struct finds finds;

    if (!around_search(around, search, NULL, context, &finds))
        return false;

    size_t count = count_finds(&finds);
    if (axis_is_forward(finds.axis))
        *nodes = value_slice(finds.matches, finds.hits.count - count, count);
    else if (count == count_below(&finds, finds.origin.size))
        *nodes = value_slice(finds.matches, 0, count);
    else
        return false;
    return true;
}

struct value around_value(struct around *around, const struct expr *search,
                          const struct context *context)
{
    struct value nodes = VALUE_EMPTY;

    if (!axis_is_forward(around->step->axis) || !around_slice(around, search, context, &nodes))
        expr_each(search, context, visit_collect, &nodes);
    return nodes;
}
