/*
 * Matches the names of children against a content model. The automaton is built as it is used, so
 * large occurrence counts cost nothing, and a model need not be deterministic.
 */
#ifndef XTC_XSD_CONTENT_H
#define XTC_XSD_CONTENT_H

#include "xsd/model.h"

struct xsd_state;

/* Where a child leads, and which of a declaration and a wildcard it matches. */
struct xsd_move {
    struct xsd_state *next;
    const struct xsd_element *element;
    const struct xsd_wildcard *wildcard;
};

/* The state before the first child. */
struct xsd_state *xsd_content_start(const struct xsd_type *type) RETURNS_NONNULL;

/* NULL when no such child may come next. */
const struct xsd_move *xsd_content_move(struct xsd_state *state, const struct name *name);

bool xsd_content_may_end(const struct xsd_state *state);

/* Says in words, in the heap, what may come next. */
const char *xsd_content_expected(struct xsd_state *state);

/* A declaration of that name anywhere in a model; NULL when there is none. */
const struct xsd_element *xsd_content_find(const struct xsd_particle *particle,
                                           const struct name *name);

#endif
