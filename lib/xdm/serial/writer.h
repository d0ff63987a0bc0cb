/*
 * The last phases of serialization: character maps, normalization, escaping and encoding. All
 * output gathers as UTF-8 in one buffer, and is encoded when that is flushed.
 */
#ifndef XTC_XDM_SERIAL_WRITER_H
#define XTC_XDM_SERIAL_WRITER_H

#include "xdm/serialize.h"
#include "xdm/strings.h"

enum {
    WRITER_FLUSH_SIZE = 64 * 1024
};

enum escaping {
    ESCAPE_NOTHING,
    ESCAPE_UNENCODABLE, /* for disable-output-escaping */
    ESCAPE_XML_TEXT,
    ESCAPE_XML_ATTRIBUTE,
    ESCAPE_HTML_TEXT,
    ESCAPE_HTML_ATTRIBUTE,
    ESCAPE_CDATA,
    ESCAPE_JSON
};

struct writer {
    struct buffer pending;
    FILE *stream;
    struct encoder *encoder; /* NULL for UTF-8 */
    bool yields_characters;
    bool is_limited; /* the encoding lacks some characters */

    bool expands; /* there is a character map or a normal form */
    enum normal_form form;
    struct value character_map;
    const bool *starts_mapped; /* by first byte */

    bool allows_controls;  /* XML 1.1 and HTML5 do */
    bool refuses_controls; /* HTML 4 refuses even those that XML 1.0 allows */
    bool in_cdata;
};

/* The writer is zeroed, though `pending` may have some room already. */
void writer_start(struct writer *writer, const struct serialization *parameters, FILE *stream);
void writer_flush(struct writer *writer);
struct text writer_finish(struct writer *writer);

/* Called between pieces of output, to keep the buffer small. */
static inline void writer_relieve(struct writer *writer)
{
    if (writer->pending.length >= WRITER_FLUSH_SIZE && writer->stream)
        writer_flush(writer);
}

static inline void writer_add(struct writer *writer, struct text markup)
{
    buffer_add(&writer->pending, markup);
}

static inline void writer_add_char(struct writer *writer, char c)
{
    buffer_add_char(&writer->pending, c);
}

void writer_new_line(struct writer *writer, size_t spaces);

bool writer_can_encode(const struct writer *writer, int32_t character);

/* The rest is in escape.c. This only escapes. */
void writer_escape(struct writer *writer, struct text text, enum escaping escaping);

/* This normalizes first. */
void writer_normalize(struct writer *writer, struct text text, enum escaping escaping);

void writer_expand_slowly(struct writer *writer, struct text text, enum escaping escaping);

/* And this applies the character map before that. */
static inline void writer_expand(struct writer *writer, struct text text, enum escaping escaping)
{
    if (writer->expands)
        writer_expand_slowly(writer, text, escaping);
    else
        writer_escape(writer, text, escaping);
}

#endif
