/* Calling function items, and the items that wrap another: coerced and partly applied functions. */
#include "xdm/array.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/function.h"

/* Room for arguments, on the caller's stack. */
#define ARGUMENTS(count) ((struct value *)alloca(((count) + 1) * sizeof(struct value)))

const struct signature *callable_signature(struct value callable)
{
    if (callable.type == TYPE_FUNCTION)
        return callable.function->signature;
    if (callable.type == TYPE_MAP)
        return SEQUENCE_TYPE("function(xs:anyAtomicType) as item()*")->item.signature;
    return SEQUENCE_TYPE("function(xs:integer) as item()*")->item.signature;
}

static const char *callable_name(struct value callable)
{
    if (callable.type == TYPE_FUNCTION && callable.function->name)
        return callable.function->name->lexical.data;
    return callable.type == TYPE_FUNCTION ? "a function" : value_describe(callable);
}

static inline bool needs_no_conversion(struct value value, const struct sequence_type *type)
{
    if (value_is_item(value))
        return !type->item.is_narrowed && item_kind(value) & type->item.kinds;
    return type->item.kinds == KINDS_ANY && type->occurrence == ANY_NUMBER;
}

static inline struct value convert_argument(struct value callable,
                                            const struct signature *signature, size_t index,
                                            struct value argument)
{
    if (needs_no_conversion(argument, signature->parameters[index]))
        return argument;
    return value_convert(
        argument, signature->parameters[index],
        &(struct purpose){"XPTY0004", ARGUMENT_PURPOSE, callable_name(callable), index + 1});
}

static const struct signature *signature_for(struct value callable, size_t count)
{
    if (!value_is_callable(callable))
        error_raise("XPTY0004", "only one function can be called, not %s",
                    value_describe(callable));

    const struct signature *signature = callable_signature(callable);
    if (signature->arity != count) {
        error_raise("XPTY0004", "%s takes %zu argument%s, not %zu", callable_name(callable),
                    signature->arity, signature->arity == 1 ? "" : "s", count);
    }
    return signature;
}

struct value callable_call_converted(struct value callable, const struct value *arguments,
                                     const struct context *context)
{
    if (callable.type == TYPE_ARRAY)
        return array_get(callable, arguments[0]);

    if (callable.type == TYPE_MAP) {
        const struct value *found = map_get(callable, arguments[0]);

        return found ? *found : VALUE_EMPTY;
    }

    const struct site *caller = error_site;
    stack_check();
    struct value result = callable.function->call(callable.function, arguments, context);
    error_site = caller;
    return result;
}

struct value callable_call(struct value callable, const struct value *arguments, size_t count,
                           const struct context *context)
{
    const struct signature *signature = signature_for(callable, count);
    struct value *converted = ARGUMENTS(count);

    for (size_t i = 0; i < count; i++)
        converted[i] = convert_argument(callable, signature, i, arguments[i]);
    return callable_call_converted(callable, converted, context);
}

struct coerced {
    struct function function;
    struct value inner;
    bool passes_arguments; /* they fit the inner function as they are */
};

static struct value coerced_call(const struct function *function, const struct value *arguments,
                                 const struct context *context)
{
    struct value inner = ((const struct coerced *)function)->inner;
    const struct signature *signature = function->signature;
    struct value result = ((const struct coerced *)function)->passes_arguments
                              ? callable_call_converted(inner, arguments, context)
                              : callable_call(inner, arguments, signature->arity, context);

    if (needs_no_conversion(result, signature->result))
        return result;
    return value_convert(result, signature->result,
                         &(struct purpose){"XPTY0004", "the result of %s", callable_name(inner)});
}

static bool types_are_equal(const struct sequence_type *left, const struct sequence_type *right)
{
    return sequence_type_is_subtype(left, right) && sequence_type_is_subtype(right, left);
}

static bool signatures_are_equal(const struct signature *left, const struct signature *right)
{
    for (size_t i = 0; i < left->arity; i++) {
        if (!types_are_equal(left->parameters[i], right->parameters[i]))
            return false;
    }
    return types_are_equal(left->result, right->result);
}

/* A parameter that is a function has its argument coerced again, even if that fits. */
static bool parameters_fit(const struct signature *outer, const struct signature *inner)
{
    for (size_t i = 0; i < outer->arity; i++) {
        if (inner->parameters[i]->item.signature ||
            !sequence_type_is_subtype(outer->parameters[i], inner->parameters[i]))
            return false;
    }
    return true;
}

/* A function that has the signature already is left alone, or recursion would pile up wrappers. */
struct value callable_coerce(struct value callable, const struct signature *signature)
{
    bool is_function = callable.type == TYPE_FUNCTION;

    if (is_function && (callable.function->signature == signature ||
                        signatures_are_equal(callable.function->signature, signature)))
        return callable;

    const struct name *name = is_function ? callable.function->name : NULL;
    bool fits = parameters_fit(signature, callable_signature(callable));
    return value_function(
        &HEAP_NEW(struct coerced, {name, signature, coerced_call}, callable, fits)->function);
}

static struct value dynamic_call_value(const struct expr *expr, const struct context *context)
{
    struct value callable = expr_value(expr->operands[0], context);
    size_t count = expr->count - 1;
    struct value *arguments = ARGUMENTS(count);

    expr_blame(expr);
    const struct signature *signature = signature_for(callable, count);

    for (size_t i = 0; i < count; i++) {
        struct value argument = expr_value(expr->operands[i + 1], context);

        expr_blame(expr->operands[i + 1]);
        arguments[i] = convert_argument(callable, signature, i, argument);
    }

    expr_blame(expr);
    return callable_call_converted(callable, arguments, context);
}

static void dynamic_call_infer(struct expr *expr)
{
    if (expr->operands[0]->shape.kinds & KIND(TYPE_FUNCTION))
        expr->dependencies |= CALLS_FUNCTIONS;
}

const struct expr_class dynamic_call_class = {
    "dynamic call",
    {dynamic_call_value},
    .infer = dynamic_call_infer,
};

struct partial {
    struct function function;
    struct value inner;
    const struct expr *call; /* its NULL operands are the placeholders */
    struct value fixed[];
};

static struct value partial_call(const struct function *function, const struct value *arguments,
                                 const struct context *context)
{
    const struct partial *partial = (const struct partial *)function;
    size_t count = partial->call->count - 1;
    struct value *all = ARGUMENTS(count);

    for (size_t i = 0; i < count; i++)
        all[i] = partial->call->operands[i + 1] ? partial->fixed[i] : *arguments++;
    return callable_call_converted(partial->inner, all, context);
}

static struct value partial_value(const struct expr *expr, const struct context *context)
{
    struct value inner = expr_value(expr->operands[0], context);
    size_t count = expr->count - 1;

    expr_blame(expr);
    const struct signature *whole = signature_for(inner, count);
    struct signature *rest = HEAP_NEW(
        struct signature, 0, HEAP_ARRAY(const struct sequence_type *, count), whole->result);
    struct partial *partial = heap_alloc(sizeof(*partial) + count * sizeof(struct value));

    *partial = (struct partial){{NULL, rest, partial_call}, inner, expr};
    for (size_t i = 0; i < count; i++) {
        const struct expr *operand = expr->operands[i + 1];

        if (operand) {
            struct value argument = expr_value(operand, context);

            expr_blame(operand);
            partial->fixed[i] = convert_argument(inner, whole, i, argument);
        } else {
            rest->parameters[rest->arity++] = whole->parameters[i];
        }
    }
    return value_function(&partial->function);
}

static void partial_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_FUNCTION), EXACTLY_ONE};
}

const struct expr_class partial_call_class = {
    "partial call", {partial_value}, .infer = partial_infer};
