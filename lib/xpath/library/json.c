/* From JSON to maps and arrays, and to XML (F&O 3.1, 17.4 and 17.5). */
#include "xpath/library/json.h"

#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/array.h"
#include "xdm/builder.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/library/options.h"
#include "xpath/library/tables.h"
#include "xpath/resources.h"
#include "xpath/text_file.h"

enum duplicates {
    USE_FIRST,
    REJECT,
    USE_LAST,
    RETAIN
};

struct parser {
    struct json_reader reader;
    enum duplicates duplicates;
    bool escapes;
    struct value fallback;
    const struct context *context;

    LIST(struct value) members; /* of the arrays that are open */
    struct sink *sink;          /* for XML */
    const struct scope *scope;
};

static bool is_special(int32_t character)
{
    return !char_is_xml(character) ||
           (json_needs_escape(character) && character != '"' && character != '/');
}

static void add_character(const struct parser *parser, struct buffer *out, int32_t character,
                          struct text written)
{
    if (parser->escapes && is_special(character)) {
        json_add_escape(out, character);
    } else if (char_is_xml(character)) {
        buffer_add_code_point(out, character);
    } else if (value_is_empty(parser->fallback)) {
        buffer_add_code_point(out, UTF8_REPLACEMENT);
    } else {
        struct value escape = value_string(written);

        buffer_add(out, value_text(callable_call(parser->fallback, &escape, 1, parser->context)));
    }
}

static inline byte_flags may_change(byte_block bytes)
{
    return (bytes < ' ') | (bytes == '\\') | (bytes == 0x7F) | (bytes == 0xC2);
}

static struct text rewrite_string(const struct parser *parser, struct text rest)
{
    struct buffer out = HEAP_BUFFER;

    if (text_scan(rest, may_change) == rest.length)
        return rest;

    buffer_reserve(&out, rest.length);
    for (;;) {
        size_t plain = text_scan(rest, may_change);

        buffer_add(&out, (struct text){rest.data, plain});
        rest = text_after(rest, plain);
        if (!rest.length)
            return buffer_text(&out);

        const char *start = rest.data;
        int32_t character = *start == '\\' ? json_next_escape(&rest) : utf8_next(&rest);
        add_character(parser, &out, character, text_between(start, rest.data));
    }
}

/* The string or key that was just read. */
static inline struct text last_string(const struct parser *parser)
{
    struct text content = parser->reader.content;

    return parser->reader.has_escapes || parser->escapes ? rewrite_string(parser, content)
                                                         : content;
}

/* The entry that the key's value goes into, or NULL when it is to be left out. */
static inline struct map_entry *enter_key(const struct parser *parser, struct map_builder *builder,
                                          struct text key)
{
    bool is_new;
    struct map_entry *entry = map_builder_enter(builder, value_string(key), &is_new);

    if (!is_new && parser->duplicates == REJECT)
        error_raise("FOJS0003", "an object has the key \"%.*s\" twice", TEXT_ARG(key));
    return is_new || parser->duplicates == USE_LAST ? entry : NULL;
}

static struct value parse_value(struct parser *parser);

static struct value parse_object(struct parser *parser)
{
    struct map_builder builder;

    stack_check();
    map_builder_start(&builder);
    while (json_read_key(&parser->reader, !builder.count)) {
        struct map_entry *entry = enter_key(parser, &builder, last_string(parser));
        struct value value = parse_value(parser);

        if (entry)
            entry->value = value;
    }
    return map_builder_finish(&builder);
}

static struct value parse_array(struct parser *parser)
{
    size_t start = parser->members.count;

    stack_check();
    while (json_read_member(&parser->reader, parser->members.count == start))
        HEAP_ADD(parser->members, parse_value(parser));

    size_t count = parser->members.count - start;
    parser->members.count = start;
    return array_of(count ? parser->members.items + start : NULL, count);
}

static struct value parse_value(struct parser *parser)
{
    enum json_token token = json_read_value(&parser->reader);
    struct value number;

    switch (token) {
    case JSON_OBJECT:
        return parse_object(parser);
    case JSON_ARRAY:
        return parse_array(parser);
    case JSON_STRING:
        return value_string(last_string(parser));
    case JSON_NUMBER:
        atomic_parse(parser->reader.content, TYPE_DOUBLE, NULL, &number);
        return number;
    case JSON_NULL:
        return VALUE_EMPTY;
    default:
        return value_boolean(token == JSON_TRUE);
    }
}

static struct value parse_whole(struct parser *parser)
{
    struct value value = parse_value(parser);

    json_read_end(&parser->reader);
    return value;
}

struct value json_parse(struct text text, const char *name)
{
    return parse_whole(&(struct parser){{text, name}});
}

static struct parser parser_for(struct text text, struct value options,
                                const struct context *context)
{
    struct parser parser = {{utf8_skip_bom(text)}, .context = context};

    parser.reader.is_liberal = option_is_true(options, "liberal");
    parser.escapes = option_is_true(options, "escape");
    parser.fallback =
        option_value(options, "fallback", SEQUENCE_TYPE("function(xs:string) as xs:string"));
    if (parser.escapes && !value_is_empty(parser.fallback))
        error_raise("FOJS0005", "the options 'escape' and 'fallback' exclude each other");
    return parser;
}

static struct text escape_non_xml(struct text text)
{
    struct buffer out = HEAP_BUFFER;

    for (size_t length; (length = xml_characters_length(text)) < text.length;) {
        buffer_add(&out, (struct text){text.data, length});
        text = text_after(text, length);
        json_add_escape(&out, utf8_next(&text));
    }

    if (!out.length)
        return text;
    buffer_add(&out, text);
    return buffer_text(&out);
}

/* The variant is 1 for json-doc. */
static struct value fn_parse_json(const struct value *arguments, struct builtin_call *call,
                                  const struct context *context)
{
    static const char *const policies[] = {"use-first", "reject", "use-last", NULL};
    struct value options = optional_argument(arguments, call, 1);
    struct text text = value_text(arguments[0]);
    const char *uri = NULL;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    if (call->builtin->variant) {
        uri = resources_resolve(text, call->statics->base_uri, "FOUT1170");
        text = escape_non_xml(resources_json_text(context->run, uri));
    }

    struct parser parser = parser_for(text, options, context);
    parser.reader.name = uri ? heap_adopt(uri_for_display(uri)) : NULL;
    parser.duplicates = option_choice(options, "duplicates", policies);
    return parse_whole(&parser);
}

const struct name *json_element_name(enum json_token token)
{
    static const char *const locals[] = {
        [JSON_OBJECT] = "map",    [JSON_ARRAY] = "array",  [JSON_STRING] = "string",
        [JSON_NUMBER] = "number", [JSON_TRUE] = "boolean", [JSON_FALSE] = "boolean",
        [JSON_NULL] = "null",
    };
    static const struct name *names[COUNT_OF(locals)];

    if (!names[token])
        names[token] = name_of(NO_NAME, URI_FN, locals[token]);
    return names[token];
}

static void open_element(const struct parser *parser, enum json_token token, const struct text *key,
                         struct text content)
{
    struct attribute attributes[3];
    struct tag tag = {json_element_name(token), parser->scope, attributes};

    if (parser->escapes && key && text_find(*key, TEXT("\\")))
        attributes[tag.attribute_count++] =
            (struct attribute){LOCAL_NAME("escaped-key"), TEXT("true")};
    if (key)
        attributes[tag.attribute_count++] = (struct attribute){LOCAL_NAME("key"), *key};
    if (parser->escapes && text_find(content, TEXT("\\")))
        attributes[tag.attribute_count++] = (struct attribute){LOCAL_NAME("escaped"), TEXT("true")};

    parser->sink->methods->open(parser->sink, &tag);
    if (content.length)
        parser->sink->methods->text(parser->sink, content);
}

static void convert_value(struct parser *parser, const struct text *key);

static void convert_entries(struct parser *parser)
{
    struct map_builder keys;

    map_builder_start(&keys);
    for (bool is_first = true; json_read_key(&parser->reader, is_first); is_first = false) {
        struct text key = last_string(parser);

        if (parser->duplicates == RETAIN || enter_key(parser, &keys, key))
            convert_value(parser, &key);
        else
            parse_value(parser);
    }
}

static void convert_value(struct parser *parser, const struct text *key)
{
    enum json_token token = json_read_value(&parser->reader);
    struct text content = TEXT("");

    if (token == JSON_STRING)
        content = last_string(parser);
    else if (token == JSON_NUMBER)
        content = parser->reader.content;
    else if (token == JSON_TRUE || token == JSON_FALSE)
        content = token == JSON_TRUE ? TEXT("true") : TEXT("false");

    stack_check();
    open_element(parser, token, key, content);
    if (token == JSON_OBJECT)
        convert_entries(parser);
    for (bool is_first = true; token == JSON_ARRAY && json_read_member(&parser->reader, is_first);
         is_first = false)
        convert_value(parser, NULL);
    parser->sink->methods->close(parser->sink);
}

static struct value fn_json_to_xml(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context)
{
    static const char *const policies[] = {"retain", "use-first", "reject", NULL};
    static const enum duplicates meanings[] = {RETAIN, USE_FIRST, REJECT};
    struct value options = optional_argument(arguments, call, 1);
    struct builder builder;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    struct parser parser = parser_for(value_text(arguments[0]), options, context);
    parser.duplicates = meanings[option_choice(options, "duplicates", policies)];
    if (option_is_true(options, "validate"))
        error_raise("FOJS0004", "the option 'validate' needs a schema-aware processor");

    builder_start(&builder, call->statics->base_uri);
    builder_open_document(&builder);
    parser.sink = &builder.sink;
    parser.scope = scope_bind(&EMPTY_SCOPE, NO_NAME, URI_FN);
    convert_value(&parser, NULL);
    json_read_end(&parser.reader);
    return tree_node(builder_finish(&builder), 0);
}

const struct builtin json_functions[] = {
    {"fn:parse-json(xs:string?) as item()?", fn_parse_json},
    {"fn:parse-json(xs:string?, map(*)) as item()?", fn_parse_json, CALLS_FUNCTIONS},
    {"fn:json-doc(xs:string?) as item()?", fn_parse_json, USES_RUN, 1},
    {"fn:json-doc(xs:string?, map(*)) as item()?", fn_parse_json, CALLS_FUNCTIONS, 1},
    {"fn:json-to-xml(xs:string?[, map(*)]) as document-node()?", fn_json_to_xml, CALLS_FUNCTIONS},
    {NULL},
};
