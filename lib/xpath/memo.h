/* Remembering values from one evaluation of a body to the next. */
#ifndef XTC_XPATH_MEMO_H
#define XTC_XPATH_MEMO_H

#include "xpath/expr.h"

/*
 * Takes a prepared body, and makes each search that has at most one input (the root, an ancestor or
 * a variable, say) keep its value while that input stays the same.
 */
struct expr *memoize_searches(struct expr *body);

/* Whether the value depends on nothing but the focus and the run. */
static inline bool expr_is_pure(const struct expr *expr)
{
    return !(expr->dependencies & ~(USES_FOCUS | USES_RUN));
}

#endif
