#include "ring.h"

#include <stdlib.h>

struct ring ring_make(size_t size)
{
    int *items = size ? calloc(size, sizeof(*items)) : NULL;

    if (!items)
        exit(2);
    return (struct ring){.items = items, .size = size};
}

void ring_free(struct ring *ring)
{
    free(ring->items);
}

void ring_push(struct ring *ring, int item)
{
    if (ring->count == ring->size)
        ring_pop(ring);
    ring->items[(ring->first + ring->count++) % ring->size] = item;
}

int ring_pop(struct ring *ring)
{
    if (!ring->count)
        abort();

    int item = ring->items[ring->first];
    ring->first = (ring->first + 1) % ring->size;
    ring->count--;
    return item;
}
