/* The axes, and the step that follows one from the context node. */
#include "xdm/named.h"
#include "xpath/around.h"

/* A walk over stored nodes. It is inlined into each axis, and so are the tests. */
struct walk {
    const struct tree *tree;
    const struct item_type *test;
    visitor *visit;
    void *state;
};

static inline bool passes(const struct tree *tree, uint32_t index, const struct item_type *test)
{
    const struct node *stored = &tree->nodes[index];

    if (!(NODE_KIND(stored_kind(stored)) & test->kinds))
        return false;
    if (!test->is_narrowed)
        return true;
    if (test->name && !test->needs_schema)
        return stored_name(stored)->expanded == test->name;
    return item_fits_narrowing(tree_node(tree, index), test);
}

/* Returns whether to go on. */
static inline bool offer(struct walk walk, uint32_t index)
{
    return !passes(walk.tree, index, walk.test) ||
           walk.visit(walk.state, tree_node(walk.tree, index));
}

static inline bool offer_node(struct walk walk, struct value node)
{
    return !item_matches(node, walk.test) || walk.visit(walk.state, node);
}

static inline bool is_attribute(struct walk walk, uint32_t index)
{
    return stored_kind(&walk.tree->nodes[index]) == NODE_ATTRIBUTE;
}

static inline bool walk_siblings(struct walk walk, uint32_t index, uint32_t end)
{
    while (index < end && is_attribute(walk, index))
        index++;

    for (; index < end; index = tree_skip(walk.tree->nodes, index)) {
        if (!offer(walk, index))
            return false;
    }
    return true;
}

/* Whether the nodes that pass the test can be had from a list. */
static inline bool find_named(struct walk walk, uint32_t start, uint32_t end,
                              struct index_range *found)
{
    const struct item_type *test = walk.test;

    return test->name && test->kinds == NODE_KIND(NODE_ELEMENT) && !test->needs_schema &&
           tree_named_between(walk.tree, test->name, start, end, found);
}

static inline bool walk_forward(struct walk walk, uint32_t index, uint32_t end)
{
    struct index_range named;

    if (find_named(walk, index, end, &named)) {
        while (named.first < named.end &&
               walk.visit(walk.state, tree_node(walk.tree, *named.first)))
            named.first++;
        return named.first == named.end;
    }

    for (; index < end; index++) {
        if (passes(walk.tree, index, walk.test) && !is_attribute(walk, index) &&
            !walk.visit(walk.state, tree_node(walk.tree, index)))
            return false;
    }
    return true;
}

static bool walk_attributes(struct walk walk, uint32_t index, uint32_t end)
{
    for (; index < end && is_attribute(walk, index); index++) {
        if (!offer(walk, index))
            return false;
    }
    return true;
}

static bool walk_namespaces(struct walk walk, struct value node)
{
    if (node_kind(node) != NODE_ELEMENT)
        return true;

    for (uint32_t count = node_scope(node)->count + 1; count > 0; count--) {
        node.extra++;
        if (!offer_node(walk, node))
            return false;
    }
    return true;
}

static bool walk_ancestors(struct walk walk, struct value node)
{
    const struct node *nodes = walk.tree->nodes;
    uint32_t index = node.extra ? node.size : nodes[node.size].parent;

    for (; index != NO_PARENT; index = nodes[index].parent) {
        if (!offer(walk, index))
            return false;
    }
    return true;
}

static bool walk_following_siblings(struct walk walk, struct value node)
{
    struct value next = node_next_sibling(node);

    return value_is_empty(next) ||
           walk_siblings(walk, next.size, walk.tree->nodes[node_stored(node)->parent].end);
}

static bool walk_preceding_siblings(struct walk walk, struct value node)
{
    for (;;) {
        node = node_previous_sibling(node);
        if (value_is_empty(node))
            return true;
        if (!offer(walk, node.size))
            return false;
    }
}

static bool walk_preceding(struct walk walk, uint32_t start)
{
    const struct node *nodes = walk.tree->nodes;
    uint32_t ancestor = nodes[start].parent;
    struct index_range named;

    if (find_named(walk, 0, start, &named)) {
        while (named.end > named.first) {
            uint32_t index = *--named.end;

            if (nodes[index].end <= start && !walk.visit(walk.state, tree_node(walk.tree, index)))
                return false;
        }
        return true;
    }

    for (uint32_t index = start; index-- > 0;) {
        if (index == ancestor)
            ancestor = nodes[index].parent;
        else if (!is_attribute(walk, index) && !offer(walk, index))
            return false;
    }
    return true;
}

/* The index after the attributes and descendants of any node. */
static inline uint32_t end_of(struct value node)
{
    return node.extra ? node.size + 1 : tree_skip(node.tree->nodes, node.size);
}

bool axis_each(struct value node, enum axis axis, const struct item_type *test, visitor *visit,
               void *state)
{
    struct walk walk = {node.tree, test, visit, state};

    switch (axis) {
    case AXIS_CHILD:
        return walk_siblings(walk, node.size + 1, end_of(node));
    case AXIS_DESCENDANT:
        return walk_forward(walk, node.size + 1, end_of(node));
    case AXIS_DESCENDANT_OR_SELF:
        return offer_node(walk, node) && walk_forward(walk, node.size + 1, end_of(node));
    case AXIS_ATTRIBUTE:
        return walk_attributes(walk, node.size + 1, end_of(node));
    case AXIS_NAMESPACE:
        return walk_namespaces(walk, node);
    case AXIS_SELF:
        return offer_node(walk, node);
    case AXIS_FOLLOWING_SIBLING:
        return walk_following_siblings(walk, node);
    case AXIS_FOLLOWING:
        return walk_forward(walk, end_of(node), node.tree->count);
    case AXIS_PARENT:
        node = node_parent(node);
        return value_is_empty(node) || offer(walk, node.size);
    case AXIS_ANCESTOR:
        return walk_ancestors(walk, node);
    case AXIS_ANCESTOR_OR_SELF:
        return offer_node(walk, node) && walk_ancestors(walk, node);
    case AXIS_PRECEDING_SIBLING:
        return walk_preceding_siblings(walk, node);
    case AXIS_PRECEDING:
        return walk_preceding(walk, node.size);
    }
    return true;
}

static noreturn void refuse_context(const struct expr *expr, const struct context *context)
{
    expr_blame(expr);
    error_raise("XPTY0020", "this step needs a node, but the context item is %s",
                value_describe(context_item(context)));
}

static inline struct value context_node(const struct expr *expr, const struct context *context)
{
    if (!value_is_node(context->item))
        refuse_context(expr, context);
    return context->item;
}

static bool step_each(const struct expr *expr, const struct context *context, visitor *visit,
                      void *state)
{
    const struct step *step = (const struct step *)expr;

    return axis_each(context_node(expr, context), step->axis, &step->test, visit, state);
}

/* A walk is short unless it counts, or seeks a name among siblings that may not have it. */
static bool around_step_each(const struct expr *expr, const struct context *context, visitor *visit,
                             void *state)
{
    const struct step *step = (const struct step *)expr;
    bool has_named_list = step->axis == AXIS_PRECEDING || step->axis == AXIS_FOLLOWING;
    bool may_be_long = visit == visit_count || (step->test.name && !has_named_list);
    struct finds finds;

    if (may_be_long && around_search(step->around, expr, NULL, context, &finds))
        return finds_each(&finds, visit, state);
    return step_each(expr, context, visit, state);
}

static struct value around_step_value(const struct expr *expr, const struct context *context)
{
    return around_value(((const struct step *)expr)->around, expr, context);
}

static bool backward_step_each(const struct expr *expr, const struct context *context,
                               visitor *visit, void *state)
{
    const struct step *step = (const struct step *)expr;
    struct value node = context_node(expr, context);
    struct walk walk = {node.tree, &step->test, visit, state};

    if (step->axis == AXIS_PRECEDING_SIBLING) {
        return value_is_empty(node_previous_sibling(node)) ||
               walk_siblings(walk, node_stored(node)->parent + 1, node.size);
    }
    if (step->axis == AXIS_FOLLOWING_SIBLING && value_is_empty(node_next_sibling(node)))
        return true;

    for (struct value next = node_last_child(step->axis == AXIS_CHILD ? node : node_parent(node));
         !value_is_empty(next) && next.size != node.size; next = node_previous_sibling(next)) {
        if (!offer(walk, next.size))
            return false;
    }
    return true;
}

bool step_turn_around(struct step *step)
{
    step->is_backwards = step->axis == AXIS_CHILD || step->axis == AXIS_FOLLOWING_SIBLING ||
                         step->axis == AXIS_PRECEDING_SIBLING;
    if (step->is_backwards)
        expr_use_methods(&step->expr, (struct expr_methods){.each = backward_step_each});
    return step->is_backwards;
}

static bool visit_stop(void *state UNUSED, struct value item UNUSED)
{
    return false;
}

static bool step_test(const struct expr *expr, const struct context *context)
{
    return !step_each(expr, context, visit_stop, NULL);
}

static struct value child_value(const struct expr *expr, const struct context *context)
{
    struct value node = context_node(expr, context);
    struct value result = VALUE_EMPTY;
    struct walk walk = {node.tree, &((const struct step *)expr)->test, visit_collect, &result};

    walk_siblings(walk, node.size + 1, end_of(node));
    return result;
}

static struct value named_attribute_value(const struct expr *expr, const struct context *context)
{
    return node_attribute(context_node(expr, context), ((const struct step *)expr)->test.name);
}

const struct name *expr_attribute_name(const struct expr *expr)
{
    const struct step *step = expr_step_on(expr, AXIS_ATTRIBUTE);

    return step && step->test.kinds == NODE_KIND(NODE_ATTRIBUTE) && !step->test.needs_schema
               ? step->test.name
               : NULL;
}

static void step_infer(struct expr *expr)
{
    static const uint8_t orderings[] = {
        [AXIS_CHILD] = IS_ORDERED | IS_PEERS | IS_IN_SUBTREE,
        [AXIS_DESCENDANT] = IS_ORDERED | IS_IN_SUBTREE,
        [AXIS_DESCENDANT_OR_SELF] = IS_ORDERED | IS_IN_SUBTREE,
        [AXIS_ATTRIBUTE] = IS_ORDERED | IS_PEERS | IS_IN_SUBTREE,
        [AXIS_NAMESPACE] = IS_ORDERED | IS_PEERS | IS_IN_SUBTREE,
        [AXIS_SELF] = IS_IN_SUBTREE,
        [AXIS_FOLLOWING_SIBLING] = IS_ORDERED | IS_PEERS,
        [AXIS_FOLLOWING] = IS_ORDERED,
        [AXIS_PRECEDING_SIBLING] = IS_PEERS,
        [AXIS_PRECEDING] = 0,
    };
    const struct step *step = (const struct step *)expr;
    bool is_single = step->axis == AXIS_SELF || step->axis == AXIS_PARENT ||
                     (step->axis == AXIS_ATTRIBUTE && step->test.name);

    expr->shape = (struct shape){step->test.kinds, is_single ? MAY_BE_EMPTY : ANY_NUMBER};
    expr->ordering = orderings[step->axis] | IS_DISTINCT;
}

static struct expr *step_rewrite(struct expr *expr)
{
    struct step *step = (struct step *)expr;

    step->around = around_find(expr);
    if (step->around)
        expr_use_methods(expr, (struct expr_methods){around_step_value, around_step_each});
    if (step->axis == AXIS_CHILD)
        expr_use_methods(expr, (struct expr_methods){child_value, step_each, step_test});
    if (expr_attribute_name(expr))
        expr_use_methods(expr, (struct expr_methods){named_attribute_value});
    return expr;
}

const struct expr_class step_class = {
    "step",
    {.each = step_each, .test = step_test},
    USES_ITEM,
    .infer = step_infer,
    .rewrite = step_rewrite,
};

struct expr *expr_step(struct site site, enum axis axis, const struct item_type *test)
{
    struct step *step = EXPR_NEW(struct step, &step_class, site, 0);

    step->axis = axis;
    step->test = *test;
    return &step->expr;
}

static struct value root_value(const struct expr *expr, const struct context *context)
{
    struct value root = node_root(context_node(expr, context));

    if (node_kind(root) != NODE_DOCUMENT) {
        error_raise_at(&expr->site, "XPDY0050", "'/' needs a document, but the root is %s",
                       value_describe(root));
    }
    return root;
}

static void root_infer(struct expr *expr)
{
    expr->shape = (struct shape){NODE_KIND(NODE_DOCUMENT), EXACTLY_ONE};
}

const struct expr_class root_class = {"root", {root_value}, USES_ITEM, .infer = root_infer};
