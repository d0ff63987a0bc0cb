/* TAP, versions 12 to 14. Subtests precede the point that names them, so a tree is built first. */
#include <stdlib.h>

#include "base/utf8.h"
#include "import/formats.h"
#include "import/tap_point.h"
#include "import/tap_yaml.h"

enum {
    SUBTEST_INDENT = 4,
    DEEPEST_LEVEL = 64
};

/* The whole stream, or one subtest. */
struct level {
    LIST(struct result *) results;
    size_t planned;
    unsigned plan_line; /* 0 while there is no plan */
    bool is_plan_last;
};

struct result {
    struct tap_point point;
    unsigned line;
    const struct report_group *suite;
    struct text yaml;
    struct buffer comments;
    struct buffer output;
    struct level subtests;
};

struct tap_reader {
    struct importer *importer;
    const char *name;
    const struct report_group *suite;
    struct arena arena;
    struct text rest;
    unsigned line;
    struct level levels[DEEPEST_LEVEL];
    size_t depth;          /* of the deepest level in use */
    struct result *failed; /* the failure that comments now explain */
    struct buffer output;  /* since the last point */
    bool has_bailed_out;
};

static struct place place_at(const struct tap_reader *reader, unsigned line)
{
    return (struct place){.file = reader->name, .line = line};
}

static size_t indent_of(struct text line)
{
    size_t indent = 0;

    while (indent < line.length && line.data[indent] == ' ')
        indent++;
    return indent;
}

static void add_line(struct buffer *out, struct text line)
{
    buffer_add(out, line);
    buffer_add_char(out, '\n');
}

static void check_numbers(struct tap_reader *reader, const struct level *level)
{
    bool *is_seen = xcalloc(level->planned + 1, sizeof(*is_seen));

    for (size_t i = 0; i < level->results.count; i++) {
        const struct result *result = level->results.items[i];
        size_t number = result->point.is_numbered ? result->point.number : i + 1;
        bool is_planned = number >= 1 && number <= level->planned;

        if (!is_planned || is_seen[number]) {
            import_trouble(reader->importer, place_at(reader, result->line), "test %zu is %s",
                           number, is_planned ? "reported twice" : "outside the plan");
            break;
        }
        is_seen[number] = true;
    }
    free(is_seen);
}

static void check_plan(struct tap_reader *reader, const struct level *level)
{
    if (level->planned == level->results.count)
        check_numbers(reader, level);
    else
        import_trouble(reader->importer, place_at(reader, level->plan_line),
                       "the plan is 1..%zu, but the number of results is %zu", level->planned,
                       level->results.count);
}

/* Ends the levels below `depth`, and returns their results as one. */
static struct level close_subtests(struct tap_reader *reader, size_t depth, bool checks_plan)
{
    struct level closed = {0};

    for (; reader->depth > depth; reader->depth--) {
        struct level *level = &reader->levels[reader->depth];

        if (checks_plan && level->plan_line)
            check_plan(reader, level);
        LIST_EACH (orphan, closed.results)
            LIST_ADD(level->results, *orphan);
        free((void *)closed.results.items);

        closed = *level;
        *level = (struct level){0};
    }

    reader->depth = depth;
    return closed;
}

/* A block that lacks its `...` ends with its indentation, so that it swallows no result. */
static struct text take_yaml(struct tap_reader *reader, size_t point_indent)
{
    struct text rest = reader->rest;
    struct text line;

    if (!text_next_line(&rest, &line) || !text_is(text_trim(line), "---") ||
        indent_of(line) <= point_indent)
        return (struct text){0};

    size_t indent = indent_of(line);
    const char *start = rest.data;

    for (;;) {
        reader->rest = rest;
        reader->line++;

        if (!text_next_line(&rest, &line) || (!text_is_blank(line) && indent_of(line) < indent))
            return text_between(start, reader->rest.data);
        if (indent_of(line) == indent && text_is(text_trim(line), "...")) {
            reader->rest = rest;
            reader->line++;
            return text_between(start, line.data);
        }
    }
}

static void read_point(struct tap_reader *reader, struct tap_point point, size_t depth)
{
    struct result *result = arena_alloc(&reader->arena, sizeof(*result));
    struct level *level = &reader->levels[depth];

    *result = (struct result){point, reader->line, reader->suite, .output = reader->output};
    result->subtests = close_subtests(reader, depth, point.status == STATUS_PASS);
    result->yaml = take_yaml(reader, depth * SUBTEST_INDENT);
    reader->output = (struct buffer){0};
    reader->failed = point.status == STATUS_FAIL || point.status == STATUS_XFAIL ? result : NULL;

    if (level->is_plan_last)
        import_trouble(reader->importer, place_at(reader, result->line),
                       "a result follows the closing plan of line %u", level->plan_line);
    level->is_plan_last = false;
    LIST_ADD(level->results, result);
}

static bool read_plan(struct tap_reader *reader, struct text rest, size_t depth)
{
    struct level *level = &reader->levels[depth];
    uint64_t planned;

    if (!text_take(&rest, "1..") || !text_take_number(&rest, &planned))
        return false;
    rest = text_trim(rest);
    if (rest.length && !text_take(&rest, "#"))
        return false;

    if (level->plan_line) {
        import_trouble(reader->importer, place_at(reader, reader->line),
                       "a second plan: give the output of each program as a file of its own");
    }
    if (!depth && !planned && rest.length)
        runner_note(reader->importer->runner, "%s: %.*s", reader->name, TEXT_ARG(text_trim(rest)));

    level->planned = planned;
    level->plan_line = reader->line;
    level->is_plan_last = level->results.count > 0;
    reader->depth = depth > reader->depth ? depth : reader->depth;
    reader->failed = NULL;
    return true;
}

static void read_comment(struct tap_reader *reader, struct text line, struct text comment)
{
    text_take(&comment, " ");

    if (text_starts_with(line, TEXT("# suite: ")) && text_take(&comment, "suite: ")) {
        if (!reader->importer->suite_name)
            reader->suite = import_group(reader->importer, NULL, comment);
    } else if (text_starts_with(comment, TEXT("Subtest"))) {
        reader->failed = NULL;
    } else if (reader->failed) {
        add_line(&reader->failed->comments, comment);
    } else {
        add_line(&reader->output, comment);
    }
}

static void read_line(struct tap_reader *reader, struct text line)
{
    size_t indent = indent_of(line);
    size_t depth = indent / SUBTEST_INDENT;
    bool is_on_level = indent % SUBTEST_INDENT == 0 && depth < DEEPEST_LEVEL;
    struct text rest = text_after(line, indent);
    struct tap_point point;

    if (is_on_level && tap_point_parse(rest, &point)) {
        read_point(reader, point, depth);
    } else if (tap_take_word(&rest, "Bail out!")) {
        import_trouble(reader->importer, place_at(reader, reader->line), "Bail out!%.*s",
                       TEXT_ARG(rest));
        reader->has_bailed_out = true;
    } else if (text_take(&rest, "#")) {
        read_comment(reader, line, rest);
    } else if (!(is_on_level && read_plan(reader, rest, depth)) &&
               !tap_take_word(&rest, "TAP version ") && !tap_take_word(&rest, "pragma ")) {
        add_line(&reader->output, line);
    }
}

static void add_test(struct tap_reader *reader, const struct result *result,
                     const struct report_group *group, enum report_status status)
{
    struct arena *arena = &reader->arena;
    struct report_item outputs[3];
    size_t count = 0;
    struct report_test test =
        report_ids_test(&reader->importer->ids, group, NULL,
                        tap_unescape(result->point.description, arena), NO_PLACE);

    test.status = status;
    test.seconds = result->point.seconds;
    if (result->yaml.length && !tap_yaml_read(result->yaml, &test, arena))
        outputs[count++] = (struct report_item){"diagnostics", result->yaml};

    if (result->point.reason.length) {
        struct text reason = text_of(tap_unescape(result->point.reason, arena));

        if (status == STATUS_XFAIL || status == STATUS_XPASS)
            test.reason = reason;
        else if (!test.message.data)
            test.message = reason;
    }

    struct text comments = import_text(&result->comments);
    if (!test.message.data)
        test.message = comments;
    else if (comments.data)
        outputs[count++] = (struct report_item){"comments", comments};

    if (import_text(&result->output).data)
        outputs[count++] = (struct report_item){"stdout", buffer_text(&result->output)};
    test.outputs = (struct report_items){outputs, count};
    import_add(reader->importer, &test);
}

/* Adds and frees a result. One with subtests is a group, and a test too if it says more. */
static void add_result(struct tap_reader *reader, struct result *result,
                       const struct report_group *group, bool is_todo)
{
    struct importer *importer = reader->importer;
    enum report_status status = result->point.status;
    size_t earlier_failures = importer->failures;

    if (is_todo && status == STATUS_FAIL)
        status = STATUS_XFAIL;

    if (result->subtests.results.count) {
        const char *title = tap_unescape(result->point.description, &reader->arena);

        group = report_ids_group(&importer->ids, group, NULL, title, NO_PLACE);
        LIST_EACH (subtest, result->subtests.results)
            add_result(reader, *subtest, group, is_todo || status == STATUS_XFAIL);
    }

    bool is_explained = status == STATUS_PASS || status == STATUS_XFAIL ||
                        (status == STATUS_FAIL && importer->failures > earlier_failures);
    if (!result->subtests.results.count || !is_explained)
        add_test(reader, result, group, status);

    free((void *)result->subtests.results.items);
    buffer_free(&result->comments);
    buffer_free(&result->output);
}

static void finish_stream(struct tap_reader *reader)
{
    struct level *top = &reader->levels[0];
    struct level orphans = close_subtests(reader, 0, false);

    if (top->plan_line && !reader->has_bailed_out)
        check_plan(reader, top);
    else if (!reader->has_bailed_out)
        import_trouble(reader->importer, FILE_PLACE(reader->name),
                       top->results.count ? "no plan (1..N): the output may be cut short"
                                          : "neither TAP nor JUnit XML: no plan and no results");

    LIST_EACH (orphan, orphans.results)
        LIST_ADD(top->results, *orphan);
    if (top->results.count && !top->is_plan_last)
        buffer_add(&LIST_LAST(top->results)->output, buffer_text(&reader->output));
    LIST_EACH (result, top->results)
        add_result(reader, *result, (*result)->suite, false);

    free((void *)orphans.results.items);
    free((void *)top->results.items);
}

/* Leaves out the escape sequences with which a program colours its results. */
static struct text without_colours(struct text text, struct arena *arena)
{
    struct buffer plain = {0};
    const char *start;

    while ((start = text_find(text, TEXT("\033[")))) {
        const char *end = start + 2;

        while (end < text_end(text) && (char_is_digit(*end) || *end == ';'))
            end++;

        bool is_colour = end < text_end(text) && *end == 'm';
        buffer_add(&plain, text_between(text.data, is_colour ? start : end));
        text = text_between(end + is_colour, text_end(text));
    }

    if (plain.length) {
        buffer_add(&plain, text);
        text = (struct text){arena_string(arena, buffer_text(&plain)), plain.length};
    }
    buffer_free(&plain);
    return text;
}

void import_tap(struct importer *importer, const struct import_source *source)
{
    struct tap_reader reader = {importer, source->name, source->suite};
    struct text line;

    if (text_starts_with(source->content, TEXT("\xFF\xFE")) ||
        text_starts_with(source->content, TEXT("\xFE\xFF"))) {
        import_trouble(importer, FILE_PLACE(source->name), "this is UTF-16; save TAP as UTF-8");
        return;
    }

    reader.rest = without_colours(utf8_skip_bom(source->content), &reader.arena);
    while (!reader.has_bailed_out && text_next_line(&reader.rest, &line)) {
        reader.line++;
        read_line(&reader, line);
    }

    finish_stream(&reader);
    buffer_free(&reader.output);
    arena_free(&reader.arena);
}
