/*
 * An xs:float or xs:double equals every decimal that rounds to it, but to hash all numbers so would
 * make long or close ones collide. So a table does that only once it has met both kinds.
 */
#include "xdm/atomic_table.h"

#include "xdm/number.h"

enum {
    FEWEST_SLOTS = 8,
    MET_FLOAT = 1,
    MET_DECIMAL = 2,
    MET_DOUBLE = 4
};

enum hashing {
    HASHES_EXACTLY,
    HASHES_AS_DOUBLE,
    HASHES_AS_FLOAT
};

struct atomic_slot {
    uint32_t hash;
    uint32_t number; /* plus 1; 0 when the slot is free */
};

static enum hashing hashing_of(const struct atomic_table *table)
{
    if (!(table->precisions & MET_DECIMAL) || table->precisions == MET_DECIMAL)
        return HASHES_EXACTLY;
    return table->precisions & MET_FLOAT ? HASHES_AS_FLOAT : HASHES_AS_DOUBLE;
}

static uint64_t hash_number(const struct atomic_table *table, struct value number)
{
    switch (hashing_of(table)) {
    case HASHES_EXACTLY:
        return atomic_key_hash(number);
    case HASHES_AS_DOUBLE:
        return atomic_hash(number, NULL);
    default:
        return atomic_hash(value_float(number_to_float(number)), NULL);
    }
}

static uint32_t hash_key(const struct atomic_table *table, struct value key)
{
    uint64_t hash = 0;

    VALUE_EACH (item, key) {
        hash = hash * 31 + (type_is_numeric(item.type) ? hash_number(table, item)
                                                       : atomic_hash(item, table->collation));
    }
    return (uint32_t)hash;
}

static bool keys_are_equal(const struct atomic_table *table, struct value left, struct value right)
{
    if (!table->collation && type_is_textual(left.type) && type_is_textual(right.type))
        return text_equal(value_text(left), value_text(right));
    if (value_count(left) != value_count(right))
        return false;

    for (size_t i = 0; i < value_count(left); i++) {
        struct value first = value_at(left, i);
        struct value second = value_at(right, i);

        if (atomic_compare(first, second, false, table->collation) != ORDER_EQUAL &&
            !(atomic_is_nan(first) && atomic_is_nan(second)))
            return false;
    }
    return true;
}

static void rebuild(struct atomic_table *table, size_t slot_count, bool hash_again)
{
    struct atomic_slot *slots = heap_zeroed_bytes(slot_count * sizeof(*slots));

    for (size_t i = 0; i < table->slot_count; i++) {
        struct atomic_slot slot = table->slots[i];

        if (!slot.number)
            continue;
        if (hash_again)
            slot.hash = hash_key(table, table->keys[slot.number - 1]);

        size_t place = slot.hash & (slot_count - 1);

        while (slots[place].number)
            place = (place + 1) & (slot_count - 1);
        slots[place] = slot;
    }

    table->slots = slots;
    table->slot_count = slot_count;
}

static void note_precisions(struct atomic_table *table, struct value key)
{
    if (type_is_textual(key.type))
        return;

    enum hashing before = hashing_of(table);

    VALUE_EACH (item, key) {
        if (type_is_floating(item.type))
            table->precisions |= item.type == TYPE_FLOAT ? MET_FLOAT : MET_DOUBLE;
        else if (type_is_numeric(item.type))
            table->precisions |= MET_DECIMAL;
    }
    if (hashing_of(table) != before)
        rebuild(table, table->slot_count, true);
}

/* The key's slot, or the free one where it belongs, with the hash filled in. */
static struct atomic_slot *slot_for(struct atomic_table *table, struct value key)
{
    note_precisions(table, key);
    uint32_t hash = hash_key(table, key);

    for (size_t place = hash;; place++) {
        struct atomic_slot *slot = &table->slots[place & (table->slot_count - 1)];

        if (!slot->number) {
            slot->hash = hash;
            return slot;
        }
        if (slot->hash == hash && keys_are_equal(table, table->keys[slot->number - 1], key))
            return slot;
    }
}

size_t atomic_table_enter(struct atomic_table *table, struct value key)
{
    if (table->count == table->slot_count / 2) {
        rebuild(table, table->count ? 2 * table->slot_count : FEWEST_SLOTS, false);
        table->keys = memory_resize(heap_alloc, table->keys, table->count * sizeof(key),
                                    table->slot_count / 2 * sizeof(key));
    }

    struct atomic_slot *slot = slot_for(table, key);

    if (!slot->number) {
        table->keys[table->count++] = key;
        slot->number = (uint32_t)table->count;
    }
    return slot->number - 1;
}

size_t atomic_table_find(struct atomic_table *table, struct value key)
{
    uint32_t number = table->count ? slot_for(table, key)->number : 0;

    return number ? number - 1 : ATOMIC_TABLE_ABSENT;
}
