/* Moving what a loop does not change out of it. */
#ifndef XTC_XPATH_HOIST_H
#define XTC_XPATH_HOIST_H

#include "xpath/expr.h"

/* Takes a prepared body. What moves becomes a lazy variable, and so runs no more often. */
struct expr *hoist_invariants(struct expr *body, struct frame *frame);

#endif
