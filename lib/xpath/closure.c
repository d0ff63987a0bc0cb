/*
 * Inline functions and references to named ones, which are inline functions whose body is the call.
 * A call gets new slots, laid out as in the body around it, and the captured values in theirs.
 */
#include "xdm/stack.h"
#include "xpath/function.h"

struct variable_list {
    const struct variable **items;
    size_t count;
    size_t capacity;
};

struct function_expr {
    struct expr expr;
    const struct name *name; /* of a named function, which also keeps the focus */
    const struct signature *signature;
    const struct frame *frame;
    struct variable_list captured;
};

struct closure {
    struct function function;
    const struct function_expr *definition;
    struct context context; /* without slots */
    struct value captured[];
};

static struct value closure_call(const struct function *function, const struct value *arguments,
                                 const struct context *caller UNUSED)
{
    const struct closure *closure = (const struct closure *)function;
    const struct function_expr *definition = closure->definition;
    struct context context = closure->context;

    context.slots = FRAME_SLOTS(definition->frame);
    for (size_t i = 0; i < definition->captured.count; i++)
        context.slots[definition->captured.items[i]->slot] = closure->captured[i];
    for (const struct variable *parameter = definition->expr.binds; parameter;
         parameter = parameter->next_bound)
        context.slots[parameter->slot] = *arguments++;

    return expr_value(definition->expr.operands[0], &context);
}

static struct value function_value(const struct expr *expr, const struct context *context)
{
    const struct function_expr *definition = (const struct function_expr *)expr;
    size_t count = definition->captured.count;
    struct closure *closure = heap_alloc(sizeof(*closure) + count * sizeof(struct value));

    closure->function = (struct function){definition->name, definition->signature, closure_call};
    closure->definition = definition;
    if (definition->name)
        closure->context = (struct context){context->item, context->position, context->size};
    closure->context.run = context->run;

    for (size_t i = 0; i < count; i++)
        closure->captured[i] = variable_value(definition->captured.items[i], context);
    return value_function(&closure->function);
}

static bool list_holds(const struct variable_list *list, const struct variable *variable)
{
    LIST_EACH (other, *list) {
        if (*other == variable)
            return true;
    }
    return false;
}

static void find_captured(const struct expr *expr, struct variable_list *bound,
                          struct variable_list *captured)
{
    stack_check();
    for (const struct variable *variable = expr->binds; variable; variable = variable->next_bound)
        HEAP_ADD(*bound, variable);

    if (expr->class == &reference_class) {
        const struct variable *variable = ((const struct reference *)expr)->variable;

        if (!list_holds(bound, variable) && !list_holds(captured, variable))
            HEAP_ADD(*captured, variable);
    }

    for (size_t i = 0; i < expr->count; i++) {
        if (expr->operands[i])
            find_captured(expr->operands[i], bound, captured);
    }
}

static unsigned function_role(const struct expr *expr, size_t operand UNUSED)
{
    return ROLE_SEALED | (((const struct function_expr *)expr)->name ? 0 : ROLE_NEW_FOCUS);
}

static void function_infer(struct expr *expr)
{
    struct function_expr *definition = (struct function_expr *)expr;

    if (!definition->name)
        find_captured(expr, &(struct variable_list){0}, &definition->captured);

    expr->shape = (struct shape){KIND(TYPE_FUNCTION), EXACTLY_ONE};
    expr->dependencies = (expr->dependencies & USES_FOCUS) | USES_RUN |
                         (definition->captured.count ? USES_LOCALS : 0);
}

static struct function_expr *function_new(struct site site, const struct signature *signature,
                                          struct variable *const *parameters, struct expr *body,
                                          const struct frame *frame)
{
    static const struct expr_class class = {
        "function",
        {function_value},
        .role = function_role,
        .infer = function_infer,
    };
    struct function_expr *definition = EXPR_NEW(struct function_expr, &class, site, 1);

    definition->expr.operands[0] = body;
    definition->signature = signature;
    definition->frame = frame;

    for (size_t i = signature->arity; i-- > 0;) {
        parameters[i]->shape = shape_of_type(signature->parameters[i]);
        parameters[i]->next_bound = definition->expr.binds;
        definition->expr.binds = parameters[i];
    }
    return definition;
}

struct expr *expr_inline_function(struct site site, const struct signature *signature,
                                  struct variable *const *parameters, struct expr *body,
                                  const struct frame *frame)
{
    struct purpose purpose = {"XPTY0004", "the result of this function"};

    body = expr_convert(body, signature->result, purpose);
    return &function_new(site, signature, parameters, body, frame)->expr;
}

struct expr *expr_function_reference(struct site site, const struct callee *callee,
                                     const struct statics *statics)
{
    size_t arity = callee->signature->arity;
    struct frame *frame = HEAP_NEW(struct frame, 0);
    struct variable **parameters = HEAP_ARRAY(struct variable *, arity);
    struct expr **arguments = HEAP_ARRAY(struct expr *, arity);

    for (size_t i = 0; i < arity; i++) {
        parameters[i] = variable_new(frame, NULL, NULL);
        arguments[i] = expr_reference(site, parameters[i]);
    }

    struct expr *call = callee->build(callee, statics, site, arguments);
    struct function_expr *definition =
        function_new(site, callee->signature, parameters, call, frame);
    definition->name = callee->name;
    return &definition->expr;
}

struct value callee_item(const struct callee *callee, const struct statics *statics,
                         const struct context *context)
{
    struct site site = error_site ? *error_site : (struct site){0};
    struct expr *reference = expr_function_reference(site, callee, statics);

    return expr_value(expr_prepare(reference, HEAP_NEW(struct frame, 0)), context);
}
