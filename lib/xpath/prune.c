#include "xpath/prune.h"

struct pruning {
    struct expr expr;
    enum axis axis;
};

/* Whether one of two nodes, `first` before `second`, finds all that the other does. */
static bool overlap(enum axis axis, struct value first, struct value second)
{
    if (!value_is_node(first) || !value_is_node(second) || first.tree != second.tree ||
        first.size >= second.size || !node_is_child(first) || !node_is_child(second))
        return false;

    bool is_inside = second.size < tree_skip(first.tree->nodes, first.size);
    if (axis == AXIS_FOLLOWING_SIBLING || axis == AXIS_PRECEDING_SIBLING)
        return node_stored(first)->parent == node_stored(second)->parent;
    return axis == AXIS_PRECEDING || is_inside == (axis != AXIS_FOLLOWING);
}

static struct value pruning_value(const struct expr *expr, const struct context *context)
{
    enum axis axis = ((const struct pruning *)expr)->axis;
    struct value starts = expr_value(expr->operands[0], context);
    struct value kept = VALUE_EMPTY;
    struct value held = VALUE_EMPTY;

    if (starts.type != TYPE_VECTOR)
        return starts;

    VALUE_EACH (start, starts) {
        if (!overlap(axis, held, start)) {
            sequence_add_all(&kept, held);
            held = start;
        } else if (axis >= AXIS_ANCESTOR) {
            held = start;
        }
    }
    sequence_add(&kept, held);
    return kept;
}

static void pruning_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->ordering = expr->operands[0]->ordering;
}

void path_prune(struct expr *expr)
{
    static const struct expr_class class = {
        "pruning", {pruning_value}, .is_foldable = true, .infer = pruning_infer};
    const struct expr *path = expr_unfiltered(expr);

    if (path->class != &path_class || path->operands[1]->class != &step_class ||
        shape_is_single(path->operands[0]->shape) || expr->dependencies & expr_pinned)
        return;

    enum axis axis = ((const struct step *)path->operands[1])->axis;
    if (axis == AXIS_DESCENDANT_OR_SELF)
        axis = AXIS_DESCENDANT;
    if (axis != AXIS_DESCENDANT && axis != AXIS_FOLLOWING_SIBLING && axis != AXIS_FOLLOWING &&
        axis < AXIS_ANCESTOR)
        return;

    struct pruning *pruning = EXPR_NEW(struct pruning, &class, path->operands[0]->site, 1);
    pruning->expr.operands[0] = path->operands[0];
    pruning->axis = axis;
    path->operands[0] = expr_finish(&pruning->expr);
}

struct picking {
    struct expr expr;
    bool is_last;
};

static bool is_within(struct value node, struct value top)
{
    return node.tree == top.tree && node.size > top.size && node.size < node_stored(top)->end;
}

static struct value picking_value(const struct expr *expr, const struct context *context)
{
    struct value children = expr_value(expr->operands[0], context);
    size_t count = value_count(children);
    LIST(struct value) served = {0}; /* the parents around the latest child that have had theirs */
    struct value picked = VALUE_EMPTY;

    for (size_t i = 0; i < count; i++) {
        struct value child =
            value_at(children, ((const struct picking *)expr)->is_last ? count - 1 - i : i);

        while (served.count && !is_within(child, LIST_LAST(served)))
            served.count--;
        if (!served.count || !node_same(LIST_LAST(served), node_parent(child))) {
            HEAP_ADD(served, node_parent(child));
            sequence_add(&picked, child);
        }
    }
    return nodes_sort(picked);
}

struct expr *expr_one_of_each_parent(struct expr *children, bool is_last)
{
    static const struct expr_class class = {"picking", {picking_value}, .infer = pruning_infer};
    struct picking *picking = EXPR_NEW(struct picking, &class, children->site, 1);

    picking->expr.operands[0] = children;
    picking->is_last = is_last;
    return expr_finish(&picking->expr);
}
