/*
 * A plain array is a slice of members. With VALUE_GROWABLE one more slot follows it, which the
 * first append may take. Any other change to a large array makes a patched one: a map of changes
 * over the members, until the changes have paid for a copy.
 */
#include "xdm/array.h"

#include <sys/param.h>

#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/map.h"
#include "xdm/stack.h"

/* In a value's `extra`. */
enum array_form {
    FORM_PLAIN,  /* `items` are the members */
    FORM_PATCHED /* `object` is a patch */
};

/* The types of slots that hold no member. */
enum {
    SLOT_SPARE = TYPE_NUMERIC,
    SLOT_END = TYPE_ERROR,  /* the first append to come here makes a larger copy, */
    SLOT_SPENT = TYPE_COUNT /* and leaves this */
};

enum {
    LARGEST_COPIED = 32
};

struct patch {
    const struct value *members;
    struct value changes; /* by index in `members` */
    int64_t start;
    size_t *change_count; /* shared by all that descend from one patch */
};

struct value array_adopt(const struct value *members, size_t count)
{
    if (count > UINT32_MAX)
        value_too_long();
    return (struct value){.type = TYPE_ARRAY, .size = (uint32_t)count, .items = members};
}

struct value array_of(const struct value *members, size_t count)
{
    return array_adopt(heap_copy(members, count * sizeof(*members)), count);
}

struct value array_of_items(struct value items)
{
    if (value_is_item(items))
        return array_of(&items, 1);
    return array_adopt(items.type == TYPE_RANGE ? sequence_copy(items) : items.items, items.size);
}

struct value array_member(struct value array, size_t index)
{
    if (array.extra == FORM_PLAIN)
        return array.items[index];

    const struct patch *patch = array.object;
    int64_t place = patch->start + (int64_t)index;
    const struct value *change = map_get(patch->changes, value_integer(place));
    return change ? *change : patch->members[place];
}

const struct value *array_members(struct value array)
{
    return array.extra == FORM_PLAIN ? array.items : NULL;
}

size_t array_index(struct value array, struct value position, size_t limit)
{
    if (!value_is_small_integer(position) || (uint64_t)position.integer - 1 >= limit) {
        error_raise("FOAY0001", "the position %.*s is out of bounds for an array of size %u",
                    TEXT_ARG(atomic_text(position)), array.size);
    }
    return (size_t)position.integer - 1;
}

struct value array_get(struct value array, struct value position)
{
    return array_member(array, array_index(array, position, array.size));
}

/* In these, an index of -1 adds a member at the start, and the size one at the end. */
static struct value copy_with(struct value array, int64_t index, struct value member)
{
    size_t shift = index < 0;
    size_t spare = index == array.size ? array.size : 0;
    size_t count = array.size + shift + (index == array.size);
    struct value *members = HEAP_ARRAY(struct value, count + spare + 1);

    for (size_t i = 0; i < array.size; i++)
        members[i + shift] = array_member(array, i);
    members[MAX(index, 0)] = member;
    for (size_t i = count; i < count + spare; i++)
        members[i].type = SLOT_SPARE;
    members[count + spare].type = SLOT_END;

    struct value copy = array_adopt(members, count);
    copy.flags = VALUE_GROWABLE;
    return copy;
}

static struct value patched(const struct patch *patch, size_t count)
{
    if (count > UINT32_MAX)
        value_too_long();
    return (struct value){.type = TYPE_ARRAY,
                          .extra = FORM_PATCHED,
                          .size = (uint32_t)count,
                          .object = heap_copy(patch, sizeof(*patch))};
}

static struct value changed(struct value array, int64_t index, struct value member)
{
    if (array.size <= LARGEST_COPIED)
        return copy_with(array, index, member);

    struct patch patch = array.extra == FORM_PATCHED
                             ? *(const struct patch *)array.object
                             : (struct patch){array.items, map_empty(), 0, HEAP_NEW(size_t, 0)};
    if (++*patch.change_count > array.size / 4) {
        *patch.change_count = 0;
        return copy_with(array, index, member);
    }

    patch.changes = map_put(patch.changes, value_integer(patch.start + index), member);
    patch.start -= index < 0;
    return patched(&patch, (size_t)array.size + (index < 0 || index == array.size));
}

struct value array_put(struct value array, size_t index, struct value member)
{
    return changed(array, (int64_t)index, member);
}

struct value array_prepend(struct value array, struct value member)
{
    return changed(array, -1, member);
}

struct value array_append(struct value array, struct value member)
{
    if (array.flags & VALUE_GROWABLE) {
        struct value *slot = (struct value *)&array.items[array.size];

        if (slot->type == SLOT_SPARE && array.size < UINT32_MAX) {
            *slot = member;
            array.size++;
            return array;
        }
        if (slot->type == SLOT_END) {
            slot->type = SLOT_SPENT;
            return copy_with(array, array.size, member);
        }
    }
    return changed(array, array.size, member);
}

struct value array_slice(struct value array, size_t start, size_t count)
{
    if (!count)
        return array_adopt(NULL, 0);

    if (array.extra == FORM_PATCHED) {
        struct patch patch = *(const struct patch *)array.object;

        patch.start += (int64_t)start;
        return patched(&patch, count);
    }

    array.items += start;
    array.size = (uint32_t)count;
    return array;
}

static void add_flattened(struct value *flat, struct value items)
{
    stack_check();
    VALUE_EACH (item, items) {
        if (item.type != TYPE_ARRAY) {
            sequence_add(flat, item);
            continue;
        }

        for (size_t i = 0; i < item.size; i++)
            add_flattened(flat, array_member(item, i));
    }
}

struct value array_flatten(struct value items)
{
    struct value flat = VALUE_EMPTY;

    add_flattened(&flat, items);
    return flat;
}
