/* Values near the bounds of an ordered type. They are candidates: other facets may reject them. */
#ifndef XTC_INSTANCE_BOUNDS_H
#define XTC_INSTANCE_BOUNDS_H

#include "xsd/model.h"

enum {
    BOUNDS_UNIT_COUNT = 12
};

/*
 * The text, in the heap, of the value that lies `steps` units inside a bound of the type, or
 * outside for a negative number. Unit 0 is the natural one. Its data is NULL if there is none.
 */
struct text bounds_step(const struct xsd_type *type, enum xsd_facet bound, long steps,
                        unsigned unit);

/* A decimal of nines, with that many digits before and after its point. */
struct text bounds_nines(size_t whole, size_t fraction, bool is_negative);

#endif
