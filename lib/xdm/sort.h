/*
 * The stable sort of fn:sort and xsl:sort. A key is a sequence of atomic values, compared item by
 * item: a shorter one comes first, NaN before any other value, and untyped values count as strings.
 */
#ifndef XTC_XDM_SORT_H
#define XTC_XDM_SORT_H

#include "xdm/collation.h"
#include "xdm/value.h"

struct sort_rule {
    const struct collation *collation;
    bool descending;
};

struct sort_plan {
    const struct sort_rule *rules; /* the major key's first */
    size_t rule_count;
    const char *error_code; /* raised for keys that cannot be compared */
};

/*
 * `keys` has `count` rows, each with one key for each rule. Returns the rows' indexes in sorted
 * order, in the heap.
 */
const uint32_t *sort_order(const struct sort_plan *plan, const struct value *keys, size_t count);

/* The items of a sequence, which has a row of keys for each, in sorted order. */
struct value sort_sequence(const struct sort_plan *plan, const struct value *keys,
                           struct value items);

/* Compares two rows: negative, zero or positive. */
int sort_compare(const struct sort_plan *plan, const struct value *left, const struct value *right);

#endif
