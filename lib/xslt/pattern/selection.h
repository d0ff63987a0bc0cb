/* Whether an expression selects a node, for the parts of a pattern that have no faster matcher. */
#ifndef XTC_XSLT_PATTERN_SELECTION_H
#define XTC_XSLT_PATTERN_SELECTION_H

#include "xpath/expr.h"

/*
 * The context item is a node in the same tree. What a large subtree gives is kept with the tree,
 * unless it depends on local variables, so testing all of its nodes does not take quadratic time.
 */
bool selection_holds(const struct expr *selection, const struct context *context,
                     struct value node);

#endif
