#include "xslt/pattern/selection.h"

enum {
    LARGEST_UNKEPT_SUBTREE = 48
};

struct kept_selection {
    uint32_t origin;
    struct value nodes; /* in document order */
};

struct selection_index {
    const struct run *run;
    struct table by_origin;
};

static bool visit_others(void *wanted, struct value item)
{
    return !value_is_node(item) || !node_same(item, *(const struct value *)wanted);
}

static bool visit_nodes(void *nodes, struct value item)
{
    return !value_is_node(item) || visit_collect(nodes, item);
}

static struct value kept_nodes(const struct expr *selection, const struct context *context)
{
    void **place = tree_index(context->item.tree, selection);
    struct selection_index *index = *place;
    uint32_t origin = context->item.size;

    if (!index || index->run != context->run)
        *place = index = HEAP_NEW(struct selection_index, context->run, HEAP_TABLE);

    struct kept_selection *kept =
        table_get(&index->by_origin, (struct text){(const char *)&origin, sizeof(origin)});
    if (!kept) {
        kept = HEAP_NEW(struct kept_selection, origin);
        expr_each(selection, context, visit_nodes, &kept->nodes);
        kept->nodes = nodes_sort(kept->nodes);
        table_put(&index->by_origin, (struct text){(const char *)&kept->origin, sizeof(origin)},
                  kept);
    }
    return kept->nodes;
}

static bool ordered_holds(struct value nodes, struct value node)
{
    size_t index = nodes_count_before(nodes, node);

    return index < value_count(nodes) && node_same(value_at(nodes, index), node);
}

bool selection_holds(const struct expr *selection, const struct context *context, struct value node)
{
    struct value origin = context->item;
    bool is_large = !origin.extra && tree_skip(origin.tree->nodes, origin.size) - origin.size >
                                         LARGEST_UNKEPT_SUBTREE;

    if (is_large && !(selection->dependencies & USES_LOCALS))
        return ordered_holds(kept_nodes(selection, context), node);
    if (selection->ordering & IS_ORDERED && shape_is_within(selection->shape, KINDS_NODE) &&
        !expr_streams(selection))
        return ordered_holds(expr_value(selection, context), node);
    return !expr_each(selection, context, visit_others, &node);
}
