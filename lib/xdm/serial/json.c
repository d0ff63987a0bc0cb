/* The JSON output method. */
#include "xdm/serial/serializer.h"

#include <math.h>

#include "base/utf8.h"
#include "xdm/array.h"
#include "xdm/error.h"
#include "xdm/map.h"
#include "xdm/number.h"
#include "xdm/stack.h"

enum {
    INDENT_STEP = 2,
    LINE_LENGTH = 80
};

enum layout {
    LAYOUT_PACKED,
    LAYOUT_ONE_LINE,
    LAYOUT_LINES
};

static void write_value(struct serializer *serializer, struct value value, size_t depth);

static void write_string(struct writer *writer, struct text text)
{
    writer_add_char(writer, '"');
    writer_expand(writer, text, ESCAPE_JSON);
    writer_add_char(writer, '"');
}

static void write_number(struct writer *writer, struct value number)
{
    if (type_is_floating(number.type)) {
        double magnitude = fabs(number.number);

        if (!isfinite(magnitude))
            error_raise("SERE0020", "JSON has no number %.*s", TEXT_ARG(atomic_text(number)));

        /* Casting to a string gives an exponent too soon for JSON's readers. */
        if ((magnitude >= 1e6 && magnitude < 1e18) || (magnitude > 1e-18 && magnitude < 1e-6))
            number = number_shortest_decimal(number);
    }
    atomic_append(&writer->pending, number);
}

static void write_node(struct serializer *serializer, struct value node)
{
    enum output_method method = serializer->parameters.json_node_output_method;
    struct serialization parameters = {.method = method ? method : METHOD_XML,
                                       .indent = CHOICE_NO,
                                       .omit_xml_declaration = CHOICE_YES};

    write_string(&serializer->writer, serialize(node, &parameters));
}

/* The room that a value takes in a line; more than a line unless it is atomic. */
static size_t width(struct value value)
{
    return value_is_atomic(value) ? utf8_length(atomic_text(value)) : LINE_LENGTH + 1;
}

static enum layout layout_of(const struct serializer *serializer, struct value container)
{
    size_t count = container.type == TYPE_MAP ? map_size(container) : container.size;
    size_t length = 0;

    if (serializer->parameters.indent != CHOICE_YES)
        return LAYOUT_PACKED;

    for (size_t i = 0, position = 0; count > 1 && i < count && length <= LINE_LENGTH; i++) {
        const struct map_entry *entry =
            container.type == TYPE_MAP ? map_next(container, &position) : NULL;

        if (entry)
            length +=
                width(entry->key) + (value_is_empty(entry->value) ? 0 : width(entry->value)) + 4;
        else
            length += width(array_member(container, i)) + 1;
    }
    return length <= LINE_LENGTH ? LAYOUT_ONE_LINE : LAYOUT_LINES;
}

static inline void add_space(struct writer *writer, enum layout layout, size_t depth)
{
    if (layout == LAYOUT_LINES)
        writer_new_line(writer, INDENT_STEP * depth);
    else if (layout == LAYOUT_ONE_LINE)
        writer_add_char(writer, ' ');
}

static void write_array(struct serializer *serializer, struct value array, size_t depth)
{
    struct writer *writer = &serializer->writer;
    enum layout layout = layout_of(serializer, array);

    writer_add_char(writer, '[');
    add_space(writer, layout, depth + 1);
    for (size_t i = 0; i < array.size; i++) {
        if (i) {
            writer_add_char(writer, ',');
            add_space(writer, layout, depth + 1);
        }
        write_value(serializer, array_member(array, i), depth + 1);
        writer_relieve(writer);
    }
    add_space(writer, layout, depth);
    writer_add_char(writer, ']');
}

static void check_names(struct value map)
{
    struct map_builder names;
    size_t position = 0;

    map_builder_start(&names);
    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        struct text name = atomic_text(entry->key);
        bool is_new;

        map_builder_enter(&names, value_string(name), &is_new);
        if (!is_new)
            error_raise("SERE0022", "two keys of a map are both written as \"%.*s\"",
                        TEXT_ARG(name));
    }
}

static void write_map(struct serializer *serializer, struct value map, size_t depth)
{
    struct writer *writer = &serializer->writer;
    enum layout layout = layout_of(serializer, map);
    bool may_repeat = serializer->parameters.allow_duplicate_names == CHOICE_YES;
    size_t position = 0;
    size_t count = 0;

    writer_add_char(writer, '{');
    add_space(writer, layout, depth + 1);
    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        bool is_textual = type_is_textual(entry->key.type);

        /* Keys that are all strings differ as strings. */
        if (!is_textual && !may_repeat) {
            check_names(map);
            may_repeat = true;
        }

        if (count++) {
            writer_add_char(writer, ',');
            add_space(writer, layout, depth + 1);
        }
        write_string(writer, is_textual ? value_text(entry->key) : atomic_text(entry->key));
        writer_add(writer, layout == LAYOUT_LINES ? TEXT(": ") : TEXT(":"));
        write_value(serializer, entry->value, depth + 1);
    }
    add_space(writer, layout, depth);
    writer_add_char(writer, '}');
}

static void write_value(struct serializer *serializer, struct value value, size_t depth)
{
    struct writer *writer = &serializer->writer;

    stack_check();
    if (type_is_textual(value.type))
        write_string(writer, value_text(value));
    else if (type_is_numeric(value.type))
        write_number(writer, value);
    else if (value.type == TYPE_BOOLEAN)
        writer_add(writer, value.integer ? TEXT("true") : TEXT("false"));
    else if (value_is_atomic(value))
        write_string(writer, atomic_text(value));
    else if (value_is_empty(value))
        writer_add(writer, TEXT("null"));
    else if (value.type == TYPE_MAP)
        write_map(serializer, value, depth);
    else if (value.type == TYPE_ARRAY)
        write_array(serializer, value, depth);
    else if (value_is_node(value))
        write_node(serializer, value);
    else if (value.type == TYPE_FUNCTION)
        error_raise("SERE0021", "a function cannot be written as JSON");
    else
        error_raise("SERE0023",
                    "a sequence of %u items cannot be written as JSON; make it an array",
                    value.size);
}

void json_write(struct serializer *serializer, struct value value)
{
    write_value(serializer, value, 0);
}
