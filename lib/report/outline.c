#include "report/outline.h"

#include <stdlib.h>

#include "base/list.h"
#include "base/utf8.h"
#include "xml/parse.h"

enum {
    DEEPEST_INDENT = 40
};

/* A namespace declaration in the outline. */
struct binding {
    const char *prefix;
    const char *uri;
    size_t depth;
};

struct outliner {
    struct buffer *out;
    bool shows_unused_namespaces;
    LIST(struct binding) bindings;
    struct buffer text;    /* since the last tag */
    struct buffer scratch; /* what is being escaped */
    LIST(struct xml_name) open;
    LIST(struct xml_attribute) attributes;
    bool in_start_tag;
    bool has_children; /* other than text */
};

static bool is_invisible(int32_t c)
{
    return c == 0xA0 || c == 0xAD || (c >= 0x2000 && c <= 0x200F) || (c >= 0x2028 && c <= 0x202F) ||
           (c >= 0x205F && c <= 0x2069) || c == 0x3000 || c == 0xFEFF;
}

void outline_add_visible(struct buffer *out, struct text text)
{
    const char *first = text.data;

    while (text.length) {
        const char *start = text.data;
        int32_t c = utf8_next(&text);
        bool between_words = start > first && !char_is_space(start[-1]) && text.length &&
                             !char_is_space(text.data[0]);

        if (c == ' ' && !between_words)
            buffer_add_string(out, "·");
        else if (c == '\t')
            buffer_add_string(out, "→");
        else if (c == '\n')
            buffer_add_string(out, "↵");
        else if (c == '\r')
            buffer_add_string(out, "␍");
        else if (is_invisible(c))
            buffer_printf(out, "‹U+%04X›", (unsigned)c);
        else
            buffer_add(out, text_between(start, text.data));
    }
}

/* The wrapper around the content has no level of its own. */
static void begin_line(struct outliner *outliner)
{
    size_t depth = outliner->open.count - 1;

    if (outliner->out->length)
        buffer_add_char(outliner->out, '\n');
    buffer_add_repeated(outliner->out, ' ', 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
}

static void add_escaped(struct outliner *outliner, struct text text, bool is_value)
{
    struct buffer *escaped = &outliner->scratch;

    escaped->length = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];

        if (c == '<' || c == '&' || (c == '"' && is_value))
            buffer_add_string(escaped, c == '<' ? "&lt;" : c == '&' ? "&amp;" : "&quot;");
        else
            buffer_add_char(escaped, c);
    }
    outline_add_visible(outliner->out, buffer_text(escaped));
}

/* Text follows the tag before it. Only a line end between words begins a line of the outline. */
static void add_lines(struct outliner *outliner, struct text text)
{
    struct text words = text_trim(text);
    const char *next = words.data;
    const char *line_end;

    while (words.length && (line_end = memchr(next, '\n', (size_t)(text_end(words) - next)))) {
        next = line_end + 1;
        add_escaped(outliner, text_between(text.data, next), false);
        begin_line(outliner);
        text = text_between(next, text_end(text));
    }
    add_escaped(outliner, text, false);
}

static void end_start_tag_and_text(struct outliner *outliner)
{
    if (outliner->in_start_tag)
        buffer_add_char(outliner->out, '>');
    outliner->in_start_tag = false;

    add_lines(outliner, buffer_text(&outliner->text));
    outliner->text.length = 0;
}

static void add_name(struct buffer *out, struct xml_name name)
{
    if (name.prefix)
        buffer_printf(out, "%s:", name.prefix);
    buffer_add_string(out, name.local);
}

static int compare_attributes(const void *left, const void *right)
{
    const struct xml_name *first = &((const struct xml_attribute *)left)->name;
    const struct xml_name *second = &((const struct xml_attribute *)right)->name;
    int order = strcmp(first->uri ? first->uri : "", second->uri ? second->uri : "");

    return order ? order : strcmp(first->local, second->local);
}

static const char *bound_uri(const struct outliner *outliner, const char *prefix)
{
    for (size_t i = outliner->bindings.count; i--;) {
        if (strcmp(outliner->bindings.items[i].prefix, prefix) == 0)
            return outliner->bindings.items[i].uri;
    }
    return "";
}

/* Adds a declaration to the attributes, unless the outline has it in scope. */
static void declare(struct outliner *outliner, const char *prefix, const char *uri)
{
    struct binding binding = {prefix ? prefix : "", uri ? uri : "", outliner->open.count};
    struct xml_name name = {prefix ? prefix : "xmlns", prefix ? "xmlns" : NULL, "xmlns"};

    if (strcmp(binding.prefix, "xml") == 0 ||
        strcmp(bound_uri(outliner, binding.prefix), binding.uri) == 0)
        return;

    LIST_ADD(outliner->bindings, binding);
    LIST_ADD(outliner->attributes, (struct xml_attribute){name, text_of(binding.uri)});
}

static void gather_attributes(struct outliner *outliner, const struct xml_element *element)
{
    outliner->attributes.count = 0;
    declare(outliner, element->name.prefix, element->name.uri);

    for (size_t i = 0; i < element->attribute_count; i++) {
        struct xml_name name = element->attributes[i].name;

        LIST_ADD(outliner->attributes, element->attributes[i]);
        if (name.prefix)
            declare(outliner, name.prefix, name.uri);
    }
    for (size_t i = 0; outliner->shows_unused_namespaces && i < element->namespace_count; i++)
        declare(outliner, element->namespaces[i].prefix, element->namespaces[i].uri);
}

static void add_attributes(struct outliner *outliner, const struct xml_element *element)
{
    gather_attributes(outliner, element);
    if (outliner->attributes.count)
        qsort(outliner->attributes.items, outliner->attributes.count, sizeof(struct xml_attribute),
              compare_attributes);
    LIST_EACH (attribute, outliner->attributes) {
        buffer_add_char(outliner->out, ' ');
        add_name(outliner->out, attribute->name);
        buffer_add_string(outliner->out, "=\"");
        add_escaped(outliner, attribute->value, true);
        buffer_add_char(outliner->out, '"');
    }
}

static bool on_open(void *user, const struct xml_element *element)
{
    struct outliner *outliner = user;

    if (outliner->open.count) {
        end_start_tag_and_text(outliner);
        begin_line(outliner);
        buffer_add_char(outliner->out, '<');
        add_name(outliner->out, element->name);
        add_attributes(outliner, element);
        outliner->in_start_tag = true;
    }

    outliner->has_children = false;
    LIST_ADD(outliner->open, element->name);
    return true;
}

static bool on_close(void *user)
{
    struct outliner *outliner = user;
    struct xml_name name = LIST_LAST(outliner->open);
    bool is_empty = outliner->in_start_tag && !outliner->text.length;

    if (is_empty)
        buffer_add_char(outliner->out, '/');
    end_start_tag_and_text(outliner);

    if (--outliner->open.count && !is_empty) {
        if (outliner->has_children)
            begin_line(outliner);
        buffer_add_string(outliner->out, "</");
        add_name(outliner->out, name);
        buffer_add_char(outliner->out, '>');
    }

    while (outliner->bindings.count && LIST_LAST(outliner->bindings).depth >= outliner->open.count)
        outliner->bindings.count--;
    outliner->has_children = true;
    return true;
}

static bool on_text(void *user, struct text text)
{
    buffer_add(&((struct outliner *)user)->text, text);
    return true;
}

static void begin_leaf(struct outliner *outliner)
{
    end_start_tag_and_text(outliner);
    begin_line(outliner);
    outliner->has_children = true;
}

static bool on_comment(void *user, struct text text)
{
    struct outliner *outliner = user;

    begin_leaf(outliner);
    buffer_add_string(outliner->out, "<!--");
    outline_add_visible(outliner->out, text);
    buffer_add_string(outliner->out, "-->");
    return true;
}

static bool on_instruction(void *user, const char *target, struct text data,
                           const char *entity_uri UNUSED)
{
    struct outliner *outliner = user;

    begin_leaf(outliner);
    buffer_printf(outliner->out, "<?%s ", target);
    outline_add_visible(outliner->out, data);
    buffer_add_string(outliner->out, "?>");
    return true;
}

static struct text without_declaration(struct text xml)
{
    const char *end = text_starts_with(xml, TEXT("<?xml ")) ? text_find(xml, TEXT("?>")) : NULL;

    return end ? text_trim(text_between(end + 2, text_end(xml))) : xml;
}

static bool outline(const struct report_value *value, bool shows_unused_namespaces,
                    struct buffer *out)
{
    static const struct xml_handler events = {on_open, on_close, on_text, on_comment,
                                              on_instruction};
    struct outliner outliner = {out, shows_unused_namespaces};
    struct buffer wrapped = {0};
    struct diag diag = {0};

    if (!value->text.data || !value->is_xml)
        return !value->text.data;

    out->length = 0;
    buffer_add_string(&wrapped, "<value>");
    buffer_add(&wrapped, without_declaration(value->text));
    buffer_add_string(&wrapped, "</value>");

    struct xml_source source = {.text = buffer_text(&wrapped), .uri = "urn:value", .decoded = true};
    bool well_formed = xml_parse(&source, &events, &outliner, &diag);

    diag_free(&diag);
    buffer_free(&wrapped);
    buffer_free(&outliner.text);
    buffer_free(&outliner.scratch);
    free(outliner.open.items);
    free(outliner.bindings.items);
    free(outliner.attributes.items);
    return well_formed;
}

void outline_values(struct report_value *expected, struct report_value *actual,
                    struct buffer rooms[2])
{
    struct report_value *values[] = {expected, actual};

    if (!outline(expected, false, &rooms[0]) || !outline(actual, false, &rooms[1]))
        return;

    /* Declarations that no name uses are noise, unless nothing else differs. */
    if (text_equal(buffer_text(&rooms[0]), buffer_text(&rooms[1]))) {
        outline(expected, true, &rooms[0]);
        outline(actual, true, &rooms[1]);
    }

    for (size_t i = 0; i < 2; i++) {
        if (values[i]->text.data)
            values[i]->text = buffer_text(&rooms[i]);
        values[i]->is_xml = false;
    }
}
