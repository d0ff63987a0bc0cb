/* Leaving out nodes of a path by where they stand to one another. */
#ifndef XTC_XPATH_PRUNE_H
#define XTC_XPATH_PRUNE_H

#include "xpath/forms.h"

/*
 * Changes a prepared path whose duplicates are dropped, such as `$rows/following-sibling::row`, so
 * that it does not find each node once for each start. Any other expression is left alone.
 */
void path_prune(struct expr *expr);

/* Of prepared children in document order, the first or the last that each parent has. */
struct expr *expr_one_of_each_parent(struct expr *children, bool is_last);

#endif
