/*
 * Writes an XML document with one tag a line. Left out are prefixes, the order of attributes,
 * comments, and the indentation of elements that hold no text.
 */
#include "num/outline.h"

#include <stdlib.h>

#include "base/uri.h"
#include "num/reader.h"
#include "xml/parse.h"

#define XML_NAMESPACE_URI "http://www.w3.org/XML/1998/namespace"

struct open_element {
    struct xml_name name;
    bool keeps_space; /* by xml:space, or because text has been seen in it */
    bool has_child;
};

struct outliner {
    struct num_outline *outline;
    LIST(struct open_element) open;
    struct buffer text; /* since the last tag */
    unsigned line;
    bool is_tolerant;
};

static void end_line(struct outliner *outliner)
{
    buffer_add_char(&outliner->outline->text, '\n');
    LIST_ADD(outliner->outline->lines, outliner->line);
}

static void add_escaped(struct outliner *outliner, struct text text, bool is_value)
{
    struct buffer *out = &outliner->outline->text;

    for (const char *at = text.data; at < text_end(text); at++) {
        if (*at == '\n' && !is_value) {
            end_line(outliner);
            outliner->line++;
        } else if (*at == '\n' || *at == '\r') {
            buffer_add_string(out, *at == '\n' ? "&LF;" : "&CR;");
        } else if (*at == '<' || *at == '&') {
            buffer_add_string(out, *at == '<' ? "&lt;" : "&amp;");
        } else if (*at == '"' && is_value) {
            buffer_add_string(out, "&quot;");
        } else {
            buffer_add_char(out, *at);
        }
    }
}

static void add_name(struct outliner *outliner, struct xml_name name)
{
    struct buffer *out = &outliner->outline->text;

    if (name.uri) {
        buffer_add_char(out, '{');
        for (const char *at = name.uri; *at; at++) {
            /* As words, the digits in a namespace are out of a tolerance's reach. */
            if (outliner->is_tolerant && char_is_digit(*at) &&
                !char_is_digit(out->data[out->length - 1]))
                buffer_add_char(out, '_');
            add_escaped(outliner, (struct text){at, 1}, true);
        }
        buffer_add_char(out, '}');
    }
    buffer_add_string(out, name.local);
}

static void flush_text(struct outliner *outliner, bool before_child)
{
    struct text text = buffer_text(&outliner->text);

    if (!outliner->open.count)
        return;

    struct open_element *parent = &LIST_LAST(outliner->open);
    parent->has_child |= before_child;
    parent->keeps_space |= !text_is_blank(text);
    outliner->text.length = 0;

    if (!parent->keeps_space && parent->has_child && memchr(text.data, '\n', text.length)) {
        outliner->line += (unsigned)num_count_lines(text);
    } else if (text.length) {
        add_escaped(outliner, text, false);
        end_line(outliner);
    }
}

static int compare_attributes(const void *left, const void *right)
{
    const struct xml_name *one = &(*(const struct xml_attribute *const *)left)->name;
    const struct xml_name *other = &(*(const struct xml_attribute *const *)right)->name;
    int order = strcmp(one->local, other->local);

    return order ? order : strcmp(one->uri ? one->uri : "", other->uri ? other->uri : "");
}

static void add_attributes(struct outliner *outliner, const struct xml_element *element)
{
    const struct xml_attribute **sorted = xcalloc(element->attribute_count + 1, sizeof(*sorted));
    struct buffer *out = &outliner->outline->text;

    for (size_t i = 0; i < element->attribute_count; i++)
        sorted[i] = &element->attributes[i];
    qsort(sorted, element->attribute_count, sizeof(*sorted), compare_attributes);

    for (size_t i = 0; i < element->attribute_count; i++) {
        struct xml_name name = sorted[i]->name;

        buffer_add_char(out, ' ');
        add_name(outliner, name);
        buffer_add_string(out, "=\"");
        add_escaped(outliner, sorted[i]->value, true);
        buffer_add_char(out, '"');

        if (name.uri && strcmp(name.uri, XML_NAMESPACE_URI) == 0 &&
            strcmp(name.local, "space") == 0)
            LIST_LAST(outliner->open).keeps_space = text_is(sorted[i]->value, "preserve");
    }
    free(sorted);
}

static bool on_open(void *user, const struct xml_element *element)
{
    struct outliner *outliner = user;

    flush_text(outliner, true);
    LIST_ADD(outliner->open,
             (struct open_element){element->name,
                                   outliner->open.count && LIST_LAST(outliner->open).keeps_space});

    outliner->line = element->position.line;
    buffer_add_char(&outliner->outline->text, '<');
    add_name(outliner, element->name);
    add_attributes(outliner, element);
    buffer_add_char(&outliner->outline->text, '>');
    end_line(outliner);
    return true;
}

static bool on_close(void *user)
{
    struct outliner *outliner = user;

    flush_text(outliner, false);
    buffer_printf(&outliner->outline->text, "</%s>", LIST_LAST(outliner->open).name.local);
    end_line(outliner);
    outliner->open.count--;
    return true;
}

static bool on_text(void *user, struct text text)
{
    struct outliner *outliner = user;

    buffer_add(&outliner->text, text);
    buffer_string(&outliner->text);
    return true;
}

static bool on_instruction(void *user, const char *target, struct text data,
                           UNUSED const char *entity_uri)
{
    struct outliner *outliner = user;

    flush_text(outliner, true);
    buffer_printf(&outliner->outline->text, "<?%s ", target);
    add_escaped(outliner, data, true);
    buffer_add_string(&outliner->outline->text, "?>");
    end_line(outliner);
    return true;
}

static ssize_t read_source(void *source, void *bytes, size_t size, struct diag *diag)
{
    return num_source_read(source, bytes, size, diag);
}

bool num_outline_read(struct num_outline *outline, struct num_data data, bool is_tolerant,
                      struct diag *diag)
{
    static const struct xml_handler handler = {
        .open = on_open, .close = on_close, .text = on_text, .instruction = on_instruction};
    struct outliner outliner = {outline, .line = 1, .is_tolerant = is_tolerant};
    struct num_source *source = num_source_open(data, false, diag);

    *outline = (struct num_outline){0};
    if (!source)
        return false;

    char *uri = data.path && strcmp(data.path, "-") != 0 ? uri_from_path(data.path) : NULL;
    outline->name = xstrdup(num_source_name(source));

    struct xml_source document = {read_source, source, .uri = uri, .name = outline->name};
    bool parsed = xml_parse(&document, &handler, &outliner, diag);

    LIST_ADD(outline->lines, outliner.line); /* for the end of the file */
    free(uri);
    free(outliner.open.items);
    buffer_free(&outliner.text);
    num_source_close(source);
    return parsed;
}

void num_outline_free(struct num_outline *outline)
{
    buffer_free(&outline->text);
    free(outline->lines.items);
    free(outline->name);
}
