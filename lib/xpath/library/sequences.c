/* Functions on sequences (F&O 3.1, 14.1 to 14.3). */
#include <math.h>
#include <sys/param.h>

#include "xdm/atomic_table.h"
#include "xdm/deep_equal.h"
#include "xdm/number.h"
#include "xpath/index.h"
#include "xpath/library/tables.h"

static struct value items_from(struct value items, size_t start)
{
    return value_slice(items, start, value_count(items) - start);
}

static struct value fn_tail(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return items_from(arguments[0], !value_is_empty(arguments[0]));
}

/* The items before `start`, then `inserted`, then the items from `end` on. */
static struct value splice(struct value items, size_t start, size_t end, struct value inserted)
{
    struct value result = value_slice(items, 0, start);

    sequence_add_all(&result, inserted);
    sequence_add_all(&result, items_from(items, end));
    return result;
}

static struct value fn_insert_before(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    int64_t position = number_to_int64(arguments[1]);
    size_t index = MIN((size_t)MAX(position, 1) - 1, value_count(arguments[0]));

    return splice(arguments[0], index, index, arguments[2]);
}

static struct value fn_remove(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    uint64_t index = (uint64_t)number_to_int64(arguments[1]) - 1;

    if (index >= value_count(arguments[0]))
        return arguments[0];
    return splice(arguments[0], index, index + 1, VALUE_EMPTY);
}

static struct value fn_reverse(const struct value *arguments, struct builtin_call *call UNUSED,
                               const struct context *context UNUSED)
{
    size_t count = value_count(arguments[0]);
    struct value *items = sequence_allocate(count);

    for (size_t i = 0; i < count; i++)
        items[i] = value_at(arguments[0], count - 1 - i);
    return sequence_of(items, count);
}

/* What a subsequence has still to pass over and to take. */
struct portion {
    size_t skipped;
    size_t taken;
    struct value items;
};

static struct portion portion_of(const struct value *bounds, size_t bound_count, size_t size)
{
    double first = round_position(bounds[0].number);
    double end = bound_count > 1 ? first + round_position(bounds[1].number) : INFINITY;

    if (isnan(first) || isnan(end))
        return (struct portion){0};

    first = MAX(first, 1);
    end = MIN(end, (double)size + 1);
    return first < end ? (struct portion){(size_t)first - 1, (size_t)(end - first)}
                       : (struct portion){0};
}

static struct value fn_subsequence(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context UNUSED)
{
    struct portion portion =
        portion_of(arguments + 1, call->expr.count - 1, value_count(arguments[0]));

    return value_slice(arguments[0], portion.skipped, portion.taken);
}

static bool take_portion(void *state, struct value item)
{
    struct portion *portion = state;

    if (portion->skipped) {
        portion->skipped--;
        return true;
    }
    sequence_add(&portion->items, item);
    return --portion->taken > 0;
}

static struct value streamed_subsequence(const struct expr *expr, const struct context *context)
{
    struct value bounds[] = {expr_value(expr->operands[1], context),
                             expr_value(expr->operands[2], context)};
    struct portion portion = portion_of(bounds, COUNT_OF(bounds), UINT32_MAX);

    if (portion.taken)
        expr_each(expr->operands[0], context, take_portion, &portion);
    return portion.items;
}

static struct expr *rewrite_subsequence(struct builtin_call *call)
{
    if (call->expr.count == 3 && expr_streams(call->expr.operands[0]))
        expr_use_methods(&call->expr, (struct expr_methods){streamed_subsequence});
    return &call->expr;
}

static struct value fn_unordered(const struct value *arguments, struct builtin_call *call UNUSED,
                                 const struct context *context UNUSED)
{
    return arguments[0];
}

static bool enter_key(void *table, struct value key)
{
    atomic_table_enter(table, key);
    return true;
}

static struct value keys_of(const struct atomic_table *table)
{
    return sequence_of(sequence_copy(sequence_of(table->keys, table->count)), table->count);
}

static struct value fn_distinct_values(const struct value *arguments, struct builtin_call *call,
                                       const struct context *context UNUSED)
{
    struct atomic_table table = {builtin_collation(arguments, call, 1)};

    value_each(arguments[0], enter_key, &table);
    return keys_of(&table);
}

static struct value streamed_distinct_values(const struct expr *expr, const struct context *context)
{
    struct atomic_table table = {((const struct builtin_call *)expr)->statics->collation};

    expr_each(expr->operands[0], context, enter_key, &table);
    return keys_of(&table);
}

static struct expr *rewrite_distinct_values(struct builtin_call *call)
{
    if (call->expr.count == 1)
        expr_use_methods(&call->expr, (struct expr_methods){streamed_distinct_values});
    return &call->expr;
}

/* Which items are worth comparing. False when all of them are. */
static bool search_index(struct builtin_call *call, struct value items, struct value wanted,
                         struct hits *hits)
{
    if (value_count(items) < INDEX_SHORTEST_SEQUENCE)
        return false;
    if (!call->cache)
        call->cache = heap_alloc(sizeof(struct index_cache));

    struct value_index *index =
        index_for(call->cache, items, (struct index_key){0}, &(struct context){0}, 1);
    return index && index_search(index, wanted, hits);
}

static struct value fn_index_of(const struct value *arguments, struct builtin_call *call,
                                const struct context *context UNUSED)
{
    const struct collation *collation = builtin_collation(arguments, call, 2);
    struct value wanted = arguments[1];
    bool compares_bytes = !collation && type_is_textual(wanted.type);
    struct value positions = VALUE_EMPTY;
    struct hits hits;
    bool has_hits = !collation && search_index(call, arguments[0], wanted, &hits);

    for (size_t n = 0; n < (has_hits ? hits.count : value_count(arguments[0])); n++) {
        size_t i = has_hits ? hits.positions[n] : n;
        struct value item = value_at(arguments[0], i);

        if (compares_bytes
                ? type_is_textual(item.type) && text_equal(value_text(item), value_text(wanted))
                : atomic_compare(item, wanted, false, collation) == ORDER_EQUAL)
            sequence_add(&positions, value_integer((int64_t)i + 1));
    }
    return positions;
}

static struct value fn_deep_equal(const struct value *arguments, struct builtin_call *call,
                                  const struct context *context UNUSED)
{
    return value_boolean(
        deep_equal(arguments[0], arguments[1], builtin_collation(arguments, call, 2)));
}

/* The variant is the occurrence that is allowed. */
static struct value fn_cardinality(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context UNUSED)
{
    static const struct {
        const char *code;
        const char *name;
    } failures[] = {
        [EXACTLY_ONE] = {"FORG0005", "exactly-one"},
        [MAY_BE_EMPTY] = {"FORG0003", "zero-or-one"},
        [MAY_BE_MANY] = {"FORG0004", "one-or-more"},
    };
    int allowed = call->builtin->variant;
    size_t count = value_count(arguments[0]);

    if (count != 1 && allowed != (count ? MAY_BE_MANY : MAY_BE_EMPTY))
        error_raise(failures[allowed].code, "%s() was given %zu items", failures[allowed].name,
                    count);
    return arguments[0];
}

const struct builtin sequence_functions[] = {
    {"fn:tail(item()*) as item()*", fn_tail, KEEPS_KINDS},
    {"fn:insert-before(item()*, xs:integer, item()*) as item()*", fn_insert_before},
    {"fn:remove(item()*, xs:integer) as item()*", fn_remove, KEEPS_KINDS},
    {"fn:reverse(item()*) as item()*", fn_reverse, KEEPS_KINDS},
    {"fn:subsequence(item()*, xs:double[, xs:double]) as item()*", fn_subsequence, KEEPS_KINDS,
     .rewrite = rewrite_subsequence},
    {"fn:unordered(item()*) as item()*", fn_unordered, KEEPS_KINDS},
    {"fn:distinct-values(xs:anyAtomicType*[, xs:string]) as xs:anyAtomicType*", fn_distinct_values,
     KEEPS_KINDS, .rewrite = rewrite_distinct_values},
    {"fn:index-of(xs:anyAtomicType*, xs:anyAtomicType[, xs:string]) as xs:integer*", fn_index_of},
    {"fn:deep-equal(item()*, item()*[, xs:string]) as xs:boolean", fn_deep_equal},
    {"fn:zero-or-one(item()*) as item()?", fn_cardinality, KEEPS_KINDS, MAY_BE_EMPTY},
    {"fn:one-or-more(item()*) as item()+", fn_cardinality, KEEPS_KINDS, MAY_BE_MANY},
    {"fn:exactly-one(item()*) as item()", fn_cardinality, KEEPS_KINDS, EXACTLY_ONE},
    {NULL},
};
