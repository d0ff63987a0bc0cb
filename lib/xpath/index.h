/* Hash indexes on sequences, which turn the search for equal values into a look-up. */
#ifndef XTC_XPATH_INDEX_H
#define XTC_XPATH_INDEX_H

#include "xdm/atomic_table.h"
#include "xpath/expr.h"

enum {
    INDEX_SHORTEST_SEQUENCE = 12,
    INDEX_CACHE_SIZE = 4
};

struct value_index;

/* The indexes of one expression, for the sequences that it met last. It starts zeroed. */
struct index_cache {
    struct index_entry {
        struct value items;
        const struct run *run;
        unsigned searches;
        struct value_index *index;
    } entries[INDEX_CACHE_SIZE];
    unsigned next;
};

/*
 * The index of `items` by the values of `key` for each, or by the items themselves when `key` is
 * NULL. `searches` is how many the caller is about to make. Gives NULL while scanning is cheaper,
 * and when the keys cannot be had.
 */
struct value_index *index_for(struct index_cache *cache, struct value items, const struct expr *key,
                              const struct context *context, size_t searches);

/*
 * Gives, in order, the items that may have a key equal to one of `probes`, which are atomic; the
 * caller still compares them. False when the index cannot tell, as for values of mixed types.
 */
bool index_search(struct value_index *index, struct value probes, struct value *candidates);

#endif
