#include "num/reader.h"

#include "base/utf8.h"
#include "regex/regex.h"

enum {
    READ_SIZE = 128 * 1024,
    LOOKAHEAD = NUM_LONGEST_TOKEN + 2048,
    QUICK_COMPARISON = 64,
    BLOCK_COMPARISON = 1024
};

static bool fail(struct num_reader *reader)
{
    reader->failed = true;
    reader->source_ended = true;
    reader->offset = reader->window.length;
    reader->at = reader->limit = reader->end;
    return false;
}

static size_t unread(const struct num_reader *reader)
{
    return reader->window.length - reader->offset;
}

/* Drops what has been read, and reads until `wanted` bytes are unread or the source ends. */
static bool load(struct num_reader *reader, size_t wanted)
{
    struct buffer *window = &reader->window;
    ssize_t count = 0;

    if (reader->offset > NUM_HISTORY) {
        window->length = unread(reader) + NUM_HISTORY;
        memmove(window->data, window->data + reader->offset - NUM_HISTORY, window->length);
        reader->offset = NUM_HISTORY;
    }

    while (!reader->source_ended && unread(reader) < wanted) {
        char *room = buffer_reserve(window, READ_SIZE + NUM_PADDING);

        count = num_source_read(reader->source, room, READ_SIZE, reader->diag);
        reader->source_ended = count <= 0;
        window->length += count > 0 ? (size_t)count : 0;
    }

    memset(window->data + window->length, 0, NUM_PADDING);
    reader->start = reader->at = reader->limit = reader->end = window->data + window->length;
    return count >= 0 || fail(reader);
}

bool num_reader_open(struct num_reader *reader, struct num_data data, bool decodes,
                     struct diag *diag)
{
    *reader = (struct num_reader){.diag = diag, .source = num_source_open(data, decodes, diag)};
    if (!reader->source)
        return false;

    reader->name = num_source_name(reader->source);
    if (!load(reader, LOOKAHEAD))
        return false;

    struct text head = buffer_text(&reader->window);
    reader->is_binary = memchr(head.data, '\0', head.length < LOOKAHEAD ? head.length : LOOKAHEAD);
    if (decodes)
        reader->offset = head.length - utf8_skip_bom(head).length;
    return true;
}

bool num_reader_fail(struct num_reader *reader, uint64_t line, const char *message)
{
    if (!reader->failed)
        diag_set(reader->diag, (struct place){reader->name, (unsigned)line}, "%s", message);
    return fail(reader);
}

/* Takes the next line of the source, without its end. */
static bool read_line(struct num_reader *reader, struct text *line)
{
    for (size_t length = 0;;) {
        const char *start = reader->window.data + reader->offset;

        length += strcspn(start + length, "\r\n");

        size_t after = length + strspn(start + length, "\r");
        if (after > NUM_LONGEST_LINE)
            return num_reader_fail(
                reader, reader->lines_read + 1,
                "the line is over 4 MiB long, the limit for patterns and templates");

        if (after == unread(reader) && !reader->source_ended) {
            if (!load(reader, after + 1))
                return false;
        } else if (length < unread(reader) && !start[length]) {
            length++;
        } else {
            *line = (struct text){start, length};
            after += start[after] == '\n';
            reader->offset += after;
            reader->lines_read += after > 0;
            return after > 0;
        }
    }
}

static bool fail_in_pattern(struct num_reader *reader, struct diag *cause)
{
    num_reader_fail(reader, reader->lines_read, cause->message);
    diag_free(cause);
    return false;
}

static bool matches(struct num_reader *reader, struct regex *pattern, struct text line)
{
    struct diag cause = {0};
    enum regex_result result = regex_test(pattern, line, &cause);

    return result == REGEX_TROUBLE ? fail_in_pattern(reader, &cause) : result == REGEX_MATCH;
}

static bool matches_any(struct num_reader *reader, const struct num_patterns *patterns,
                        struct text line)
{
    LIST_EACH (pattern, *patterns) {
        if (matches(reader, *pattern, line))
            return true;
    }
    return false;
}

static void skip_block(struct num_reader *reader, const struct num_block *block)
{
    uint64_t opening = reader->lines_read;
    struct text line;

    while (read_line(reader, &line)) {
        if (matches(reader, block->to, line))
            return;
    }

    num_reader_fail(
        reader, opening,
        "the ignored block that starts here never ends: no later line matches ignore-to");
}

static bool is_ignored(struct num_reader *reader, struct text line)
{
    const struct num_rules *rules = reader->rules;

    LIST_EACH (block, rules->blocks) {
        if (matches(reader, block->from, line)) {
            skip_block(reader, block);
            return true;
        }
    }
    return matches_any(reader, &rules->ignored_lines, line) ||
           (rules->only_lines.count && !matches_any(reader, &rules->only_lines, line));
}

/* Puts a blank for each match in the kept line. */
static bool blank_out(struct num_reader *reader, struct regex *pattern)
{
    struct buffer before = reader->kept;
    struct text rest = buffer_text(&before);
    struct regex_scan scan = regex_scan(pattern, rest);
    struct diag cause = {0};
    enum regex_result result;
    struct text match;

    reader->kept = reader->spare;
    reader->spare = before;
    reader->kept.length = 0;

    while ((result = regex_scan_next(&scan, &match, 1, &cause)) == REGEX_MATCH) {
        if (match.length && match.data >= rest.data) {
            buffer_add(&reader->kept, text_between(rest.data, match.data));
            buffer_add_char(&reader->kept, ' ');
            rest = text_between(text_end(match), text_end(rest));
        }
    }
    buffer_add(&reader->kept, rest);
    return result != REGEX_TROUBLE || fail_in_pattern(reader, &cause);
}

static bool show_next_line(struct num_reader *reader)
{
    struct buffer *kept = &reader->kept;
    struct text line;

    do {
        if (!read_line(reader, &line))
            return false;
    } while (is_ignored(reader, line) || reader->failed);

    kept->length = 0;
    buffer_add(kept, line);
    LIST_EACH (pattern, reader->rules->ignored_text) {
        if (!blank_out(reader, *pattern))
            return false;
    }
    buffer_add_char(kept, '\n');
    memset(buffer_reserve(kept, NUM_PADDING), 0, NUM_PADDING);

    reader->line = reader->lines_read;
    reader->start = reader->at = kept->data;
    reader->limit = reader->end = kept->data + kept->length;
    return true;
}

static bool show_next_stretch(struct num_reader *reader)
{
    if (!load(reader, 2 * LOOKAHEAD))
        return false;

    reader->start = utf8_skip_bom(buffer_text(&reader->window)).data;
    reader->at = reader->window.data + reader->offset;
    if (reader->start > reader->at)
        reader->start = reader->at;
    reader->limit = reader->source_ended ? reader->end : reader->end - LOOKAHEAD;
    return reader->at < reader->end;
}

void num_reader_start(struct num_reader *reader, const struct num_rules *rules, bool by_line)
{
    struct text line;

    reader->rules = rules;
    reader->by_line = by_line || rules->ignored_lines.count || rules->only_lines.count ||
                      rules->ignored_text.count || rules->blocks.count;

    while (reader->lines_read < rules->skip && read_line(reader, &line))
        continue;

    reader->line = reader->lines_read + 1;
    if (!reader->by_line && !reader->failed)
        show_next_stretch(reader);
}

bool num_reader_fill(struct num_reader *reader)
{
    if (reader->at < reader->limit)
        return true;
    if (reader->by_line)
        return show_next_line(reader);
    if (reader->source_ended)
        return false;

    reader->offset = (size_t)(reader->at - reader->window.data);
    return show_next_stretch(reader);
}

/* Compares a word at a time, which may look into the padding. */
static size_t common_length(const char *left, const char *right, size_t from, size_t to)
{
    for (; from < to; from += sizeof(uint64_t)) {
        uint64_t one;
        uint64_t other;

        memcpy(&one, left + from, sizeof(one));
        memcpy(&other, right + from, sizeof(other));
        if (one != other) {
            from += (size_t)__builtin_ctzll(le64toh(one ^ other)) / 8;
            break;
        }
    }
    return from < to ? from : to;
}

size_t num_readers_common_length(const struct num_reader *left, const struct num_reader *right)
{
    size_t most = (size_t)(left->end - left->at);

    if (most > (size_t)(right->end - right->at))
        most = (size_t)(right->end - right->at);

    size_t length =
        common_length(left->at, right->at, 0, most < QUICK_COMPARISON ? most : QUICK_COMPARISON);
    if (length < QUICK_COMPARISON)
        return length;

    while (length + BLOCK_COMPARISON <= most &&
           memcmp(left->at + length, right->at + length, BLOCK_COMPARISON) == 0)
        length += BLOCK_COMPARISON;
    return common_length(left->at, right->at, length, most);
}

uint64_t num_count_lines(struct text text)
{
    enum {
        STRIDE = 128 /* fixed, so that the compiler uses vectors; and a byte holds its count */
    };
    uint64_t count = 0;

    for (; text.length >= STRIDE; text = text_after(text, STRIDE)) {
        unsigned char part = 0;

        for (size_t i = 0; i < STRIDE; i++)
            part += num_is_line_end(text.data + i);
        count += part;
    }
    for (size_t i = 0; i < text.length; i++)
        count += num_is_line_end(text.data + i);
    return count;
}

/* Saves reading token by token when the files end alike. It is tried once. */
static void skip_same_rest(struct num_reader *left, struct num_reader *right)
{
    if (left->by_line || left->rest_differs || left->source_ended || right->source_ended)
        return;

    left->rest_differs =
        !text_equal(text_between(left->at, left->end), text_between(right->at, right->end)) ||
        !num_source_rests_match(left->source, right->source);
    if (left->rest_differs)
        return;

    left->source_ended = right->source_ended = true;
    left->at = left->limit = left->end;
    right->at = right->limit = right->end;
}

/* The end of the line, unless a quote in it is left open or starts no field; then NULL. */
static const char *row_end(const struct num_reader *reader)
{
    const char *at = reader->at + strcspn(reader->at, "\"\n");

    while (*at == '"') {
        char before = at > reader->start ? at[-1] : '\n';

        if (before != '\n' && before != '"' && before != reader->rules->separator)
            return NULL;

        at += 1 + strcspn(at + 1, "\"\n");
        if (*at != '"')
            return NULL;
        at += 1 + strcspn(at + 1, "\"\n");
    }
    return *at == '\n' ? at + 1 : NULL;
}

/* The length of the next line, if both have it and no field goes on after it. */
static size_t common_row_length(const struct num_reader *left, const struct num_reader *right)
{
    const char *end = row_end(left);
    struct text row = text_between(left->at, end ? end : left->at);

    return text_starts_with(text_between(right->at, right->end), row) ? row.length : 0;
}

void num_readers_skip_same(struct num_reader *left, struct num_reader *right)
{
    bool has_fields = left->rules->separator;

    /* Rows are slow to skip, since a quote can make the next line part of a field. */
    if (has_fields)
        skip_same_rest(left, right);

    while (num_reader_fill(left) && num_reader_fill(right)) {
        size_t length =
            has_fields ? common_row_length(left, right) : num_readers_common_length(left, right);
        const char *last = memrchr(left->at, '\n', length);

        if (!last) {
            if (length >= LOOKAHEAD)
                skip_same_rest(left, right);
            return;
        }

        struct text same = text_between(left->at, last + 1);
        uint64_t lines = num_count_lines(same);

        left->at += same.length;
        right->at += same.length;
        left->line += lines;
        right->line += lines;
    }
}

void num_reader_close(struct num_reader *reader)
{
    num_source_close(reader->source);
    buffer_free(&reader->window);
    buffer_free(&reader->kept);
    buffer_free(&reader->spare);
    *reader = (struct num_reader){0};
}
