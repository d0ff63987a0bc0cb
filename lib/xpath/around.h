/*
 * Searches along the sibling and preceding axes. Made from each sibling in turn, they take
 * quadratic time. Here the matching children of the parent (for `preceding`, the matching nodes of
 * the tree) are listed once, and each search is a look-up in that list.
 */
#ifndef XTC_XPATH_AROUND_H
#define XTC_XPATH_AROUND_H

#include "xpath/join.h"

struct around;

/* For a prepared step on such an axis, with any filters that use only the item; else NULL. */
struct around *around_find(const struct expr *search);

/* Visits the nodes of the search that a join finds worth testing, in the order of its axis. */
bool around_each(struct around *around, const struct expr *search, struct join *join,
                 const struct context *context, visitor *visit, void *state);

/* What stands for `count(search)`, or NULL. */
struct expr *expr_count_around(struct site site, struct expr *search);

/* What stands for `probe = search/key`, either way round, or NULL. */
struct expr *expr_seen_around(const struct expr *comparison);

#endif
