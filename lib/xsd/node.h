/*
 * Documents as the validator, the generator and the shrinker share them: trees of elements and
 * attributes that can be changed, in the heap. Comments and processing instructions are not kept.
 */
#ifndef XTC_XSD_NODE_H
#define XTC_XSD_NODE_H

#include "xdm/tree.h"
#include "xsd/value.h"

struct xsd_node {
    const struct name *name; /* with the prefix that it is written with */
    const struct scope *scope;
    struct xsd_node *parent;
    struct xsd_node *next;
    struct xsd_node *children;
    struct xsd_node *attributes;
    struct text text; /* an attribute's value, or the text before an element's first child */
    struct text tail; /* the text after an element */
    unsigned line;
    bool is_attribute;
    const struct unparsed_entity *entities; /* of the root: those that its DTD declares */

    /* What the last validation found. */
    bool is_default; /* an attribute that only the schema supplies; it is not written */
    bool is_nil;
    const struct xsd_type *type; /* NULL for a node that was skipped */
    const struct xsd_element *declaration;
    const struct xsd_value *value; /* who has checked `text` already may set it, to save time */

    void *origin; /* for whoever made the node */
};

#define XSD_NODE_EACH(node, first)                                                                 \
    for (struct xsd_node *node = (first); node; (node) = (node)->next)

/* A copy of an element of a tree. */
struct xsd_node *xsd_node_from_tree(struct value element) RETURNS_NONNULL;

/* The next element in document order within `root`, or NULL. */
struct xsd_node *xsd_node_following(const struct xsd_node *node, const struct xsd_node *root);

struct xsd_node *xsd_node_attribute(const struct xsd_node *element, const struct name *name);

bool xsd_node_has_entity(const struct xsd_node *root, struct text name);

/* Such as /order/item[2]/@code, in the heap. Without `numbered` it has no positions. */
const char *xsd_node_path(const struct xsd_node *node, bool numbered);

/* Appends the document, indented wherever a validation has shown that this changes nothing. */
void xsd_node_write(const struct xsd_node *root, struct buffer *out);

#endif
