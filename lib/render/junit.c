/*
 * Reports as flat JUnit XML. Readers trust the counts in a start tag, so the test cases wait in a
 * temporary file, and only each suite's counts stay in memory.
 */
#include <stdlib.h>

#include "base/spool.h"
#include "render/explain.h"
#include "render/render.h"
#include "report/nesting.h"
#include "xml/write.h"

struct tally {
    size_t tests;
    size_t failures;
    size_t errors;
    size_t skipped;
    double seconds;
};

struct junit_suite {
    const char *name;
    const char *class_name;
    const char *file;
    const char *started;
    struct tally tally;
    long end; /* of its cases in the spool */
};

struct junit_state {
    FILE *stream;
    FILE *spool;
    struct xml_writer *cases;
    struct nesting nesting;
    const struct report_run *run;
    LIST(struct junit_suite) suites;
    struct tally total;
    size_t complaint_count;
    struct arena arena;
    struct buffer text;
};

/* Jenkins reads dots as the steps of a package, so folders become steps and dots do not. */
static void add_class_steps(struct buffer *out, const char *path)
{
    for (const char *c = path + strspn(path, "/"); *c; c++)
        buffer_add_char(out, (char)(*c == '.' ? '_' : *c == '/' ? '.' : *c));
}

static void enter_suite(void *context, const struct report_group *group, size_t depth UNUSED)
{
    struct junit_state *state = context;
    const char *tool = state->run->tool;
    struct junit_suite suite = {.file = arena_strdup(&state->arena, group->file),
                                .started = arena_strdup(&state->arena, state->run->started)};

    state->text.length = 0;
    if (tool)
        buffer_printf(&state->text, "[%s] ", tool);
    buffer_add_string(&state->text, group->title ? group->title : group->id);
    suite.name = arena_strdup(&state->arena, buffer_string(&state->text));

    state->text.length = 0;
    if (tool) {
        add_class_steps(&state->text, tool);
        buffer_add_char(&state->text, '.');
    }
    add_class_steps(&state->text, group->id);
    suite.class_name = arena_strdup(&state->arena, buffer_string(&state->text));
    LIST_ADD(state->suites, suite);
}

static void leave_suite(void *context, size_t depth UNUSED)
{
    struct junit_state *state = context;

    xml_writer_flush(state->cases);
    LIST_LAST(state->suites).end = ftell(state->spool);
}

static void *start(FILE *stream, const struct render_settings *settings UNUSED, struct diag *diag)
{
    FILE *spool = spool_open(diag);

    if (!spool)
        return NULL;

    struct junit_state *state = xcalloc(1, sizeof(*state));
    *state = (struct junit_state){stream,
                                  spool,
                                  xml_writer_to_stream(spool, XML_WRITE_INDENT),
                                  {enter_suite, leave_suite, state}};
    return state;
}

/* Whether the id is the title, but for its separators. */
static bool id_spells_title(const char *id, const char *title)
{
    while (*title) {
        bool separates = strncmp(id, "::", 2) == 0 && strncmp(title, " > ", 3) == 0;

        if (!separates && *id != *title)
            return false;
        id += separates ? 2 : 1;
        title += separates ? 3 : 1;
    }
    return !*id;
}

/* GitLab drops the second of two equal names, so the id is added where it says more. */
static const char *case_name(struct junit_state *state, const struct report_test *test)
{
    const char *id = report_local_id(test->id, report_suite_of(test));

    state->text.length = 0;
    report_add_full_title(&state->text, test);
    if (!id_spells_title(id, buffer_string(&state->text)))
        buffer_printf(&state->text, " [%s]", id);
    return buffer_string(&state->text);
}

static void count_in(struct tally *tally, const struct report_test *test)
{
    tally->tests++;
    tally->failures += test->status == STATUS_FAIL || test->status == STATUS_XPASS;
    tally->errors += test->status == STATUS_ERROR;
    tally->skipped += test->status == STATUS_SKIP || test->status == STATUS_XFAIL;
    tally->seconds += test->seconds;
}

static void write_outcome(struct junit_state *state, const struct report_test *test)
{
    static const char *const elements[STATUS_COUNT] = {
        [STATUS_ERROR] = "error",   [STATUS_FAIL] = "failure", [STATUS_XPASS] = "failure",
        [STATUS_XFAIL] = "skipped", [STATUS_SKIP] = "skipped",
    };

    if (!elements[test->status])
        return;

    xml_write_start(state->cases, elements[test->status]);
    xml_write_attribute(state->cases, "type", report_status_names[test->status]);
    xml_write_attribute_text(state->cases, "message", explain_briefly(test));
    if (report_status_is_bad(test->status)) {
        state->text.length = 0;
        explain_test(&state->text, test, false);
        xml_write_text(state->cases, buffer_text(&state->text));
    }
    xml_write_end(state->cases);
}

static void write_outputs(struct junit_state *state, const struct report_test *test)
{
    for (int for_errors = 0; for_errors < 2; for_errors++) {
        state->text.length = 0;
        for (size_t i = 0; i < test->outputs.count; i++) {
            if ((strcmp(test->outputs.items[i].name, "stdout") != 0) != for_errors)
                continue;
            if (state->text.length && state->text.data[state->text.length - 1] != '\n')
                buffer_add_char(&state->text, '\n');
            buffer_add(&state->text, test->outputs.items[i].text);
        }

        if (state->text.length)
            xml_write_element(state->cases, for_errors ? "system-err" : "system-out",
                              buffer_text(&state->text));
    }
}

static void add_test(struct junit_state *state, const struct report_run *run,
                     const struct report_test *test)
{
    struct xml_writer *xml = state->cases;

    state->run = run;
    nesting_move(&state->nesting, report_suite_of(test));
    count_in(&LIST_LAST(state->suites).tally, test);
    count_in(&state->total, test);

    xml_write_start(xml, "testcase");
    xml_write_attribute(xml, "name", case_name(state, test));
    xml_write_attribute(xml, "classname", LIST_LAST(state->suites).class_name);
    xml_write_attribute(xml, "file", explain_file(test));
    if (test->line)
        xml_write_attribute_format(xml, "line", "%u", test->line);
    xml_write_attribute_format(xml, "time", "%.3f", test->seconds);
    write_outcome(state, test);
    write_outputs(state, test);
    xml_write_end(xml);
}

/* What fails the run outside any test has to be a test here, or readers would show green. */
static void add_complaint(struct junit_state *state, enum report_status status, const char *text)
{
    static const struct report_group suite = {.id = "xtc"};
    char name[64];

    snprintf(name, sizeof(name), "trouble %zu", ++state->complaint_count);
    add_test(state, &(struct report_run){0},
             &(struct report_test){&suite, name, name, .status = status, .message = text_of(text)});
    state->run = NULL;
}

static void add(void *context, const struct report_event *event)
{
    struct junit_state *state = context;

    if (event->kind == REPORT_TEST)
        add_test(state, event->run, event->test);
    else if (event->kind == REPORT_TROUBLE)
        add_complaint(state, STATUS_ERROR, event->text);
    else if (event->kind == REPORT_RUN_END)
        nesting_move(&state->nesting, NULL);
}

static void write_tally(struct xml_writer *xml, const struct tally *tally)
{
    xml_write_attribute_format(xml, "tests", "%zu", tally->tests);
    xml_write_attribute_format(xml, "failures", "%zu", tally->failures);
    xml_write_attribute_format(xml, "errors", "%zu", tally->errors);
    xml_write_attribute_format(xml, "time", "%.3f", tally->seconds);
}

static bool copy_cases(const struct junit_state *state, size_t size)
{
    char block[16 * 1024];
    size_t count;

    while ((count = fread(block, 1, size < sizeof(block) ? size : sizeof(block), state->spool))) {
        fwrite(block, 1, count, state->stream);
        size -= count;
    }
    return !size;
}

static bool write_document(const struct junit_state *state, const struct verdict *verdict,
                           struct diag *diag)
{
    struct xml_writer *xml = xml_writer_to_stream(state->stream, XML_WRITE_DECLARATION);
    bool copied = true;
    long start_offset = 0;

    xml_write_start(xml, "testsuites");
    if (verdict->partial)
        xml_write_attribute_format(xml, "name", "partial: %s", verdict->partial);
    write_tally(xml, &state->total);
    xml_write_raw(xml, TEXT("\n"));

    LIST_EACH (suite, state->suites) {
        xml_write_start(xml, "testsuite");
        xml_write_attribute(xml, "name", suite->name);
        write_tally(xml, &suite->tally);
        xml_write_attribute_format(xml, "skipped", "%zu", suite->tally.skipped);
        xml_write_attribute(xml, "timestamp", suite->started);
        xml_write_attribute(xml, "file", suite->file);
        xml_write_raw(xml, TEXT("\n"));
        xml_writer_flush(xml);

        copied = copied && copy_cases(state, (size_t)(suite->end - start_offset));
        start_offset = suite->end;
        xml_write_end(xml);
        xml_write_raw(xml, TEXT("\n"));
    }

    xml_writer_finish(xml);
    return copied || diag_set_errno(diag, NULL, "read a temporary file");
}

static bool finish(void *context, const struct verdict *verdict, struct diag *diag)
{
    struct junit_state *state = context;

    LIST_EACH (problem, verdict->problems)
        add_complaint(state, STATUS_ERROR, *problem);
    if (verdict->refusal)
        add_complaint(state, STATUS_FAIL, verdict->refusal);
    nesting_move(&state->nesting, NULL);
    xml_writer_finish(state->cases);

    bool written = spool_rewind(state->spool, diag) && write_document(state, verdict, diag);

    fclose(state->spool);
    free(state->suites.items);
    arena_free(&state->arena);
    buffer_free(&state->text);
    free(state);
    return written;
}

const struct renderer junit_renderer = {start, add, finish};
