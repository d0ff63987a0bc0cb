/* Checks text against a simple type (Datatypes 4.1.4). */
#ifndef XTC_XSD_VALUE_H
#define XTC_XSD_VALUE_H

#include "xsd/model.h"

/* A text, and what one type makes of it. It lives in the heap. */
struct xsd_value {
    const struct xsd_type *type;
    struct text text; /* as it was given */
    unsigned broken;  /* a bit for each `enum xsd_facet` that it violates; 0 when it is valid */

    /* The rest is set unless FACET_TYPE is broken. */
    struct text key;    /* the same for two values only when they are equal */
    struct value atoms; /* the typed values, of which only a list has more or less than one */
};

/* The text must live in the heap, in a tree or for good. `scope` resolves QNames. */
const struct xsd_value *xsd_value_check(const struct xsd_type *type, struct text text,
                                        const struct scope *scope) RETURNS_NONNULL;

/* The first facet that an invalid value breaks. */
enum xsd_facet xsd_value_fault(const struct xsd_value *value);

/* Says in words, in the heap, why it is invalid. */
const char *xsd_value_complaint(const struct xsd_value *value);

#endif
