#include "compare.h"

#include <iconv.h>

#include "base/utf8.h"
#include "xdm/document.h"
#include "xdm/output.h"

static bool same_name(struct value left, struct value right, bool ignores_prefixes)
{
    const struct name *ours = node_name(left);
    const struct name *theirs = node_name(right);

    return ours == theirs || (ignores_prefixes && ours && theirs && name_equal(ours, theirs));
}

static bool has_attributes_of(struct value element, struct value other, bool ignores_prefixes)
{
    ATTRIBUTE_EACH (wanted, other) {
        struct value found = node_attribute(element, node_name(wanted));

        if (value_is_empty(found) || !same_name(found, wanted, ignores_prefixes) ||
            !text_equal(node_string(found), node_string(wanted)))
            return false;
    }
    return true;
}

static bool same_children(struct value left, struct value right, bool ignores_prefixes,
                          bool skips_blanks);

static bool same_node(struct value left, struct value right, bool ignores_prefixes)
{
    if (node_kind(left) != node_kind(right) || !same_name(left, right, ignores_prefixes))
        return false;
    if (node_kind(left) != NODE_ELEMENT)
        return text_equal(node_string(left), node_string(right));

    return (ignores_prefixes || node_scope(left) == node_scope(right)) &&
           has_attributes_of(left, right, ignores_prefixes) &&
           has_attributes_of(right, left, ignores_prefixes) &&
           same_children(left, right, ignores_prefixes, false);
}

static struct value skip_blank(struct value node, bool skips)
{
    return skips && value_is_node(node) && node_kind(node) == NODE_TEXT &&
                   text_is_blank(node_string(node))
               ? node_next_sibling(node)
               : node;
}

static bool same_children(struct value left, struct value right, bool ignores_prefixes,
                          bool skips_blanks)
{
    left = skip_blank(node_first_child(left), skips_blanks);
    right = skip_blank(node_first_child(right), skips_blanks);

    while (value_is_node(left) && value_is_node(right) &&
           same_node(left, right, ignores_prefixes)) {
        left = skip_blank(node_next_sibling(left), skips_blanks);
        right = skip_blank(node_next_sibling(right), skips_blanks);
    }
    return value_is_empty(left) && value_is_empty(right);
}

static struct value parse_or_empty(struct xml_source source)
{
    struct diag diag = {0};
    struct value document = document_parse(&source, &diag);

    diag_free(&diag);
    return document;
}

static struct text declaration_of(struct text xml)
{
    const char *end = text_starts_with(xml, TEXT("<?xml ")) ? text_find(xml, TEXT("?>")) : NULL;

    return end ? text_between(xml.data, end + 2) : (struct text){xml.data, 0};
}

static struct text without_declaration(struct text xml)
{
    return text_after(xml, declaration_of(xml).length);
}

/* A document node or, for a fragment, an element around it; empty when it is neither. */
static struct value parse_xml(struct text xml)
{
    struct xml_source source = {.text = text_trim(xml), .decoded = true, .skips_dtd = true};
    struct value document = source.text.length ? parse_or_empty(source) : VALUE_EMPTY;

    if (value_is_node(document))
        return document;

    source.text = text_of(heap_printf("<_>%.*s</_>", TEXT_ARG(without_declaration(xml))));
    return catalog_child(parse_or_empty(source), NULL);
}

struct value result_tree(struct value sequence)
{
    struct output output;

    if (value_is_node(sequence) && node_kind(sequence) == NODE_DOCUMENT)
        return sequence;

    output_start_sequence(&output);
    output_open_document(&output, NULL);
    output_value(&output, sequence);
    output_close(&output);
    return output.items;
}

/* A well-formed document cannot say what white space lies around its element. */
static bool same_content(struct value assertion, struct value expected, struct value actual)
{
    return same_children(expected, actual, catalog_flag(assertion, "ignore-prefixes"),
                         node_kind(expected) == NODE_DOCUMENT);
}

bool compare_xml(struct value assertion, struct value result)
{
    const char *uri = catalog_uri(assertion, "file");
    struct value expected = uri ? parse_or_empty((struct xml_source){.uri = uri}) : VALUE_EMPTY;

    if (value_is_empty(expected))
        expected = parse_xml(catalog_content(assertion));
    if (value_is_empty(expected))
        error_raise("FOER0000", "the expected XML is not well-formed");
    return same_content(assertion, expected, result_tree(result));
}

static struct text decode(struct text bytes, const char *encoding)
{
    struct buffer out = HEAP_BUFFER;
    size_t room = bytes.length * UTF8_MAX_BYTES;
    char *next = buffer_reserve(&out, room);
    iconv_t converter = iconv_open("UTF-8", encoding);

    if ((intptr_t)converter == -1)
        error_raise("FOER0000", "cannot decode %s", encoding);

    iconv(converter, (char **)&bytes.data, &bytes.length, &next, &room);
    iconv_close(converter);
    if (bytes.length)
        error_raise("FOER0000", "the result is not in %s", encoding);
    return text_between(out.data, next);
}

struct text outcome_text(const struct outcome *outcome)
{
    const struct serialization *parameters = outcome->serialization;

    if (parameters)
        return decode(outcome->bytes, parameters->encoding ? parameters->encoding : "UTF-8");
    return serialize(outcome->value, &(struct serialization){.method = METHOD_XML,
                                                             .omit_xml_declaration = CHOICE_YES});
}

static bool may_be_indented(struct value assertion, const struct serialization *parameters)
{
    return parameters && parameters->method != METHOD_TEXT &&
           (parameters->indent == CHOICE_YES ||
            (parameters->indent == CHOICE_UNSET && (catalog_says(assertion, "method", "html") ||
                                                    catalog_says(assertion, "method", "xhtml"))));
}

static struct text replaced(struct value assertion, struct text text, const char *pattern,
                            const char *replacement)
{
    const char *call = heap_printf("replace(., '%s', '%s')", pattern, replacement);

    return value_text(catalog_evaluate(assertion, text_of(call), value_string(text)));
}

/* Without the white space that a serializer may add, and that of the file's own lines. */
static struct text tightened(struct value assertion, struct text text, bool is_indented)
{
    text = replaced(assertion, utf8_skip_bom(text), "\\r\\n", "\n");
    if (catalog_says(assertion, "method", "text"))
        return text;

    text = replaced(assertion, text_trim(text), "\\s*(<\\?xml .*?>|<!DOCTYPE[^>]*>)\\s*", "$1");
    return is_indented ? replaced(assertion, text, "(>)\\s+|\\s+(<)", "$1$2") : text;
}

/* What parsing would hide, though the parameters decide it. */
static struct text markup_of(struct value assertion, struct text xml)
{
    struct text markup =
        replaced(assertion, xml,
                 "(<\\?xml .*?>|<!DOCTYPE[^>]*>|<!\\[CDATA\\[[\\s\\S]*?\\]\\]>)|[\\s\\S]", "$1");

    return replaced(assertion, markup, "[\\s\"'']", "");
}

bool compare_serialization(struct value assertion, const struct outcome *outcome)
{
    bool is_indented = may_be_indented(assertion, outcome->serialization);
    bool is_text = catalog_says(assertion, "method", "text");
    struct text expected = tightened(assertion, catalog_content(assertion), is_indented);
    struct text actual = tightened(assertion, outcome_text(outcome), is_indented);

    if (!is_text && !declaration_of(expected).length)
        actual = without_declaration(actual);
    if (text_equal(expected, actual))
        return true;
    if (is_text || !text_equal(markup_of(assertion, expected), markup_of(assertion, actual)))
        return false;

    struct value expected_tree = parse_xml(expected);
    struct value actual_tree = parse_xml(actual);

    return value_is_node(expected_tree) && value_is_node(actual_tree) &&
           same_content(assertion, expected_tree, actual_tree);
}
