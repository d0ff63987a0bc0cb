/* Functions on maps (F&O 3.1, 17.1). */
#include "xdm/array.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/library/options.h"
#include "xpath/library/tables.h"

enum duplicates {
    USE_FIRST,
    USE_LAST,
    USE_ANY,
    COMBINE,
    REJECT
};

static struct value resolve_duplicate(enum duplicates policy, struct value key,
                                      struct value earlier, struct value later)
{
    if (policy == REJECT)
        error_raise("FOJS0003", "two of the maps have the key %.*s", TEXT_ARG(atomic_text(key)));
    if (policy == COMBINE)
        sequence_add_all(&earlier, later);
    return policy == USE_LAST ? later : earlier;
}

static struct value merge_afresh(struct value maps, enum duplicates policy)
{
    struct map_builder builder;

    map_builder_start(&builder);
    VALUE_EACH (map, maps) {
        size_t position = 0;

        for (const struct map_entry *entry; (entry = map_next(map, &position));) {
            bool is_new;
            struct map_entry *merged = map_builder_enter(&builder, entry->key, &is_new);

            merged->value =
                is_new ? entry->value
                       : resolve_duplicate(policy, entry->key, merged->value, entry->value);
            if (policy == USE_LAST)
                merged->key = entry->key;
        }
    }
    return map_builder_finish(&builder);
}

static struct value merge_into(struct value large, struct value small, bool small_is_earlier,
                               enum duplicates policy)
{
    size_t position = 0;

    for (const struct map_entry *entry; (entry = map_next(small, &position));) {
        const struct value *other = map_get(large, entry->key);
        struct value value = entry->value;

        if (other && policy < COMBINE && small_is_earlier == (policy == USE_LAST))
            continue;
        if (other) {
            value = small_is_earlier ? resolve_duplicate(policy, entry->key, value, *other)
                                     : resolve_duplicate(policy, entry->key, *other, value);
        }
        large = map_put(large, entry->key, value);
    }
    return large;
}

/* Where one map outweighs the rest, only the rest is paid for: folds add to a map this way. */
static struct value fn_merge(const struct value *arguments, struct builtin_call *call,
                             const struct context *context UNUSED)
{
    static const char *const policies[] = {"use-first", "use-last", "use-any",
                                           "combine",   "reject",   NULL};
    enum duplicates policy =
        option_choice(optional_argument(arguments, call, 1), "duplicates", policies);
    struct value maps = arguments[0];
    size_t count = value_count(maps);
    size_t largest = 0;
    size_t largest_size = 0;
    size_t total = 0;

    for (size_t i = 0; i < count; i++) {
        size_t size = map_size(value_at(maps, i));

        total += size;
        if (size > largest_size) {
            largest = i;
            largest_size = size;
        }
    }

    if (largest_size <= MAP_LARGEST_FLAT || largest_size < total - largest_size)
        return merge_afresh(maps, policy);

    struct value earlier = merge_afresh(value_slice(maps, 0, largest), policy);
    struct value later = merge_afresh(value_slice(maps, largest + 1, count - largest - 1), policy);
    return merge_into(merge_into(value_at(maps, largest), earlier, true, policy), later, false,
                      policy);
}

static struct value fn_size(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_integer((int64_t)map_size(arguments[0]));
}

static struct value fn_keys(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    size_t count = map_size(arguments[0]);
    struct value *keys = sequence_allocate(count);

    for (size_t i = 0, position = 0; i < count; i++)
        keys[i] = map_next(arguments[0], &position)->key;
    return sequence_of(keys, count);
}

static struct value fn_contains(const struct value *arguments, struct builtin_call *call UNUSED,
                                const struct context *context UNUSED)
{
    return value_boolean(map_get(arguments[0], arguments[1]));
}

static struct value fn_get(const struct value *arguments, struct builtin_call *call UNUSED,
                           const struct context *context UNUSED)
{
    const struct value *found = map_get(arguments[0], arguments[1]);

    return found ? *found : VALUE_EMPTY;
}

static void find_in(struct value items, struct value key, struct value *found)
{
    stack_check();
    VALUE_EACH (item, items) {
        size_t position = 0;

        for (size_t i = 0; item.type == TYPE_ARRAY && i < item.size; i++)
            find_in(array_member(item, i), key, found);
        if (item.type != TYPE_MAP)
            continue;

        for (const struct map_entry *entry; (entry = map_next(item, &position));) {
            if (atomic_same_key(entry->key, key))
                *found = array_append(*found, entry->value);
            find_in(entry->value, key, found);
        }
    }
}

static struct value fn_find(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    struct value found = array_of(NULL, 0);

    find_in(arguments[0], arguments[1], &found);
    return found;
}

static struct value fn_put(const struct value *arguments, struct builtin_call *call UNUSED,
                           const struct context *context UNUSED)
{
    return map_put(arguments[0], arguments[1], arguments[2]);
}

static struct value fn_entry(const struct value *arguments, struct builtin_call *call UNUSED,
                             const struct context *context UNUSED)
{
    return map_put(map_empty(), arguments[0], arguments[1]);
}

static struct value fn_remove(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    struct value map = arguments[0];

    VALUE_EACH (key, arguments[1])
        map = map_remove(map, key);
    return map;
}

static struct value fn_for_each(const struct value *arguments, struct builtin_call *call UNUSED,
                                const struct context *context)
{
    struct value result = VALUE_EMPTY;
    size_t position = 0;

    for (const struct map_entry *entry; (entry = map_next(arguments[0], &position));) {
        struct value pair[] = {entry->key, entry->value};

        sequence_add_all(&result, callable_call_converted(arguments[1], pair, context));
    }
    return result;
}

const struct builtin map_functions[] = {
    {"map:merge(map(*)*[, map(*)]) as map(*)", fn_merge},
    {"map:size(map(*)) as xs:integer", fn_size},
    {"map:keys(map(*)) as xs:anyAtomicType*", fn_keys},
    {"map:contains(map(*), xs:anyAtomicType) as xs:boolean", fn_contains},
    {"map:get(map(*), xs:anyAtomicType) as item()*", fn_get},
    {"map:find(item()*, xs:anyAtomicType) as array(*)", fn_find},
    {"map:put(map(*), xs:anyAtomicType, item()*) as map(*)", fn_put},
    {"map:entry(xs:anyAtomicType, item()*) as map(*)", fn_entry},
    {"map:remove(map(*), xs:anyAtomicType*) as map(*)", fn_remove},
    {"map:for-each(map(*), function(xs:anyAtomicType, item()*) as item()*) as item()*", fn_for_each,
     CALLS_FUNCTIONS},
    {NULL},
};
