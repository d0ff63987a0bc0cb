/* Leaving out the nodes on the left of a path that add nothing to what another one finds. */
#ifndef XTC_XPATH_PRUNE_H
#define XTC_XPATH_PRUNE_H

#include "xpath/forms.h"

/*
 * Changes a prepared path whose duplicates are dropped, such as `$rows/following-sibling::row`, so
 * that it does not find each node once for each start. Any other expression is left alone.
 */
void path_prune(struct expr *expr);

#endif
