/*
 * The depth of a place is the number of loops around it. What an expression needs is a set of
 * depths: those at which its variables and its focus are set. It can move out to the deepest of
 * them.
 */
#include "xpath/hoist.h"

#include "xdm/stack.h"
#include "xpath/forms.h"

enum {
    DEEPEST_LOOP = 62,
    IMMOVABLE = USES_HOST | CREATES_NODES | HAS_EFFECTS
};

struct hoisted {
    struct variable *variable;
    struct expr *value;
};

struct hoister {
    struct frame *frame;
    LIST(struct hoisted) before_loop[DEEPEST_LOOP + 1]; /* by the loop's own depth */
};

struct position {
    unsigned depth;
    unsigned focus_depth;
    unsigned floor; /* nothing moves further out than this */
};

static uint64_t depth_bit(unsigned depth)
{
    return (uint64_t)1 << depth;
}

static struct position position_of_operand(struct position position, unsigned role)
{
    position.depth += role & ROLE_REPEATED ? 1 : 0;
    if (role & ROLE_NEW_FOCUS)
        position.focus_depth = position.depth;
    if (role & ROLE_SEALED)
        position.floor = position.depth;
    return position;
}

/* The depth that an expression can move to. */
static unsigned target_depth(const struct expr *expr, uint64_t needs, struct position position)
{
    if (expr->dependencies & IMMOVABLE)
        return position.depth;

    needs |= depth_bit(position.floor);
    if (expr->dependencies & USES_FOCUS)
        needs |= depth_bit(position.focus_depth);
    return 63 - (unsigned)__builtin_clzll(needs);
}

static struct expr *move_out(struct hoister *hoister, struct expr *expr, unsigned depth)
{
    struct variable *variable = variable_new(hoister->frame, NULL, NULL);

    variable->shape = expr->shape;
    variable->ordering = expr->ordering;
    variable->references = 1;
    HEAP_ADD(hoister->before_loop[depth], (struct hoisted){variable, expr});
    return expr_finish(expr_reference(expr->site, variable));
}

static struct expr *bind_hoisted(struct hoister *hoister, struct expr *loop, unsigned depth,
                                 size_t first)
{
    while (hoister->before_loop[depth].count > first) {
        struct hoisted hoisted = LIST_LAST(hoister->before_loop[depth]);

        hoister->before_loop[depth].count--;
        loop = expr_finish(
            expr_binding(&let_class, loop->site, hoisted.variable, hoisted.value, loop));
    }
    return loop;
}

/* Returns the depths of the variables that the expression needs. */
static uint64_t visit(struct hoister *hoister, struct expr **place, struct position position)
{
    struct expr *expr = *place;

    if (expr->class == &reference_class)
        return depth_bit(((const struct reference *)expr)->variable->loop_depth);
    if (!expr->count)
        return 0;
    if (position.depth == DEEPEST_LOOP)
        return (depth_bit(DEEPEST_LOOP) << 1) - 1;

    stack_check();
    uint8_t *targets = memset(alloca(expr->count), 0, expr->count);
    size_t hoisted_before = hoister->before_loop[position.depth].count;
    uint64_t needs = 0;

    for (size_t i = 0; i < expr->count; i++) {
        struct position inner = position_of_operand(position, expr_role(expr, i));

        for (struct variable *variable = expr->binds; variable; variable = variable->next_bound)
            variable->loop_depth = inner.depth;
        if (!expr->operands[i])
            continue;

        uint64_t operand_needs = visit(hoister, &expr->operands[i], inner);
        targets[i] = target_depth(expr->operands[i], operand_needs, inner);
        needs |= operand_needs & ~depth_bit(position.depth + 1);
    }

    /* An operand that would go no further than this expression goes with it. */
    unsigned own_target = target_depth(expr, needs, position);
    for (size_t i = 0; i < expr->count; i++) {
        unsigned limit = expr_role(expr, i) & ROLE_REPEATED ? position.depth + 1 : own_target;

        if (expr->operands[i] && expr->operands[i]->count && targets[i] < limit)
            expr->operands[i] = move_out(hoister, expr->operands[i], targets[i]);
    }

    *place = bind_hoisted(hoister, expr, position.depth, hoisted_before);
    return needs;
}

struct expr *hoist_invariants(struct expr *body, struct frame *frame)
{
    struct hoister hoister = {frame};

    visit(&hoister, &body, (struct position){0});
    return body;
}
