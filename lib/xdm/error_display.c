/* Showing an error. Exact places come from reading the source file again. */
#include <stdio.h>

#include "base/input.h"
#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/error.h"

enum {
    WIDEST_EXCERPT = 100
};

struct cursor {
    struct text rest;
    const char *line_start;
    unsigned line;
    unsigned column;
};

/* The last file is kept: a loop that catches errors asks for the same one each time. */
static struct text file_content(const char *uri)
{
    static const char *last_uri;
    static struct text last_content;

    if (last_uri && strcmp(uri, last_uri) == 0)
        return last_content;

    const char *path = heap_adopt(uri_to_path(uri));
    struct buffer content = HEAP_BUFFER;
    struct diag ignored = {0};

    if (path && path_is_file(path))
        input_read_file(path, &content, &ignored);
    diag_free(&ignored);

    last_uri = uri;
    last_content = utf8_skip_bom(buffer_text(&content));
    return last_content;
}

static void advance(struct cursor *cursor)
{
    if (text_starts_with(cursor->rest, TEXT("\r\n")))
        cursor->rest = text_after(cursor->rest, 1);

    if (utf8_next(&cursor->rest) != '\n') {
        cursor->column++;
        return;
    }

    cursor->line_start = cursor->rest.data;
    cursor->line++;
    cursor->column = 1;
}

/* In an XML file, a reference counts as the one character that it stands for. */
static void advance_characters(struct cursor *cursor, size_t count, bool in_xml)
{
    for (; count && cursor->rest.length; count--) {
        if (in_xml && cursor->rest.data[0] == '&') {
            while (cursor->rest.length > 1 && cursor->rest.data[0] != ';')
                advance(cursor);
        }
        advance(cursor);
    }
}

/* Finds the site in its file or, failing that, in its own text. Returns whether it was the file. */
static bool find_site(const struct site *site, struct cursor *cursor)
{
    const struct source *source = site->source;
    struct text content = source->uri && source->line ? file_content(source->uri) : TEXT("");
    struct text skipped;

    *cursor = (struct cursor){content, NULL, 1, 1};
    while (cursor->line < source->line && text_next_line(&cursor->rest, &skipped))
        cursor->line++;
    cursor->line_start = cursor->rest.data;

    bool in_file = cursor->rest.length > 0;
    if (in_file)
        advance_characters(cursor, source->column ? source->column - 1 : 0, false);
    else
        *cursor = (struct cursor){source->text, source->text.data, 1, 1};

    advance_characters(cursor, utf8_length((struct text){source->text.data, site->start}), in_file);
    return in_file;
}

struct place site_place(const struct site *site)
{
    if (!site || !site->source || !site->source->uri)
        return NO_PLACE;

    const struct source *source = site->source;
    struct place place = {heap_adopt(uri_for_display(source->uri)), source->line, source->column};
    struct cursor cursor;

    if (site->start && find_site(site, &cursor)) {
        place.line = cursor.line;
        place.column = cursor.column;
    }
    return place;
}

const char *error_code_text(const struct error *error)
{
    return error->code->uri == URI_ERR ? error->code->local : name_display(error->code);
}

void error_to_diag(const struct error *error, struct diag *diag)
{
    diag_set_code(diag, site_place(&error->site), error_code_text(error), "%s", error->message);
}

/* Returns the number of characters. Whatever a terminal might act on becomes a space. */
static size_t add_printable(struct buffer *out, struct text text, size_t most)
{
    size_t count = 0;

    for (; text.length && count < most; count++) {
        int32_t c = utf8_next(&text);

        buffer_add_code_point(out, c < ' ' || (c >= 0x7F && c < 0xA0) ? ' ' : c);
    }
    return count;
}

static void add_excerpt(const struct site *site, struct buffer *out)
{
    struct cursor cursor;
    struct text after = {0};

    find_site(site, &cursor);
    struct text before = text_between(cursor.line_start, cursor.rest.data);
    text_next_line(&cursor.rest, &after);

    while (before.length && (char_is_space(before.data[0]) || before.length > WIDEST_EXCERPT))
        utf8_next(&before);
    if (!before.length && !after.length)
        return;

    buffer_add_string(out, "    ");
    size_t width = add_printable(out, before, WIDEST_EXCERPT);
    add_printable(out, after, WIDEST_EXCERPT);
    buffer_printf(out, "\n    %*s^\n", (int)width, "");
}

static void add_call(const struct call *call, size_t times, struct buffer *out)
{
    struct place place = site_place(call->site);

    buffer_printf(out, "  in %s", call->callee);
    if (place.file)
        buffer_printf(out, ", called at %s:%u", place.file, place.line);
    if (times > 1)
        buffer_printf(out, " (%zu times)", times);
    buffer_add_char(out, '\n');
}

void error_explain(const struct error *error, struct buffer *out)
{
    const struct call *calls = error->calls.items;

    if (error->site.source)
        add_excerpt(&error->site, out);

    for (size_t first = 0, next = 0; first < error->calls.count; first = next) {
        while (next < error->calls.count && calls[next].callee == calls[first].callee &&
               calls[next].site == calls[first].site)
            next++;
        add_call(&calls[first], next - first, out);
    }
    if (error->has_more_calls)
        buffer_add_string(out, "  and further calls\n");
}

void error_print(const struct error *error)
{
    struct buffer explanation = HEAP_BUFFER;
    struct diag diag = {0};

    error_to_diag(error, &diag);
    diag_print(&diag);
    diag_free(&diag);

    error_explain(error, &explanation);
    fputs(buffer_string(&explanation), stderr);
}
