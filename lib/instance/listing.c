#include "instance/listing.h"

#include <ctype.h>
#include <inttypes.h>

#include "xdm/heap.h"

enum {
    NUMBER_WIDTH = 6
};

static const char special[] = "\\\t\n\r";
static const char escaped[] = "\\tnr";

static void add_field(struct buffer *out, struct text field)
{
    char *end = buffer_reserve(out, 2 * field.length);

    for (size_t i = 0; i < field.length; i++) {
        char c = field.data[i];

        if (c == '\\' || c == '\t' || c == '\n' || c == '\r') {
            *end++ = '\\';
            c = escaped[strchr(special, c) - special];
        }
        *end++ = c;
    }
    out->length = (size_t)(end - out->data);
}

void listing_add(struct buffer *out, struct listing_line line)
{
    for (size_t i = 0; i < LISTING_FIELDS && line.fields[i].data; i++) {
        if (i)
            buffer_add_char(out, '\t');
        add_field(out, line.fields[i]);
    }
    buffer_add_char(out, '\n');
}

static struct text unescape(struct text field)
{
    struct buffer out = HEAP_BUFFER;

    if (!memchr(field.data, '\\', field.length))
        return field;

    for (size_t i = 0; i < field.length; i++) {
        const char *letter = field.data[i] == '\\' && i + 1 < field.length
                                 ? memchr(escaped, field.data[++i], sizeof(escaped) - 1)
                                 : NULL;

        buffer_add_char(&out, letter ? special[letter - escaped] : field.data[i]);
    }
    return buffer_text(&out);
}

bool listing_is_first_line(struct text text)
{
    struct text line;

    return text_next_line(&text, &line) && text_is(line, LISTING_FIRST_LINE);
}

bool listing_next(struct text *rest, struct listing_line *line)
{
    struct text left;

    if (!text_next_line(rest, &left))
        return false;

    for (size_t i = 0; i < LISTING_FIELDS; i++) {
        line->fields[i] = unescape(text_take_until(&left, "\t"));
        text_take(&left, "\t");
    }
    return true;
}

void listing_add_name(struct buffer *out, uint64_t number, const char *fault)
{
    if (fault)
        buffer_printf(out, "invalid-%0*" PRIu64 "-%s.xml", NUMBER_WIDTH, number, fault);
    else
        buffer_printf(out, "valid-%0*" PRIu64 ".xml", NUMBER_WIDTH, number);
}

bool listing_parse_name(struct text name, struct text *fault)
{
    bool is_invalid = text_take(&name, "in");

    if (!text_take(&name, "valid-") || text_take_digits(&name).length < NUMBER_WIDTH ||
        is_invalid != text_take(&name, "-"))
        return false;

    *fault = text_take_until(&name, ".");
    for (size_t i = 0; i < fault->length; i++) {
        if (!isalpha((unsigned char)fault->data[i]) && fault->data[i] != '-')
            return false;
    }
    return text_is(name, ".xml") && is_invalid == (fault->length > 0);
}
