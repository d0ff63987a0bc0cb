/* A queue of a fixed size. */
#ifndef RING_H
#define RING_H

#include <stddef.h>

struct ring {
    int *items;
    size_t size;
    size_t first;
    size_t count;
};

/* Exits with status 2 when the size is 0 or memory is short. */
struct ring ring_make(size_t size);
void ring_free(struct ring *ring);

/* A full ring drops its oldest item. */
void ring_push(struct ring *ring, int item);

/* Aborts when the ring is empty. */
int ring_pop(struct ring *ring);

#endif
