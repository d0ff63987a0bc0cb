/*
 * Slots are probed linearly. A used one holds an entry's index plus one under the mask, and the
 * entry's hash above it.
 */
#include "xdm/map_table.h"

/* How an entry relates to the others with its key. It is all zero for a key's only entry. */
struct map_history {
    uint32_t ordinal;   /* how many came before it */
    uint32_t previous;  /* the one just before */
    uint32_t shortcut;  /* the one whose ordinal is ours less its lowest bit */
    uint32_t hidden_by; /* the one just after, or 0 */
    uint32_t waste;     /* of all entries up to this one, how many no longer count */
};

struct map_table *map_table_new(size_t capacity)
{
    size_t slot_count = 16;

    if (capacity > UINT32_MAX / 2)
        value_too_long();
    while (slot_count < capacity + capacity / 2)
        slot_count *= 2;

    struct map_table *table = heap_alloc(sizeof(*table));
    table->entries = HEAP_ARRAY(struct map_entry, capacity);
    table->slots = heap_bytes((slot_count + capacity) * sizeof(uint32_t));
    memset(table->slots, 0, slot_count * sizeof(uint32_t));
    table->hashes = table->slots + slot_count;
    table->capacity = (uint32_t)capacity;
    table->mask = (uint32_t)(slot_count - 1);
    return table;
}

static uint32_t slot_index(const struct map_table *table, uint32_t slot)
{
    return (slot & table->mask) - 1;
}

/* The key's slot, or the free one that it would take. */
static inline uint32_t *find_slot(const struct map_table *table, struct value key, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &table->slots[at & table->mask];

        if (!*slot || ((*slot ^ hash) <= table->mask &&
                       map_keys_match(table->entries[slot_index(table, *slot)].key, key)))
            return slot;
    }
}

static inline void store(struct map_table *table, uint32_t *slot, const struct map_entry *entry,
                         uint32_t hash)
{
    table->entries[table->length] = *entry;
    table->hashes[table->length] = hash;
    *slot = (hash & ~table->mask) | ++table->length;
}

size_t map_table_size(const struct map_table *table, uint32_t version)
{
    return table->history && version ? version - table->history[version - 1].waste : version;
}

static inline bool counts(const struct map_table *table, uint32_t version, uint32_t index)
{
    if (!table->history)
        return true;

    uint32_t hidden_by = table->history[index].hidden_by;
    return (!hidden_by || hidden_by >= version) && !map_entry_removes(&table->entries[index]);
}

struct map_table *map_table_compact(const struct map_table *table, uint32_t version, size_t spare)
{
    struct map_table *compact = map_table_new(map_table_size(table, version) + spare);

    for (uint32_t i = 0; i < version; i++) {
        if (!counts(table, version, i))
            continue;

        uint32_t at = table->hashes[i];
        while (compact->slots[at & compact->mask])
            at++;
        store(compact, &compact->slots[at & compact->mask], &table->entries[i], table->hashes[i]);
    }
    return compact;
}

/* Notes that the entry about to be appended hides an earlier one. */
static void hide(struct map_table *table, uint32_t earlier)
{
    struct map_history *history = table->history;
    struct map_history *added = &history[table->length];

    history[earlier].hidden_by = table->length;
    added->waste += !map_entry_removes(&table->entries[earlier]);
    added->ordinal = history[earlier].ordinal + 1;
    added->previous = earlier;

    added->shortcut = earlier;
    while (history[added->shortcut].ordinal > (added->ordinal & (added->ordinal - 1)))
        added->shortcut = history[added->shortcut].shortcut;
}

void map_table_append(struct map_table *table, const struct map_entry *entry, uint32_t hash)
{
    uint32_t *slot = find_slot(table, entry->key, hash);

    if (!table->history && (*slot || map_entry_removes(entry)))
        table->history = heap_zeroed_bytes(table->capacity * sizeof(*table->history));

    if (table->history) {
        size_t waste = table->length - map_table_size(table, table->length);

        table->history[table->length].waste = (uint32_t)waste + map_entry_removes(entry);
        if (*slot)
            hide(table, slot_index(table, *slot));
    }
    store(table, slot, entry, hash);
}

struct map_entry *map_table_enter(struct map_table *table, struct value key)
{
    uint32_t hash = map_key_hash(key);
    uint32_t *slot = find_slot(table, key, hash);

    if (!*slot)
        store(table, slot, &(struct map_entry){.key = key}, hash);
    return &table->entries[slot_index(table, *slot)];
}

const struct map_entry *map_table_find(const struct map_table *table, uint32_t version,
                                       struct value key, uint32_t hash)
{
    uint32_t slot = *find_slot(table, key, hash);
    uint32_t index = slot_index(table, slot);

    if (!slot)
        return NULL;

    while (index >= version) {
        if (!table->history || !table->history[index].ordinal)
            return NULL;

        const struct map_history *history = &table->history[index];
        index = history->shortcut >= version ? history->shortcut : history->previous;
    }
    return &table->entries[index];
}

const struct map_entry *map_table_next(const struct map_table *table, uint32_t version,
                                       size_t *position)
{
    while (*position < version) {
        uint32_t index = (uint32_t)(*position)++;

        if (counts(table, version, index))
            return &table->entries[index];
    }
    return NULL;
}
