/* Copies between our trees and libxml2's. Nothing here raises an error. */
#ifndef XTC_SUITE_LIBXSLT_TREE_H
#define XTC_SUITE_LIBXSLT_TREE_H

#include <libxml/tree.h>

#include "xdm/tree.h"

/* For the caller to free. A NULL tree gives an empty document. */
xmlDoc *tree_to_libxml(const struct tree *tree) RETURNS_NONNULL;

/* The copy's nodes by their index in the tree, in the heap; NULL for those since removed. */
xmlNode **libxml_nodes_by_index(xmlDoc *copy, const struct tree *tree);

/* The attributes and children of an element, as nodes without a parent. */
struct value content_from_libxml(const xmlNode *element);

#endif
