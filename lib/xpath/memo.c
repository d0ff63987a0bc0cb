/*
 * Hoisting cannot see that a template is called in a loop. So `//item` in a template is
 * remembered; its value is then also the same vector, which can be indexed.
 */
#include "xpath/memo.h"

#include "xdm/stack.h"
#include "xpath/filter.h"
#include "xpath/function.h"

enum input_kind {
    INPUT_NONE,
    INPUT_ROOT,
    INPUT_PARENT,
    INPUT_ITEM,
    INPUT_VARIABLE,
    INPUT_START, /* the cheap start of a path, such as `../..` or current() */
    INPUT_MORE   /* several, or one that changes too often */
};

struct input {
    enum input_kind kind;
    struct expr *const *place; /* of the variable's reference, or the start */
    bool searches;             /* whether the expression is costly enough to remember */
};

struct memo {
    struct expr expr;
    struct input input;

    const struct run *run;
    struct value key;
    bool has_value;
    struct value value;
};

static struct value key_of(const struct memo *memo, const struct context *context)
{
    enum input_kind kind = memo->input.kind;

    if (memo->input.place)
        return expr_value(*memo->input.place, context);
    if (kind == INPUT_NONE)
        return VALUE_EMPTY;
    if (kind == INPUT_ITEM)
        return context->item;
    if (!value_is_node(context->item))
        return value_boolean(false);
    return kind == INPUT_ROOT ? node_root(context->item) : node_parent(context->item);
}

static struct value memo_value(const struct expr *expr, const struct context *context)
{
    struct memo *memo = (struct memo *)expr;
    struct value key = key_of(memo, context);

    if (!memo->has_value || memo->run != context->run || !value_is_same(memo->key, key)) {
        struct value value = expr_value(expr->operands[0], context);

        memo->run = context->run;
        memo->key = key;
        memo->has_value = true;
        memo->value = value;
    }
    return memo->value;
}

/* Where only the first items may be wanted, the search runs as usual until its input recurs. */
static bool is_repeated(const struct expr *expr, const struct context *context)
{
    struct memo *memo = (struct memo *)expr;
    struct value key = key_of(memo, context);

    if (memo->run == context->run && value_is_same(memo->key, key))
        return true;

    memo->run = context->run;
    memo->key = key;
    memo->has_value = false;
    return false;
}

static bool memo_each(const struct expr *expr, const struct context *context, visitor *visit,
                      void *state)
{
    return is_repeated(expr, context) ? value_each(memo_value(expr, context), visit, state)
                                      : expr_each(expr->operands[0], context, visit, state);
}

static void memo_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->ordering = expr->operands[0]->ordering;
}

static bool memo_streams(const struct expr *expr UNUSED)
{
    return false;
}

static struct expr *expr_memo(struct expr *search, struct input input)
{
    static const struct expr_class class = {
        "memo", {memo_value, memo_each}, .streams = memo_streams, .infer = memo_infer};
    struct memo *memo = EXPR_NEW(struct memo, &class, search->site, 1);

    memo->expr.operands[0] = search;
    memo->input = input;
    return expr_finish(&memo->expr);
}

static struct input input_of_leaf(struct expr *const *place)
{
    const struct expr *expr = *place;

    if (expr->class == &reference_class)
        return (struct input){INPUT_VARIABLE, place};
    if (expr->class == &root_class)
        return (struct input){INPUT_ROOT};
    if (expr_step_on(expr, AXIS_PARENT))
        return (struct input){INPUT_PARENT};
    return (struct input){expr->dependencies & ~USES_RUN ? INPUT_MORE : INPUT_NONE};
}

/* Whether it only looks something up and climbs from there, so that doing it twice costs little. */
static bool is_cheap(const struct expr *expr)
{
    const struct expr_class *class = expr->class;
    bool is_cheap_itself = !expr->count || class == &path_class || class == &order_class ||
                           class == &first_class || class == &conversion_class ||
                           expr_calls(expr, "root");

    stack_check();
    if (class == &step_class)
        return expr_step_on(expr, AXIS_PARENT) || expr_step_on(expr, AXIS_ANCESTOR) ||
               expr_step_on(expr, AXIS_ANCESTOR_OR_SELF);

    for (size_t i = 0; is_cheap_itself && i < expr->count; i++)
        is_cheap_itself = is_cheap(expr->operands[i]);
    return is_cheap_itself && !(expr->dependencies & (CREATES_NODES | HAS_EFFECTS));
}

/* Whether a path is better remembered by its first operand's value than by that one's input. */
static bool starts_from(const struct expr *path, struct input input)
{
    const struct expr *start = path->operands[0];

    return path->class == &path_class && start->class != &context_item_class &&
           (start->count ? input.kind != INPUT_NONE : input.kind == INPUT_MORE) && is_cheap(start);
}

/* Whether one part after another is picked from what lies below the context node: `row[$n]`. */
static bool picks_from_below(const struct expr *expr)
{
    const struct expr *items = expr->operands[0];

    return (expr->class == &window_class || filter_has_join(expr)) &&
           !expr_is_pure(expr->operands[1]) && expr_is_pure(items) &&
           (items->dependencies & USES_FOCUS) == USES_ITEM && items->ordering & IS_IN_SUBTREE &&
           expr_streams(items);
}

/* What the expression depends on by itself, rather than through an operand. */
static unsigned own_dependencies(const struct expr *expr)
{
    const struct builtin *builtin = expr_builtin(expr);

    return builtin ? builtin->flags : expr->class->dependencies;
}

/* Only XPath's own classes are known to take the focus in no other way than they declare. */
static bool can_remember(const struct expr *expr)
{
    static const struct expr_class *const searches[] = {
        &path_class,  &order_class,     &filter_class, &first_class,      &window_class,
        &union_class, &intersect_class, &except_class, &simple_map_class,
    };

    if (expr->dependencies & (CREATES_NODES | HAS_EFFECTS) ||
        own_dependencies(expr) & (USES_FOCUS | USES_HOST))
        return false;
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        if (expr->class == searches[i])
            return true;
    }
    return expr->class->is_foldable;
}

static bool is_search(const struct expr *expr)
{
    if (expr->class == &lookup_class)
        return !expr->operands[1];
    return (expr->class == &path_class || expr->class == &filter_class) &&
           !shape_is_single(expr->shape);
}

static bool is_same_input(struct input one, struct input other)
{
    if (one.kind != other.kind || one.kind == INPUT_START)
        return false;
    return one.kind != INPUT_VARIABLE || ((const struct reference *)*one.place)->variable ==
                                             ((const struct reference *)*other.place)->variable;
}

/* A place counts only in a first operand, where it is sure to be evaluated anyway. */
static void add_input(struct input *input, struct input operand, size_t index)
{
    input->searches |= operand.searches;
    if (operand.kind == INPUT_NONE || is_same_input(*input, operand))
        return;

    bool is_only = input->kind == INPUT_NONE && (!operand.place || index == 0);
    input->kind = is_only ? operand.kind : INPUT_MORE;
    input->place = is_only ? operand.place : NULL;
}

static struct input visit(struct expr *const *place);

static struct input visit_operand(struct expr *expr, size_t index)
{
    struct input input = expr->operands[index] ? visit(&expr->operands[index]) : (struct input){0};

    if (index == 0 && starts_from(expr, input))
        return (struct input){INPUT_START, &expr->operands[0]};
    if (index == 0 && input.kind == INPUT_MORE && picks_from_below(expr))
        expr->operands[0] = expr_memo(expr->operands[0], (struct input){INPUT_ITEM});
    return input;
}

static struct input visit(struct expr *const *place)
{
    struct expr *expr = *place;

    if (!expr->count)
        return input_of_leaf(place);

    stack_check();
    struct input *operands = alloca(expr->count * sizeof(*operands));
    struct input input = {can_remember(expr) ? INPUT_NONE : INPUT_MORE};

    for (size_t i = 0; i < expr->count; i++) {
        struct input seen = operands[i] = visit_operand(expr, i);

        if (seen.kind != INPUT_NONE && expr_role(expr, i) & ROLE_NEW_FOCUS) {
            seen.kind = expr_is_pure(expr->operands[i]) ? INPUT_NONE : INPUT_MORE;
            seen.place = NULL;
        }
        add_input(&input, seen, i);
    }

    input.searches |= is_search(expr);
    for (size_t i = 0; i < expr->count; i++) {
        bool goes_with_parent = input.kind != INPUT_MORE && !(expr_role(expr, i) & ROLE_NEW_FOCUS);

        if (operands[i].kind != INPUT_MORE && operands[i].searches && !goes_with_parent)
            expr->operands[i] = expr_memo(expr->operands[i], operands[i]);
    }
    return input;
}

struct expr *memoize_searches(struct expr *body)
{
    struct input input = visit(&body);

    return input.kind != INPUT_MORE && input.searches ? expr_memo(body, input) : body;
}
