/* The adaptive output method. */
#include "xdm/serial/serializer.h"

#include <math.h>

#include "xdm/array.h"
#include "xdm/function.h"
#include "xdm/map.h"
#include "xdm/number.h"
#include "xdm/stack.h"

static void write_item(struct serializer *serializer, struct value item);

static void write_quoted(struct writer *writer, struct text text)
{
    writer_add_char(writer, '"');
    for (const char *quote; (quote = text_find(text, TEXT("\"")));) {
        writer_expand(writer, text_between(text.data, quote), ESCAPE_NOTHING);
        writer_expand(writer, TEXT("\"\""), ESCAPE_NOTHING);
        text = text_between(quote + 1, text_end(text));
    }
    writer_expand(writer, text, ESCAPE_NOTHING);
    writer_add_char(writer, '"');
}

/* As the picture 0.0##########################e0 has it. */
static void write_double(struct buffer *out, struct value number)
{
    if (number.number == 0) {
        buffer_add(out, signbit(number.number) ? TEXT("-0.0e0") : TEXT("0.0e0"));
        return;
    }

    struct value shortest = number_shortest_decimal(number);
    struct buffer digits = HEAP_BUFFER;
    struct decimal decimal;

    decimal_init(&decimal);
    number_to_decimal(&decimal, shortest);
    decimal_format_scientific(&decimal, &digits);
    decimal_free(&decimal);

    const char *exponent = strchr(buffer_string(&digits), 'e');
    buffer_printf(out, "%.*s%s%s", TEXT_ARG(text_between(digits.data, exponent)),
                  strchr(digits.data, '.') ? "" : ".0", exponent);
}

static void write_atomic(struct writer *writer, struct value atomic)
{
    struct buffer *out = &writer->pending;

    if (type_is_textual(atomic.type)) {
        write_quoted(writer, value_text(atomic));
    } else if (atomic.type == TYPE_BOOLEAN) {
        buffer_add(out, atomic.integer ? TEXT("true()") : TEXT("false()"));
    } else if (atomic.type == TYPE_DOUBLE && isfinite(atomic.number)) {
        write_double(out, atomic);
    } else if (type_is_numeric(atomic.type) && atomic.type != TYPE_FLOAT) {
        atomic_append(out, atomic);
    } else if (atomic.type == TYPE_QNAME || atomic.type == TYPE_NOTATION) {
        buffer_printf(out, "Q{%s}%s", atomic.name->uri, atomic.name->local);
    } else {
        buffer_printf(out, "xs:%s(", type_local_name(type_primitive(atomic.type)));
        write_quoted(writer, atomic_text(atomic));
        buffer_add_char(out, ')');
    }
}

static void write_function(struct buffer *out, const struct function *function)
{
    static const struct binding conventional[] = {
        {"fn", URI_FN}, {"math", URI_MATH}, {"map", URI_MAP}, {"array", URI_ARRAY}, {"xs", URI_XS}};
    const struct name *name = function->name;
    const char *prefix = NULL;

    for (size_t i = 0; name && i < COUNT_OF(conventional); i++) {
        if (conventional[i].uri == name->uri)
            prefix = conventional[i].prefix;
    }

    if (!name)
        buffer_add(out, TEXT("(anonymous-function)"));
    else
        buffer_printf(out, prefix ? "%s:%s" : "Q{%s}%s", prefix ? prefix : name->uri, name->local);
    buffer_printf(out, "#%zu", function->signature->arity);
}

static void write_node(struct serializer *serializer, struct value node)
{
    struct writer *writer = &serializer->writer;
    enum node_kind kind = node_kind(node);
    const struct name *name = node_name(node);

    if (kind != NODE_ATTRIBUTE && kind != NODE_NAMESPACE) {
        struct serialization parameters = serializer->parameters;

        parameters.method = METHOD_XML;
        parameters.yields_characters = true;
        writer_add(writer, serialize(node, &parameters));
        return;
    }

    if (kind == NODE_NAMESPACE)
        writer_add(writer, name ? TEXT("xmlns:") : TEXT("xmlns"));
    writer_add(writer, name ? name->lexical : TEXT(""));
    writer_add(writer, TEXT("=\""));
    writer_expand(writer, node_string(node), ESCAPE_XML_ATTRIBUTE);
    writer_add_char(writer, '"');
}

static void write_items(struct serializer *serializer, struct value items, struct text separator)
{
    for (size_t i = 0; i < value_count(items); i++) {
        if (i)
            writer_add(&serializer->writer, separator);
        write_item(serializer, value_at(items, i));
        writer_relieve(&serializer->writer);
    }
}

static void write_member(struct serializer *serializer, struct value member)
{
    writer_add(&serializer->writer, value_is_item(member) ? TEXT("") : TEXT("("));
    write_items(serializer, member, TEXT(","));
    writer_add(&serializer->writer, value_is_item(member) ? TEXT("") : TEXT(")"));
}

static void write_map(struct serializer *serializer, struct value map)
{
    struct writer *writer = &serializer->writer;
    size_t position = 0;
    size_t count = 0;

    writer_add(writer, TEXT("map{"));
    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        if (count++)
            writer_add_char(writer, ',');
        write_atomic(writer, entry->key);
        writer_add_char(writer, ':');
        write_member(serializer, entry->value);
    }
    writer_add_char(writer, '}');
}

static void write_array(struct serializer *serializer, struct value array)
{
    writer_add_char(&serializer->writer, '[');
    for (size_t i = 0; i < array.size; i++) {
        if (i)
            writer_add_char(&serializer->writer, ',');
        write_member(serializer, array_member(array, i));
    }
    writer_add_char(&serializer->writer, ']');
}

static void write_item(struct serializer *serializer, struct value item)
{
    stack_check();
    if (value_is_atomic(item))
        write_atomic(&serializer->writer, item);
    else if (value_is_node(item))
        write_node(serializer, item);
    else if (item.type == TYPE_MAP)
        write_map(serializer, item);
    else if (item.type == TYPE_ARRAY)
        write_array(serializer, item);
    else
        write_function(&serializer->writer.pending, item.function);
}

void adaptive_write(struct serializer *serializer, struct value sequence)
{
    const char *separator = serializer->parameters.item_separator;

    write_items(serializer, sequence, text_of(separator ? separator : "\n"));
}
