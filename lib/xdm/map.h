/*
 * Maps: immutable, with atomic keys that are compared by op:same-key. Entries are in the order in
 * which they were added, except that map_put() may move one that it replaces to the end.
 */
#ifndef XTC_XDM_MAP_H
#define XTC_XDM_MAP_H

#include "xdm/value.h"

enum {
    MAP_LARGEST_FLAT = 16
};

struct map_entry {
    struct value key;
    struct value value;
};

struct value map_empty(void);
size_t map_size(struct value map);

/* The value of a key, or NULL. */
const struct value *map_get(struct value map, struct value key);

/* A map that has this entry too, in place of any with the same key. */
struct value map_put(struct value map, struct value key, struct value value);

struct value map_remove(struct value map, struct value key);

/* Steps through the entries: `position` starts at 0, and NULL comes at the end. */
const struct map_entry *map_next(struct value map, size_t *position);

/*
 * Whether all entries pass a test. Large maps remember which passed, by `subject`, so that testing
 * each version of a growing map takes linear time in all.
 */
typedef bool entry_test(const struct map_entry *entry, const void *subject);
bool map_all_pass(struct value map, entry_test *test, const void *subject);

/* The fastest way to make a map from many entries. It lives on the stack. */
struct map_builder {
    size_t count;
    struct map_table *table;
    struct map_entry flat[MAP_LARGEST_FLAT];
};

static inline void map_builder_start(struct map_builder *builder)
{
    builder->count = 0;
    builder->table = NULL;
}

/* The entry for a key, to be filled or changed before the next call. A new one's value is empty. */
struct map_entry *map_builder_enter(struct map_builder *builder, struct value key,
                                    bool *is_new) RETURNS_NONNULL;

struct value map_builder_finish(const struct map_builder *builder);

#endif
