/*
 * A hash table from texts to pointers that keeps the order of insertion. A zeroed table is empty
 * and uses malloc. It does not copy keys: they must outlive it.
 */
#ifndef XTC_BASE_TABLE_H
#define XTC_BASE_TABLE_H

#include "base/list.h"
#include "base/text.h"

struct table_entry {
    struct text key;
    void *value;
    uint32_t hash;
    uint32_t next; /* in its bucket, counted from 1 */
};

struct table {
    struct table_entry *items;
    size_t count;
    size_t capacity;
    uint32_t *buckets;
    allocator *allocate;
};

/* The value, or NULL. */
void *table_get(const struct table *table, struct text key);

/* The key's entry, added with a NULL value when new. It is valid until the next addition. */
struct table_entry *table_enter(struct table *table, struct text key) RETURNS_NONNULL;

void table_put(struct table *table, struct text key, void *value);

/* Frees the table's own memory, not its keys and values. */
void table_free(struct table *table);

#define TABLE_EACH(entry, table) LIST_EACH (entry, table)

#endif
