/* fn:xml-to-json (F&O 3.1, 17.5.4). It checks what the schema for the XML representation would. */
#include <math.h>

#include "base/utf8.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/library/json.h"
#include "xpath/library/options.h"
#include "xpath/library/tables.h"

struct converter {
    struct buffer out;
    bool indents;
};

struct marks {
    struct text key; /* its data is NULL when there is none */
    bool key_is_escaped;
    bool is_escaped;
};

static noreturn void refuse(struct value element, const char *problem)
{
    error_raise("FOJS0006", "the element %s %s", name_display(node_name(element)), problem);
}

static struct value parse_content(struct value element, struct text text, enum type type)
{
    struct value value;

    if (atomic_parse(text, type, NULL, &value) ||
        (type == TYPE_DOUBLE && !isfinite(value.number))) {
        refuse(element, heap_printf("has \"%.*s\" in place of a %s", TEXT_ARG(text),
                                    type == TYPE_DOUBLE ? "finite number" : "boolean"));
    }
    return value;
}

static struct marks marks_of(struct value element)
{
    struct marks marks = {0};

    ATTRIBUTE_EACH (attribute, element) {
        const struct name *name = node_name(attribute);
        struct text text = node_string(attribute);

        if (name == LOCAL_NAME("key"))
            marks.key = text;
        else if (name == LOCAL_NAME("escaped-key"))
            marks.key_is_escaped = parse_content(element, text, TYPE_BOOLEAN).integer;
        else if (name == LOCAL_NAME("escaped"))
            marks.is_escaped = parse_content(element, text, TYPE_BOOLEAN).integer;
        else if (name->uri == NO_NAME || name->uri == URI_FN)
            refuse(element, heap_printf("cannot have the attribute %s", name->lexical.data));
    }
    return marks;
}

static int32_t next_escape(struct text *rest)
{
    int32_t character = json_next_escape(rest);

    if (character < 0)
        error_raise("FOJS0007", "a string that is marked as escaped has a bad escape");
    return character;
}

static void add_string(struct buffer *out, struct text rest, bool is_escaped)
{
    buffer_add_char(out, '"');
    for (;;) {
        size_t plain = text_scan(rest, json_may_need_escape);

        buffer_add(out, (struct text){rest.data, plain});
        rest = text_after(rest, plain);
        if (!rest.length)
            break;

        const char *start = rest.data;
        bool is_kept = is_escaped && *start == '\\';
        int32_t character = is_kept ? next_escape(&rest) : utf8_next(&rest);
        if (is_kept || !json_needs_escape(character))
            buffer_add(out, text_between(start, rest.data));
        else
            json_add_escape(out, character);
    }
    buffer_add_char(out, '"');
}

static struct text unescaped(struct text rest)
{
    struct buffer out = HEAP_BUFFER;

    while (rest.length)
        buffer_add_code_point(&out, *rest.data == '\\' ? next_escape(&rest) : utf8_next(&rest));
    return buffer_text(&out);
}

static void add_key(struct converter *converter, struct value element, const struct marks *marks,
                    struct map_builder *keys)
{
    bool is_new;

    if (!marks->key.data)
        refuse(element, "is in a map, and needs a key attribute");

    map_builder_enter(
        keys, value_string(marks->key_is_escaped ? unescaped(marks->key) : marks->key), &is_new);
    if (!is_new)
        refuse(element, heap_printf("repeats the key \"%.*s\"", TEXT_ARG(marks->key)));

    add_string(&converter->out, marks->key, marks->key_is_escaped);
    buffer_add(&converter->out, converter->indents ? TEXT(" : ") : TEXT(":"));
}

static void new_line(struct converter *converter, size_t depth)
{
    buffer_add_char(&converter->out, '\n');
    buffer_add_repeated(&converter->out, ' ', depth + 1);
}

static bool is_container(struct value element)
{
    const struct name *name = node_name(element)->expanded;

    return name == json_element_name(JSON_OBJECT) || name == json_element_name(JSON_ARRAY);
}

static void convert_element(struct converter *converter, struct value element,
                            const struct marks *marks, size_t depth);

static void convert_children(struct converter *converter, struct value parent, bool is_map,
                             size_t depth)
{
    struct map_builder keys;
    size_t count = 0;

    stack_check();
    map_builder_start(&keys);
    if (converter->indents)
        new_line(converter, depth);
    buffer_add_char(&converter->out, is_map ? '{' : '[');
    if (converter->indents)
        buffer_add_char(&converter->out, ' ');

    CHILD_EACH (child, parent) {
        if (node_kind(child) == NODE_TEXT && !text_is_blank(node_string(child)))
            refuse(parent, "cannot hold text");
        if (node_kind(child) != NODE_ELEMENT)
            continue;

        if (count++)
            buffer_add_char(&converter->out, ',');
        if (count > 1 && converter->indents)
            new_line(converter, depth + 1);

        struct marks marks = marks_of(child);
        if (is_map)
            add_key(converter, child, &marks, &keys);
        else if (marks.key.data || marks.key_is_escaped)
            refuse(child, "is in an array, and cannot have a key");
        convert_element(converter, child, &marks, depth + 1);
    }

    if (converter->indents)
        buffer_add_char(&converter->out, ' ');
    buffer_add_char(&converter->out, is_map ? '}' : ']');
}

static void convert_element(struct converter *converter, struct value element,
                            const struct marks *marks, size_t depth)
{
    const struct name *name = node_name(element)->expanded;

    if (is_container(element)) {
        convert_children(converter, element, name == json_element_name(JSON_OBJECT), depth);
        return;
    }

    struct text content = node_string(element);
    if (name == json_element_name(JSON_STRING))
        add_string(&converter->out, content, marks->is_escaped);
    else if (name == json_element_name(JSON_NUMBER))
        atomic_append(&converter->out, parse_content(element, content, TYPE_DOUBLE));
    else if (name == json_element_name(JSON_TRUE))
        atomic_append(&converter->out, parse_content(element, content, TYPE_BOOLEAN));
    else if (name != json_element_name(JSON_NULL))
        refuse(element, heap_printf("is not one of those for JSON in the namespace %s", URI_FN));
    else if (text_is_blank(content))
        buffer_add(&converter->out, TEXT("null"));
    else
        refuse(element, "must be empty");

    if (!value_is_empty(node_first_element(element)))
        refuse(element, "cannot hold elements");
}

static struct value sole_element(struct value node)
{
    size_t count = node_kind(node) == NODE_ELEMENT;

    if (node_kind(node) == NODE_DOCUMENT) {
        CHILD_EACH (child, node) {
            count += node_kind(child) == NODE_ELEMENT ||
                     (node_kind(child) == NODE_TEXT && !text_is_blank(node_string(child)));
        }
        node = node_first_element(node);
    }

    if (count != 1 || value_is_empty(node))
        error_raise("FOJS0006", "xml-to-json needs an element, or a document with just one");
    return node;
}

static struct value fn_xml_to_json(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context UNUSED)
{
    struct converter converter = {HEAP_BUFFER,
                                  option_is_true(optional_argument(arguments, call, 1), "indent")};

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    struct value element = sole_element(arguments[0]);
    struct marks marks = marks_of(element);
    convert_element(&converter, element, &marks, 0);
    return value_string(buffer_text(&converter.out));
}

const struct builtin xml_to_json_functions[] = {
    {"fn:xml-to-json(node()?[, map(*)]) as xs:string?", fn_xml_to_json},
    {NULL},
};
