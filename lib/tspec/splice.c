/*
 * The parser tells no byte offsets. So it reads a copy in which an instruction with the offset
 * stands before whatever looks like a tag of <exact>; it reports only those before real tags.
 */
#include "tspec/splice.h"

#include <stdlib.h>

#include "base/outfile.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "tspec/checks.h"
#include "xml/parse.h"

#define MARK "tspec-offset"

/* Of an element from an external entity, which no instruction precedes. */
#define NO_OFFSET SIZE_MAX

/* The offsets of an element's start tag and end tag. They are equal for <exact/>. */
struct span {
    size_t start;
    size_t end;
};

struct locator {
    LIST(struct span) spans;
    size_t offset;
    bool is_in_exact;
    bool is_in_output;
};

static bool note_offset(void *user, const char *target, struct text data,
                        const char *entity_uri UNUSED)
{
    struct locator *locator = user;

    if (strcmp(target, MARK) == 0)
        locator->offset = strtoul(heap_string(data), NULL, 10);
    return true;
}

static bool open_element(void *user, const struct xml_element *element)
{
    struct locator *locator = user;
    const char *name = element->name.local;

    if (!element->name.uri && (strcmp(name, "input") == 0 || strcmp(name, "output") == 0))
        locator->is_in_output = strcmp(name, "output") == 0;

    locator->is_in_exact = locator->is_in_output && strcmp(name, "exact") == 0;
    if (locator->is_in_exact)
        HEAP_ADD(locator->spans, (struct span){locator->offset, locator->offset});
    else
        locator->offset = NO_OFFSET;
    return true;
}

static bool close_element(void *user)
{
    struct locator *locator = user;

    if (locator->is_in_exact)
        LIST_LAST(locator->spans).end = locator->offset;
    locator->offset = NO_OFFSET;
    locator->is_in_exact = false;
    return true;
}

static bool locate(const struct tspec_suite *suite, struct locator *locator, struct diag *diag)
{
    static const struct xml_handler handler = {open_element, close_element,
                                               .instruction = note_offset};
    struct buffer marked = HEAP_BUFFER;

    for (size_t offset = 0; offset < suite->bytes.length; offset++) {
        struct text rest = text_after(suite->bytes, offset);

        if (text_starts_with(rest, TEXT("<exact")) || text_starts_with(rest, TEXT("</exact")))
            buffer_printf(&marked, "<?" MARK " %zu?>", offset);
        buffer_add_char(&marked, *rest.data);
    }

    struct xml_source source = {.text = buffer_text(&marked),
                                .uri = heap_adopt(uri_from_path(suite->path)),
                                .trusted = true};
    return xml_parse(&source, &handler, locator, diag);
}

static struct text as_block(struct text output, struct text indent)
{
    struct buffer block = HEAP_BUFFER;
    struct text line;

    while (output.length && text_next_line(&output, &line)) {
        buffer_add_char(&block, '\n');
        if (line.length)
            buffer_printf(&block, "%.*s  %.*s", TEXT_ARG(indent), TEXT_ARG(line));
    }
    if (block.length)
        buffer_printf(&block, "\n%.*s", TEXT_ARG(indent));
    return buffer_text(&block);
}

/* An indented block if that reads back the same, else the output as it is. */
static struct text layout(struct text output, struct text indent)
{
    struct text block = as_block(output, indent);

    return tspec_is_exact(markup_block(block), output) ? block : output;
}

bool tspec_fits_inline(struct text output)
{
    for (struct text rest = output; rest.length;) {
        if (!char_is_xml(utf8_next(&rest)))
            return false;
    }
    return tspec_is_exact(markup_block(layout(output, TEXT(""))), output);
}

static bool is_utf8(struct text bytes)
{
    const char *end = text_find(bytes, TEXT("?>"));
    const char *head = heap_string(end ? text_between(bytes.data, end) : TEXT(""));

    return !strstr(head, "encoding") || strcasestr(head, "utf-8");
}

static void add_escaped(struct buffer *out, struct text text, bool takes_utf8, bool takes_crlf)
{
    while (text.length) {
        int32_t c = utf8_next(&text);

        if (c == '<' || c == '>' || c == '&')
            buffer_add_string(out, c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
        else if (c == '\r' || (c > 0x7F && !takes_utf8))
            buffer_printf(out, "&#x%X;", (unsigned)c);
        else if (c == '\n' && takes_crlf)
            buffer_add_string(out, "\r\n");
        else
            buffer_add_code_point(out, c);
    }
}

static struct text indent_at(struct text bytes, size_t offset)
{
    const char *line_end = memrchr(bytes.data, '\n', offset);
    const char *line = line_end ? line_end + 1 : bytes.data;

    return (struct text){line, strspn(line, " \t")};
}

/* The `>` of the well-formed tag that starts here. */
static const char *tag_end(const char *at)
{
    for (; *at != '>'; at++) {
        if (*at == '"' || *at == '\'')
            at = rawmemchr(at + 1, *at);
    }
    return at;
}

static struct text edited(struct text bytes, const struct span *spans,
                          const struct tspec_edit *edits, size_t count)
{
    bool takes_utf8 = is_utf8(bytes);
    bool takes_crlf = text_find(bytes, TEXT("\r\n")) != NULL;
    struct buffer out = HEAP_BUFFER;
    const char *copied = bytes.data;

    for (const struct tspec_edit *edit = edits; edit < edits + count; edit++) {
        struct span span = spans[edit->ordinal];
        const char *bracket = tag_end(bytes.data + span.start);
        bool is_empty_tag = span.start == span.end;

        buffer_add(&out, text_between(copied, bracket - is_empty_tag));
        buffer_add_char(&out, '>');
        add_escaped(&out, layout(edit->output, indent_at(bytes, span.start)), takes_utf8,
                    takes_crlf);
        buffer_add_string(&out, is_empty_tag ? "</exact>" : "");
        copied = is_empty_tag ? bracket + 1 : bytes.data + span.end;
    }

    buffer_add(&out, text_between(copied, text_end(bytes)));
    return buffer_text(&out);
}

static bool finds_all(const struct locator *locator, const struct tspec_edit *edits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (edits[i].ordinal >= locator->spans.count ||
            locator->spans.items[edits[i].ordinal].start == NO_OFFSET)
            return false;
    }
    return true;
}

bool tspec_splice(const struct tspec_suite *suite, const struct tspec_edit *edits, size_t count,
                  struct diag *diag)
{
    struct text bytes = suite->bytes;
    struct buffer present = HEAP_BUFFER;
    struct locator locator = {0};

    if (memchr(bytes.data, '\0', bytes.length) || text_find(bytes, TEXT("<!ENTITY")) ||
        !locate(suite, &locator, diag) || !finds_all(&locator, edits, count))
        return diag_set(diag, FILE_PLACE(suite->path),
                        "it is in UTF-16 or uses entities; expect a <file> instead");

    if (!input_read_file(suite->path, &present, diag))
        return false;
    if (!text_equal(buffer_text(&present), bytes))
        return diag_set(diag, FILE_PLACE(suite->path), "it was changed while the tests ran");
    return outfile_write(suite->path, edited(bytes, locator.spans.items, edits, count), diag);
}
