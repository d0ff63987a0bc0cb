/*
 * Trees: immutable arrays of nodes in document order. An element's attributes follow it, then its
 * descendants. The text nodes' content lies in one buffer in the same order, so every string value
 * is a slice.
 *
 * A node is a value with the tree and its index. Namespace nodes of an element are not stored: they
 * are the element with `extra` set to 1 for `xml`, or 2 + an index into its scope.
 */
#ifndef XTC_XDM_TREE_H
#define XTC_XDM_TREE_H

#include "base/diag.h"
#include "xdm/sink.h"
#include "xdm/value.h"

enum node_kind {
    NODE_DOCUMENT,
    NODE_ELEMENT,
    NODE_ATTRIBUTE,
    NODE_TEXT,
    NODE_COMMENT,
    NODE_INSTRUCTION,
    NODE_NAMESPACE
};

enum {
    NODE_KIND_MASK = 7,
    NODE_IS_RAW = 1 << 5, /* text with its escaping disabled: see xdm/output.h */
    NODE_NAME_SHIFT = 8
};

#define NO_PARENT UINT32_MAX

struct node {
    uint32_t code; /* the kind, attribute flags, and the name's id */
    uint32_t parent;
    union {
        struct {
            uint32_t end; /* the index after the last descendant */
            uint32_t scope;
        };
        struct {
            uint32_t offset; /* into `text` for a text node, else into `values` */
            uint32_t length;
        };
    };
};

struct node_position {
    uint32_t line;
    uint32_t column;
};

struct unparsed_entity {
    const struct unparsed_entity *next;
    const char *name;
    const char *uri;
    const char *public_id; /* may be NULL */
};

/* From this node on, the nodes come from the external entity at `uri`, or from none. */
struct entity_start {
    uint32_t index;
    const char *uri;
};

/* What only some trees have. */
struct tree_details {
    const char *document_uri;
    const struct node_position *positions; /* by index */
    const struct unparsed_entity *unparsed_entities;
    LIST(struct entity_start) entity_starts;
};

struct tree {
    const struct node *nodes;
    const char *text;
    const char *values;
    uint32_t count;
    uint64_t serial; /* orders the trees */
    const char *base_uri;
    const struct tree_details *details; /* may be NULL */
    struct tree_index *indexes;
};

static inline enum node_kind stored_kind(const struct node *stored)
{
    return stored->code & NODE_KIND_MASK;
}

static inline const struct name *stored_name(const struct node *stored)
{
    return name_table[stored->code >> NODE_NAME_SHIFT];
}

/* The index after a node and its descendants. */
static inline uint32_t tree_skip(const struct node *nodes, uint32_t index)
{
    return stored_kind(&nodes[index]) <= NODE_ELEMENT ? nodes[index].end : index + 1;
}

static inline struct value tree_node(const struct tree *tree, uint32_t index)
{
    return (struct value){.type = TYPE_NODE, .size = index, .tree = tree};
}

static inline const struct node *node_stored(struct value node)
{
    return &node.tree->nodes[node.size];
}

static inline enum node_kind node_kind(struct value node)
{
    return node.extra ? NODE_NAMESPACE : stored_kind(node_stored(node));
}

/* The binding that a namespace node of an element stands for. */
struct binding node_binding(struct value node);

const struct name *namespace_node_name(struct value node);

/* NULL for a node without a name. */
static inline const struct name *node_name(struct value node)
{
    return node.extra ? namespace_node_name(node) : stored_name(node_stored(node));
}

static inline bool node_is_element(struct value node, const char *uri, const char *local)
{
    return node_kind(node) == NODE_ELEMENT && name_is(node_name(node), uri, local);
}

/* Whether it has a parent, and is neither an attribute nor a namespace node. */
static inline bool node_is_child(struct value node)
{
    return node.size && !node.extra && node_kind(node) != NODE_ATTRIBUTE;
}

static inline struct value node_root(struct value node)
{
    return tree_node(node.tree, 0);
}

static inline bool node_same(struct value left, struct value right)
{
    return left.tree == right.tree && left.size == right.size && left.extra == right.extra;
}

/* Document order: negative, zero or positive. */
static inline int node_compare(struct value left, struct value right)
{
    if (left.tree != right.tree)
        return left.tree->serial < right.tree->serial ? -1 : 1;
    if (left.size != right.size)
        return left.size < right.size ? -1 : 1;
    return left.extra - right.extra;
}

/* These give the empty sequence where there is no such node. */
static inline struct value node_parent(struct value node)
{
    uint32_t parent = node.extra ? node.size : node_stored(node)->parent;

    return parent == NO_PARENT ? VALUE_EMPTY : tree_node(node.tree, parent);
}

struct value node_first_child(struct value node);
struct value node_last_child(struct value node);
struct value node_next_sibling(struct value node);
struct value node_previous_sibling(struct value node);
struct value node_first_attribute(struct value node);
struct value node_next_attribute(struct value attribute);

static inline struct value node_attribute(struct value node, const struct name *name)
{
    const struct node *nodes = node.tree->nodes;
    uint32_t end = node.extra ? 0 : tree_skip(nodes, node.size);

    for (uint32_t i = node.size + 1; i < end && stored_kind(&nodes[i]) == NODE_ATTRIBUTE; i++) {
        if (name_equal(stored_name(&nodes[i]), name))
            return tree_node(node.tree, i);
    }
    return VALUE_EMPTY;
}

/* The first child that is an element. */
struct value node_first_element(struct value node);

#define CHILD_EACH(child, parent)                                                                  \
    for (struct value child = node_first_child(parent); !value_is_empty(child);                    \
         child = node_next_sibling(child))

#define ATTRIBUTE_EACH(attribute, element)                                                         \
    for (struct value attribute = node_first_attribute(element); !value_is_empty(attribute);       \
         attribute = node_next_attribute(attribute))

/* The value of an attribute in no namespace; its data is NULL when there is none. */
struct text node_attribute_text(struct value node, const char *local);

struct text node_string_slowly(struct value node);

static inline struct text node_string(struct value node)
{
    const struct node *stored = node_stored(node);

    if (stored_kind(stored) <= NODE_ELEMENT)
        return node_string_slowly(node);
    return (struct text){(stored_kind(stored) == NODE_TEXT ? node.tree->text : node.tree->values) +
                             stored->offset,
                         stored->length};
}

/* The typed value: xs:untypedAtomic, or xs:string for comments, instructions and namespaces. */
static inline struct value node_atomize(struct value node)
{
    return value_textual(node_kind(node) <= NODE_TEXT ? TYPE_UNTYPED : TYPE_STRING,
                         node_string(node));
}

/* An element's in-scope namespaces; for another node, its parent's. */
const struct scope *node_scope(struct value node);

/* These give NULL when there is none. The base URI heeds xml:base and external entities. */
const char *node_base_uri(struct value node);
const char *node_document_uri(struct value node);

/* The URI of the file that the node was read from, or NULL. */
const char *node_file_uri(struct value node);

/* Where it stands; the line is 0 unless the tree was parsed with `places`. */
struct node_position node_position(struct value node);
struct place node_place(struct value node);

/* Puts nodes into document order and drops duplicates. */
struct value nodes_sort(struct value nodes);

/* How many of some nodes, which are in document order, come before this one. */
size_t nodes_count_before(struct value nodes, struct value node);

/* The first element with this ID, or the empty sequence. */
struct value tree_find_id(const struct tree *tree, struct text id);

/*
 * A place for an index of the tree (keys, counts), which lives as long as the tree does. It starts
 * as NULL; `owner` is any pointer that tells indexes apart.
 */
void **tree_index(const struct tree *tree, const void *owner);

#endif
