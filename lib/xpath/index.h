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

/* What items are indexed by. */
struct index_key {
    const struct expr *expr;         /* NULL for the item itself */
    const struct variable *variable; /* that stands for the item there; NULL for the context item */
    const struct expr *through;      /* if not NULL, gives the context items of `expr` */
    bool is_identity;                /* keys and probes are nodes, which `is` compares */
};

/*
 * The index of `items`. `searches` is how many the caller is about to make. Gives NULL while
 * scanning is cheaper.
 */
struct value_index *index_for(struct index_cache *cache, struct value items, struct index_key key,
                              const struct context *context, size_t searches);

/* Positions in a vector, from 0 and ascending. */
struct hits {
    const uint32_t *positions;
    size_t count;
    bool are_exact; /* each has one key, a string that is the probe */
};

/* Visits the items at those positions. */
bool hits_each(struct hits hits, struct value items, visitor *visit, void *state);

struct hits hits_unite(struct hits one, struct hits other);

/* What stands for a key or a probe in an index. */
struct value index_atoms(struct index_key key, struct value value);

/*
 * Gives the items that may have a key equal to one of `probes`, which are atomic; the caller still
 * compares them. False when the index cannot tell, as for values of mixed types.
 */
bool index_search(struct value_index *index, struct value probes, struct hits *hits);

#endif
