#include "xsd/node.h"

#include "base/uri.h"
#include "xdm/stack.h"
#include "xml/write.h"

static struct xsd_node *copy_of(struct value node, struct xsd_node *parent)
{
    return HEAP_NEW(struct xsd_node, node_name(node), node_scope(node), parent,
                    .line = node_position(node).line,
                    .is_attribute = node_kind(node) == NODE_ATTRIBUTE);
}

static void copy_content(struct value element, struct xsd_node *copy)
{
    struct xsd_node **link = &copy->attributes;
    struct text *text = &copy->text;

    stack_check();
    ATTRIBUTE_EACH (attribute, element) {
        *link = copy_of(attribute, copy);
        (*link)->text = node_string(attribute);
        link = &(*link)->next;
    }

    link = &copy->children;
    CHILD_EACH (child, element) {
        if (node_kind(child) == NODE_TEXT) {
            /* Texts that only comments part are neighbours in the tree's buffer. */
            struct text more = node_string(child);

            *text = text->length ? text_between(text->data, text_end(more)) : more;
        } else if (node_kind(child) == NODE_ELEMENT) {
            *link = copy_of(child, copy);
            copy_content(child, *link);
            text = &(*link)->tail;
            link = &(*link)->next;
        }
    }
}

struct xsd_node *xsd_node_from_tree(struct value element)
{
    struct xsd_node *root = copy_of(element, NULL);

    if (element.tree->details)
        root->entities = element.tree->details->unparsed_entities;
    copy_content(element, root);
    return root;
}

struct xsd_node *xsd_node_following(const struct xsd_node *node, const struct xsd_node *root)
{
    if (node->children)
        return node->children;

    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

struct xsd_node *xsd_node_attribute(const struct xsd_node *element, const struct name *name)
{
    XSD_NODE_EACH (attribute, element->attributes) {
        if (name_equal(attribute->name, name))
            return attribute;
    }
    return NULL;
}

bool xsd_node_has_entity(const struct xsd_node *root, struct text name)
{
    const struct unparsed_entity *entity = root->entities;

    while (entity && !text_is(name, entity->name))
        entity = entity->next;
    return entity;
}

static void add_path(struct buffer *out, const struct xsd_node *node, bool numbered)
{
    size_t position = 0;
    size_t count = 0;

    if (node->parent)
        add_path(out, node->parent, numbered);
    buffer_add_string(out, node->is_attribute ? "/@" : "/");
    buffer_add_string(out, node->name->local);

    if (!numbered || !node->parent || node->is_attribute)
        return;

    XSD_NODE_EACH (sibling, node->parent->children) {
        count += sibling->name->local == node->name->local;
        position = sibling == node ? count : position;
    }
    if (count > 1)
        buffer_printf(out, "[%zu]", position);
}

const char *xsd_node_path(const struct xsd_node *node, bool numbered)
{
    struct buffer path = HEAP_BUFFER;

    add_path(&path, node, numbered);
    return buffer_string(&path);
}

static void write_namespaces(struct xml_writer *writer, const struct xsd_node *node)
{
    const struct scope *outer = node->parent ? node->parent->scope : &EMPTY_SCOPE;

    if (node->scope == outer)
        return;

    if (scope_lookup(node->scope, NO_NAME) != scope_lookup(outer, NO_NAME))
        xml_write_attribute(writer, "xmlns", scope_lookup(node->scope, NO_NAME));

    for (size_t i = 0; i < node->scope->count; i++) {
        struct binding binding = node->scope->bindings[i];

        if (binding.prefix != NO_NAME && scope_lookup(outer, binding.prefix) != binding.uri)
            xml_write_attribute(writer, name_of("xmlns", URI_XMLNS, binding.prefix)->lexical.data,
                                binding.uri);
    }
}

static bool may_indent(const struct xsd_node *node)
{
    if (!node->type || node->type->is_mixed || !node->type->particle || !text_is_blank(node->text))
        return false;

    XSD_NODE_EACH (child, node->children) {
        if (!text_is_blank(child->tail))
            return false;
    }
    return true;
}

static void write_break(struct xml_writer *writer, size_t depth)
{
    static const char blanks[] = "\n                                                            ";

    xml_write_raw(
        writer,
        (struct text){blanks, 2 * depth < sizeof(blanks) - 1 ? 1 + 2 * depth : sizeof(blanks) - 1});
}

static void write_element(struct xml_writer *writer, const struct xsd_node *node, size_t depth)
{
    bool indents = node->children && may_indent(node);

    xml_write_start(writer, node->name->lexical.data);
    write_namespaces(writer, node);
    XSD_NODE_EACH (attribute, node->attributes) {
        if (!attribute->is_default)
            xml_write_attribute_text(writer, attribute->name->lexical.data,
                                     attribute->text.data ? attribute->text : TEXT(""));
    }

    if (!indents && node->text.length)
        xml_write_text(writer, node->text);
    XSD_NODE_EACH (child, node->children) {
        if (indents)
            write_break(writer, depth + 1);
        write_element(writer, child, depth + 1);
        if (!indents && child->tail.length)
            xml_write_text(writer, child->tail);
    }
    if (indents)
        write_break(writer, depth);
    xml_write_end(writer);
}

static void write_entities(struct xml_writer *writer, const struct xsd_node *root)
{
    struct buffer out = HEAP_BUFFER;

    buffer_printf(&out, "<!DOCTYPE %s [\n<!NOTATION data SYSTEM \"data\">\n",
                  root->name->lexical.data);
    for (const struct unparsed_entity *entity = root->entities; entity; entity = entity->next) {
        buffer_printf(&out, "<!ENTITY %s SYSTEM \"", entity->name);
        uri_escape(&out, text_of(entity->uri), "%-._~:/?@!$&'()*+,;=");
        buffer_add_string(&out, "\" NDATA data>\n");
    }
    buffer_add_string(&out, "]>\n");
    xml_write_raw(writer, buffer_text(&out));
}

void xsd_node_write(const struct xsd_node *root, struct buffer *out)
{
    struct xml_writer *writer = xml_writer_to_buffer(out, XML_WRITE_DECLARATION);

    if (root->entities)
        write_entities(writer, root);
    write_element(writer, root, 0);
    xml_writer_finish(writer);
}
