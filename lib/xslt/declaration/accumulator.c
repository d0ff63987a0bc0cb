#include "xslt/declaration/accumulator.h"

#include "base/search.h"
#include "xdm/stack.h"
#include "xslt/declaration/declarations.h"
#include "xslt/pattern/pattern.h"

struct accumulator_rule {
    struct body pattern;
    struct body body; /* $value has the first slot */
    bool is_at_end;
};

struct accumulator {
    struct component component;
    struct body initial;
    LIST(struct accumulator_rule *) rules;
};

struct change {
    uint64_t time;
    struct value value;
};

/* One accumulator's way through one tree. */
struct walk {
    const struct run *run;
    LIST(struct change) changes; /* from the initial value, at time 0 */
    uint32_t index;              /* of the next visit */
    bool is_at_end;
    bool is_over;
    bool is_running;
    const struct error *error; /* of the next visit */
};

/* What a tree has been told about all accumulators. */
struct provenance {
    const struct run *run;
    const struct accumulator_list *applicable;
    struct value copy;
    struct value original;
};

void accumulator_declare(struct element *element)
{
    component_declare(element, COMPONENT_ACCUMULATOR, element_declared_name(element), 0,
                      sizeof(struct accumulator));
    element_package(element)->stylesheet->has_accumulators = true;
}

void accumulator_compile(struct element *element)
{
    struct accumulator *accumulator = element->product;
    const struct sequence_type *type = element_type(element);
    const char *what = heap_printf("the value of the %s", component_title(&accumulator->component));
    struct expr *initial =
        compile_xpath(element, "initial-value", body_compiler(&accumulator->initial));

    body_set(&accumulator->initial, compile_conversion(initial, type, "XPTY0004", what),
             XSLT_OTHER_BODY, element);
    ELEMENT_EACH (child, element) {
        struct accumulator_rule *rule =
            HEAP_NEW(struct accumulator_rule, .is_at_end = element_says(child, "phase", "end"));
        struct compiler compiler = body_compiler(&rule->body);

        compiler_declare(&compiler, LOCAL_NAME("value"))->shape =
            type ? shape_of_type(type) : ANY_SHAPE;
        pattern_compile_body(&rule->pattern, child);
        body_set(&rule->body,
                 compile_conversion(compile_branch(child, compiler), type, "XPTY0004", what),
                 XSLT_OTHER_BODY, element);
        HEAP_ADD(accumulator->rules, rule);
    }
}

static bool list_holds(const struct accumulator_list *list, const struct accumulator *accumulator)
{
    LIST_EACH (listed, *list) {
        if (*listed == accumulator)
            return true;
    }
    return list->has_all;
}

struct accumulator_list accumulators_listed(const struct element *element)
{
    struct text rest = element_token(element, "use-accumulators");
    struct accumulator_list list = {.has_all = text_is(rest, "#all")};
    struct text token;

    while (!list.has_all && text_next_word(&rest, &token)) {
        const struct name *name = NULL;
        bool is_name =
            scope_resolve_eqname(element->statics->scope, token, NO_NAME, &name) == NAME_RESOLVED;
        const struct accumulator *accumulator =
            is_name ? package_find(element_package(element), COMPONENT_ACCUMULATOR, name) : NULL;

        if (!accumulator || list_holds(&list, accumulator))
            element_fail(element, "XTSE3300", "'%.*s' is no accumulator, or is listed twice",
                         TEXT_ARG(token));
        HEAP_ADD(list, accumulator);
    }
    return list;
}

bool accumulators_agree(const struct accumulator_list *left, const struct accumulator_list *right)
{
    LIST_EACH (accumulator, *left) {
        if (!list_holds(right, *accumulator))
            return false;
    }
    return left->has_all == right->has_all && left->count == right->count;
}

static struct provenance *provenance_of(const struct tree *tree)
{
    static const char owner;
    void **place = tree_index(tree, &owner);

    if (!*place)
        *place = HEAP_NEW(struct provenance, 0);
    return *place;
}

void accumulators_restrict(const struct tree *tree, const struct accumulator_list *list,
                           const struct run *run)
{
    provenance_of(tree)->run = run;
    provenance_of(tree)->applicable = list;
}

void accumulators_copy(struct value copy, struct value original)
{
    *provenance_of(copy.tree) = (struct provenance){.copy = copy, .original = original};
}

static struct value original_of(const struct provenance *provenance, struct value node)
{
    struct value copy = provenance->copy;
    struct value original = provenance->original;

    if (node.size >= copy.size)
        return tree_node(original.tree, original.size + node.size - copy.size);

    for (; copy.size > node.size; copy = node_parent(copy))
        original = node_parent(original);
    return original;
}

/* Orders the visits: before a node starts, those before it end, the deepest first. */
static uint64_t time_of(const struct tree *tree, uint32_t index, bool is_at_end)
{
    if (!is_at_end)
        return (uint64_t)index << 32 | UINT32_MAX;
    return (uint64_t)tree_skip(tree->nodes, index) << 32 | (UINT32_MAX - 1 - index);
}

static void step(struct walk *walk, struct value node)
{
    struct value next = walk->is_at_end ? node_next_sibling(node) : node_first_child(node);

    walk->is_over = walk->is_at_end && node.size == 0;
    if (!value_is_empty(next))
        walk->index = next.size;
    else if (walk->is_at_end && !walk->is_over)
        walk->index = node_stored(node)->parent;
    walk->is_at_end = value_is_empty(next);
}

static struct value fire(struct accumulator_rule *rule, struct value node, struct value value,
                         struct run *run)
{
    const struct expr *expr = body_ready(&rule->body);
    struct context context = {node, 1, 1, FRAME_SLOTS(&rule->body.frame), run};

    context.slots[0] = value;
    return expr_value(expr, &context);
}

static void visit(const struct accumulator *accumulator, struct walk *walk, struct value node,
                  struct run *run)
{
    for (size_t i = accumulator->rules.count; i-- > 0;) {
        struct accumulator_rule *rule = accumulator->rules.items[i];

        if (rule->is_at_end == walk->is_at_end &&
            pattern_body_matches(&rule->pattern, pattern_matcher(rule->pattern.expr), node, run)) {
            HEAP_ADD(walk->changes,
                     (struct change){time_of(node.tree, node.size, walk->is_at_end),
                                     fire(rule, node, LIST_LAST(walk->changes).value, run)});
            return;
        }
    }
}

static bool is_behind(const struct walk *walk, const struct tree *tree, uint64_t time)
{
    return !walk->is_over && time_of(tree, walk->index, walk->is_at_end) <= time;
}

static void advance(struct accumulator *accumulator, struct walk *walk, const struct tree *tree,
                    uint64_t time, struct run *run)
{
    struct error_trap trap;

    walk->is_running = true;
    ERROR_TRY (&trap) {
        if (!walk->changes.count)
            HEAP_ADD(walk->changes, (struct change){0, body_evaluate(&accumulator->initial, run,
                                                                     tree_node(tree, 0))});

        for (; is_behind(walk, tree, time); step(walk, tree_node(tree, walk->index)))
            visit(accumulator, walk, tree_node(tree, walk->index), run);
        error_untrap(&trap);
    }
    walk->is_running = false;
    walk->error = trap.error;
}

/*
 * A rule that asks for a value gets only as much of the walk as that needs, so accumulators can use
 * one another. Any other request takes the whole walk, and so finds every cycle.
 */
static void catch_up(struct accumulator *accumulator, struct walk *walk, const struct tree *tree,
                     uint64_t time, struct run *run)
{
    static unsigned depth;

    stack_check();
    depth++;
    advance(accumulator, walk, tree, depth == 1 ? UINT64_MAX : time, run);
    depth--;
}

static struct value value_at_time(const struct walk *walk, uint64_t time)
{
    const struct change *changes = walk->changes.items;

    return changes[COUNT_WHILE(i, walk->changes.count, changes[i].time <= time) - 1].value;
}

struct value accumulator_value(struct accumulator *accumulator, struct value node, bool is_after,
                               struct run *run)
{
    const struct provenance *provenance = provenance_of(node.tree);

    for (; !value_is_empty(provenance->copy); provenance = provenance_of(node.tree))
        node = original_of(provenance, node);
    if (provenance->run == run && !list_holds(provenance->applicable, accumulator))
        error_raise("XTDE3362",
                    "the %s does not apply to this document; list it in use-accumulators",
                    component_title(&accumulator->component));

    void **place = tree_index(node.tree, accumulator);
    uint64_t time = time_of(node.tree, node.size, is_after);
    struct walk *walk = *place;

    if (!walk || walk->run != run)
        *place = walk = HEAP_NEW(struct walk, run);
    if (is_behind(walk, node.tree, time) && walk->is_running)
        error_raise("XTDE3400", "the %s depends on itself",
                    component_title(&accumulator->component));
    if (is_behind(walk, node.tree, time) && !walk->error)
        catch_up(accumulator, walk, node.tree, time, run);
    if (is_behind(walk, node.tree, time) || (walk->error && error_is(walk->error, "XTDE3400")))
        error_throw(walk->error);
    return value_at_time(walk, time);
}
