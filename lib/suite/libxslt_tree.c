#include "suite/libxslt_tree.h"

#include <libxml/entities.h>
#include <libxml/valid.h>

#include "xdm/output.h"

static const xmlChar *bytes_of(const char *string)
{
    return (const xmlChar *)string;
}

static const xmlChar *prefix_or_null(const char *prefix)
{
    return *prefix ? bytes_of(prefix) : NULL;
}

/* A copy remembers its original, which libxslt leaves alone in `_private`. */
static void mark(void *copy, struct value node)
{
    if (!copy)
        memory_exhausted();
    ((xmlNode *)copy)->_private = (void *)node_stored(node);
}

static xmlNs *namespace_of(xmlNode *element, const struct name *name)
{
    if (name->uri == NO_NAME)
        return NULL;

    xmlNs *found = xmlSearchNs(element->doc, element, prefix_or_null(name->prefix));
    return found ? found : xmlNewNs(element, bytes_of(name->uri), prefix_or_null(name->prefix));
}

static void copy_attribute(xmlNode *element, struct value attribute)
{
    const struct name *name = node_name(attribute);
    const xmlChar *value = bytes_of(heap_string(node_string(attribute)));
    xmlAttr *copy =
        xmlNewNsProp(element, namespace_of(element, name), bytes_of(name->local), value);

    mark(copy, attribute);
    if (node_stored(attribute)->code & ATTRIBUTE_IS_ID && !xmlGetID(element->doc, value))
        xmlAddID(NULL, element->doc, value, copy);
}

static void declare_namespaces(xmlNode *element, const struct scope *scope,
                               const struct scope *outer)
{
    if (scope == outer)
        return;

    if (scope_lookup(scope, NO_NAME) == NO_NAME && scope_lookup(outer, NO_NAME) != NO_NAME)
        xmlNewNs(element, bytes_of(""), NULL);
    for (uint32_t i = 0; i < scope->count; i++) {
        const struct binding *binding = &scope->bindings[i];

        if (scope_lookup(outer, binding->prefix) != binding->uri)
            xmlNewNs(element, bytes_of(binding->uri), prefix_or_null(binding->prefix));
    }
}

static xmlNode *new_node(xmlDoc *document, struct value node)
{
    struct text content = node_string(node);

    switch (node_kind(node)) {
    case NODE_TEXT:
        return xmlNewDocTextLen(document, bytes_of(content.data), (int)content.length);
    case NODE_COMMENT:
        return xmlNewDocComment(document, bytes_of(heap_string(content)));
    case NODE_INSTRUCTION:
        return xmlNewDocPI(document, bytes_of(node_name(node)->local),
                           bytes_of(heap_string(content)));
    case NODE_ELEMENT:
        return xmlNewDocNode(document, NULL, bytes_of(node_name(node)->local), NULL);
    default:
        /* A parentless attribute needs an element to stand on. */
        return xmlNewDocNode(document, NULL, bytes_of("holder"), NULL);
    }
}

static void copy_node(xmlNode *parent, struct value node, const struct scope *outer)
{
    xmlNode *copy = new_node(parent->doc, node);

    mark(copy, node);
    xmlAddChild(parent, copy);
    if (node_kind(node) == NODE_ATTRIBUTE)
        copy_attribute(copy, node);
    if (node_kind(node) != NODE_ELEMENT)
        return;

    declare_namespaces(copy, node_scope(node), outer);
    xmlSetNs(copy, namespace_of(copy, node_name(node)));
    ATTRIBUTE_EACH (attribute, node)
        copy_attribute(copy, attribute);
    CHILD_EACH (child, node)
        copy_node(copy, child, node_scope(node));
}

static void copy_unparsed_entities(xmlDoc *document, const struct unparsed_entity *entity)
{
    if (entity)
        xmlCreateIntSubset(document, bytes_of("document"), NULL, NULL);

    for (; entity; entity = entity->next) {
        xmlEntity *copy =
            xmlAddDocEntity(document, bytes_of(entity->name), XML_EXTERNAL_GENERAL_UNPARSED_ENTITY,
                            bytes_of(entity->public_id), bytes_of(entity->uri), NULL);

        if (copy)
            copy->URI = xmlStrdup(bytes_of(entity->uri));
    }
}

xmlDoc *tree_to_libxml(const struct tree *tree)
{
    xmlDoc *document = xmlNewDoc(bytes_of("1.0"));

    if (!document)
        memory_exhausted();
    if (!tree)
        return document;

    struct value root = tree_node(tree, 0);
    document->URL = xmlStrdup(bytes_of(tree->base_uri));
    if (tree->details)
        copy_unparsed_entities(document, tree->details->unparsed_entities);

    if (node_kind(root) != NODE_DOCUMENT) {
        copy_node((xmlNode *)document, root, &EMPTY_SCOPE);
        return document;
    }

    mark(document, root);
    CHILD_EACH (child, root)
        copy_node((xmlNode *)document, child, &EMPTY_SCOPE);
    return document;
}

static void index_nodes(xmlNode **nodes, xmlNode *node, const struct tree *tree)
{
    for (; node; node = node->next) {
        if (node->_private)
            nodes[(const struct node *)node->_private - tree->nodes] = node;
        if (node->type == XML_ELEMENT_NODE)
            index_nodes(nodes, (xmlNode *)node->properties, tree);
        if (node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_NODE)
            index_nodes(nodes, node->children, tree);
    }
}

xmlNode **libxml_nodes_by_index(xmlDoc *copy, const struct tree *tree)
{
    xmlNode **nodes = HEAP_ARRAY(xmlNode *, tree->count);

    index_nodes(nodes, (xmlNode *)copy, tree);
    return nodes;
}

static struct text text_or_empty(const xmlChar *string)
{
    return text_of(string ? (const char *)string : "");
}

static const struct name *name_from(const xmlChar *local, const xmlNs *namespace)
{
    return name_intern(text_or_empty(namespace ? namespace->prefix : NULL),
                       text_or_empty(namespace ? namespace->href : NULL), text_or_empty(local));
}

static const struct scope *scope_inside(const xmlNode *element, const struct scope *scope)
{
    for (const xmlNs *declared = element->nsDef; declared; declared = declared->next) {
        const char *prefix = intern(text_or_empty(declared->prefix));

        if (prefix != PREFIX_XML)
            scope = scope_bind(scope, prefix, intern(text_or_empty(declared->href)));
    }
    return scope;
}

static void add_content(struct output *output, const xmlNode *element, const struct scope *outer)
{
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        xmlChar *value = xmlNodeGetContent((const xmlNode *)attribute);

        output_attribute(output, name_from(attribute->name, attribute->ns),
                         heap_text(text_or_empty(value)), 0);
        xmlFree(value);
    }

    for (const xmlNode *node = element->children; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            const struct scope *scope = scope_inside(node, outer);

            output_open_element(output, name_from(node->name, node->ns), scope, false, NULL);
            add_content(output, node, scope);
            output_close(output);
        } else if (node->type == XML_COMMENT_NODE) {
            output_comment(output, heap_text(text_or_empty(node->content)));
        } else if (node->type == XML_PI_NODE) {
            output_instruction(output, name_from(node->name, NULL),
                               heap_text(text_or_empty(node->content)), NULL);
        } else if (node->content && *node->content) {
            output_text(output, heap_text(text_or_empty(node->content)));
        }
    }
}

struct value content_from_libxml(const xmlNode *element)
{
    struct output output;

    output_start_sequence(&output);
    add_content(&output, element, scope_inside(element, &EMPTY_SCOPE));
    return output.items;
}
