#include "xml/write.h"

#include <libxml/xmlwriter.h>
#include <stdlib.h>

#include "base/utf8.h"

enum {
    CONTROL_PICTURES = 0x2400
};

struct xml_writer {
    xmlTextWriterPtr inner;
    struct buffer scratch;
    struct buffer formatted;
};

void xml_add_legible(struct buffer *out, struct text text)
{
    const char *good = text.data;

    while (text.length) {
        const char *start = text.data;
        int32_t code_point = utf8_next(&text);

        if ((code_point >= ' ' && code_point < 0x80) || char_is_xml(code_point))
            continue;

        buffer_add(out, text_between(good, start));
        good = text.data;
        if (code_point >= 0 && code_point < ' ') {
            buffer_add_code_point(out, CONTROL_PICTURES + code_point);
            continue;
        }
        for (; start < good; start++)
            buffer_printf(out, "\\x%02X", (unsigned char)*start);
    }
    buffer_add(out, text_between(good, text.data));
}

static const xmlChar *legible(struct xml_writer *writer, struct text text)
{
    writer->scratch.length = 0;
    xml_add_legible(&writer->scratch, text);
    return (const xmlChar *)buffer_string(&writer->scratch);
}

static int write_to_stream(void *stream, const char *bytes, int count)
{
    fwrite(bytes, 1, (size_t)count, stream);
    return count;
}

static int write_to_buffer(void *buffer, const char *bytes, int count)
{
    buffer_add(buffer, (struct text){bytes, (size_t)count});
    return count;
}

static struct xml_writer *create(xmlOutputWriteCallback write, void *target, unsigned flags)
{
    struct xml_writer *writer = xcalloc(1, sizeof(*writer));
    xmlOutputBufferPtr output = xmlOutputBufferCreateIO(write, NULL, target, NULL);

    writer->inner = output ? xmlNewTextWriter(output) : NULL;
    if (!writer->inner)
        memory_exhausted();

    /* Without a declared encoding, libxml2 writes attribute values in ASCII. */
    if (flags & XML_WRITE_DECLARATION)
        xmlTextWriterStartDocument(writer->inner, NULL, "UTF-8", NULL);
    xmlTextWriterSetIndentString(writer->inner, (const xmlChar *)"  ");
    xml_writer_indent(writer, flags & XML_WRITE_INDENT);
    return writer;
}

struct xml_writer *xml_writer_to_stream(FILE *stream, unsigned flags)
{
    return create(write_to_stream, stream, flags);
}

struct xml_writer *xml_writer_to_buffer(struct buffer *buffer, unsigned flags)
{
    return create(write_to_buffer, buffer, flags);
}

void xml_writer_indent(struct xml_writer *writer, bool indent)
{
    xmlTextWriterSetIndent(writer->inner, indent);
}

void xml_writer_flush(struct xml_writer *writer)
{
    xmlTextWriterFlush(writer->inner);
}

void xml_writer_finish(struct xml_writer *writer)
{
    xmlTextWriterEndDocument(writer->inner);
    xmlFreeTextWriter(writer->inner);
    buffer_free(&writer->scratch);
    buffer_free(&writer->formatted);
    free(writer);
}

void xml_write_start(struct xml_writer *writer, const char *name)
{
    xmlTextWriterStartElement(writer->inner, (const xmlChar *)name);
}

void xml_write_end(struct xml_writer *writer)
{
    xmlTextWriterEndElement(writer->inner);
}

void xml_write_attribute_text(struct xml_writer *writer, const char *name, struct text value)
{
    if (value.data)
        xmlTextWriterWriteAttribute(writer->inner, (const xmlChar *)name, legible(writer, value));
}

void xml_write_attribute(struct xml_writer *writer, const char *name, const char *value)
{
    if (value)
        xml_write_attribute_text(writer, name, text_of(value));
}

void xml_write_attribute_format(struct xml_writer *writer, const char *name, const char *format,
                                ...)
{
    va_list arguments;

    writer->formatted.length = 0;
    va_start(arguments, format);
    buffer_vprintf(&writer->formatted, format, arguments);
    va_end(arguments);
    xml_write_attribute_text(writer, name, buffer_text(&writer->formatted));
}

void xml_write_text(struct xml_writer *writer, struct text text)
{
    if (text.length)
        xmlTextWriterWriteString(writer->inner, legible(writer, text));
}

void xml_write_element(struct xml_writer *writer, const char *name, struct text text)
{
    xml_write_start(writer, name);
    xml_write_text(writer, text);
    xml_write_end(writer);
}

/* Puts a space after each `first` that comes before `second`, or before the closing delimiter. */
static const xmlChar *without_pair(struct xml_writer *writer, struct text text, char first,
                                   char second)
{
    writer->formatted.length = 0;
    for (size_t i = 0; i < text.length; i++) {
        buffer_add_char(&writer->formatted, text.data[i]);
        if (text.data[i] == first && (i + 1 < text.length ? text.data[i + 1] : first) == second)
            buffer_add_char(&writer->formatted, ' ');
    }
    return legible(writer, buffer_text(&writer->formatted));
}

void xml_write_comment(struct xml_writer *writer, struct text content)
{
    xmlTextWriterWriteComment(writer->inner, without_pair(writer, content, '-', '-'));
}

void xml_write_instruction(struct xml_writer *writer, const char *target, struct text content)
{
    xmlTextWriterWritePI(writer->inner, (const xmlChar *)target,
                         content.length ? without_pair(writer, content, '?', '>') : NULL);
}

void xml_write_raw(struct xml_writer *writer, struct text markup)
{
    if (markup.length)
        xmlTextWriterWriteRawLen(writer->inner, (const xmlChar *)markup.data, (int)markup.length);
}
