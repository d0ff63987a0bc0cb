/* Covering arrays of strength two: few rows in which any two columns show all pairs of levels. */
#ifndef XTC_INSTANCE_COVERING_H
#define XTC_INSTANCE_COVERING_H

#include <stddef.h>
#include <stdint.h>

struct covering {
    size_t rows;
    size_t columns;
    uint32_t *cells; /* row after row, in the heap */
};

/* `levels` says how many each of `count` columns, two or more, has. */
struct covering covering_make(const uint32_t *levels, size_t count);

#endif
