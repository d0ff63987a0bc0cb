#include "xdm/tree.h"

#include "base/search.h"
#include "base/uri.h"

struct tree_index {
    struct tree_index *next;
    const void *owner;
    void *data;
};

struct binding node_binding(struct value node)
{
    if (node.extra == 1)
        return (struct binding){PREFIX_XML, URI_XML};
    return scope_by_id(node_stored(node)->scope)->bindings[node.extra - 2];
}

const struct name *namespace_node_name(struct value node)
{
    const char *prefix = node_binding(node).prefix;

    return prefix == NO_NAME ? NULL : name_of(NO_NAME, NO_NAME, prefix);
}

struct value node_first_child(struct value node)
{
    if (node_kind(node) > NODE_ELEMENT)
        return VALUE_EMPTY;

    const struct node *nodes = node.tree->nodes;
    for (uint32_t i = node.size + 1; i < nodes[node.size].end; i++) {
        if (stored_kind(&nodes[i]) != NODE_ATTRIBUTE)
            return tree_node(node.tree, i);
    }
    return VALUE_EMPTY;
}

struct value node_next_sibling(struct value node)
{
    if (!node_is_child(node))
        return VALUE_EMPTY;

    const struct node *nodes = node.tree->nodes;
    uint32_t next = tree_skip(nodes, node.size);
    return next < nodes[nodes[node.size].parent].end ? tree_node(node.tree, next) : VALUE_EMPTY;
}

/* The node before `end` is the parent, one of its attributes, or in the subtree of that child. */
static struct value child_before(const struct tree *tree, uint32_t parent, uint32_t end)
{
    uint32_t index = end - 1;

    if (index == parent)
        return VALUE_EMPTY;
    while (tree->nodes[index].parent != parent)
        index = tree->nodes[index].parent;
    return stored_kind(&tree->nodes[index]) == NODE_ATTRIBUTE ? VALUE_EMPTY
                                                              : tree_node(tree, index);
}

struct value node_previous_sibling(struct value node)
{
    if (!node_is_child(node))
        return VALUE_EMPTY;
    return child_before(node.tree, node_stored(node)->parent, node.size);
}

struct value node_last_child(struct value node)
{
    if (node_kind(node) > NODE_ELEMENT)
        return VALUE_EMPTY;
    return child_before(node.tree, node.size, node_stored(node)->end);
}

struct value node_first_element(struct value node)
{
    CHILD_EACH (child, node) {
        if (node_kind(child) == NODE_ELEMENT)
            return child;
    }
    return VALUE_EMPTY;
}

struct value node_first_attribute(struct value node)
{
    return node_kind(node) == NODE_ELEMENT ? node_next_attribute(node) : VALUE_EMPTY;
}

struct value node_next_attribute(struct value attribute)
{
    uint32_t next = attribute.size + 1;

    if (next < attribute.tree->count && stored_kind(&attribute.tree->nodes[next]) == NODE_ATTRIBUTE)
        return tree_node(attribute.tree, next);
    return VALUE_EMPTY;
}

struct text node_attribute_text(struct value node, const char *local)
{
    ATTRIBUTE_EACH (attribute, node) {
        if (name_is(node_name(attribute), NO_NAME, local))
            return node_string(attribute);
    }
    return (struct text){0};
}

struct text node_string_slowly(struct value node)
{
    const struct tree *tree = node.tree;
    const struct node *stored = node_stored(node);

    if (node.extra)
        return text_of(node_binding(node).uri);

    const struct node *first = stored + 1;
    const struct node *last = &tree->nodes[stored->end - 1];

    while (last > stored && stored_kind(last) != NODE_TEXT)
        last--;
    if (last == stored)
        return TEXT("");
    while (stored_kind(first) != NODE_TEXT)
        first++;
    return (struct text){tree->text + first->offset, last->offset + last->length - first->offset};
}

const struct scope *node_scope(struct value node)
{
    if (node_kind(node) != NODE_ELEMENT)
        node = node_parent(node);
    if (value_is_empty(node) || node_kind(node) != NODE_ELEMENT)
        return &EMPTY_SCOPE;
    return scope_by_id(node_stored(node)->scope);
}

static const char *entity_uri(struct value node)
{
    const struct tree_details *details = node.tree->details;
    size_t started = COUNT_WHILE(i, details ? details->entity_starts.count : 0,
                                 details->entity_starts.items[i].index <= node.size);

    return started ? details->entity_starts.items[started - 1].uri : NULL;
}

/* The base URI that a node has before its own xml:base. */
static const char *inherited_base_uri(struct value node)
{
    enum node_kind kind = node_kind(node);
    struct value parent = node_parent(node);
    bool has_own = kind <= NODE_ELEMENT || kind == NODE_INSTRUCTION;

    if (value_is_empty(parent))
        return has_own ? node.tree->base_uri : NULL;
    if (has_own && entity_uri(node) && entity_uri(node) != entity_uri(parent))
        return entity_uri(node);
    return node_base_uri(parent);
}

const char *node_base_uri(struct value node)
{
    if (node_kind(node) == NODE_NAMESPACE)
        return NULL;

    const char *base = inherited_base_uri(node);
    struct value own = node_attribute(node, NAME(PREFIX_XML, URI_XML, "base"));

    if (value_is_empty(own))
        return base;
    return heap_adopt(uri_resolve(node_string(own), text_of(base ? base : "")));
}

const char *node_document_uri(struct value node)
{
    const struct tree_details *details = node.tree->details;

    return details && node_kind(node) == NODE_DOCUMENT ? details->document_uri : NULL;
}

const char *node_file_uri(struct value node)
{
    const char *uri = entity_uri(node);

    return uri ? uri : node.tree->base_uri;
}

struct node_position node_position(struct value node)
{
    const struct tree_details *details = node.tree->details;

    return details && details->positions ? details->positions[node.size]
                                         : (struct node_position){0};
}

struct place node_place(struct value node)
{
    struct node_position position = node_position(node);
    const char *uri = node_file_uri(node);

    return (struct place){uri ? heap_adopt(uri_for_display(uri)) : NULL, position.line,
                          position.column};
}

void **tree_index(const struct tree *tree, const void *owner)
{
    struct tree_index *index = tree->indexes;

    while (index && index->owner != owner)
        index = index->next;
    if (!index) {
        index = HEAP_NEW(struct tree_index, tree->indexes, owner);
        ((struct tree *)tree)->indexes = index;
    }
    return &index->data;
}

static struct table *index_ids(const struct tree *tree)
{
    struct table *ids = HEAP_NEW(struct table, .allocate = heap_alloc);
    const struct name *xml_id = NAME(PREFIX_XML, URI_XML, "id");

    for (uint32_t i = 1; i < tree->count; i++) {
        const struct node *stored = &tree->nodes[i];

        if (stored_kind(stored) != NODE_ATTRIBUTE)
            continue;
        if (!(stored->code & ATTRIBUTE_IS_ID) && stored_name(stored) != xml_id)
            continue;

        struct table_entry *entry = table_enter(ids, text_trim(node_string(tree_node(tree, i))));
        if (!entry->value)
            entry->value = (void *)&tree->nodes[stored->parent];
    }
    return ids;
}

struct value tree_find_id(const struct tree *tree, struct text id)
{
    static const char owner;
    void **ids = tree_index(tree, &owner);

    if (!*ids)
        *ids = index_ids(tree);

    const struct node *element = table_get(*ids, id);
    return element ? tree_node(tree, (uint32_t)(element - tree->nodes)) : VALUE_EMPTY;
}
