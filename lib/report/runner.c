#include "report/runner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/outfile.h"
#include "base/process.h"
#include "report/only.h"
#include "report/output.h"
#include "report/style.h"

struct runner {
    const struct runner_options *options;
    struct report_options report_options;
    struct report_output *output; /* NULL with --list, and when it could not be opened */
    struct report_run run;
    struct arena arena;
    double start_time;
    bool begun;
    bool in_trouble;
    bool shows_progress;
    bool uses_colour;

    const char *feeder;
    bool selects;
    struct only only;
    size_t matching_units;
    uint64_t selection;
    struct table positions; /* in a shard: from ids to the numbers of their units */
    size_t position;
    struct buffer listing;
};

const char *runner_parse_shard(const char *argument, void *target)
{
    struct runner_options *options = target;

    if (!report_parse_shard(text_of(argument), &options->shard, &options->shard_count))
        return "expected K/N, with K from 1 to N";
    return NULL;
}

static void emit(struct runner *runner, struct report_event event)
{
    if (!runner->output)
        return;

    if (!runner->begun)
        report_output_add(runner->output, &(struct report_event){REPORT_RUN, &runner->run});
    runner->begun = true;

    event.run = &runner->run;
    report_output_add(runner->output, &event);
}

static const char *time_stamp(struct arena *arena)
{
    time_t now = time(NULL);
    struct tm parts;
    char stamp[32];

    strftime(stamp, sizeof(stamp), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return arena_strdup(arena, stamp);
}

struct runner *runner_start(const struct runner_options *options, struct report_run run)
{
    struct runner *runner = xcalloc(1, sizeof(*runner));
    struct diag diag = {0};

    runner->options = options;
    runner->report_options = options->report;
    runner->start_time = process_clock();
    runner->shows_progress = options->verbose || (!options->report.quiet && isatty(STDERR_FILENO));
    runner->uses_colour = command_uses_colour(stderr);
    runner->only = only_start(options->only);
    runner->run.runner = command_name();
    runner->run.started = time_stamp(&runner->arena);
    if (options->shard_count > 1) {
        runner->run.shard = options->shard;
        runner->run.shard_count = options->shard_count;
    }
    runner_describe(runner, run);

    if (options->list)
        return runner;

    runner->output = report_output_open(&runner->report_options, &diag);
    if (runner->output)
        report_output_clear(runner->output);
    else
        runner_trouble(runner, &diag);
    return runner;
}

static void replace_name(struct runner *runner, const char **name, const char *new_name)
{
    if (new_name)
        *name = arena_strdup(&runner->arena, new_name);
}

void runner_describe(struct runner *runner, struct report_run run)
{
    replace_name(runner, &runner->run.tool, run.tool);
    replace_name(runner, &runner->run.engine, run.engine);
    replace_name(runner, &runner->run.subject, run.subject);
}

void runner_set_feeder(struct runner *runner, const char *feeder)
{
    replace_name(runner, &runner->feeder, feeder);
}

bool runner_matches(const struct runner *runner, const struct report_test *test)
{
    return only_matches(&runner->only, test);
}

static void list_unit(struct runner *runner, const struct report_test *tests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (runner_matches(runner, &tests[i])) {
            report_add_line(&runner->listing, text_of(tests[i].id ? tests[i].id : ""));
            buffer_add_char(&runner->listing, '\n');
        }
    }
}

static void remember_position(struct runner *runner, const struct report_test *tests, size_t count)
{
    size_t *position = arena_copy(&runner->arena, &runner->matching_units, sizeof(*position));

    for (size_t i = 0; i < count; i++) {
        if (tests[i].id)
            table_put(&runner->positions, text_of(arena_strdup(&runner->arena, tests[i].id)),
                      position);
    }
}

/* A test that was not announced belongs to the unit of the one before. */
static size_t position_of(struct runner *runner, const struct report_test *test)
{
    const size_t *position = test->id ? table_get(&runner->positions, text_of(test->id)) : NULL;

    if (position)
        runner->position = *position;
    return runner->position;
}

bool runner_select(struct runner *runner, const struct report_test *tests, size_t count)
{
    const struct runner_options *options = runner->options;
    bool wanted = false;

    runner->selects = true;
    for (size_t i = 0; i < count; i++) {
        if (!runner_matches(runner, &tests[i])) {
            runner->run.filtered = true;
            continue;
        }
        wanted = true;
        runner->selection =
            runner->selection * 31 + text_hash(text_of(tests[i].id ? tests[i].id : ""));
    }
    if (!wanted)
        return false;

    size_t position = runner->matching_units++;
    if (options->shard_count && position % options->shard_count + 1 != options->shard)
        return false;

    if (runner->run.shard_count)
        remember_position(runner, tests, count);
    if (options->list)
        list_unit(runner, tests, count);
    return runner->output != NULL;
}

static void add_rerun(const struct runner *runner, const char *id, struct buffer *out)
{
    static const char *const left_out[] = {
        "only",      "shard",       "jobs",    "verbose", "output",     "quiet",
        "exit-zero", "allow-empty", "depfile", "update",  "fail-under", NULL,
    };
    struct buffer pattern = {0};

    only_add_literal(&pattern, id);
    if (runner->feeder)
        buffer_printf(out, "%s | ", runner->feeder);
    command_add_line(out, left_out, (const char *[]){"--only", buffer_string(&pattern), NULL});
    buffer_add_string(out, " | xtc-text");
    buffer_free(&pattern);
}

static void show_progress(const struct runner *runner, const struct report_test *test)
{
    struct buffer title = {0};
    struct buffer line = {0};

    report_add_full_title(&title, test);
    style_add_status(&line, test->status, runner->uses_colour);
    report_add_line(&line, buffer_text(&title));
    fprintf(stderr, "%s\n", buffer_string(&line));
    buffer_free(&line);
    buffer_free(&title);
}

void runner_add(struct runner *runner, const struct report_test *test)
{
    struct report_test completed = *test;
    struct buffer rerun = {0};

    completed.position = position_of(runner, test);
    if (report_status_is_bad(test->status) && !test->rerun && test->id && runner->selects) {
        add_rerun(runner, test->id, &rerun);
        completed.rerun = buffer_string(&rerun);
    }

    if (runner->shows_progress)
        show_progress(runner, test);
    emit(runner, (struct report_event){REPORT_TEST, .test = &completed});
    buffer_free(&rerun);
}

void runner_add_packed(struct runner *runner, struct text bytes)
{
    struct arena arena = {0};
    struct report_test test;

    while (report_test_unpack(&bytes, &test, &arena))
        runner_add(runner, &test);
    arena_free(&arena);
}

void runner_add_coverage(struct runner *runner, const struct report_coverage *coverage)
{
    emit(runner, (struct report_event){REPORT_COVERAGE, .coverage = coverage});
}

void runner_note(struct runner *runner, const char *format, ...)
{
    struct buffer note = {0};
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);

    emit(runner, (struct report_event){REPORT_NOTE, .text = buffer_string(&note)});
    buffer_free(&note);
}

void runner_mark_focused(struct runner *runner)
{
    runner->run.focused = true;
}

void runner_mark_filtered(struct runner *runner)
{
    runner->run.filtered = true;
}

void runner_trouble(struct runner *runner, struct diag *diag)
{
    struct buffer text = {0};

    diag_format(diag, &text);
    emit(runner, (struct report_event){REPORT_TROUBLE, .text = buffer_string(&text)});
    buffer_free(&text);

    runner->in_trouble = true;
    runner->report_options.quiet = true; /* the reason is said here, and once is enough */
    command_trouble(diag);
}

/* When nothing at all matches, the verdict says so. */
static void warn_of_unused_patterns(const struct runner *runner)
{
    TABLE_EACH (entry, runner->only.patterns) {
        const struct only_pattern *pattern = entry->value;

        if (!pattern->has_matched && (runner->matching_units || runner->options->list))
            diag_warn(NO_PLACE, "--only '%s' matches no test", pattern->text);
    }
}

static int finish_report(struct runner *runner)
{
    const struct runner_options *options = runner->options;
    char selection[32];

    if (options->shard_count > 1) {
        snprintf(selection, sizeof(selection), "%016" PRIx64, runner->selection);
        runner->run.selection = selection;
    }

    runner->run.seconds = process_clock() - runner->start_time;
    emit(runner, (struct report_event){REPORT_RUN_END});
    runner->run.selection = NULL;
    return report_output_finish(runner->output);
}

int runner_finish(struct runner *runner)
{
    struct diag diag = {0};
    int status = EXIT_TROUBLE;

    warn_of_unused_patterns(runner);
    if (runner->output)
        status = finish_report(runner);
    else if (!runner->in_trouble)
        status = outfile_write(runner->options->report.output, buffer_text(&runner->listing), &diag)
                     ? EXIT_WELL
                     : command_trouble(&diag);

    buffer_free(&runner->listing);
    only_free(&runner->only);
    table_free(&runner->positions);
    arena_free(&runner->arena);
    free(runner);
    return status;
}
