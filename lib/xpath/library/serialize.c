/* Parsing and serializing (F&O 3.1, 14.7). */
#include "base/utf8.h"
#include "xdm/document.h"
#include "xdm/map.h"
#include "xdm/serial/parameters.h"
#include "xml/declaration.h"
#include "xpath/library/options.h"
#include "xpath/library/tables.h"
#include "xpath/text_file.h"

static struct value parse_string(struct text text, const struct builtin_call *call)
{
    struct xml_source source = {.text = text.length ? text : TEXT(""),
                                .uri = call->statics->base_uri,
                                .name = "the string",
                                .decoded = true};
    struct diag diag = {0};
    struct value document = document_parse(&source, &diag);

    if (value_is_empty(document))
        error_raise_diag("FODC0006", &diag);
    ((struct tree *)document.tree)->base_uri = call->statics->base_uri;
    return document;
}

static struct value fn_parse_xml(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    return value_is_empty(arguments[0]) ? VALUE_EMPTY
                                        : parse_string(value_text(arguments[0]), call);
}

/* The fragment is parsed inside an element, and a text declaration as that document's own. */
static struct value fn_parse_xml_fragment(const struct value *arguments, struct builtin_call *call,
                                          const struct context *context UNUSED)
{
    struct buffer wrapped = HEAP_BUFFER;
    struct output output;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    struct text text = utf8_skip_bom(value_text(arguments[0]));
    struct text declared = xml_declaration_content(text);
    if (declared.data) {
        if (!text_find(declared, TEXT("encoding")) || text_find(declared, TEXT("standalone")))
            error_raise("FODC0006",
                        "a fragment's declaration needs an encoding, and no standalone");
        buffer_printf(&wrapped, "<?xml%s%.*s?>",
                      text_find(declared, TEXT("version")) ? "" : " version='1.0'",
                      TEXT_ARG(declared));
        text = text_between(text_end(declared) + strlen("?>"), text_end(text));
    }
    buffer_add(&wrapped, TEXT("<fragment>"));
    buffer_add(&wrapped, text);
    buffer_add(&wrapped, TEXT("</fragment>"));

    struct value wrapper = node_first_element(parse_string(buffer_text(&wrapped), call));
    output_start_sequence(&output);
    output_open_document(&output, call->statics->base_uri);
    CHILD_EACH (child, wrapper)
        output_copy(&output, child, true, NULL);
    output_close(&output);
    return output.items;
}

static struct value parameter_value(struct value map, const struct parameter *parameter)
{
    switch (parameter->kind) {
    case PARAMETER_CHOICE:
    case PARAMETER_STANDALONE:
        return option_value(map, parameter->name, SEQUENCE_TYPE("xs:boolean?"));
    case PARAMETER_NAMES:
        return option_value(map, parameter->name, SEQUENCE_TYPE("xs:QName*"));
    case PARAMETER_DECIMAL:
        return option_value(map, parameter->name, SEQUENCE_TYPE("xs:decimal?"));
    default:
        break;
    }

    struct value value = option_value(map, parameter->name, SEQUENCE_TYPE("xs:anyAtomicType?"));
    bool is_method =
        parameter->kind == PARAMETER_METHOD || parameter->kind == PARAMETER_NODE_METHOD;
    if (is_method && value.type == TYPE_QNAME)
        return value;
    return option_value(map, parameter->name, SEQUENCE_TYPE("xs:string?"));
}

static void set_character_map(struct serialization *parameters, struct value map)
{
    size_t position = 0;

    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        struct text character = value_text(entry->key);

        if (!type_is_textual(entry->key.type) || !type_is_textual(entry->value.type))
            error_raise("XPTY0004", "use-character-maps must map strings to strings");
        if (utf8_length(character) != 1)
            error_raise("SEPM0016", "'%.*s' is not one character", TEXT_ARG(character));
        serialization_map_character(parameters, utf8_next(&character), value_text(entry->value));
    }
}

void serialization_set_from_map(struct serialization *parameters, struct value map)
{
    for (const struct parameter *parameter = serialization_parameters; parameter->name;
         parameter++) {
        VALUE_EACH (item, parameter_value(map, parameter)) {
            struct text text =
                item.type == TYPE_QNAME
                    ? text_of(heap_printf("Q{%s}%s", item.name->uri, item.name->local))
                    : atomic_text(item);

            if (serialization_set(parameters, parameter->name, text, NULL)) {
                error_raise("SEPM0016", "'%.*s' is not a valid value for %s", TEXT_ARG(text),
                            parameter->name);
            }
        }
    }

    struct value characters = option_value(map, "use-character-maps", SEQUENCE_TYPE("map(*)?"));
    if (!value_is_empty(characters))
        set_character_map(parameters, characters);
}

static struct value fn_serialize(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    struct value given = optional_argument(arguments, call, 1);
    struct serialization parameters = {.method = METHOD_XML,
                                       .indent = CHOICE_NO,
                                       .omit_xml_declaration = CHOICE_YES,
                                       .yields_characters = true};

    if (given.type == TYPE_MAP) {
        serialization_set_from_map(&parameters, given);
        if (!parameters.html_version && !(parameters.version && parameters.method == METHOD_HTML))
            parameters.html_version = "5";
    } else if (value_is_node(given) && node_is_serialization_parameters(given)) {
        serialization_set_from_node(&parameters, given);
    } else if (!value_is_empty(given)) {
        error_raise("XPTY0004",
                    "serialize() takes a map or an element serialization-parameters, not %s",
                    value_describe(given));
    }
    return value_string(serialize(arguments[0], &parameters));
}

const struct builtin serializing_functions[] = {
    {"fn:parse-xml(xs:string?) as document-node(element(*))?", fn_parse_xml, CREATES_NODES},
    {"fn:parse-xml-fragment(xs:string?) as document-node()?", fn_parse_xml_fragment, CREATES_NODES},
    {"fn:serialize(item()*[, item()?]) as xs:string", fn_serialize},
    {NULL},
};
