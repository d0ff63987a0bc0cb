/* The pass that infers and rewrites a body, from the leaves up. */
#include "xdm/stack.h"
#include "xpath/forms.h"
#include "xpath/hoist.h"
#include "xpath/memo.h"

enum {
    LONGEST_FOLDED_OPERAND = 1000
};

bool expr_rewrites = true;
unsigned expr_pinned = HAS_EFFECTS;

static void infer(struct expr *expr)
{
    const struct expr_class *class = expr->class;
    bool is_boolean = !class->methods.value && !class->methods.each && !class->methods.push;

    expr->dependencies = class->dependencies;
    for (size_t i = 0; i < expr->count; i++) {
        unsigned used = expr->operands[i] ? expr->operands[i]->dependencies : 0;

        if (used & USES_FOCUS && expr_role(expr, i) & ROLE_NEW_FOCUS)
            used &= ~USES_FOCUS;
        expr->dependencies |= used;
    }

    if (is_boolean)
        expr->shape = (struct shape){KIND(TYPE_BOOLEAN), EXACTLY_ONE};
    expr->ordering = 0;
    if (class->infer)
        class->infer(expr);

    if (shape_is_single(expr->shape))
        expr->ordering |= IS_ORDERED | IS_PEERS;
    if (expr->ordering & IS_ORDERED)
        expr->ordering |= IS_DISTINCT;
}

static bool can_fold(const struct expr *expr)
{
    if (!expr->class->is_foldable || expr->dependencies)
        return false;

    for (size_t i = 0; i < expr->count; i++) {
        const struct value *constant = expr->operands[i] ? expr_constant(expr->operands[i]) : NULL;

        if (!constant || value_count(*constant) > LONGEST_FOLDED_OPERAND)
            return false;
    }
    return true;
}

static void replace_by_value(void *place)
{
    struct expr **expr = place;

    *expr = expr_literal((*expr)->site, expr_value(*expr, &(struct context){0}));
}

/* An expression that fails is left to fail when it is reached. */
static struct expr *fold(struct expr *expr)
{
    const struct site *blamed = error_site;

    if (!error_catch(replace_by_value, &expr))
        infer(expr);
    error_site = blamed;
    return expr;
}

struct expr *expr_finish(struct expr *expr)
{
    infer(expr);
    if (!expr_rewrites)
        return expr;

    struct expr *rewritten = expr->class->rewrite ? expr->class->rewrite(expr) : expr;
    return rewritten == expr && can_fold(expr) ? fold(expr) : rewritten;
}

struct walk {
    unsigned guard_depth;
    bool has_loop;
};

/* An error in a variable must not be caught by a `try` that merely uses the variable. */
static void note_reference(struct variable *variable, const struct walk *walk)
{
    variable->references++;
    variable->is_eager |= walk->guard_depth > variable->guard_depth;
}

static struct expr *prepare(struct expr *expr, struct walk *walk)
{
    stack_check();
    if (expr->class == &reference_class)
        note_reference(((struct reference *)expr)->variable, walk);
    for (struct variable *variable = expr->binds; variable; variable = variable->next_bound)
        variable->guard_depth = walk->guard_depth;

    for (size_t i = 0; i < expr->count; i++) {
        unsigned role = expr_role(expr, i);
        unsigned guards = role & ROLE_GUARDED ? 1 : 0;

        walk->has_loop |= role & ROLE_REPEATED;
        walk->guard_depth += guards;
        if (expr->operands[i])
            expr->operands[i] = prepare(expr->operands[i], walk);
        walk->guard_depth -= guards;

        if (i == 0 && expr->class->bind)
            expr->class->bind(expr);
    }
    return expr_finish(expr);
}

struct expr *expr_prepare(struct expr *body, struct frame *frame)
{
    struct walk walk = {0};

    body = prepare(body, &walk);
    if (!expr_rewrites)
        return body;

    body = memoize_searches(body);
    return walk.has_loop ? hoist_invariants(body, frame) : body;
}
