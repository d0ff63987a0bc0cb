/* Accumulators (XSLT 3.0, 18.2). One walks a tree when it is first asked about it. */
#ifndef XTC_XSLT_DECLARATION_ACCUMULATOR_H
#define XTC_XSLT_DECLARATION_ACCUMULATOR_H

#include "xslt/runtime.h"

struct accumulator;

/* What use-accumulators says. A zeroed list has none. */
struct accumulator_list {
    const struct accumulator **items;
    size_t count;
    size_t capacity;
    bool has_all;
};

struct accumulator_list accumulators_listed(const struct element *element);
bool accumulators_agree(const struct accumulator_list *left, const struct accumulator_list *right);

/* In this run, only those in the list, which is kept, apply to the tree. */
void accumulators_restrict(const struct tree *tree, const struct accumulator_list *list,
                           const struct run *run);

/* Has a deep copy, and the copies of ancestors above it, take their values from the originals. */
void accumulators_copy(struct value copy, struct value original);

/* The value before or after the descendants of a node, which is no attribute or namespace. */
struct value accumulator_value(struct accumulator *accumulator, struct value node, bool is_after,
                               struct run *run);

#endif
