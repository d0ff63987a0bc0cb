/*
 * The parser tells only where a start tag begins. The text is known to be well-formed, so the other
 * places are found by stepping over its markup beside the tree.
 */
#include "probe/listing.h"

#include "base/input.h"
#include "base/search.h"
#include "base/utf8.h"
#include "xdm/error.h"
#include "xdm/stack.h"
#include "xdm/strings.h"
#include "xpath/text_file.h"

enum {
    BLOCK_BYTES = 64 /* a column costs no more than this to count, however long the line is */
};

static bool is_at(struct text text, size_t offset, const char *prefix)
{
    return text_starts_with(text_after(text, offset), text_of(prefix));
}

/* The offset after the next `mark`, or the end. */
static size_t past(struct text text, size_t offset, struct text mark)
{
    const char *found = text_find(text_after(text, offset), mark);

    return found ? (size_t)(found - text.data) + mark.length : text.length;
}

/* Each declaration within a DTD's brackets counts as markup of its own. */
static size_t past_markup(struct text text, size_t offset)
{
    if (is_at(text, offset, "<!--"))
        return past(text, offset + 4, TEXT("-->"));
    if (is_at(text, offset, "<?"))
        return past(text, offset, TEXT("?>"));

    while (offset < text.length) {
        const char *c = &text.data[offset++];

        if (*c == '>' || *c == '[')
            break;
        if (*c == '"' || *c == '\'')
            offset = past(text, offset, (struct text){c, 1});
    }
    return offset;
}

static size_t past_text(struct text text, size_t offset)
{
    for (;;) {
        const char *next = text_find(text_after(text, offset), TEXT("<"));

        offset = next ? (size_t)(next - text.data) : text.length;
        if (!is_at(text, offset, "<![CDATA["))
            return offset;
        offset = past(text, offset, TEXT("]]>"));
    }
}

static size_t next_tag(struct text text, size_t offset)
{
    offset = past_text(text, offset);
    while (is_at(text, offset, "<!") || is_at(text, offset, "<?"))
        offset = past_text(text, past_markup(text, offset));
    return offset;
}

/* The name that starts at an offset in a tag. */
static struct text name_at(struct text text, size_t offset)
{
    size_t end = offset;

    while (end < text.length && !strchr(" \t\r\n=/>", text.data[end]))
        end++;
    return (struct text){text.data + offset, end - offset};
}

static size_t past_space(struct text text, size_t offset)
{
    while (offset < text.length && char_is_space(text.data[offset]))
        offset++;
    return offset;
}

/* The tree has the attributes in their written order, without namespace declarations. */
static void map_attributes(struct listing *listing, struct value element, size_t offset)
{
    struct text text = listing->text;
    struct value attribute = node_first_attribute(element);

    while (!value_is_empty(attribute)) {
        struct text name = name_at(text, past_space(text, offset));
        size_t quote = past_space(text, past(text, offset, TEXT("=")));

        if (!name.length || quote == text.length)
            return;

        struct span span = {offset, quote + 1,
                            past(text, quote + 1, (struct text){text.data + quote, 1})};

        if (text_equal(name, node_name(attribute)->lexical)) {
            listing->spans[attribute.size] = span;
            attribute = node_next_attribute(attribute);
        }
        offset = span.end;
    }
}

static size_t map_children(struct listing *listing, struct value parent, size_t offset);

/* These return the offset after the node, or `offset` when it is not written there. */
static size_t map_element(struct listing *listing, struct value element, size_t offset)
{
    struct text text = listing->text;
    struct text name = node_name(element)->lexical;
    size_t start = next_tag(text, offset);

    if (start == text.length || !text_equal(name_at(text, start + 1), name) ||
        listing_line(listing, start) != node_position(element).line)
        return offset;

    struct span span = {start, past_markup(text, start)};

    map_attributes(listing, element, start + 1 + name.length);
    if (text.data[span.content - 2] == '/')
        span.end = span.content;
    else
        span.end = past_markup(text, next_tag(text, map_children(listing, element, span.content)));
    listing->spans[element.size] = span;
    return span.end;
}

static size_t map_leaf(struct listing *listing, struct value node, size_t offset)
{
    struct text text = listing->text;
    size_t end = past_text(text, offset);

    if (node_kind(node) != NODE_TEXT)
        return is_at(text, end, "<!--") || is_at(text, end, "<?") ? past_markup(text, end) : offset;

    if (end > offset)
        listing->spans[node.size] = (struct span){offset, offset, end};
    return end;
}

static size_t map_children(struct listing *listing, struct value parent, size_t offset)
{
    stack_check();
    CHILD_EACH (child, parent) {
        offset = node_kind(child) == NODE_ELEMENT ? map_element(listing, child, offset)
                                                  : map_leaf(listing, child, offset);
    }
    return offset;
}

static void index_text(struct listing *listing)
{
    struct text text = listing->text;
    size_t offset = 0;

    do {
        HEAP_ADD(listing->line_starts, offset);
        offset = past(text, offset, TEXT("\n"));
    } while (offset < text.length);

    HEAP_ADD(listing->character_counts, 0);
    for (; text.length >= BLOCK_BYTES; text = text_after(text, BLOCK_BYTES))
        HEAP_ADD(listing->character_counts, LIST_LAST(listing->character_counts) +
                                                utf8_length((struct text){text.data, BLOCK_BYTES}));
}

const struct listing *listing_read(const char *path, struct value document)
{
    struct buffer bytes = HEAP_BUFFER;
    struct diag diag = {0};

    if (!input_read_file(path, &bytes, &diag))
        error_raise_diag("XTSE0165", &diag);

    struct text text = text_decode(buffer_text(&bytes), &(struct text_hints){path});
    struct listing *listing = HEAP_NEW(struct listing, path, document, text,
                                       HEAP_ARRAY(struct span, document.tree->count));

    index_text(listing);
    map_element(listing, node_first_element(document), 0);
    return listing;
}

unsigned listing_line(const struct listing *listing, size_t offset)
{
    const size_t *starts = listing->line_starts.items;

    return (unsigned)COUNT_WHILE(i, listing->line_starts.count, starts[i] <= offset);
}

static size_t characters_before(const struct listing *listing, size_t offset)
{
    size_t rest = offset % BLOCK_BYTES;

    return listing->character_counts.items[offset / BLOCK_BYTES] +
           utf8_length((struct text){listing->text.data + offset - rest, rest});
}

unsigned listing_column(const struct listing *listing, size_t offset)
{
    size_t line_start = listing->line_starts.items[listing_line(listing, offset) - 1];

    return (unsigned)(characters_before(listing, offset) - characters_before(listing, line_start)) +
           1;
}

size_t listing_start(const struct listing *listing, struct value node)
{
    while (node.size && !listing->spans[node.size].end)
        node = node_parent(node);
    return past_space(listing->text, listing->spans[node.size].start);
}

static bool is_character_reference(struct text text, size_t offset)
{
    static const char *const starts[] = {"&#", "&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (is_at(text, offset, starts[i]))
            return true;
    }
    return false;
}

bool listing_find(const struct listing *listing, struct value node, size_t index, size_t *offset)
{
    struct span span = listing->spans[node.size];
    struct text text = listing->text;
    struct text rest = {node_string(node).data, index};
    size_t at = span.content;

    while (rest.length && at < span.end) {
        char c = text.data[at];

        if (c == '&' && is_character_reference(text, at)) {
            at = past(text, at, TEXT(";"));
            utf8_next(&rest);
            continue;
        }
        if (c == '&' || c == '<' ||
            (char_is_space(c) ? !char_is_space(*rest.data) : c != *rest.data))
            return false;

        at += is_at(text, at, "\r\n") ? 2 : 1;
        rest = text_after(rest, 1);
    }

    *offset = at;
    return span.end && !rest.length;
}

const char *declaration_title(struct value declaration)
{
    static const char *const telling[] = {"name", "match", "mode"};
    struct buffer title = HEAP_BUFFER;

    buffer_add_string(&title, node_name(declaration)->local);
    for (size_t i = 0; i < COUNT_OF(telling); i++) {
        struct text value = node_attribute_text(declaration, telling[i]);

        if (value.data && i == 0)
            buffer_printf(&title, " %.*s", TEXT_ARG(text_trim(value)));
        else if (value.data)
            buffer_printf(&title, " %s=\"%.*s\"", telling[i],
                          TEXT_ARG(string_normalize_space(value)));
    }
    return buffer_string(&title);
}
