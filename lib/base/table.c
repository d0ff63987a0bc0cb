#include "base/table.h"

#include <stdlib.h>

/* There are as many buckets as entries fit, a power of two. */
static uint32_t *bucket_of(const struct table *table, uint32_t hash)
{
    return &table->buckets[hash & (table->capacity - 1)];
}

static struct table_entry *find(const struct table *table, struct text key, uint32_t hash)
{
    for (uint32_t number = table->count ? *bucket_of(table, hash) : 0; number;) {
        struct table_entry *entry = &table->items[number - 1];

        if (entry->hash == hash && text_equal(entry->key, key))
            return entry;
        number = entry->next;
    }
    return NULL;
}

static void link_entry(struct table *table, size_t index)
{
    uint32_t *bucket = bucket_of(table, table->items[index].hash);

    table->items[index].next = *bucket;
    *bucket = (uint32_t)index + 1;
}

static void grow(struct table *table)
{
    table->capacity = table->capacity ? 2 * table->capacity : 8;
    table->items =
        memory_resize(table->allocate, table->items, table->count * sizeof(*table->items),
                      table->capacity * sizeof(*table->items));

    size_t size = table->capacity * sizeof(*table->buckets);
    table->buckets = memset(memory_resize(table->allocate, table->buckets, 0, size), 0, size);

    for (size_t i = 0; i < table->count; i++)
        link_entry(table, i);
}

void *table_get(const struct table *table, struct text key)
{
    const struct table_entry *entry = find(table, key, (uint32_t)text_hash(key));

    return entry ? entry->value : NULL;
}

struct table_entry *table_enter(struct table *table, struct text key)
{
    uint32_t hash = (uint32_t)text_hash(key);
    struct table_entry *entry = find(table, key, hash);

    if (entry)
        return entry;

    if (table->count == table->capacity)
        grow(table);
    table->items[table->count] = (struct table_entry){.key = key, .hash = hash};
    link_entry(table, table->count);
    return &table->items[table->count++];
}

void table_put(struct table *table, struct text key, void *value)
{
    table_enter(table, key)->value = value;
}

void table_free(struct table *table)
{
    if (!table->allocate) {
        free(table->items);
        free(table->buckets);
    }
    *table = (struct table){.allocate = table->allocate};
}
