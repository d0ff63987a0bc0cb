/* Makes a valid document smaller and plainer for as long as it keeps some property. */
#ifndef XTC_INSTANCE_SHRINK_H
#define XTC_INSTANCE_SHRINK_H

#include "xsd/node.h"

enum {
    SHRINK_MOST_TRIALS = 3000
};

/* Whether a candidate, which is valid, still has the property. If so, it is the best one yet. */
typedef bool shrink_test(void *context, struct text document);

/*
 * Changes the tree. In the end no attribute, element or short run of elements can be removed, and
 * no value be made typical, unless the trials ran out. A document that is not valid is left alone.
 */
void shrink_document(const struct xsd_schema *schema, struct xsd_node *root, shrink_test *test,
                     void *context);

#endif
