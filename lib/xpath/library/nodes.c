/* Accessors, and functions on nodes and their identifiers (F&O 3.1, 2, 13 and 14.5). */
#include <strings.h>

#include "base/utf8.h"
#include "xdm/digits.h"
#include "xdm/map.h"
#include "xpath/library/tables.h"

static const struct name *name_of_optional(struct value node)
{
    return value_is_empty(node) ? NULL : node_name(node);
}

static struct value fn_node_name(const struct value *arguments, struct builtin_call *call UNUSED,
                                 const struct context *context UNUSED)
{
    const struct name *name = name_of_optional(arguments[0]);

    return name ? value_qname(name) : VALUE_EMPTY;
}

static struct value fn_name(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    const struct name *name = name_of_optional(arguments[0]);

    return value_string(name ? name->lexical : TEXT(""));
}

static struct value fn_local_name(const struct value *arguments, struct builtin_call *call UNUSED,
                                  const struct context *context UNUSED)
{
    const struct name *name = name_of_optional(arguments[0]);

    return value_string(name ? name->expanded->lexical : TEXT(""));
}

static struct value fn_namespace_uri(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    const struct name *name = name_of_optional(arguments[0]);

    return value_textual(TYPE_ANY_URI, text_of(name ? name->uri : ""));
}

static struct value fn_nilled(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context UNUSED)
{
    bool is_element = value_is_node(arguments[0]) && node_kind(arguments[0]) == NODE_ELEMENT;

    return is_element ? value_boolean(false) : VALUE_EMPTY;
}

/* The variant is 1 for document-uri. */
static struct value fn_base_uri(const struct value *arguments, struct builtin_call *call,
                                const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    const char *uri =
        call->builtin->variant ? node_document_uri(arguments[0]) : node_base_uri(arguments[0]);
    return uri ? value_textual(TYPE_ANY_URI, text_of(uri)) : VALUE_EMPTY;
}

static struct value fn_root(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    return value_is_empty(arguments[0]) ? VALUE_EMPTY : node_root(arguments[0]);
}

static struct value fn_has_children(const struct value *arguments, struct builtin_call *call UNUSED,
                                    const struct context *context UNUSED)
{
    return value_boolean(value_is_node(arguments[0]) &&
                         !value_is_empty(node_first_child(arguments[0])));
}

static struct value fn_lang(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    struct text wanted = value_text(arguments[0]);

    for (struct value node = arguments[1]; !value_is_empty(node); node = node_parent(node)) {
        struct value attribute = node_attribute(node, NAME(PREFIX_XML, URI_XML, "lang"));

        if (value_is_empty(attribute))
            continue;

        struct text given = node_string(attribute);
        if (given.length > wanted.length && given.data[wanted.length] == '-')
            given.length = wanted.length;
        return value_boolean(
            given.length == wanted.length &&
            (!given.length || !strncasecmp(given.data, wanted.data, given.length)));
    }
    return value_boolean(false);
}

static void add_numbered(struct buffer *id, char letter, uint64_t number)
{
    buffer_add_char(id, letter);
    digits_add(id, number, 1);
}

static struct value fn_generate_id(const struct value *arguments, struct builtin_call *call UNUSED,
                                   const struct context *context UNUSED)
{
    struct value node = arguments[0];
    char room[64];
    struct buffer id = {room, .capacity = sizeof(room), .allocate = heap_bytes};

    if (value_is_empty(node))
        return value_string(TEXT(""));

    add_numbered(&id, 'd', node.tree->serial);
    add_numbered(&id, 'e', node.size);
    if (node.extra)
        add_numbered(&id, 'n', (uint64_t)node.extra);
    return value_string(heap_text(buffer_text(&id)));
}

/* A child's position among those of its kind and name. All its siblings are numbered with it. */
static uint32_t position_among_alike(struct value node)
{
    static const char owner;
    void **index = tree_index(node.tree, &owner);
    size_t size = node.tree->count * sizeof(uint32_t);

    if (!*index)
        *index = memset(heap_bytes(size), 0, size);

    uint32_t *positions = *index;
    if (positions[node.size])
        return positions[node.size];

    struct map_builder counts;
    map_builder_start(&counts);
    CHILD_EACH (sibling, node_parent(node)) {
        const struct name *name = node_name(sibling);
        int64_t sort =
            (name ? (int64_t)name->expanded->id << NODE_NAME_SHIFT : 0) | node_kind(sibling);
        bool is_new;
        struct value *count = &map_builder_enter(&counts, value_integer(sort), &is_new)->value;

        *count = value_integer(count->integer + 1);
        positions[sibling.size] = (uint32_t)count->integer;
    }
    return positions[node.size];
}

static void add_eqname(struct buffer *path, const struct name *name)
{
    buffer_add(path, TEXT("Q{"));
    buffer_add_string(path, name->uri);
    buffer_add_char(path, '}');
    buffer_add_string(path, name->local);
}

static void add_step(struct buffer *path, struct value node)
{
    const struct name *name = node_name(node);

    buffer_add_char(path, '/');
    switch (node_kind(node)) {
    case NODE_ATTRIBUTE:
        buffer_add_char(path, '@');
        if (name->uri == NO_NAME)
            buffer_add(path, name->lexical);
        else
            add_eqname(path, name);
        return;
    case NODE_NAMESPACE:
        buffer_printf(path, name ? "namespace::%s" : "namespace::*[Q{%s}local-name()=\"\"]",
                      name ? name->local : URI_FN);
        return;
    case NODE_ELEMENT:
        add_eqname(path, name);
        break;
    case NODE_INSTRUCTION:
        buffer_printf(path, "processing-instruction(%s)", name->local);
        break;
    default:
        buffer_add(path, node_kind(node) == NODE_TEXT ? TEXT("text()") : TEXT("comment()"));
    }

    buffer_add_char(path, '[');
    atomic_append(path, value_integer(position_among_alike(node)));
    buffer_add_char(path, ']');
}

static struct value fn_path(const struct value *arguments, struct builtin_call *call UNUSED,
                            const struct context *context UNUSED)
{
    struct buffer path = HEAP_BUFFER;
    struct value ancestry = VALUE_EMPTY;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    for (struct value node = arguments[0]; !value_is_empty(node); node = node_parent(node))
        sequence_add(&ancestry, node);
    if (node_kind(node_root(arguments[0])) != NODE_DOCUMENT)
        buffer_printf(&path, "Q{%s}root()", URI_FN);
    for (size_t i = value_count(ancestry) - 1; i-- > 0;)
        add_step(&path, value_at(ancestry, i));
    return value_string(path.length ? buffer_text(&path) : TEXT("/"));
}

/* `later` follows `node` in document order. */
static bool is_ancestor(struct value node, struct value later)
{
    return node.tree == later.tree && !node.extra &&
           later.size < tree_skip(node.tree->nodes, node.size);
}

/* The variant is 1 for innermost. */
static struct value fn_outermost(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    struct value *kept = sequence_allocate(value_count(arguments[0]));
    size_t count = 0;

    VALUE_EACH (node, nodes_sort(arguments[0])) {
        if (!count || !is_ancestor(kept[count - 1], node))
            kept[count++] = node;
        else if (call->builtin->variant)
            kept[count - 1] = node;
    }
    return sequence_of(kept, count);
}

static const struct tree *document_tree(struct value node)
{
    if (node_kind(node_root(node)) != NODE_DOCUMENT)
        error_raise("FODC0001", "identifiers can only be looked up in a tree with a document node");
    return node.tree;
}

static struct value fn_id(const struct value *arguments, struct builtin_call *call UNUSED,
                          const struct context *context UNUSED)
{
    const struct tree *tree = document_tree(arguments[1]);
    struct value found = VALUE_EMPTY;

    VALUE_EACH (references, arguments[0]) {
        for (struct text rest = value_text(references), id; text_next_word(&rest, &id);) {
            struct value element = tree_find_id(tree, id);

            if (!value_is_empty(element) && utf8_is_ncname(id))
                sequence_add(&found, element);
        }
    }
    return nodes_sort(found);
}

/* A map from each identifier to the attributes that refer to it. */
static const struct value *index_references(const struct tree *tree)
{
    struct map_builder index;

    map_builder_start(&index);
    for (uint32_t i = 0; i < tree->count; i++) {
        struct value node = tree_node(tree, i);
        bool is_new;

        if (node_kind(node) != NODE_ATTRIBUTE || !(tree->nodes[i].code & ATTRIBUTE_IS_IDREF))
            continue;
        for (struct text rest = node_string(node), id; text_next_word(&rest, &id);)
            sequence_add(&map_builder_enter(&index, value_string(id), &is_new)->value, node);
    }

    struct value map = map_builder_finish(&index);
    return heap_copy(&map, sizeof(map));
}

static struct value fn_idref(const struct value *arguments, struct builtin_call *call UNUSED,
                             const struct context *context UNUSED)
{
    static const char owner;
    const struct tree *tree = document_tree(arguments[1]);
    void **index = tree_index(tree, &owner);
    struct value found = VALUE_EMPTY;

    if (!*index)
        *index = (void *)index_references(tree);

    VALUE_EACH (given, arguments[0]) {
        struct text id = text_trim(value_text(given));
        const struct value *attributes = map_get(*(const struct value *)*index, value_string(id));

        if (attributes && utf8_is_ncname(id))
            sequence_add_all(&found, *attributes);
    }
    return nodes_sort(found);
}

enum {
    SEARCHES = DEFAULTS_TO_ITEM | RETURNS_ORDERED,
    SELECTS = RETURNS_ORDERED | KEEPS_KINDS | IGNORES_ORDER
};

const struct builtin node_functions[] = {
    {"fn:node-name([node()?]) as xs:QName?", fn_node_name, DEFAULTS_TO_ITEM},
    {"fn:name([node()?]) as xs:string", fn_name, DEFAULTS_TO_ITEM},
    {"fn:local-name([node()?]) as xs:string", fn_local_name, DEFAULTS_TO_ITEM},
    {"fn:namespace-uri([node()?]) as xs:anyURI", fn_namespace_uri, DEFAULTS_TO_ITEM},
    {"fn:nilled([node()?]) as xs:boolean?", fn_nilled, DEFAULTS_TO_ITEM},
    {"fn:base-uri([node()?]) as xs:anyURI?", fn_base_uri, DEFAULTS_TO_ITEM},
    {"fn:document-uri([node()?]) as xs:anyURI?", fn_base_uri, DEFAULTS_TO_ITEM, 1},
    {"fn:root([node()?]) as node()?", fn_root, DEFAULTS_TO_ITEM},
    {"fn:has-children([node()?]) as xs:boolean", fn_has_children, DEFAULTS_TO_ITEM},
    {"fn:lang(xs:string?[, node()]) as xs:boolean", fn_lang, DEFAULTS_TO_ITEM},
    {"fn:generate-id([node()?]) as xs:string", fn_generate_id, DEFAULTS_TO_ITEM},
    {"fn:path([node()?]) as xs:string?", fn_path, DEFAULTS_TO_ITEM},
    {"fn:outermost(node()*) as node()*", fn_outermost, SELECTS},
    {"fn:innermost(node()*) as node()*", fn_outermost, SELECTS, 1},
    {"fn:id(xs:string*[, node()]) as element()*", fn_id, SEARCHES},
    {"fn:element-with-id(xs:string*[, node()]) as element()*", fn_id, SEARCHES},
    {"fn:idref(xs:string*[, node()]) as node()*", fn_idref, SEARCHES},
    {NULL},
};
