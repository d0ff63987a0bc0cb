#include "xdm/deep_equal.h"

#include "xdm/array.h"
#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xdm/tree.h"

static bool strings_equal(struct value left, struct value right, const struct collation *collation)
{
    if (collation)
        return collation_compare(collation, node_string(left), node_string(right)) == 0;
    return text_equal(node_string(left), node_string(right));
}

static bool attributes_equal(struct value left, struct value right,
                             const struct collation *collation)
{
    struct value parallel = node_first_attribute(right);

    ATTRIBUTE_EACH (attribute, left) {
        if (value_is_empty(parallel))
            return false;

        const struct name *name = node_name(attribute);
        struct value other =
            name_equal(name, node_name(parallel)) ? parallel : node_attribute(right, name);
        if (value_is_empty(other) || !strings_equal(attribute, other, collation))
            return false;
        parallel = node_next_attribute(parallel);
    }
    return value_is_empty(parallel);
}

/* The first element or text node from this sibling on. */
static struct value significant(struct value node)
{
    while (!value_is_empty(node) && node_kind(node) != NODE_ELEMENT && node_kind(node) != NODE_TEXT)
        node = node_next_sibling(node);
    return node;
}

static bool nodes_equal(struct value left, struct value right, const struct collation *collation)
{
    enum node_kind kind = node_kind(left);

    if (node_same(left, right))
        return true;
    if (kind != node_kind(right))
        return false;

    const struct name *left_name = node_name(left);
    const struct name *right_name = node_name(right);
    if (left_name && right_name ? !name_equal(left_name, right_name) : left_name != right_name)
        return false;
    if (kind > NODE_ELEMENT)
        return strings_equal(left, right, kind == NODE_NAMESPACE ? NULL : collation);
    if (kind == NODE_ELEMENT && !attributes_equal(left, right, collation))
        return false;

    stack_check();
    left = significant(node_first_child(left));
    right = significant(node_first_child(right));
    while (!value_is_empty(left) && !value_is_empty(right)) {
        if (!nodes_equal(left, right, collation))
            return false;
        left = significant(node_next_sibling(left));
        right = significant(node_next_sibling(right));
    }
    return value_is_empty(left) && value_is_empty(right);
}

static bool maps_equal(struct value left, struct value right, const struct collation *collation)
{
    size_t position = 0;

    if (map_size(left) != map_size(right))
        return false;

    for (const struct map_entry *entry; (entry = map_next(left, &position));) {
        const struct value *other = map_get(right, entry->key);

        if (!other || !deep_equal(entry->value, *other, collation))
            return false;
    }
    return true;
}

static bool arrays_equal(struct value left, struct value right, const struct collation *collation)
{
    if (left.size != right.size)
        return false;

    for (size_t i = 0; i < left.size; i++) {
        if (!deep_equal(array_member(left, i), array_member(right, i), collation))
            return false;
    }
    return true;
}

static bool items_equal(struct value left, struct value right, const struct collation *collation)
{
    if (value_is_atomic(left) && value_is_atomic(right)) {
        return atomic_compare(left, right, false, collation) == ORDER_EQUAL ||
               (atomic_is_nan(left) && atomic_is_nan(right));
    }

    if (left.type == TYPE_FUNCTION || right.type == TYPE_FUNCTION)
        error_raise("FOTY0015", "deep-equal cannot compare a function");
    if (left.type != right.type)
        return false;
    if (left.type == TYPE_NODE)
        return nodes_equal(left, right, collation);
    if (left.type == TYPE_MAP)
        return maps_equal(left, right, collation);
    return arrays_equal(left, right, collation);
}

bool deep_equal(struct value left, struct value right, const struct collation *collation)
{
    size_t count = value_count(left);

    stack_check();
    if (count != value_count(right))
        return false;

    for (size_t i = 0; i < count; i++) {
        if (!items_equal(value_at(left, i), value_at(right, i), collation))
            return false;
    }
    return true;
}
