/* Validates a document against a schema (Structures 3.3.4, 3.4.4 and 3.11.4). */
#ifndef XTC_XSD_VALIDATE_H
#define XTC_XSD_VALIDATE_H

#include "xsd/node.h"

enum xsd_fault_kind {
    FAULT_VALUE, /* the node's `value` says which facet */
    FAULT_FIXED,
    FAULT_UNDECLARED,
    FAULT_ABSTRACT,
    FAULT_XSI_TYPE,
    FAULT_NIL,
    FAULT_TEXT,
    FAULT_UNEXPECTED_ELEMENT,
    FAULT_MISSING_ELEMENT,
    FAULT_UNEXPECTED_ATTRIBUTE,
    FAULT_MISSING_ATTRIBUTE,
    FAULT_ENTITY,

    /* From here on, faults of identity. */
    FAULT_DUPLICATE_ID,
    FAULT_DANGLING_IDREF,
    FAULT_FIELD, /* several nodes, or one without a simple value */
    FAULT_MISSING_FIELD,
    FAULT_DUPLICATE_KEY,
    FAULT_DANGLING_KEYREF
};

struct xsd_fault {
    enum xsd_fault_kind kind;
    struct xsd_node *node;
    const char *message;
    struct place rule;                   /* in the schema */
    const struct xsd_identity *identity; /* the constraint, if it is about one, */
    struct xsd_node *scope;              /* and the element that declares it */
};

struct xsd_faults {
    struct xsd_fault *items;
    size_t count;
    size_t capacity;
};

/*
 * Annotates the nodes, and gives the faults, in the heap: none for a valid document. The children
 * of an element have at most one fault of order or number between them.
 */
struct xsd_faults xsd_validate(const struct xsd_schema *schema, struct xsd_node *root);

/* For the validator's parts. */
void xsd_faults_add(struct xsd_faults *faults, enum xsd_fault_kind kind, struct xsd_node *node,
                    struct place rule, const char *format, ...) PRINTF_LIKE(5);

#endif
