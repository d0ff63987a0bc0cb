/*
 * Writes XML in UTF-8. Whatever bytes a value or text holds, the result is well-formed: a control
 * character that XML forbids becomes its picture (U+2400 and up), and any other bad byte `\xNN`.
 * Names are written as given, and a namespace is declared like any attribute.
 */
#ifndef XTC_XML_WRITE_H
#define XTC_XML_WRITE_H

#include <stdio.h>

#include "base/buffer.h"

enum xml_write_flags {
    XML_WRITE_DECLARATION = 1,
    XML_WRITE_INDENT = 2 /* only where no element holds both text and elements */
};

struct xml_writer;

/* Errors in writing stay in the stream, for ferror(). */
struct xml_writer *xml_writer_to_stream(FILE *stream, unsigned flags) RETURNS_NONNULL;
struct xml_writer *xml_writer_to_buffer(struct buffer *buffer, unsigned flags) RETURNS_NONNULL;

/* Turns indentation on or off from here on. */
void xml_writer_indent(struct xml_writer *writer, bool indent);

/* Hands all that was written to the stream or buffer. */
void xml_writer_flush(struct xml_writer *writer);

/* Ends the open elements and the last line, flushes, and frees the writer. */
void xml_writer_finish(struct xml_writer *writer);

void xml_write_start(struct xml_writer *writer, const char *name);
void xml_write_end(struct xml_writer *writer);

/* A NULL value writes nothing. */
void xml_write_attribute(struct xml_writer *writer, const char *name, const char *value);
void xml_write_attribute_text(struct xml_writer *writer, const char *name, struct text value);
void xml_write_attribute_format(struct xml_writer *writer, const char *name, const char *format,
                                ...) PRINTF_LIKE(3);

void xml_write_text(struct xml_writer *writer, struct text text);

/* An element that holds only text. */
void xml_write_element(struct xml_writer *writer, const char *name, struct text text);

/* A space goes where the content would end these too early. */
void xml_write_comment(struct xml_writer *writer, struct text content);
void xml_write_instruction(struct xml_writer *writer, const char *target, struct text content);

/* Markup that the caller knows to be well-formed. */
void xml_write_raw(struct xml_writer *writer, struct text markup);

/* Appends `text` with what XML cannot hold replaced as above. It escapes no markup. */
void xml_add_legible(struct buffer *out, struct text text);

#endif
