/* Maps: immutable, with atomic keys that are compared by op:same-key. */
#ifndef XTC_XDM_MAP_H
#define XTC_XDM_MAP_H

#include "xdm/value.h"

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

/* Steps through the entries: `position` starts at 0, and NULL comes at the end. */
const struct map_entry *map_next(struct value map, size_t *position);

#endif
