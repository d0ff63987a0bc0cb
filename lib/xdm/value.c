#include "xdm/value.h"

#include <sys/param.h>

#include "xdm/error.h"

enum {
    SHORTEST_GROWABLE = 128,
    KEPT_STRINGS = 4,
    /* The type of a spare slot before a growable vector. */
    SPARE_SLOT = TYPE_ERROR,
    /* Marks the spare bytes of a growable string. UTF-8 never has it. */
    SPARE_BYTE = 0xFF
};

noreturn void value_too_long(void)
{
    error_raise("XPDY0130", "a string or sequence would be longer than %u", UINT32_MAX);
}

/* Spare bytes come in one run, which a NUL ends. */
static bool has_room(struct value string, size_t wanted)
{
    if (!(string.flags & VALUE_GROWABLE))
        return false;

    const unsigned char *end = (const unsigned char *)string.bytes + string.size;
    for (size_t i = 0; i < wanted; i++) {
        if (end[i] != SPARE_BYTE)
            return false;
    }
    return true;
}

static struct value append(struct value string, struct text more)
{
    size_t length = string.size + more.length;
    struct value result = value_string((struct text){string.bytes, length});

    if (has_room(string, more.length)) {
        text_copy((char *)string.bytes + string.size, more);
        result.flags = VALUE_GROWABLE;
        return result;
    }

    /* Only a string that is itself the result of appending gets room to spare. */
    size_t spare = string.flags & VALUE_GROWABLE ? length / 2 : 0;
    char *bytes = heap_bytes(length + spare + 1);

    memset(text_copy(text_copy(bytes, value_text(string)), more), SPARE_BYTE, spare);
    bytes[length + spare] = '\0';
    result.bytes = bytes;
    result.flags = length >= SHORTEST_GROWABLE ? VALUE_GROWABLE : 0;
    return result;
}

/* A string loses its flag on the way through a text node, so the latest long ones are kept. */
struct value string_append(struct value string, struct text more)
{
    static struct value kept[KEPT_STRINGS];
    static size_t oldest;
    struct value *known = kept;

    if (string.size < SHORTEST_GROWABLE)
        return append(string, more);

    while (known < kept + KEPT_STRINGS &&
           (known->bytes != string.bytes || known->size != string.size))
        known++;
    if (known == kept + KEPT_STRINGS) {
        known = &kept[oldest++ % KEPT_STRINGS];
        *known = string;
    }
    return *known = append(*known, more);
}

/* Nothing tells the room before a string, so the starts of the latest results are kept. */
struct value string_prepend(struct text few, struct value string)
{
    static struct front {
        char *start;
        size_t room;
    } kept[KEPT_STRINGS];
    static size_t oldest;
    struct front *front = kept;
    size_t spare = string.size / 2;

    if (!few.length)
        return value_string(value_text(string));

    while (front < kept + KEPT_STRINGS && front->start != string.bytes)
        front++;
    if (front == kept + KEPT_STRINGS) {
        front = &kept[oldest++ % KEPT_STRINGS];
        *front = (struct front){0};
        spare = 0;
    }

    if (!front->start || front->room < few.length) {
        front->room = spare + few.length;
        front->start = (char *)heap_bytes(front->room + string.size) + front->room;
        text_copy(front->start, value_text(string));
    }

    front->start -= few.length;
    front->room -= few.length;
    text_copy(front->start, few);
    return value_string((struct text){front->start, few.length + string.size});
}

struct value value_range(int64_t first, uint64_t count)
{
    if (count > UINT32_MAX)
        value_too_long();
    if (count <= 1)
        return count ? value_integer(first) : VALUE_EMPTY;
    return (struct value){.type = TYPE_RANGE, .size = (uint32_t)count, .integer = first};
}

struct value value_slice(struct value value, size_t start, size_t count)
{
    if (count <= 1)
        return count ? value_at(value, start) : VALUE_EMPTY;
    if (value.type == TYPE_RANGE)
        return value_range(value.integer + (int64_t)start, count);
    return count == value.size ? value : sequence_of(value.items + start, count);
}

struct value *sequence_allocate(size_t capacity)
{
    if (capacity > UINT32_MAX)
        value_too_long();

    struct value *items = HEAP_ARRAY(struct value, capacity + 1);
    items[capacity].type = TYPE_COUNT;
    return items;
}

struct value sequence_of(const struct value *items, size_t count)
{
    if (count <= 1)
        return count ? items[0] : VALUE_EMPTY;
    return (struct value){.type = TYPE_VECTOR, .size = (uint32_t)count, .items = items};
}

static void copy_items(struct value *target, struct value value)
{
    if (value.type == TYPE_VECTOR) {
        memmove(target, value.items, value.size * sizeof(*target));
        return;
    }

    VALUE_EACH (item, value)
        *target++ = item;
}

struct value *sequence_copy(struct value value)
{
    struct value *items = sequence_allocate(value_count(value));

    copy_items(items, value);
    return items;
}

static void join(struct value *sequence, struct value more)
{
    size_t before = value_count(*sequence);
    size_t count = before + value_count(more);
    struct value *items = sequence_allocate(MAX(count, MIN(2 * before + 1, UINT32_MAX)));

    copy_items(items, *sequence);
    copy_items(items + before, more);
    *sequence = sequence_of(items, count);
}

void sequence_grow(struct value *sequence, struct value item)
{
    join(sequence, item);
}

/* Whether the slots after a vector are free, or hold these very items already. */
static bool has_slots_for(struct value sequence, struct value more)
{
    if (sequence.type != TYPE_VECTOR)
        return false;

    for (size_t i = 0; i < value_count(more); i++) {
        struct value slot = sequence.items[sequence.size + i];

        if (!value_is_empty(slot) && !value_is_same(slot, value_at(more, i)))
            return false;
    }
    return true;
}

/* Puts a few items before a long vector, in slots that it has spare or gets for the next time. */
static struct value prepend(struct value few, struct value vector)
{
    size_t count = value_count(few);
    size_t spare = 0;

    while (vector.flags & VALUE_GROWABLE && spare < count &&
           (vector.items - 1 - spare)->type == SPARE_SLOT)
        spare++;

    if (spare < count) {
        spare = count + (vector.flags & VALUE_GROWABLE ? vector.size : 0);

        struct value *items = sequence_allocate(1 + spare + vector.size) + 1;
        for (size_t i = 0; i < spare; i++)
            items[i].type = SPARE_SLOT;
        copy_items(items + spare, vector);
        vector.items = items + spare;
    }

    copy_items((struct value *)vector.items - count, few);
    vector = sequence_of(vector.items - count, vector.size + count);
    vector.flags = VALUE_GROWABLE;
    return vector;
}

void sequence_add_all(struct value *sequence, struct value more)
{
    if (value_is_empty(more))
        return;

    if (value_is_empty(*sequence)) {
        *sequence = more;
    } else if (has_slots_for(*sequence, more)) {
        copy_items((struct value *)sequence->items + sequence->size, more);
        sequence->size += (uint32_t)value_count(more);
    } else if (more.type == TYPE_VECTOR && more.size >= SHORTEST_GROWABLE &&
               value_count(*sequence) < more.size / 8) {
        *sequence = prepend(*sequence, more);
    } else {
        join(sequence, more);
    }
}
