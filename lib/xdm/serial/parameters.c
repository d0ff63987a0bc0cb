#include "xdm/serial/parameters.h"

#include <ctype.h>

#include "base/utf8.h"
#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/map.h"
#include "xdm/tree.h"

#define FIELD(field) offsetof(struct serialization, field)

const struct parameter serialization_parameters[] = {
    {"allow-duplicate-names", PARAMETER_CHOICE, FIELD(allow_duplicate_names)},
    {"byte-order-mark", PARAMETER_CHOICE, FIELD(byte_order_mark)},
    {"cdata-section-elements", PARAMETER_NAMES, FIELD(cdata_section_elements)},
    {"doctype-public", PARAMETER_PUBLIC_ID, FIELD(doctype_public)},
    {"doctype-system", PARAMETER_SYSTEM_ID, FIELD(doctype_system)},
    {"encoding", PARAMETER_ENCODING, FIELD(encoding)},
    {"escape-uri-attributes", PARAMETER_CHOICE, FIELD(escape_uri_attributes)},
    {"html-version", PARAMETER_DECIMAL, FIELD(html_version)},
    {"include-content-type", PARAMETER_CHOICE, FIELD(include_content_type)},
    {"indent", PARAMETER_CHOICE, FIELD(indent)},
    {"item-separator", PARAMETER_STRING, FIELD(item_separator)},
    {"json-node-output-method", PARAMETER_NODE_METHOD, FIELD(json_node_output_method)},
    {"media-type", PARAMETER_STRING, FIELD(media_type)},
    {"method", PARAMETER_METHOD, FIELD(method)},
    {"normalization-form", PARAMETER_TOKEN, FIELD(normalization_form)},
    {"omit-xml-declaration", PARAMETER_CHOICE, FIELD(omit_xml_declaration)},
    {"standalone", PARAMETER_STANDALONE, FIELD(standalone)},
    {"suppress-indentation", PARAMETER_NAMES, FIELD(suppress_indentation)},
    {"undeclare-prefixes", PARAMETER_CHOICE, FIELD(undeclare_prefixes)},
    {"version", PARAMETER_TOKEN, FIELD(version)},
    {NULL},
};

static enum parameter_problem set_choice(enum choice *choice, struct text word, bool may_omit)
{
    if (text_is(word, "yes") || text_is(word, "true") || text_is(word, "1"))
        *choice = CHOICE_YES;
    else if (text_is(word, "no") || text_is(word, "false") || text_is(word, "0"))
        *choice = CHOICE_NO;
    else if (may_omit && text_is(word, "omit"))
        *choice = CHOICE_OMIT;
    else
        return PARAMETER_INVALID;
    return PARAMETER_SET;
}

static enum parameter_problem set_method(enum output_method *method, struct text word,
                                         enum output_method last)
{
    static const char *const names[] = {NULL, "xml", "xhtml", "html", "text", "json", "adaptive"};

    if (text_starts_with(word, TEXT("Q{}")))
        word = text_after(word, 3);

    for (enum output_method named = METHOD_XML; named <= last; named++) {
        if (text_is(word, names[named])) {
            *method = named;
            return PARAMETER_SET;
        }
    }
    return PARAMETER_INVALID;
}

static enum parameter_problem add_names(struct value *names, struct text words,
                                        const struct scope *scope)
{
    for (struct text word; text_next_word(&words, &word);) {
        const struct name *name;
        enum name_problem problem =
            scope_resolve_eqname(scope, word, scope_lookup(scope, NO_NAME), &name);

        if (problem)
            return problem == NAME_UNBOUND ? PARAMETER_UNBOUND_PREFIX : PARAMETER_INVALID;
        sequence_add(names, value_qname(name));
    }
    return PARAMETER_SET;
}

/* Whether it has only ASCII letters, digits and those of `others`. */
static bool consists_of(struct text text, const char *others)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!isalnum((unsigned char)text.data[i]) && !strchr(others, text.data[i]))
            return false;
    }
    return true;
}

static bool is_valid_string(struct text text, enum parameter_kind kind)
{
    struct value parsed;

    switch (kind) {
    case PARAMETER_TOKEN:
        return !atomic_parse(text, TYPE_NMTOKEN, NULL, &parsed);
    case PARAMETER_DECIMAL:
        return !atomic_parse(text, TYPE_DECIMAL, NULL, &parsed);
    case PARAMETER_PUBLIC_ID:
        return consists_of(text, " \r\n-'()+,./:=?;!*#@$_%");
    case PARAMETER_SYSTEM_ID:
        return !text_find(text, TEXT("'")) || !text_find(text, TEXT("\""));
    default:
        return true;
    }
}

static enum parameter_problem set_string(const char **string, struct text text,
                                         enum parameter_kind kind)
{
    if (kind == PARAMETER_TOKEN || kind == PARAMETER_DECIMAL || kind == PARAMETER_ENCODING)
        text = text_trim(text);
    if (!is_valid_string(text, kind))
        return PARAMETER_INVALID;

    *string = heap_string(text);
    return PARAMETER_SET;
}

enum parameter_problem serialization_set(struct serialization *parameters, const char *name,
                                         struct text value, const struct scope *scope)
{
    const struct parameter *parameter = serialization_parameters;

    while (parameter->name && strcmp(parameter->name, name) != 0)
        parameter++;
    if (!parameter->name)
        return PARAMETER_UNKNOWN;

    void *field = (char *)parameters + parameter->offset;
    switch (parameter->kind) {
    case PARAMETER_CHOICE:
    case PARAMETER_STANDALONE:
        return set_choice(field, text_trim(value), parameter->kind == PARAMETER_STANDALONE);
    case PARAMETER_METHOD:
        return set_method(field, text_trim(value), METHOD_ADAPTIVE);
    case PARAMETER_NODE_METHOD:
        return set_method(field, text_trim(value), METHOD_TEXT);
    case PARAMETER_NAMES:
        return add_names(field, value, scope ? scope : &EMPTY_SCOPE);
    default:
        return set_string(field, value, parameter->kind);
    }
}

void serialization_map_character(struct serialization *parameters, int32_t character,
                                 struct text string)
{
    char bytes[UTF8_MAX_BYTES];
    struct text key = {bytes, utf8_encode(character, bytes)};
    struct value map = parameters->character_map;

    parameters->character_map =
        map_put(value_is_empty(map) ? map_empty() : map, value_string(heap_text(key)),
                value_string(heap_text(string)));
}

static const char *output_uri(void)
{
    return NAME(NO_NAME, "http://www.w3.org/2010/xslt-xquery-serialization", "method")->uri;
}

bool node_is_serialization_parameters(struct value node)
{
    return node_is_element(node, output_uri(), "serialization-parameters");
}

/* Beside attributes in other namespaces, it must have just those in the NULL-ended list. */
static void check_attributes(struct value element, const char *const *wanted)
{
    const char *name = node_name(element)->local;
    size_t count = 0;

    ATTRIBUTE_EACH (attribute, element) {
        const char *uri = node_name(attribute)->uri;

        count += uri == NO_NAME || uri == output_uri();
    }

    for (; *wanted; wanted++, count--) {
        if (!node_attribute_text(element, *wanted).data)
            error_raise("SEPM0017", "the element %s lacks the attribute %s", name, *wanted);
    }
    if (count)
        error_raise("SEPM0017", "the element %s has an attribute that it does not allow", name);
}

static void set_character_map(struct serialization *parameters, struct value element)
{
    struct value seen = map_empty();

    check_attributes(element, (const char *[]){NULL});
    CHILD_EACH (child, element) {
        if (node_kind(child) != NODE_ELEMENT ||
            (node_name(child)->uri != output_uri() && node_name(child)->uri != NO_NAME))
            continue;
        if (!node_is_element(child, output_uri(), "character-map"))
            error_raise("SEPM0017", "use-character-maps cannot hold %s", node_name(child)->local);
        check_attributes(child, (const char *[]){"character", "map-string", NULL});

        struct text character = node_attribute_text(child, "character");
        if (utf8_length(character) != 1)
            error_raise("SEPM0017", "'%.*s' is not one character", TEXT_ARG(character));
        if (map_get(seen, value_string(character)))
            error_raise("SEPM0018", "the character '%.*s' is mapped twice", TEXT_ARG(character));

        seen = map_put(seen, value_string(character), VALUE_EMPTY);
        serialization_map_character(parameters, utf8_next(&character),
                                    node_attribute_text(child, "map-string"));
    }
}

static void set_from_element(struct serialization *parameters, struct value element)
{
    const char *name = node_name(element)->local;

    if (strcmp(name, "use-character-maps") == 0) {
        set_character_map(parameters, element);
        return;
    }

    check_attributes(element, (const char *[]){"value", NULL});
    struct text value = node_attribute_text(element, "value");
    enum parameter_problem problem =
        serialization_set(parameters, name, value, node_scope(element));

    if (problem == PARAMETER_UNKNOWN)
        error_raise("SEPM0017", "there is no serialization parameter %s", name);
    if (problem)
        error_raise("SEPM0017", "'%.*s' is not a valid value for %s", TEXT_ARG(value), name);
}

void serialization_set_from_node(struct serialization *parameters, struct value node)
{
    struct value root = node_kind(node) == NODE_DOCUMENT ? node_first_element(node) : node;
    struct value seen = map_empty();

    if (value_is_empty(root) || !node_is_serialization_parameters(root))
        error_raise("SEPM0017", "the parameters are not in an element serialization-parameters");
    check_attributes(root, (const char *[]){NULL});

    CHILD_EACH (child, root) {
        if (node_kind(child) != NODE_ELEMENT)
            continue;

        const struct name *name = node_name(child);
        if (map_get(seen, value_qname(name)))
            error_raise("SEPM0019", "the parameter %s is given twice", name->local);
        seen = map_put(seen, value_qname(name), VALUE_EMPTY);

        if (name->uri == NO_NAME)
            error_raise("SEPM0017", "the parameter %s is in no namespace", name->local);
        if (name->uri == output_uri())
            set_from_element(parameters, child);
    }
}
