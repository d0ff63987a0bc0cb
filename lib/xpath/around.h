/*
 * Searches along the sibling, preceding and following axes. Made from each sibling in turn, they
 * take quadratic time. Here the matching children of the parent (for the last two, the matching
 * nodes of the tree) are listed once, and each search is a look-up in that list.
 */
#ifndef XTC_XPATH_AROUND_H
#define XTC_XPATH_AROUND_H

#include "xpath/join.h"

struct around;

/* For a prepared step on such an axis, with any filters that use only the item; else NULL. */
struct around *around_find(const struct expr *search);

/* Listed nodes, of which a search finds those on its axis from `origin`. */
struct finds {
    struct value matches;
    struct hits hits; /* without positions: all of them */
    struct value origin;
    enum axis axis;
};

/*
 * Gives the nodes of the search or, with a join, those that are worth testing. False when the
 * caller has to search by itself.
 */
bool around_search(struct around *around, const struct expr *search, struct join *join,
                   const struct context *context, struct finds *finds);

/* Visits them in the order of the axis. */
bool finds_each(const struct finds *finds, visitor *visit, void *state);

/* Gives the nodes of the search in document order, if they are one stretch of a list. */
bool around_slice(struct around *around, const struct expr *search, const struct context *context,
                  struct value *nodes);

/* The value of a search that has a method `each` of its own. */
struct value around_value(struct around *around, const struct expr *search,
                          const struct context *context);

#endif
