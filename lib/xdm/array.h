/* Arrays: immutable, with `size` members, each a sequence. Indexes count from 0. */
#ifndef XTC_XDM_ARRAY_H
#define XTC_XDM_ARRAY_H

#include "xdm/value.h"

/* The members are copied. */
struct value array_of(const struct value *members, size_t count);

/* The members are in the heap, and are kept. */
struct value array_adopt(const struct value *members, size_t count);

/* An array with each item as a member. */
struct value array_of_items(struct value items);

/* `index` is below the size. */
struct value array_member(struct value array, size_t index);

/* The members in one piece, or NULL when they are not stored so. */
const struct value *array_members(struct value array);

/* The index of an xs:integer position, counted from 1. Raises FOAY0001 unless below `limit`. */
size_t array_index(struct value array, struct value position, size_t limit);

/* The member at such a position. */
struct value array_get(struct value array, struct value position);

/* These take constant time on average, whichever version of an array they are given. */
struct value array_append(struct value array, struct value member);
struct value array_prepend(struct value array, struct value member);
struct value array_put(struct value array, size_t index, struct value member);
struct value array_slice(struct value array, size_t start, size_t count);

/* The items, with every array among them replaced by its members, recursively. */
struct value array_flatten(struct value items);

#endif
