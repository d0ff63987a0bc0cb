/* The constructors of maps and arrays, and the lookup operator. */
#include "xdm/array.h"
#include "xdm/map.h"
#include "xpath/forms.h"

static struct value map_value(const struct expr *expr, const struct context *context)
{
    struct map_builder map;

    map_builder_start(&map);
    for (size_t i = 0; i < expr->count; i += 2) {
        struct value key = expr_value(expr->operands[i], context);

        if (!value_is_atomic(key)) {
            expr_blame(expr->operands[i]);
            key = value_convert(key, SEQUENCE_TYPE("xs:anyAtomicType"),
                                &(struct purpose){"XPTY0004", "the key of a map"});
        }

        struct value value = expr_value(expr->operands[i + 1], context);
        bool is_new;

        map_builder_enter(&map, key, &is_new)->value = value;
        if (!is_new) {
            error_raise_at(&expr->operands[i]->site, "XQDY0137", "%s is already a key of this map",
                           value_describe(key));
        }
    }
    return map_builder_finish(&map);
}

static struct value square_array_value(const struct expr *expr, const struct context *context)
{
    struct value *members = HEAP_ARRAY(struct value, expr->count);

    for (size_t i = 0; i < expr->count; i++)
        members[i] = expr_value(expr->operands[i], context);
    return array_adopt(members, expr->count);
}

static struct value curly_array_value(const struct expr *expr, const struct context *context)
{
    return array_of_items(expr_value(expr->operands[0], context));
}

static void constructor_infer(struct expr *expr)
{
    expr->shape =
        (struct shape){KIND(expr->class == &map_class ? TYPE_MAP : TYPE_ARRAY), EXACTLY_ONE};
}

const struct expr_class map_class = {
    "map",
    {map_value},
    .is_foldable = true,
    .infer = constructor_infer,
};
const struct expr_class square_array_class = {
    "square array",
    {square_array_value},
    .is_foldable = true,
    .infer = constructor_infer,
};
const struct expr_class curly_array_class = {
    "curly array",
    {curly_array_value},
    .is_foldable = true,
    .infer = constructor_infer,
};

static struct value look_up(struct value container, struct value key)
{
    if (container.type == TYPE_MAP) {
        const struct value *found = map_get(container, key);

        return found ? *found : VALUE_EMPTY;
    }

    if (!type_is_integer(key.type)) {
        key = value_convert(key, SEQUENCE_TYPE("xs:integer"),
                            &(struct purpose){"XPTY0004", "the position in an array"});
    }
    return array_get(container, key);
}

static void add_all_members(struct value *result, struct value container)
{
    size_t position = 0;

    if (container.type == TYPE_ARRAY) {
        while (position < container.size)
            sequence_add_all(result, array_member(container, position++));
        return;
    }

    for (const struct map_entry *entry; (entry = map_next(container, &position));)
        sequence_add_all(result, entry->value);
}

static struct value lookup_value(const struct expr *expr, const struct context *context)
{
    struct value containers = expr_value(expr->operands[0], context);
    const struct expr *key_expr = expr->operands[1];
    struct value keys =
        key_expr && !value_is_empty(containers) ? expr_value(key_expr, context) : VALUE_EMPTY;
    struct value result = VALUE_EMPTY;

    expr_blame(expr);
    if (containers.type == TYPE_MAP && value_is_atomic(keys))
        return look_up(containers, keys);

    keys = value_atomize(keys);
    VALUE_EACH (container, containers) {
        if (container.type != TYPE_MAP && container.type != TYPE_ARRAY)
            error_raise("XPTY0004", "'?' needs a map or an array, but has %s",
                        value_describe(container));
        if (!key_expr)
            add_all_members(&result, container);

        VALUE_EACH (key, keys)
            sequence_add_all(&result, look_up(container, key));
    }
    return result;
}

const struct expr_class lookup_class = {"lookup", {lookup_value}, .is_foldable = true};
