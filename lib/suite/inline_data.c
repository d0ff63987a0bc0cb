#include "suite/inline_data.h"

#include "suite/xspec.h"

/* What the ancestors of a text node decide. */
struct text_rules {
    bool keeps_space;
    bool expands;
};

static const struct name *expand_text_attribute(struct value element)
{
    return is_element_in(element, URI_XSPEC) ? LOCAL_NAME("expand-text")
                                             : NAME("x", NAMESPACE_XSPEC, "expand-text");
}

static struct text_rules rules_inside(struct value element, struct text_rules rules)
{
    struct value space = node_attribute(element, NAME("xml", URI_XML, "space"));
    struct value expand = node_attribute(element, expand_text_attribute(element));

    if (!value_is_empty(space))
        rules.keeps_space = text_is(text_trim(node_string(space)), "preserve");
    if (!value_is_empty(expand))
        rules.expands = markup_lists("yes true 1", text_trim(node_string(expand)));
    return rules;
}

static struct text_rules rules_of(struct value element)
{
    if (node_kind(element) != NODE_ELEMENT)
        return (struct text_rules){0};
    return rules_inside(element, rules_of(node_parent(element)));
}

static bool is_listed_to_keep_space(struct value element)
{
    struct value description = node_first_element(node_root(element));
    struct text rest = node_attribute_text(description, "preserve-space");
    const struct scope *scope = node_scope(description);
    const struct name *name;
    struct text word;

    while (text_next_word(&rest, &word)) {
        if (scope_resolve_eqname(scope, word, scope_lookup(scope, NO_NAME), &name) ==
                NAME_RESOLVED &&
            name_equal(name, node_name(element)))
            return true;
    }
    return false;
}

/* The children of `parent` that are data. */
static struct value data_nodes(struct value parent, struct text_rules rules, bool is_holder)
{
    bool keeps_space = rules.keeps_space || is_listed_to_keep_space(parent);
    struct value nodes = VALUE_EMPTY;

    CHILD_EACH (child, parent) {
        if (node_kind(child) == NODE_TEXT && !keeps_space && text_is_blank(node_string(child)))
            continue;
        if (is_holder && ((is_xspec(parent, "context") && is_xspec(child, "param")) ||
                          (is_xspec(parent, "expect") && is_xspec(child, "label"))))
            continue;
        sequence_add(&nodes, child);
    }
    return nodes;
}

bool inline_data_exists(struct value holder)
{
    return !value_is_empty(data_nodes(holder, rules_of(holder), true));
}

static void write_text(struct code *code, struct value node, bool expands)
{
    code_open(code, "xsl:text");
    if (expands) {
        code_place(code, node_kind(node) == NODE_ELEMENT ? node : node_parent(node),
                   node_scope(node));
        code_declare_for(code, node_string(node));
        code_attribute(code, "expand-text", "yes");
    }
    code_text(code, node_string(node));
    code_close(code);
}

static void write_leaf(struct code *code, const char *instruction, struct value node)
{
    const struct name *name = node_name(node);

    code_open(code, instruction);
    if (name)
        code_expression(code, "name", name->lexical);
    write_text(code, node, node_kind(node) == NODE_ATTRIBUTE);
    code_close(code);
}

static bool is_data_attribute(struct value attribute)
{
    return !name_equal(node_name(attribute), NAME("x", NAMESPACE_XSPEC, "expand-text"));
}

/* Those in these two namespaces would mean something to the stylesheet itself. */
static bool can_be_literal(struct value element)
{
    ATTRIBUTE_EACH (attribute, element) {
        if (node_name(attribute)->uri == URI_XSLT || node_name(attribute)->uri == URI_XML)
            return false;
    }
    return true;
}

static void write_attributes(struct code *code, struct value element, bool literal)
{
    ATTRIBUTE_EACH (attribute, element) {
        struct text value = node_string(attribute);
        const char *name = node_name(attribute)->lexical.data;

        if (!is_data_attribute(attribute))
            continue;

        if (!literal)
            write_leaf(code, "xsl:attribute", attribute);
        else if (text_find(value, TEXT("{")))
            code_expression(code, name, value);
        else
            xml_write_attribute_text(code->xml, name, value);
    }
}

/* A literal element copies all namespaces but XSLT's, and xsl:element none. */
static void write_namespaces(struct code *code, struct value element, bool literal,
                             const struct scope *inherited)
{
    const struct scope *scope = node_scope(element);

    for (uint32_t i = 0; i < scope->count; i++) {
        const struct binding *binding = &scope->bindings[i];

        if ((literal && binding->uri != URI_XSLT) ||
            scope_lookup(inherited, binding->prefix) == binding->uri)
            continue;

        code_open(code, "xsl:namespace");
        code_expression(code, "name", text_of(binding->prefix));
        code_text(code, text_of(binding->uri));
        code_close(code);
    }
}

static void write_nodes(struct code *code, struct value nodes, struct text_rules rules,
                        const struct scope *inherited);

static void write_element(struct code *code, struct value element, struct text_rules rules,
                          const struct scope *inherited)
{
    bool literal = node_name(element)->uri != URI_XSLT;
    bool literal_attributes = literal && can_be_literal(element);

    if (literal) {
        code_open_copy(code, element);
    } else {
        code_open(code, "xsl:element");
        code_place(code, element, node_scope(element));
        code_expression(code, "name", node_name(element)->lexical);
    }

    if (literal_attributes)
        write_attributes(code, element, true);
    write_namespaces(code, element, literal, inherited);
    if (!literal_attributes)
        write_attributes(code, element, false);

    write_nodes(code, data_nodes(element, rules, false), rules, node_scope(element));
    code_close(code);
}

static bool is_plain_text(const struct code *code, struct value nodes, struct text_rules rules)
{
    return value_is_item(nodes) && node_kind(nodes) == NODE_TEXT && !rules.expands &&
           !LIST_LAST(code->levels).has_lines && !text_is_blank(node_string(nodes));
}

static void write_nodes(struct code *code, struct value nodes, struct text_rules rules,
                        const struct scope *inherited)
{
    if (is_plain_text(code, nodes, rules)) {
        code_text(code, node_string(nodes));
        return;
    }

    VALUE_EACH (node, nodes) {
        if (is_xspec(node, "text"))
            write_text(code, node, rules_inside(node, rules).expands);
        else if (node_kind(node) == NODE_ELEMENT)
            write_element(code, node, rules_inside(node, rules), inherited);
        else if (node_kind(node) == NODE_TEXT)
            write_text(code, node, rules.expands);
        else if (node_kind(node) == NODE_COMMENT)
            write_leaf(code, "xsl:comment", node);
        else
            write_leaf(code, "xsl:processing-instruction", node);
    }
}

void inline_data_write(struct code *code, struct value holder)
{
    struct text_rules rules = rules_of(holder);

    write_nodes(code, data_nodes(holder, rules, true), rules, &EMPTY_SCOPE);
}
