/*
 * The hash table behind large maps. Entries are only ever appended, and one hides any earlier entry
 * with its key. So each prefix of the entries is a version of the map, and all share the table.
 */
#ifndef XTC_XDM_MAP_TABLE_H
#define XTC_XDM_MAP_TABLE_H

#include "xdm/atomic.h"
#include "xdm/map.h"

/* The value of an entry that removes its key. */
#define MAP_REMOVED ((struct value){.type = TYPE_ERROR})

struct map_table {
    struct map_entry *entries;
    uint32_t *hashes;
    uint32_t *slots;             /* the newest entry of each key: see map_table.c */
    struct map_history *history; /* NULL until an entry hides another */
    uint32_t length;
    uint32_t capacity;
    uint32_t mask;

    /* For map.c. */
    bool has_successor;
    uint32_t branch_changes;
    struct passed *passed;
};

static inline bool map_entry_removes(const struct map_entry *entry)
{
    return entry->value.type == MAP_REMOVED.type;
}

static inline bool map_keys_match(struct value left, struct value right)
{
    if (type_is_textual(left.type) && type_is_textual(right.type))
        return text_equal(value_text(left), value_text(right));
    if (value_is_small_integer(left) && value_is_small_integer(right))
        return left.integer == right.integer;
    return atomic_same_key(left, right);
}

static inline uint32_t map_key_hash(struct value key)
{
    return (uint32_t)((atomic_key_hash(key) * 0x9E3779B97F4A7C15U) >> 32);
}

struct map_table *map_table_new(size_t capacity) RETURNS_NONNULL;

/* A new table with only the entries that count in a version, and room for `spare` more. */
struct map_table *map_table_compact(const struct map_table *table, uint32_t version,
                                    size_t spare) RETURNS_NONNULL;

/* The table has room. */
void map_table_append(struct map_table *table, const struct map_entry *entry, uint32_t hash);

/* For a table that is being built: the key's entry, appended if it is new. The table has room. */
struct map_entry *map_table_enter(struct map_table *table, struct value key) RETURNS_NONNULL;

/* In these, `version` is a number of entries. */
size_t map_table_size(const struct map_table *table, uint32_t version);
const struct map_entry *map_table_find(const struct map_table *table, uint32_t version,
                                       struct value key, uint32_t hash);
const struct map_entry *map_table_next(const struct map_table *table, uint32_t version,
                                       size_t *position);

#endif
