/*
 * Functions on functions (F&O 3.1, 16), and their counterparts for arrays (17.3). For those the
 * variant is ON_ARRAY: they work on an array's members as the others do on a sequence's items.
 */
#include <sys/param.h>

#include "xdm/array.h"
#include "xdm/sort.h"
#include "xpath/library/tables.h"

enum {
    ON_ARRAY = 1
};

static size_t part_count(const struct builtin_call *call, struct value whole)
{
    return call->builtin->variant == ON_ARRAY ? whole.size : value_count(whole);
}

static struct value part_at(const struct builtin_call *call, struct value whole, size_t index)
{
    return call->builtin->variant == ON_ARRAY ? array_member(whole, index) : value_at(whole, index);
}

static struct value empty_whole(const struct builtin_call *call)
{
    return call->builtin->variant == ON_ARRAY ? array_of(NULL, 0) : VALUE_EMPTY;
}

static void add_part(const struct builtin_call *call, struct value *whole, struct value part)
{
    if (call->builtin->variant == ON_ARRAY)
        *whole = array_append(*whole, part);
    else if (value_is_item(part))
        sequence_add(whole, part);
    else
        sequence_add_all(whole, part);
}

static struct value fn_function_lookup(const struct value *arguments, struct builtin_call *call,
                                       const struct context *context)
{
    bool is_possible = value_is_small_integer(arguments[1]) && arguments[1].integer >= 0;
    const struct callee *callee =
        is_possible ? callee_find(call->statics, arguments[0].name, (size_t)arguments[1].integer)
                    : NULL;

    return callee ? callee_item(callee, call->statics, context) : VALUE_EMPTY;
}

static struct value fn_function_name(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    bool is_named = arguments[0].type == TYPE_FUNCTION && arguments[0].function->name;

    return is_named ? value_qname(arguments[0].function->name) : VALUE_EMPTY;
}

static struct value fn_function_arity(const struct value *arguments,
                                      struct builtin_call *call UNUSED,
                                      const struct context *context UNUSED)
{
    return value_integer((int64_t)callable_signature(arguments[0])->arity);
}

static struct value fn_for_each(const struct value *arguments, struct builtin_call *call,
                                const struct context *context)
{
    struct value result = empty_whole(call);

    for (size_t i = 0; i < part_count(call, arguments[0]); i++) {
        struct value part = part_at(call, arguments[0], i);

        add_part(call, &result, callable_call_converted(arguments[1], &part, context));
    }
    return result;
}

static struct value fn_for_each_pair(const struct value *arguments, struct builtin_call *call,
                                     const struct context *context)
{
    size_t count = MIN(part_count(call, arguments[0]), part_count(call, arguments[1]));
    struct value result = empty_whole(call);

    for (size_t i = 0; i < count; i++) {
        struct value pair[] = {part_at(call, arguments[0], i), part_at(call, arguments[1], i)};

        add_part(call, &result, callable_call_converted(arguments[2], pair, context));
    }
    return result;
}

static struct value fn_filter(const struct value *arguments, struct builtin_call *call,
                              const struct context *context)
{
    struct value result = empty_whole(call);

    for (size_t i = 0; i < part_count(call, arguments[0]); i++) {
        struct value part = part_at(call, arguments[0], i);

        if (callable_call_converted(arguments[1], &part, context).integer)
            add_part(call, &result, part);
    }
    return result;
}

struct folding {
    const struct expr *call;
    const struct context *context;
    struct value function;
    struct value result; /* so far */
};

static bool fold_in(void *state, struct value part)
{
    struct folding *folding = state;
    struct value pair[] = {folding->result, part};

    expr_blame(folding->call);
    folding->result = callable_call_converted(folding->function, pair, folding->context);
    return true;
}

static struct value fn_fold_left(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context)
{
    struct folding folding = {&call->expr, context, arguments[2], arguments[1]};

    for (size_t i = 0; i < part_count(call, arguments[0]); i++)
        fold_in(&folding, part_at(call, arguments[0], i));
    return folding.result;
}

static struct value streamed_fold_left(const struct expr *expr, const struct context *context)
{
    struct folding folding = {expr, context};

    folding.result = expr_value(expr->operands[1], context);
    folding.function = expr_value(expr->operands[2], context);
    expr_each(expr->operands[0], context, fold_in, &folding);
    return folding.result;
}

static struct expr *rewrite_fold_left(struct builtin_call *call)
{
    expr_use_methods(&call->expr, (struct expr_methods){streamed_fold_left});
    return &call->expr;
}

static struct value fn_fold_right(const struct value *arguments, struct builtin_call *call,
                                  const struct context *context)
{
    struct value pair[2] = {[1] = arguments[1]};

    for (size_t i = part_count(call, arguments[0]); i-- > 0;) {
        pair[0] = part_at(call, arguments[0], i);
        pair[1] = callable_call_converted(arguments[2], pair, context);
    }
    return pair[1];
}

static struct value fn_sort(const struct value *arguments, struct builtin_call *call,
                            const struct context *context)
{
    struct sort_rule rule = {builtin_collation(arguments, call, 1)};
    size_t count = part_count(call, arguments[0]);
    struct value *parts = sequence_allocate(count);

    for (size_t i = 0; i < count; i++) {
        struct value part = part_at(call, arguments[0], i);

        parts[i] = call->expr.count > 2 ? callable_call_converted(arguments[2], &part, context)
                                        : value_atomize(part);
    }

    expr_blame(&call->expr);

    /* The room for the keys then takes the result. */
    const uint32_t *order = sort_order(&(struct sort_plan){&rule, 1, "XPTY0004"}, parts, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = part_at(call, arguments[0], order[i]);
    return call->builtin->variant == ON_ARRAY ? array_adopt(parts, count)
                                              : sequence_of(parts, count);
}

static struct value fn_apply(const struct value *arguments, struct builtin_call *call UNUSED,
                             const struct context *context)
{
    size_t arity = callable_signature(arguments[0])->arity;

    if (arity != arguments[1].size) {
        error_raise("FOAP0001", "the function has the arity %zu, but the array has the size %u",
                    arity, arguments[1].size);
    }

    struct value *members = HEAP_ARRAY(struct value, arity);
    for (size_t i = 0; i < arity; i++)
        members[i] = array_member(arguments[1], i);
    return callable_call(arguments[0], members, arity, context);
}

const struct builtin higher_order_functions[] = {
    {"fn:function-lookup(xs:QName, xs:integer) as function(*)?", fn_function_lookup,
     USES_FOCUS | USES_RUN},
    {"fn:function-name(function(*)) as xs:QName?", fn_function_name},
    {"fn:function-arity(function(*)) as xs:integer", fn_function_arity},
    {"fn:apply(function(*), array(*)) as item()*", fn_apply, CALLS_FUNCTIONS},

    {"fn:for-each(item()*, function(item()) as item()*) as item()*", fn_for_each, CALLS_FUNCTIONS},
    {"fn:for-each-pair(item()*, item()*, function(item(), item()) as item()*) as item()*",
     fn_for_each_pair, CALLS_FUNCTIONS},
    {"fn:filter(item()*, function(item()) as xs:boolean) as item()*", fn_filter,
     CALLS_FUNCTIONS | KEEPS_KINDS},
    {"fn:fold-left(item()*, item()*, function(item()*, item()) as item()*) as item()*",
     fn_fold_left, CALLS_FUNCTIONS, .rewrite = rewrite_fold_left},
    {"fn:fold-right(item()*, item()*, function(item(), item()*) as item()*) as item()*",
     fn_fold_right, CALLS_FUNCTIONS},
    {"fn:sort(item()*[, xs:string?]) as item()*", fn_sort, KEEPS_KINDS},
    {"fn:sort(item()*, xs:string?, function(item()) as xs:anyAtomicType*) as item()*", fn_sort,
     CALLS_FUNCTIONS | KEEPS_KINDS},

    {"array:for-each(array(*), function(item()*) as item()*) as array(*)", fn_for_each,
     CALLS_FUNCTIONS, ON_ARRAY},
    {"array:for-each-pair(array(*), array(*), function(item()*, item()*) as item()*) as array(*)",
     fn_for_each_pair, CALLS_FUNCTIONS, ON_ARRAY},
    {"array:filter(array(*), function(item()*) as xs:boolean) as array(*)", fn_filter,
     CALLS_FUNCTIONS, ON_ARRAY},
    {"array:fold-left(array(*), item()*, function(item()*, item()*) as item()*) as item()*",
     fn_fold_left, CALLS_FUNCTIONS, ON_ARRAY},
    {"array:fold-right(array(*), item()*, function(item()*, item()*) as item()*) as item()*",
     fn_fold_right, CALLS_FUNCTIONS, ON_ARRAY},
    {"array:sort(array(*)[, xs:string?]) as array(*)", fn_sort, 0, ON_ARRAY},
    {"array:sort(array(*), xs:string?, function(item()*) as xs:anyAtomicType*) as array(*)",
     fn_sort, CALLS_FUNCTIONS, ON_ARRAY},
    {NULL},
};
