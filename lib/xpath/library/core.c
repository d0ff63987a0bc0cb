/* The functions on the focus, on truth and on the size of a sequence, which the evaluator knows. */
#include "xpath/forms.h"
#include "xpath/library/tables.h"
#include "xpath/running.h"

static struct value fn_position(const struct value *arguments UNUSED,
                                struct builtin_call *call UNUSED, const struct context *context)
{
    context_item(context);
    return value_integer((int64_t)context->position);
}

static struct value fn_last(const struct value *arguments UNUSED, struct builtin_call *call UNUSED,
                            const struct context *context)
{
    context_item(context);
    return value_integer((int64_t)context->size);
}

/* In the functions on truth, the variant is 1 for the one that negates. */
static struct value fn_true(const struct value *arguments UNUSED, struct builtin_call *call,
                            const struct context *context UNUSED)
{
    return value_boolean(!call->builtin->variant);
}

static struct value fn_boolean(const struct value *arguments, struct builtin_call *call,
                               const struct context *context UNUSED)
{
    return value_boolean(value_truth(arguments[0]) != call->builtin->variant);
}

static struct value fn_exists(const struct value *arguments, struct builtin_call *call,
                              const struct context *context UNUSED)
{
    return value_boolean(value_is_empty(arguments[0]) == call->builtin->variant);
}

static bool boolean_test(const struct expr *expr, const struct context *context)
{
    return expr_test(expr->operands[0], context) !=
           ((const struct builtin_call *)expr)->builtin->variant;
}

static bool exists_test(const struct expr *expr, const struct context *context)
{
    return value_is_empty(expr_first(expr->operands[0], context)) ==
           ((const struct builtin_call *)expr)->builtin->variant;
}

static struct expr *rewrite_boolean(struct builtin_call *call)
{
    expr_use_methods(&call->expr, (struct expr_methods){.test = boolean_test});
    return &call->expr;
}

static struct expr *rewrite_exists(struct builtin_call *call)
{
    if (shape_is_within(call->expr.operands[0]->shape, KINDS_NODE))
        return rewrite_boolean(call);

    expr_use_methods(&call->expr, (struct expr_methods){.test = exists_test});
    return &call->expr;
}

static struct value fn_count(const struct value *arguments, struct builtin_call *call UNUSED,
                             const struct context *context UNUSED)
{
    return value_integer((int64_t)value_count(arguments[0]));
}

static struct value streamed_count(const struct expr *expr, const struct context *context)
{
    const struct expr *operand = expr->operands[0];

    return value_integer((int64_t)(operand->class == &union_class ? union_count(operand, context)
                                                                  : expr_count(operand, context)));
}

static void add_count(const struct builtin_call *call UNUSED, struct tally *tally,
                      const struct expr *items, const struct context *context)
{
    tally->count += (int64_t)expr_count(items, context);
}

static struct value conclude_count(const struct builtin_call *call UNUSED,
                                   const struct tally *tally)
{
    return value_integer(tally->count);
}

static struct expr *rewrite_count(struct builtin_call *call)
{
    static const struct aggregator counter = {add_count, conclude_count};
    bool is_path = expr_without_order(call->expr.operands[0])->class == &path_class;
    struct expr *running = is_path ? expr_running(call, &counter) : NULL;

    expr_use_methods(&call->expr, (struct expr_methods){streamed_count});
    return running ? running : &call->expr;
}

static struct value fn_head(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_first(arguments[0]);
}

static struct expr *rewrite_head(struct builtin_call *call)
{
    return expr_finish(EXPR_WITH(&first_class, call->expr.site, call->expr.operands[0]));
}

static struct value fn_data(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_atomize(arguments[0]);
}

static struct expr *rewrite_data(struct builtin_call *call)
{
    return expr_finish(EXPR_WITH(&atomize_class, call->expr.site, call->expr.operands[0]));
}

static struct value fn_string(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    return arguments[0].type == TYPE_STRING ? arguments[0]
                                            : value_string(item_string(arguments[0]));
}

const struct builtin core_functions[] = {
    {"fn:position() as xs:integer", fn_position, USES_POSITION},
    {"fn:last() as xs:integer", fn_last, USES_SIZE},
    {"fn:true() as xs:boolean", fn_true},
    {"fn:false() as xs:boolean", fn_true, .variant = 1},
    {"fn:boolean(item()*) as xs:boolean", fn_boolean, 0, 0, rewrite_boolean},
    {"fn:not(item()*) as xs:boolean", fn_boolean, 0, 1, rewrite_boolean},
    {"fn:exists(item()*) as xs:boolean", fn_exists, 0, 0, rewrite_exists},
    {"fn:empty(item()*) as xs:boolean", fn_exists, 0, 1, rewrite_exists},
    {"fn:count(item()*) as xs:integer", fn_count, IGNORES_ORDER, .rewrite = rewrite_count},
    {"fn:head(item()*) as item()?", fn_head, .rewrite = rewrite_head},
    {"fn:data([item()*]) as xs:anyAtomicType*", fn_data, DEFAULTS_TO_ITEM, .rewrite = rewrite_data},
    {"fn:string([item()?]) as xs:string", fn_string, DEFAULTS_TO_ITEM},
    {NULL},
};
