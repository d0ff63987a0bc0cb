/* Evaluates xs:unique, xs:key and xs:keyref on nodes that a validation has annotated. */
#ifndef XTC_XSD_IDENTITY_H
#define XTC_XSD_IDENTITY_H

#include "xsd/validate.h"

/* A selected element and its fields. */
struct xsd_row {
    struct xsd_node *node;
    struct xsd_node **fields; /* NULL for each that is absent */
    struct xsd_node *misfit;  /* a field that is one too many, or that cannot be one */
};

struct xsd_rows {
    struct xsd_row *items;
    size_t count;
    size_t capacity;
};

/* In document order. `scope` is an element that declares the constraint. */
struct xsd_rows xsd_identity_rows(struct xsd_node *scope, const struct xsd_identity *identity);

/* The values of the fields as one text; its data is NULL unless all have a valid value. */
struct text xsd_row_key(const struct xsd_row *row, const struct xsd_identity *identity);

bool xsd_identity_is_declared(const struct xsd_element *element,
                              const struct xsd_identity *identity);

void xsd_identity_check(struct xsd_node *scope, const struct xsd_identity *identity,
                        struct xsd_faults *faults);

#endif
