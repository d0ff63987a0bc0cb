/*
 * A hash table that numbers distinct keys from 0, in the order of their arrival. A key is a
 * sequence of atomic values, usually one. Keys are equal as for fn:distinct-values: by `eq`, with
 * untyped values as strings and NaN equal to itself. A zeroed table is empty.
 */
#ifndef XTC_XDM_ATOMIC_TABLE_H
#define XTC_XDM_ATOMIC_TABLE_H

#include "xdm/atomic.h"

#define ATOMIC_TABLE_ABSENT SIZE_MAX

struct atomic_table {
    const struct collation *collation; /* may be set while the table is empty */
    struct value *keys;                /* by number */
    size_t count;

    struct atomic_slot *slots;
    size_t slot_count;
    unsigned precisions; /* of the numbers that it has met */
};

/* The key's number: `count` as it was before, when the key is new. */
size_t atomic_table_enter(struct atomic_table *table, struct value key);

/* The key's number, or ATOMIC_TABLE_ABSENT. */
size_t atomic_table_find(struct atomic_table *table, struct value key);

#endif
