/* From nodes to elements (XSLT 3.0, 3.13 and 4.3). */
#include "xslt/syntax/read.h"

#include "xdm/stack.h"
#include "xslt/syntax/grammar.h"

struct source source_of_node(const struct package *package, struct value node)
{
    const struct xslt_options *options = &package->stylesheet->options;
    struct node_position position = node_position(node);
    struct source source = {node_file_uri(node), position.line, position.column};

    if (node_kind(node) != NODE_ELEMENT)
        source.text = node_string(node);
    if (options->locate)
        options->locate(options->user, node, &source);
    return source;
}

static void read_properties(struct element *element, bool is_xslt)
{
    size_t count = 0;

    ATTRIBUTE_EACH (attribute, element->node)
        count += node_name(attribute)->uri == (is_xslt ? NO_NAME : URI_XSLT);
    if (count)
        element->properties = HEAP_ARRAY(struct property, count);

    ATTRIBUTE_EACH (attribute, element->node) {
        const struct name *name = node_name(attribute);

        if (name->uri == (is_xslt ? NO_NAME : URI_XSLT)) {
            element->properties[element->property_count++] =
                (struct property){name->local, source_of_node(element_package(element), attribute)};
        }
    }
}

static void check_prefixed_attributes(const struct element *element)
{
    ATTRIBUTE_EACH (attribute, element->node) {
        const struct name *name = node_name(attribute);

        if (name->uri == URI_XSLT && element->defaults->version <= 3)
            element_fail(element, "XTSE0090", "%s cannot have the attribute %s",
                         element_title(element), name->lexical.data);
    }
}

/* Puts a shadow attribute's value in the place of the attribute that it stands for. */
static void apply_shadow(struct element *element, struct property *shadow)
{
    struct source *plain = (struct source *)element_property(element, shadow->name + 1);

    shadow->source.text =
        static_evaluate_template(element, heap_copy(&shadow->source, sizeof(shadow->source)));
    shadow->name = intern(text_of(shadow->name + 1));
    if (plain)
        *plain = shadow->source;
}

/* All of them, or only the one named. */
static void apply_shadows(struct element *element, const char *only)
{
    for (uint32_t i = 0; i < element->property_count; i++) {
        const char *name = element->properties[i].name;

        if (name[0] == '_' && name[1] != '_' && (!only || strcmp(name, only) == 0))
            apply_shadow(element, &element->properties[i]);
    }
}

static bool is_used(struct element *element, bool is_xslt)
{
    if (is_xslt)
        apply_shadows(element, "_xpath-default-namespace");
    element_set_default_namespace(element);
    if (is_xslt)
        apply_shadows(element, "_use-when");

    const struct source *condition = element_property(element, "use-when");
    if (!condition)
        return true;

    struct value value = static_evaluate(element, condition);
    error_site = HEAP_NEW(struct site, condition);
    return value_truth(value);
}

struct element *element_read(struct value node, struct element *parent)
{
    const struct name *name = node_name(node);
    bool is_xslt = name->uri == URI_XSLT;
    struct element *element = heap_alloc(sizeof(*element));

    element->kind = is_xslt ? grammar_find(text_of(name->local)) : LITERAL_ELEMENT;
    element->parent = parent;
    element->node = node;
    element->source = source_of_node(element_package(parent), node);
    element->statics = parent->statics;
    element->defaults = parent->defaults;

    element_enter_scope(element);
    read_properties(element, is_xslt);
    element->is_excluded = !is_used(element, is_xslt);
    if (element->is_excluded && (parent->parent || !is_xslt))
        return NULL;

    if (is_xslt)
        apply_shadows(element, NULL);
    element_set_defaults(element);

    if (is_xslt)
        check_prefixed_attributes(element);
    else if (uri_list_has(element->defaults->extensions, name->uri))
        element->kind = UNKNOWN_INSTRUCTION;
    return element;
}

/* The children so far, and the text that has come since the last one. */
struct child_reader {
    struct element *parent;
    struct element *last;
    struct value text_node;
    struct text text;
};

static void add_child(struct child_reader *reader, struct element *child)
{
    *(reader->last ? &reader->last->next : &reader->parent->first) = child;
    reader->last = child;
}

static bool keeps_space(const struct child_reader *reader, const struct name *following)
{
    const struct element *parent = reader->parent;

    if (parent->kind == XSL_TEXT)
        return true;
    if (!parent->defaults->preserves_space || syntax_table[parent->kind].flags & DROPS_SPACE)
        return false;
    if (parent->kind == XSL_TRY && element_child(parent, XSL_CATCH))
        return false;
    return !following || following->uri != URI_XSLT ||
           choice_index(text_of(following->local), "param|sort|context-item|on-completion") < 0;
}

static void end_text(struct child_reader *reader, const struct name *following)
{
    struct element *parent = reader->parent;
    struct text text = reader->text;

    reader->text = (struct text){0};
    if (!text.length || (text_is_blank(text) && !keeps_space(reader, following)))
        return;

    struct element *child =
        HEAP_NEW(struct element, LITERAL_TEXT, .parent = parent, .node = reader->text_node,
                 .statics = parent->statics, .defaults = parent->defaults);
    child->source = source_of_node(element_package(parent), reader->text_node);
    child->source.text = text;
    add_child(reader, child);
}

/* Text nodes with only comments between them are neighbours in their tree's buffer. */
static void add_text(struct child_reader *reader, struct value node)
{
    if (reader->text.length) {
        reader->text.length += node_string(node).length;
    } else {
        reader->text_node = node;
        reader->text = node_string(node);
    }
}

/* In a later XSLT, any element may be an instruction. */
static bool may_be_later_instruction(const struct element *element)
{
    return element->defaults->version > 3 && !grammar_allows(element->parent->kind, element->kind);
}

static void add_element(struct child_reader *reader, struct value node)
{
    struct element *child = element_read(node, reader->parent);
    bool is_xslt = node_name(node)->uri == URI_XSLT;

    if (!child)
        return;

    if (child->kind == UNKNOWN_INSTRUCTION && is_xslt && child->defaults->version <= 3)
        grammar_fail_unknown(child);
    if (may_be_later_instruction(child))
        child->kind = UNKNOWN_INSTRUCTION;
    add_child(reader, child);
}

static void read_inside(struct element *element)
{
    if (element->kind == LITERAL_TEXT)
        return;

    grammar_check_attributes(element);
    element_read_children(element);
    if (element->kind == UNKNOWN_INSTRUCTION && !element->first &&
        node_name(element->node)->uri == URI_XSLT)
        element_fail(element, "XTSE0010",
                     "%s is no instruction of XSLT 3.0, and has no xsl:fallback",
                     element_title(element));
}

void element_read_children(struct element *element)
{
    struct child_reader reader = {element};

    stack_check();
    CHILD_EACH (node, element->node) {
        if (element->kind == UNKNOWN_INSTRUCTION && !node_is_element(node, URI_XSLT, "fallback"))
            continue;

        if (node_kind(node) == NODE_TEXT) {
            add_text(&reader, node);
        } else if (node_kind(node) == NODE_ELEMENT) {
            end_text(&reader, node_name(node));
            add_element(&reader, node);
        }
    }

    end_text(&reader, NULL);
    grammar_check_content(element);
    ELEMENT_EACH (child, element)
        read_inside(child);
}
