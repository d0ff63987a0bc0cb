/* Functions on arrays (F&O 3.1, 17.3). Those that take a function are in higher_order.c. */
#include "xdm/array.h"
#include "xdm/number.h"
#include "xpath/library/tables.h"

static struct value fn_size(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_integer(arguments[0].size);
}

static struct value fn_get(const struct value *arguments, struct builtin_call *call UNUSED,
                           const struct context *context UNUSED)
{
    return array_get(arguments[0], arguments[1]);
}

static struct value fn_put(const struct value *arguments, struct builtin_call *call UNUSED,
                           const struct context *context UNUSED)
{
    struct value array = arguments[0];

    return array_put(array, array_index(array, arguments[1], array.size), arguments[2]);
}

static struct value fn_append(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    return array_append(arguments[0], arguments[1]);
}

static struct value members_from(struct value array, size_t start)
{
    return array_slice(array, start, array.size - start);
}

static struct value fn_subarray(const struct value *arguments, struct builtin_call *call,
                                const struct context *context UNUSED)
{
    struct value array = arguments[0];
    struct value rest = members_from(array, array_index(array, arguments[1], array.size + 1UL));
    int64_t length = call->expr.count > 2 ? number_to_int64(arguments[2]) : rest.size;

    if (length < 0)
        error_raise("FOAY0002", "the length of a subarray cannot be negative");
    if (length > rest.size)
        error_raise("FOAY0001", "the subarray goes past the end of an array of size %u",
                    array.size);
    return array_slice(rest, 0, (size_t)length);
}

/* Takes time only for the smaller of the two. */
static struct value joined(struct value array, struct value more)
{
    if (array.size <= more.size / 4) {
        for (size_t i = array.size; i-- > 0;)
            more = array_prepend(more, array_member(array, i));
        return more;
    }

    if (more.size < array.size / 4) {
        for (size_t i = 0; i < more.size; i++)
            array = array_append(array, array_member(more, i));
        return array;
    }

    struct value *members = HEAP_ARRAY(struct value, (size_t)array.size + more.size);
    for (size_t i = 0; i < array.size; i++)
        members[i] = array_member(array, i);
    for (size_t i = 0; i < more.size; i++)
        members[array.size + i] = array_member(more, i);
    return array_adopt(members, (size_t)array.size + more.size);
}

static struct value fn_remove(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    struct value array = arguments[0];

    if (value_is_item(arguments[1])) {
        size_t index = array_index(array, arguments[1], array.size);

        return joined(array_slice(array, 0, index), members_from(array, index + 1));
    }

    bool *is_removed = memset(heap_bytes(array.size), 0, array.size);
    struct value rest = array_of(NULL, 0);
    VALUE_EACH (position, arguments[1])
        is_removed[array_index(array, position, array.size)] = true;

    for (size_t i = 0; i < array.size; i++) {
        if (!is_removed[i])
            rest = array_append(rest, array_member(array, i));
    }
    return rest;
}

static struct value fn_insert_before(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    struct value array = arguments[0];
    size_t index = array_index(array, arguments[1], array.size + 1UL);

    return joined(array_append(array_slice(array, 0, index), arguments[2]),
                  members_from(array, index));
}

/* The variant is 1 for tail. */
static struct value fn_head(const struct value *arguments, struct builtin_call *call,
                            const struct context *context UNUSED)
{
    struct value head = array_get(arguments[0], value_integer(1));

    return call->builtin->variant ? members_from(arguments[0], 1) : head;
}

static struct value fn_reverse(const struct value *arguments, struct builtin_call *call UNUSED,
                               const struct context *context UNUSED)
{
    size_t count = arguments[0].size;
    struct value *members = HEAP_ARRAY(struct value, count);

    for (size_t i = 0; i < count; i++)
        members[i] = array_member(arguments[0], count - 1 - i);
    return array_adopt(members, count);
}

static struct value fn_join(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    struct value result = array_of(NULL, 0);

    VALUE_EACH (array, arguments[0])
        result = joined(result, array);
    return result;
}

static struct value fn_flatten(const struct value *arguments, struct builtin_call *call UNUSED,
                               const struct context *context UNUSED)
{
    return array_flatten(arguments[0]);
}

const struct builtin array_functions[] = {
    {"array:size(array(*)) as xs:integer", fn_size},
    {"array:get(array(*), xs:integer) as item()*", fn_get},
    {"array:put(array(*), xs:integer, item()*) as array(*)", fn_put},
    {"array:append(array(*), item()*) as array(*)", fn_append},
    {"array:subarray(array(*), xs:integer[, xs:integer]) as array(*)", fn_subarray},
    {"array:remove(array(*), xs:integer*) as array(*)", fn_remove},
    {"array:insert-before(array(*), xs:integer, item()*) as array(*)", fn_insert_before},
    {"array:head(array(*)) as item()*", fn_head},
    {"array:tail(array(*)) as array(*)", fn_head, .variant = 1},
    {"array:reverse(array(*)) as array(*)", fn_reverse},
    {"array:join(array(*)*) as array(*)", fn_join},
    {"array:flatten(item()*) as item()*", fn_flatten},
    {NULL},
};
