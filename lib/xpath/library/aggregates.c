/* fn:sum, fn:avg, fn:min and fn:max. They take their items one by one, and keep no sequence. */
#include "xdm/duration.h"
#include "xdm/number.h"
#include "xpath/library/tables.h"
#include "xpath/running.h"

enum aggregate {
    SUM,
    AVERAGE,
    LEAST,
    GREATEST
};

static const char *const names[] = {"sum", "avg", "min", "max"};

struct fold {
    const struct builtin_call *call;
    enum aggregate aggregate;
    const struct collation *collation;
    struct tally tally;
};

static noreturn void reject(const struct fold *fold, struct value item)
{
    const char *name = names[fold->aggregate];

    if (value_is_empty(fold->tally.result))
        error_raise("FORG0006", "fn:%s cannot take %s", name, value_describe(item));
    error_raise("FORG0006", "fn:%s cannot take both an xs:%s and %s", name,
                type_local_name(fold->tally.result.type), value_describe(item));
}

static struct value admit(struct fold *fold, struct value item)
{
    expr_blame(&fold->call->expr);
    fold->tally.count++;
    return item.type == TYPE_UNTYPED ? atomic_cast(item, TYPE_DOUBLE, NULL) : item;
}

static bool visit_addend(void *state, struct value item)
{
    struct fold *fold = state;
    struct value *sum = &fold->tally.result;

    item = admit(fold, item);
    bool is_duration = type_is_duration(item.type) && item.type != TYPE_DURATION;

    if (item.type == TYPE_DOUBLE && sum->type == TYPE_DOUBLE)
        sum->number += item.number;
    else if (type_is_numeric(item.type) && type_is_numeric(sum->type))
        *sum = number_arithmetic(ARITHMETIC_ADD, *sum, item);
    else if (is_duration && item.type == sum->type)
        *sum = duration_add(*sum, item);
    else if (value_is_empty(*sum) && (is_duration || type_is_numeric(item.type)))
        *sum = item;
    else
        reject(fold, item);
    return true;
}

static bool visit_candidate(void *state, struct value item)
{
    struct fold *fold = state;

    item = admit(fold, item);
    fold->tally.kinds |= KIND(item.type);

    bool is_first = value_is_empty(fold->tally.result);
    enum order order =
        atomic_compare(item, is_first ? item : fold->tally.result, true, fold->collation);

    if (order == ORDER_INCOMPARABLE)
        reject(fold, item);
    if (is_first || order == (fold->aggregate == LEAST ? ORDER_LESS : ORDER_GREATER) ||
        (order == ORDER_UNEQUAL && atomic_is_nan(item)))
        fold->tally.result = item;
    return true;
}

static visitor *visitor_of(const struct fold *fold)
{
    return fold->aggregate <= AVERAGE ? visit_addend : visit_candidate;
}

static struct value conclude(const struct builtin_call *call, const struct tally *tally)
{
    struct value result = tally->result;

    if (!tally->count)
        return call->builtin->variant == SUM ? value_integer(0) : VALUE_EMPTY;
    if (call->builtin->variant == AVERAGE)
        return atomic_arithmetic(ARITHMETIC_DIVIDE, result, value_integer(tally->count));

    if (tally->kinds & KIND(TYPE_DOUBLE))
        return atomic_cast(result, TYPE_DOUBLE, NULL);
    if (tally->kinds & KIND(TYPE_FLOAT))
        return atomic_cast(result, TYPE_FLOAT, NULL);
    if (tally->kinds & KINDS_STRING && result.type == TYPE_ANY_URI)
        return value_string(value_text(result));
    return result;
}

static struct value fn_aggregate(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    struct fold fold = {call, call->builtin->variant};

    if (fold.aggregate == SUM && call->expr.count > 1 && value_is_empty(arguments[0]))
        return arguments[1];
    if (fold.aggregate >= LEAST)
        fold.collation = builtin_collation(arguments, call, 1);

    value_each(arguments[0], visitor_of(&fold), &fold);
    return conclude(call, &fold.tally);
}

static void add_all(const struct builtin_call *call, struct tally *tally, const struct expr *items,
                    const struct context *context)
{
    struct fold fold = {call, call->builtin->variant, call->statics->collation, *tally};

    expr_each(items, context, visitor_of(&fold), &fold);
    *tally = fold.tally;
}

static struct value streamed_value(const struct expr *expr, const struct context *context)
{
    const struct builtin_call *call = (const struct builtin_call *)expr;
    struct tally tally = {0};

    add_all(call, &tally, expr->operands[0], context);
    return conclude(call, &tally);
}

static struct expr *stream(struct builtin_call *call)
{
    static const struct aggregator aggregator = {add_all, conclude};

    if (call->expr.count > 1)
        return &call->expr;

    struct expr *running = expr_running(call, &aggregator);
    expr_use_methods(&call->expr, (struct expr_methods){.value = streamed_value});
    return running ? running : &call->expr;
}

const struct builtin aggregate_functions[] = {
    {"fn:sum(xs:anyAtomicType*) as xs:anyAtomicType", fn_aggregate, 0, SUM, stream},
    {"fn:sum(xs:anyAtomicType*, xs:anyAtomicType?) as xs:anyAtomicType?", fn_aggregate, 0, SUM},
    {"fn:avg(xs:anyAtomicType*) as xs:anyAtomicType?", fn_aggregate, 0, AVERAGE, stream},
    {"fn:min(xs:anyAtomicType*[, xs:string]) as xs:anyAtomicType?", fn_aggregate, 0, LEAST, stream},
    {"fn:max(xs:anyAtomicType*[, xs:string]) as xs:anyAtomicType?", fn_aggregate, 0, GREATEST,
     stream},
    {NULL},
};
