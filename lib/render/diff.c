#include "render/diff.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "render/align.h"
#include "report/outline.h"

enum {
    CONTEXT_LINES = 3,
    /* In bytes: what is shown on either side of a change, and of the change or a whole line. */
    CONTEXT_WIDTH = 120,
    CHANGE_WIDTH = 400
};

struct differ {
    struct diff diff;
    line_list lines[2];
    size_t next[2];
    struct buffer scratch;
};

/* When only one text ends in a newline, its last line keeps it, and so differs. */
static line_list split_lines(struct text text, struct text other)
{
    bool keeps_end = !text_ends_with(other, TEXT("\n"));
    line_list lines = {0};

    while (text.length) {
        const char *end = memchr(text.data, '\n', text.length);
        size_t length = end ? (size_t)(end - text.data) : text.length;

        if (keeps_end && length + 1 == text.length)
            length++;
        LIST_ADD(lines, (struct aligned_line){{text.data, length}});
        text = text_after(text, length + (length < text.length));
    }
    return lines;
}

static const char *keep_scratch(struct differ *differ)
{
    const char *copy = arena_string(&differ->diff.arena, buffer_text(&differ->scratch));

    differ->scratch.length = 0;
    return copy;
}

static const char *keep_start(struct differ *differ, struct text text, size_t width,
                              void (*add)(struct buffer *, struct text))
{
    bool clipped = text.length > width;

    add(&differ->scratch,
        (struct text){text.data, clipped ? utf8_character_start(text, width) : text.length});
    if (clipped)
        buffer_add_string(&differ->scratch, "…");
    return keep_scratch(differ);
}

static const char *keep_end(struct differ *differ, struct text text, size_t width)
{
    if (text.length > width) {
        buffer_add_string(&differ->scratch, "…");
        text = text_after(text, utf8_character_start(text, text.length - width));
    }
    buffer_add(&differ->scratch, text);
    return keep_scratch(differ);
}

static void add_with_visible_end(struct buffer *out, struct text text)
{
    size_t length = text.length;

    while (length && char_is_space(text.data[length - 1]))
        length--;
    buffer_add(out, (struct text){text.data, length});
    outline_add_visible(out, text_after(text, length));
}

static struct text take_line(struct differ *differ, size_t side)
{
    return differ->lines[side].items[differ->next[side]++].text;
}

static struct diff_line take_whole(struct differ *differ, size_t side, bool is_changed)
{
    struct text text = take_line(differ, side);

    return (struct diff_line){
        differ->next[side],
        keep_start(differ, text, CHANGE_WIDTH, is_changed ? add_with_visible_end : buffer_add), "",
        ""};
}

/* A single space between two words of the line is no news, so it is not marked. */
static struct text without_word_spaces(struct text changed, struct text line)
{
    const char *start = changed.data;
    const char *end = text_end(changed);

    if (text_is_blank(changed))
        return changed;
    if (start > line.data && start[0] == ' ' && !char_is_space(start[-1]) &&
        !char_is_space(start[1]))
        start++;
    if (end < text_end(line) && end[-1] == ' ' && !char_is_space(end[0]) && !char_is_space(end[-2]))
        end--;
    return text_between(start, end);
}

static struct diff_row take_pair(struct differ *differ)
{
    struct text texts[2] = {take_line(differ, 0), take_line(differ, 1)};
    size_t shorter = texts[0].length < texts[1].length ? texts[0].length : texts[1].length;
    struct diff_row row = {ROW_CHANGED};
    size_t head = 0;
    size_t tail = 0;

    while (head < shorter && texts[0].data[head] == texts[1].data[head])
        head++;
    head = utf8_character_start(texts[0], head);
    while (head + tail < shorter &&
           *(text_end(texts[0]) - tail - 1) == *(text_end(texts[1]) - tail - 1))
        tail++;
    while (tail && utf8_is_continuation(*(text_end(texts[0]) - tail)))
        tail--;

    for (size_t side = 0; side < 2; side++) {
        struct text whole = texts[side];
        struct text changed =
            without_word_spaces(text_between(whole.data + head, text_end(whole) - tail), whole);
        struct diff_line *line = &row.sides[side];

        line->number = differ->next[side];
        line->before = keep_end(differ, text_between(whole.data, changed.data), CONTEXT_WIDTH);
        line->changed = keep_start(differ, changed, CHANGE_WIDTH, outline_add_visible);
        line->after = keep_start(differ, text_between(text_end(changed), text_end(whole)),
                                 CONTEXT_WIDTH, add_with_visible_end);
    }
    return row;
}

PRINTF_LIKE(2) static void add_gap(struct differ *differ, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(&differ->scratch, format, arguments);
    va_end(arguments);
    LIST_ADD(differ->diff.rows, (struct diff_row){ROW_GAP, .gap = keep_scratch(differ)});
}

static bool is_at(const struct differ *differ, size_t side, size_t ahead, bool common)
{
    size_t index = differ->next[side] + ahead;

    return index < differ->lines[side].count && differ->lines[side].items[index].common == common;
}

static bool has_more(const struct differ *differ, size_t ahead)
{
    return differ->next[0] + ahead < differ->lines[0].count ||
           differ->next[1] + ahead < differ->lines[1].count;
}

static void add_same(struct differ *differ, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct diff_row row = {ROW_SAME};

        row.sides[0] = take_whole(differ, 0, false);
        row.sides[1] = row.sides[0];
        row.sides[1].number = ++differ->next[1];
        LIST_ADD(differ->diff.rows, row);
    }
}

/* Adds the common lines that come next, less those far from any change. */
static void add_common(struct differ *differ)
{
    size_t count = 0;

    while (is_at(differ, 0, count, true) && is_at(differ, 1, count, true))
        count++;

    bool follows_change = differ->next[0] || differ->next[1];
    size_t last = has_more(differ, count) ? CONTEXT_LINES : 0;
    size_t first = follows_change || !last ? CONTEXT_LINES : 0;

    if (count <= first + last + CONTEXT_LINES) {
        add_same(differ, count);
        return;
    }

    add_same(differ, first);
    add_gap(differ, "%zu equal lines", count - first - last);
    differ->next[0] += count - first - last;
    differ->next[1] += count - first - last;
    add_same(differ, last);
}

static void add_next(struct differ *differ)
{
    bool changed[2] = {is_at(differ, 0, 0, false), is_at(differ, 1, 0, false)};
    struct diff_row row = {ROW_CHANGED};

    if (!changed[0] && !changed[1]) {
        add_common(differ);
        return;
    }

    if (changed[0] && changed[1])
        row = take_pair(differ);
    else
        row.sides[changed[1]] = take_whole(differ, changed[1], true);
    LIST_ADD(differ->diff.rows, row);
}

struct diff diff_values(struct report_value expected, struct report_value actual)
{
    struct differ differ = {0};
    struct buffer rooms[2] = {0};

    outline_values(&expected, &actual, rooms);
    differ.lines[0] = split_lines(expected.text, actual.text);
    differ.lines[1] = split_lines(actual.text, expected.text);
    align_lines(&differ.lines[0], &differ.lines[1]);

    if (expected.cut_before)
        add_gap(&differ, "%zu bytes are not in the report", expected.cut_before);
    while (has_more(&differ, 0) && differ.diff.rows.count < DIFF_MOST_ROWS)
        add_next(&differ);
    if (has_more(&differ, 0))
        add_gap(&differ, "the rest is not shown");
    else if (expected.cut_after || actual.cut_after)
        add_gap(&differ, "the rest is not in the report");

    for (size_t side = 0; side < 2; side++) {
        free(differ.lines[side].items);
        buffer_free(&rooms[side]);
    }
    buffer_free(&differ.scratch);
    return differ.diff;
}

void diff_free(struct diff *diff)
{
    free(diff->rows.items);
    arena_free(&diff->arena);
}
