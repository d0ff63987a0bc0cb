/* Indentation. The specification leaves its style open; ours gives the same lines as Saxon-HE. */
#include "xdm/serial/serializer.h"

#include <sys/param.h>

#include "base/scan.h"
#include "base/utf8.h"

enum {
    INDENT_STEP = 3,
    LINE_LENGTH = 80
};

/* The number of open elements. */
static size_t depth(const struct serializer *serializer)
{
    return serializer->levels.count - 1;
}

static void new_line(struct serializer *serializer, size_t level)
{
    markup_end_start_tag(serializer);
    writer_new_line(&serializer->writer, INDENT_STEP * level);
    serializer->indenter.held_space.length = 0;
}

static void release_space(struct serializer *serializer)
{
    struct buffer *held = &serializer->indenter.held_space;

    if (held->length)
        markup_text(&serializer->sink, buffer_text(held));
    held->length = 0;
}

/* White space between tags is replaced by the indentation, or else kept. */
static void break_if(struct serializer *serializer, bool wanted, size_t level)
{
    if (wanted && !serializer->indenter.suppressed_depth)
        new_line(serializer, level);
    else
        release_space(serializer);
}

static void open_indented(struct serializer *serializer, const struct tag *tag, bool suppresses)
{
    struct indenter *indenter = &serializer->indenter;

    markup_open(&serializer->sink, tag);
    if (!indenter->suppressed_depth &&
        (suppresses ||
         serializer_lists(serializer, serializer->parameters.suppress_indentation, tag->name)))
        indenter->suppressed_depth = depth(serializer);

    indenter->after_start_tag = true;
    indenter->after_end_tag = indenter->after_inline = false;
}

static void close_indented(struct serializer *serializer)
{
    struct indenter *indenter = &serializer->indenter;

    if (indenter->suppressed_depth == depth(serializer))
        indenter->suppressed_depth = 0;
    markup_close(&serializer->sink);

    indenter->after_end_tag = true;
    indenter->after_start_tag = false;
}

static void note_text(struct serializer *serializer)
{
    struct indenter *indenter = &serializer->indenter;

    release_space(serializer);
    indenter->after_start_tag = indenter->after_end_tag = indenter->after_inline = false;
}

static void add_raw_text(struct sink *sink, struct text text)
{
    note_text((struct serializer *)sink);
    markup_raw_text(sink, text);
}

static bool preserves_space(const struct tag *tag)
{
    for (size_t i = 0; i < tag->attribute_count; i++) {
        if (name_is(tag->attributes[i].name, URI_XML, "space"))
            return text_is(text_trim(tag->attributes[i].value), "preserve");
    }
    return false;
}

/* A rough measure of a tag's attributes and namespace declarations. */
static bool is_long_tag(const struct tag *tag, const struct scope *outer)
{
    size_t length = 0;

    for (size_t i = 0; i < tag->attribute_count; i++) {
        const struct attribute *attribute = &tag->attributes[i];

        length += attribute->name->lexical.length + attribute->value.length + 8;
    }
    for (size_t i = 0; length > LINE_LENGTH && i < tag->attribute_count; i++)
        length -= tag->attributes[i].value.length - utf8_length(tag->attributes[i].value);

    for (uint32_t i = 0; tag->scope != outer && i < tag->scope->count; i++) {
        const struct binding *binding = &tag->scope->bindings[i];

        if (scope_lookup(outer, binding->prefix) != binding->uri)
            length += strlen(binding->prefix) + strlen(binding->uri) + 9 + !!*binding->prefix;
    }
    return length > LINE_LENGTH;
}

static void open_xml(struct sink *sink, const struct tag *tag)
{
    struct serializer *serializer = (struct serializer *)sink;
    const struct indenter *indenter = &serializer->indenter;
    size_t level = depth(serializer);

    break_if(serializer, indenter->after_start_tag || indenter->after_end_tag, level);
    bool wraps =
        is_long_tag(tag, LIST_LAST(serializer->levels).scope) &&
        !serializer_lists(serializer, serializer->parameters.suppress_indentation, tag->name);
    serializer->attribute_columns = wraps ? INDENT_STEP * level + tag->name->lexical.length + 2 : 0;
    open_indented(serializer, tag, preserves_space(tag));
}

static void close_xml(struct sink *sink)
{
    struct serializer *serializer = (struct serializer *)sink;

    break_if(serializer, serializer->indenter.after_end_tag, depth(serializer) - 1);
    close_indented(serializer);
}

static void add_xml_text(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;
    struct indenter *indenter = &serializer->indenter;

    if ((indenter->after_start_tag || indenter->after_end_tag) && text_is_blank(text) &&
        LIST_LAST(serializer->levels).escaping != ESCAPE_CDATA) {
        buffer_add(&indenter->held_space, text);
    } else {
        note_text(serializer);
        markup_text(sink, text);
    }
}

static void add_xml_comment(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;

    break_if(serializer, serializer->indenter.after_end_tag, depth(serializer));
    markup_comment(sink, text);
}

static void add_xml_instruction(struct sink *sink, const struct name *target, struct text data)
{
    struct serializer *serializer = (struct serializer *)sink;

    break_if(serializer, serializer->indenter.after_end_tag, depth(serializer));
    markup_instruction(sink, target, data);
}

void xml_indent_finish(struct serializer *serializer)
{
    break_if(serializer, serializer->indenter.after_end_tag, 0);
}

const struct sink_methods xml_indent_methods = {open_xml,     close_xml,       add_xml_text,
                                                add_raw_text, add_xml_comment, add_xml_instruction};

static void open_html(struct sink *sink, const struct tag *tag)
{
    struct serializer *serializer = (struct serializer *)sink;
    unsigned traits = html_layout_of(serializer, tag->name);
    size_t level = depth(serializer);

    break_if(serializer, level && !(traits & TRAIT_INLINE) && !serializer->indenter.after_inline,
             level);
    open_indented(serializer, tag, traits & TRAIT_FORMATTED);
}

static void close_html(struct sink *sink)
{
    struct serializer *serializer = (struct serializer *)sink;
    struct indenter *indenter = &serializer->indenter;
    bool is_inline = html_layout_of(serializer, LIST_LAST(serializer->levels).name) & TRAIT_INLINE;

    break_if(serializer, indenter->after_end_tag && !is_inline && !indenter->after_inline,
             depth(serializer) - 1);
    close_indented(serializer);
    indenter->after_inline = is_inline;
}

static inline byte_flags is_new_line(byte_block bytes)
{
    return bytes == '\n';
}

/* The length of the text up to its first newline, or to the first space after a full line. */
static size_t line_length(struct text text)
{
    size_t length = text_scan((struct text){text.data, MIN(text.length, LINE_LENGTH)}, is_new_line);

    if (length < LINE_LENGTH)
        return length;

    for (size_t count = utf8_length((struct text){text.data, length}); length < text.length;
         length++) {
        if (text.data[length] == '\n' || (text.data[length] == ' ' && count > LINE_LENGTH))
            break;
        count += !utf8_is_continuation(text.data[length]);
    }
    return length;
}

static void add_html_text(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;
    bool wraps = !serializer->indenter.suppressed_depth &&
                 LIST_LAST(serializer->levels).escaping != ESCAPE_CDATA;

    if (!serializer->has_element && serializer->parameters.method == METHOD_XHTML &&
        text_is_blank(text))
        return;

    for (size_t length; wraps && (length = line_length(text)) < text.length;) {
        markup_text(sink, (struct text){text.data, length});
        new_line(serializer, depth(serializer));

        do
            length++;
        while (length < text.length && text.data[length] == ' ');
        text = text_after(text, length);
    }

    markup_text(sink, text);
    note_text(serializer);
}

static void add_html_comment(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;

    break_if(serializer, serializer->indenter.after_end_tag && depth(serializer),
             depth(serializer));
    markup_comment(sink, text);
    serializer->indenter.after_end_tag = false;
}

static void add_html_instruction(struct sink *sink, const struct name *target, struct text data)
{
    struct serializer *serializer = (struct serializer *)sink;

    break_if(serializer, serializer->indenter.after_end_tag && depth(serializer),
             depth(serializer));
    markup_instruction(sink, target, data);
    serializer->indenter.after_end_tag = false;
}

const struct sink_methods html_indent_methods = {
    open_html, close_html, add_html_text, add_raw_text, add_html_comment, add_html_instruction};
