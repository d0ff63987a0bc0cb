/* Joining the trees of a document's two halves (see xml/split.h). */
#ifndef XTC_XDM_HALVES_H
#define XTC_XDM_HALVES_H

#include "xdm/builder.h"

/*
 * Moves the nodes of the second half to the first. The `depth` innermost elements that end the one
 * are those that start the other. False when they differ.
 */
bool halves_join(struct builder *first, struct builder *second, size_t depth);

#endif
