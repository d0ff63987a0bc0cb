/*
 * Hoisting cannot see that a template is called in a loop. So `//item` in a template is
 * remembered; its value is then also the same vector, which can be indexed.
 */
#include "xpath/memo.h"

#include "xdm/stack.h"
#include "xpath/function.h"

enum input_kind {
    INPUT_NONE,
    INPUT_ROOT,
    INPUT_PARENT,
    INPUT_VARIABLE,
    INPUT_MORE /* several, or one that changes too often */
};

struct input {
    enum input_kind kind;
    const struct variable *variable;
    bool searches; /* whether the expression is costly enough to remember */
};

/* The operands are the search and, for a variable, a reference to it. */
struct memo {
    struct expr expr;
    enum input_kind kind;

    const struct run *run;
    struct value key;
    bool has_value;
    struct value value;
};

static struct value key_of(const struct memo *memo, const struct context *context)
{
    if (memo->kind == INPUT_VARIABLE)
        return expr_value(memo->expr.operands[1], context);
    if (memo->kind == INPUT_NONE)
        return VALUE_EMPTY;
    if (!value_is_node(context->item))
        return value_boolean(false);
    return memo->kind == INPUT_ROOT ? node_root(context->item) : node_parent(context->item);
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

const struct expr_class memo_class = {"memo", {memo_value, memo_each}, .infer = memo_infer};

static struct expr *expr_memo(struct expr *search, struct input input)
{
    struct memo *memo = EXPR_NEW(struct memo, &memo_class, search->site, 2);

    memo->expr.operands[0] = search;
    if (input.variable)
        memo->expr.operands[1] = expr_finish(expr_reference(search->site, input.variable));
    memo->kind = input.kind;
    return expr_finish(&memo->expr);
}

static struct input input_of_leaf(const struct expr *expr)
{
    if (expr->class == &reference_class)
        return (struct input){INPUT_VARIABLE, ((const struct reference *)expr)->variable};
    if (expr->class == &root_class)
        return (struct input){INPUT_ROOT};
    if (expr_step_on(expr, AXIS_PARENT))
        return (struct input){INPUT_PARENT};
    return (struct input){expr->dependencies & ~USES_RUN ? INPUT_MORE : INPUT_NONE};
}

/* Whether the expression reads its focus itself, rather than through an operand. */
static bool uses_own_focus(const struct expr *expr)
{
    const struct builtin *builtin = expr_builtin(expr);

    return (builtin ? builtin->flags : expr->class->dependencies) & USES_FOCUS;
}

/* Only XPath's own classes are known to take the focus in no other way than they declare. */
static bool can_remember(const struct expr *expr)
{
    static const struct expr_class *const searches[] = {
        &path_class,  &order_class,     &filter_class, &first_class,      &window_class,
        &union_class, &intersect_class, &except_class, &simple_map_class,
    };

    if (expr->dependencies & (USES_HOST | CREATES_NODES | HAS_EFFECTS) || uses_own_focus(expr))
        return false;
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        if (expr->class == searches[i])
            return true;
    }
    return expr->class->is_foldable;
}

/* A variable counts only in a first operand, where it is sure to be evaluated anyway. */
static void add_input(struct input *input, struct input operand, size_t index)
{
    input->searches |= operand.searches;
    if (operand.kind == INPUT_NONE ||
        (operand.kind == input->kind && operand.variable == input->variable))
        return;

    bool is_only = input->kind == INPUT_NONE && (operand.kind != INPUT_VARIABLE || index == 0);
    input->kind = is_only ? operand.kind : INPUT_MORE;
    input->variable = is_only ? operand.variable : NULL;
}

static struct input visit(struct expr *expr)
{
    if (!expr->count)
        return input_of_leaf(expr);

    stack_check();
    struct input *operands = alloca(expr->count * sizeof(*operands));
    struct input input = {can_remember(expr) ? INPUT_NONE : INPUT_MORE};

    for (size_t i = 0; i < expr->count; i++) {
        const struct expr *operand = expr->operands[i];
        struct input seen = operands[i] = operand ? visit(expr->operands[i]) : (struct input){0};

        if (operand && seen.kind != INPUT_NONE && expr_role(expr, i) & ROLE_NEW_FOCUS)
            seen.kind = expr_is_pure(operand) ? INPUT_NONE : INPUT_MORE;
        add_input(&input, seen, i);
    }

    input.searches |= (expr->class == &path_class || expr->class == &filter_class) &&
                      !shape_is_single(expr->shape);
    for (size_t i = 0; i < expr->count; i++) {
        bool goes_with_parent = input.kind != INPUT_MORE && !(expr_role(expr, i) & ROLE_NEW_FOCUS);

        if (operands[i].kind != INPUT_MORE && operands[i].searches && !goes_with_parent)
            expr->operands[i] = expr_memo(expr->operands[i], operands[i]);
    }
    return input;
}

struct expr *memoize_searches(struct expr *body)
{
    struct input input = visit(body);

    return input.kind != INPUT_MORE && input.searches ? expr_memo(body, input) : body;
}
