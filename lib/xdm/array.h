/* Arrays: immutable, with `size` members, each a sequence. */
#ifndef XTC_XDM_ARRAY_H
#define XTC_XDM_ARRAY_H

#include "xdm/value.h"

/* The members are copied. */
struct value array_of(const struct value *members, size_t count);

/* An array with each item as a member. */
struct value array_of_items(struct value items);

/* `index` counts from 0, and is below the size. */
struct value array_member(struct value array, size_t index);

/* The member at an xs:integer position, counted from 1. Raises FOAY0001 when there is none. */
struct value array_get(struct value array, struct value position);

#endif
