/*
 * Local variables, and the expressions that bind them. Until a `let` variable is needed, its slot
 * holds the context of the `let`, which outlives every use.
 */
#include "xpath/join.h"

struct variable *variable_new(struct frame *frame, const struct name *name,
                              const struct variable *outer)
{
    return HEAP_NEW(struct variable, name, outer, frame->slot_count++, ANY_SHAPE);
}

static struct value force(const struct variable *variable, struct value *slot)
{
    *slot = expr_value(variable->binder->operands[0], slot->object);
    return *slot;
}

struct value variable_value(const struct variable *variable, const struct context *context)
{
    struct value *slot = &context->slots[variable->slot];

    return slot->type == TYPE_PENDING ? force(variable, slot) : *slot;
}

static struct value reference_value(const struct expr *expr, const struct context *context)
{
    const struct reference *reference = (const struct reference *)expr;
    struct value *slot = &context->slots[reference->slot];

    return slot->type == TYPE_PENDING ? force(reference->variable, slot) : *slot;
}

static void reference_infer(struct expr *expr)
{
    const struct variable *variable = ((const struct reference *)expr)->variable;

    expr->shape = variable->shape;
    expr->ordering = variable->ordering & ~IS_IN_SUBTREE;
}

static struct expr *reference_rewrite(struct expr *expr)
{
    struct variable *variable = ((const struct reference *)expr)->variable;
    const struct value *constant =
        variable->binder ? expr_constant(variable->binder->operands[0]) : NULL;

    if (!constant)
        return expr;

    variable->references--;
    return expr_finish(expr_literal(expr->site, *constant));
}

const struct expr_class reference_class = {
    "variable",
    {reference_value},
    USES_LOCALS,
    .infer = reference_infer,
    .rewrite = reference_rewrite,
};

struct expr *expr_reference(struct site site, const struct variable *variable)
{
    struct reference *reference = EXPR_NEW(struct reference, &reference_class, site, 0);

    reference->variable = (struct variable *)variable;
    reference->slot = variable->slot;
    return &reference->expr;
}

struct expr *expr_binding(const struct expr_class *class, struct site site,
                          struct variable *variable, struct expr *value, struct expr *body)
{
    struct expr *expr = EXPR_WITH(class, site, value, body);

    expr->binds = variable;
    variable->binder = class == &let_class ? expr : NULL;
    return expr;
}

/* Binds this and any directly nested `let`, and returns the body within. */
static inline const struct expr *enter_let(const struct expr *expr, const struct context *context)
{
    do {
        const struct variable *variable = expr->binds;

        context->slots[variable->slot] =
            variable->is_eager ? expr_value(expr->operands[0], context)
                               : (struct value){.type = TYPE_PENDING, .object = context};
        expr = expr->operands[1];
    } while (expr->class == &let_class);
    return expr;
}

static struct value let_value(const struct expr *expr, const struct context *context)
{
    return expr_value(enter_let(expr, context), context);
}

static bool let_each(const struct expr *expr, const struct context *context, visitor *visit,
                     void *state)
{
    return expr_each(enter_let(expr, context), context, visit, state);
}

static bool let_test(const struct expr *expr, const struct context *context)
{
    return expr_test(enter_let(expr, context), context);
}

static void let_push(const struct expr *expr, const struct context *context, struct output *output)
{
    expr_push(enter_let(expr, context), context, output);
}

static unsigned let_role(const struct expr *expr UNUSED, size_t operand)
{
    return operand == 1 ? ROLE_TAIL : 0;
}

static void let_bind(struct expr *expr)
{
    const struct expr *value = expr->operands[0];

    expr->binds->shape = value->shape;
    expr->binds->ordering = value->ordering;
    expr->binds->is_eager |= value->dependencies & HAS_EFFECTS;
}

static void let_infer(struct expr *expr)
{
    expr->shape = expr->operands[1]->shape;
    expr->ordering = expr->operands[1]->ordering;
}

static struct expr *let_rewrite(struct expr *expr)
{
    bool is_needed = expr->binds->references || expr->operands[0]->dependencies & HAS_EFFECTS;

    return is_needed ? expr : expr->operands[1];
}

const struct expr_class let_class = {
    "let",
    {let_value, let_each, let_test, let_push},
    .role = let_role,
    .bind = let_bind,
    .infer = let_infer,
    .rewrite = let_rewrite,
};

/* A loop over the first operand that does something with the second. */
struct loop {
    const struct expr *body;
    const struct context *context;
    struct value *slot;
    visitor *visit;
    void *state;
};

static bool run_loop(const struct expr *expr, const struct context *context, visitor *turn,
                     visitor *visit, void *state)
{
    struct loop loop = {expr->operands[1], context, &context->slots[expr->binds->slot], visit,
                        state};

    return expr_each(expr->operands[0], context, turn, &loop);
}

static const struct loop *begin_turn(void *state, struct value item)
{
    const struct loop *loop = state;

    *loop->slot = item;
    return loop;
}

static bool turn_each(void *state, struct value item)
{
    const struct loop *loop = begin_turn(state, item);

    return expr_each(loop->body, loop->context, loop->visit, loop->state);
}

static bool turn_collect(void *state, struct value item)
{
    const struct loop *loop = begin_turn(state, item);

    sequence_add_all(loop->state, expr_value(loop->body, loop->context));
    return true;
}

static bool turn_while_true(void *state, struct value item)
{
    const struct loop *loop = begin_turn(state, item);

    return expr_test(loop->body, loop->context);
}

static bool turn_while_false(void *state, struct value item)
{
    return !turn_while_true(state, item);
}

static struct value for_value(const struct expr *expr, const struct context *context)
{
    struct value result = VALUE_EMPTY;

    run_loop(expr, context, turn_collect, NULL, &result);
    return result;
}

static bool for_each(const struct expr *expr, const struct context *context, visitor *visit,
                     void *state)
{
    return run_loop(expr, context, turn_each, visit, state);
}

static bool some_test(const struct expr *expr, const struct context *context)
{
    return !run_loop(expr, context, turn_while_false, NULL, NULL);
}

static bool every_test(const struct expr *expr, const struct context *context)
{
    return run_loop(expr, context, turn_while_true, NULL, NULL);
}

struct joined_some {
    struct expr expr;
    struct join *join;
};

static bool joined_some_test(const struct expr *expr, const struct context *context)
{
    struct loop loop = {expr->operands[1], context, &context->slots[expr->binds->slot]};

    if (expr_streams(expr->operands[0]))
        return some_test(expr, context);

    struct value items = expr_value(expr->operands[0], context);
    struct hits hits;

    if (!join_search(((const struct joined_some *)expr)->join, items, context, &hits))
        return !value_each(items, turn_while_false, &loop);
    return !hits_each(hits, items, turn_while_false, &loop);
}

static struct expr *some_rewrite(struct expr *expr)
{
    struct join *join = join_find(expr->operands[1], expr->binds);

    if (join) {
        expr = &HEAP_NEW(struct joined_some, *expr, join)->expr;
        expr_use_methods(expr, (struct expr_methods){.test = joined_some_test});
    }
    return expr;
}

static unsigned loop_role(const struct expr *expr UNUSED, size_t operand)
{
    return operand == 1 ? ROLE_REPEATED : 0;
}

static void loop_bind(struct expr *expr)
{
    expr->binds->shape = (struct shape){expr->operands[0]->shape.kinds, EXACTLY_ONE};
}

static void for_infer(struct expr *expr)
{
    expr->shape = expr->operands[1]->shape;
    expr->shape.occurrence |= expr->operands[0]->shape.occurrence;
}

const struct expr_class for_class = {
    "for", {for_value, for_each}, .role = loop_role, .bind = loop_bind, .infer = for_infer,
};
const struct expr_class some_class = {
    "some", {.test = some_test}, .role = loop_role, .bind = loop_bind, .rewrite = some_rewrite,
};
const struct expr_class every_class = {
    "every",
    {.test = every_test},
    .role = loop_role,
    .bind = loop_bind,
};
