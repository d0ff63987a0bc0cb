/* Lists of the elements that have one name, for trees that are searched for it again and again. */
#ifndef XTC_XDM_NAMED_H
#define XTC_XDM_NAMED_H

#include "xdm/tree.h"

/* Indexes of nodes, in document order. */
struct index_range {
    const uint32_t *first;
    const uint32_t *end;
};

/* How many of these ascending indexes are below `index`. */
size_t indexes_count_below(const uint32_t *indexes, size_t count, uint32_t index);

/*
 * Gives the elements with this expanded name from index `start` up to `end`. False while scanning
 * that part of the tree is cheaper.
 */
bool tree_named_between(const struct tree *tree, const struct name *name, uint32_t start,
                        uint32_t end, struct index_range *found);

#endif
