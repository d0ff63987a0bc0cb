/* fn:deep-equal. */
#ifndef XTC_XDM_DEEP_EQUAL_H
#define XTC_XDM_DEEP_EQUAL_H

#include "xdm/collation.h"
#include "xdm/value.h"

/* Raises FOTY0015 when it comes to a function that is neither a map nor an array. */
bool deep_equal(struct value left, struct value right, const struct collation *collation);

#endif
