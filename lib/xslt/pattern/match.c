/* Matching items against patterns (XSLT 3.0, 5.5.3). */
#include "xdm/stack.h"
#include "xslt/pattern/pattern.h"
#include "xslt/pattern/rank.h"
#include "xslt/pattern/selection.h"
#include "xslt/runtime.h"

struct matching {
    const struct expr *pattern;
    struct value *slots;
    struct run *run;
};

/* The predicates of a step that come before one which needs a position. */
struct earlier_predicates {
    const struct matching *matching;
    const struct matcher *step;
    uint32_t count;
};

static bool matches(const struct matching *matching, const struct matcher *matcher,
                    struct value item, struct value anchor);

static inline struct context focus_on(const struct matching *matching, struct value item)
{
    return (struct context){item, 1, 1, matching->slots, matching->run};
}

static bool passes_predicates(const struct matching *matching, const struct matcher *step,
                              uint32_t count, struct value node);

static bool passes_earlier(void *state, struct value node)
{
    const struct earlier_predicates *earlier = state;

    return item_matches(node, &earlier->step->test) &&
           passes_predicates(earlier->matching, earlier->step, earlier->count, node);
}

static void set_position(struct earlier_predicates earlier, struct context *context)
{
    struct expr *const *predicates =
        earlier.matching->pattern->operands + earlier.step->first_operand;
    const struct expr *predicate = predicates[earlier.count];
    const struct value *constant = expr_constant(predicate);
    struct ranking ranking = {passes_earlier, &earlier, earlier.step, earlier.count, context->run};
    size_t enough =
        constant && value_is_small_integer(*constant) ? (size_t)constant->integer : SIZE_MAX;

    for (uint32_t i = 0; i < earlier.count; i++) {
        if (predicates[i]->dependencies & USES_LOCALS)
            ranking.owner = NULL;
    }

    size_t *total = predicate->dependencies & USES_SIZE ? &context->size : NULL;
    context->position = 1 + rank_among_siblings(&ranking, context->item, enough, total);
}

/* A predicate that might be a number, but is not, needs no position. */
static bool passes_positional(struct earlier_predicates earlier, const struct expr *predicate,
                              struct context *context)
{
    if (!(predicate->dependencies & (USES_POSITION | USES_SIZE)) &&
        !shape_is_within(predicate->shape, KINDS_NUMERIC)) {
        struct value value = expr_value(predicate, context);

        expr_blame(predicate);
        if (!type_is_numeric(value.type))
            return value_truth(value);
    }

    if (earlier.step->kind == MATCH_STEP)
        set_position(earlier, context);
    return predicate_holds(predicate, context);
}

static bool passes_predicates(const struct matching *matching, const struct matcher *step,
                              uint32_t count, struct value node)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct expr *predicate = matching->pattern->operands[step->first_operand + i];
        struct context context = focus_on(matching, node);

        if (!(predicate_is_positional(predicate)
                  ? passes_positional((struct earlier_predicates){matching, step, i}, predicate,
                                      &context)
                  : expr_test(predicate, &context)))
            return false;
    }
    return true;
}

/* The origin is empty above a parentless node. */
static inline bool upper_matches(const struct matching *matching, const struct matcher *matcher,
                                 struct value origin, struct value anchor)
{
    if (!matcher->upper)
        return true;
    if (matcher->upper->kind == MATCH_ANCHOR && (value_is_empty(origin) || value_is_empty(anchor)))
        return origin.type == anchor.type;
    return !value_is_empty(origin) && matches(matching, matcher->upper, origin, anchor);
}

static bool has_origin(const struct matching *matching, const struct matcher *step,
                       struct value node, struct value anchor)
{
    if (step->axis == AXIS_SELF || step->axis == AXIS_DESCENDANT_OR_SELF) {
        bool is_attached = node.extra || (node_kind(node) == NODE_ATTRIBUTE && node.size);

        /* A pattern does not start from an element's attribute or namespace. */
        if (is_attached)
            return step->upper && step->upper->kind != MATCH_ANCHOR &&
                   upper_matches(matching, step, node, anchor);
        if (upper_matches(matching, step, node, anchor))
            return true;
        if (step->axis == AXIS_SELF)
            return false;
    } else if (step->axis != AXIS_DESCENDANT) {
        return !step->upper || upper_matches(matching, step, node_parent(node), anchor);
    }

    for (node = node_parent(node); !value_is_empty(node); node = node_parent(node)) {
        if (upper_matches(matching, step, node, anchor))
            return true;
    }
    return false;
}

static bool selects(const struct matching *matching, const struct matcher *matcher,
                    struct value origin, struct value node)
{
    const struct expr *selection = matching->pattern->operands[matcher->first_operand];
    struct context context = focus_on(matching, origin);

    return selection_holds(selection, &context, node);
}

static bool matches_from(const struct matching *matching, const struct matcher *matcher,
                         struct value origin, struct value node)
{
    if (matcher->kind == MATCH_SELECTION)
        return !value_is_empty(origin) && selects(matching, matcher, origin, node);
    return matches(matching, matcher->left, node, origin) &&
           matches(matching, matcher->right, node, origin) == (matcher->kind == MATCH_BOTH);
}

static bool matches_from_above(const struct matching *matching, const struct matcher *matcher,
                               struct value node, struct value anchor)
{
    for (struct value origin = node;; origin = node_parent(origin)) {
        if (upper_matches(matching, matcher, origin, anchor) &&
            matches_from(matching, matcher, origin, node))
            return true;
        if (value_is_empty(origin))
            return false;
    }
}

static bool matches(const struct matching *matching, const struct matcher *matcher,
                    struct value item, struct value anchor)
{
    if (!item_matches(item, &matcher->test))
        return false;

    switch (matcher->kind) {
    case MATCH_STEP:
        return has_origin(matching, matcher, item, anchor) &&
               passes_predicates(matching, matcher, matcher->operand_count, item);
    case MATCH_FILTER:
        return (!matcher->left || matches(matching, matcher->left, item, anchor)) &&
               passes_predicates(matching, matcher, matcher->operand_count, item);
    case MATCH_MEMBER:
        return selects(matching, matcher, node_root(item), item);
    case MATCH_EITHER:
        stack_check();
        return matches(matching, matcher->left, item, anchor) ||
               matches(matching, matcher->right, item, anchor);
    case MATCH_ANCHOR:
        return node_same(item, anchor);
    default:
        return matches_from_above(matching, matcher, item, anchor);
    }
}

static void warn_once(const struct matching *matching, const struct error *error)
{
    struct pattern *pattern = (struct pattern *)matching->pattern;

    if (pattern->has_warned)
        return;

    pattern->has_warned = true;
    transformation_warn(&(struct context){.run = matching->run}, &error->site,
                        heap_printf("a pattern does not match because of error %s: %s",
                                    error_code_text(error), error->message));
}

/* An error means that the item does not match (5.5.4). */
static bool matches_safely(const struct matching *matching, const struct matcher *matcher,
                           struct value item)
{
    struct error_trap trap;

    if (matching->pattern->binds)
        matching->slots[matching->pattern->binds->slot] = item;

    ERROR_TRY (&trap) {
        bool result = matches(matching, matcher, item, VALUE_EMPTY);

        error_untrap(&trap);
        return result;
    }

    if (!error_is_recoverable(trap.error))
        error_throw(trap.error);
    warn_once(matching, trap.error);
    return false;
}

static bool pattern_test(const struct expr *expr, const struct context *context)
{
    struct matching matching = {expr, context->slots, context->run};
    const struct matcher *matcher = pattern_matcher(expr);

    if (!expr->count)
        return matches(&matching, matcher, context->item, VALUE_EMPTY);
    return item_matches(context->item, &matcher->test) &&
           matches_safely(&matching, matcher, context->item);
}

static unsigned pattern_role(UNUSED const struct expr *expr, UNUSED size_t operand)
{
    return ROLE_NEW_FOCUS | ROLE_REPEATED | ROLE_GUARDED | ROLE_SEALED;
}

static bool atomizes_operands(const struct expr *expr)
{
    return expr->class == &atomize_class || expr->class == &general_comparison_class ||
           expr->class == &value_comparison_class;
}

static void find_outer_uses(struct pattern *pattern, const struct expr *expr, bool is_atomized)
{
    const struct reference *reference = (const struct reference *)expr;

    stack_check();
    if (expr->class == &reference_class && reference->slot < pattern->first_own_slot)
        HEAP_ADD(pattern->outer_uses, (struct outer_use){reference->variable, is_atomized});

    for (size_t i = 0; i < expr->count; i++) {
        if (expr->operands[i])
            find_outer_uses(pattern, expr->operands[i], atomizes_operands(expr));
    }
}

static void pattern_infer(struct expr *expr)
{
    struct pattern *pattern = (struct pattern *)expr;

    pattern->outer_uses.count = 0;
    if (expr->dependencies & USES_LOCALS)
        find_outer_uses(pattern, expr, false);
}

const struct expr_class pattern_class = {"pattern",
                                         {.test = pattern_test},
                                         USES_ITEM | USES_RUN,
                                         .role = pattern_role,
                                         .infer = pattern_infer};

bool pattern_body_matches(struct body *body, const struct matcher *matcher, struct value item,
                          struct run *run)
{
    if (!body->expr->count)
        return matches(&(struct matching){body->expr}, matcher, item, VALUE_EMPTY);
    if (!item_matches(item, &matcher->test))
        return false;

    const struct expr *pattern = body_ready(body);
    stack_check();
    return matches_safely(&(struct matching){pattern, FRAME_SLOTS(&body->frame), run}, matcher,
                          item);
}

enum outlook matcher_outlook(const struct matcher *matcher, struct value item)
{
    struct item_type test = matcher->test;
    bool needs_more = test.element || matcher->upper || matcher->operand_count || matcher->left;

    test.element = NULL;
    if (!item_matches(item, &test))
        return NEVER_MATCHES;
    if (matcher->kind != MATCH_EITHER)
        return needs_more || (matcher->axis != AXIS_CHILD && matcher->axis != AXIS_ATTRIBUTE)
                   ? MAY_MATCH
                   : ALWAYS_MATCHES;

    stack_check();
    enum outlook left = matcher_outlook(matcher->left, item);
    enum outlook right = matcher_outlook(matcher->right, item);
    return left > right ? left : right;
}
