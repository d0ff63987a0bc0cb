/*
 * Where a node stands among others that count, for positional predicates and xsl:number. Long lists
 * are kept with the tree, so ranking all of its nodes does not take quadratic time.
 */
#ifndef XTC_XSLT_PATTERN_RANK_H
#define XTC_XSLT_PATTERN_RANK_H

#include "xpath/expr.h"

struct ranking {
    bool (*counts)(void *state, struct value node);
    void *state;

    /* Within a run, these two decide what counts. Without an owner nothing is kept. */
    const void *owner;
    uint32_t variant;
    const struct run *run;
};

/*
 * How many of the siblings before a node count; the siblings of an attribute are the others. It may
 * stop at `enough`. `total`, unless NULL, gets the number among all of them.
 */
size_t rank_among_siblings(const struct ranking *ranking, struct value node, size_t enough,
                           size_t *total);

/* How many nodes count from index `first` to index `last`, attributes aside. */
size_t rank_in_tree(const struct ranking *ranking, const struct tree *tree, uint32_t first,
                    uint32_t last);

/* The index of the last node up to `last` that counts, or 0. */
uint32_t rank_find_last(const struct ranking *ranking, const struct tree *tree, uint32_t last);

#endif
