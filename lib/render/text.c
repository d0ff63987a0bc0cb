/* Reports for a terminal or a CI log: what went wrong, then one line with the verdict. */
#include <stdlib.h>

#include "render/coverage.h"
#include "render/explain.h"
#include "render/render.h"
#include "report/style.h"

struct text_state {
    FILE *stream;
    const struct render_settings *settings;
    bool uses_colour;
    struct buffer out;
    struct buffer name;
};

static void *start(FILE *stream, const struct render_settings *settings, struct diag *diag UNUSED)
{
    struct text_state *state = xcalloc(1, sizeof(*state));

    *state = (struct text_state){stream, settings, command_uses_colour(stream)};
    return state;
}

/* GitHub's older form of a command counts anywhere in a line, so it is broken up. */
static void flush(struct text_state *state)
{
    struct text rest = buffer_text(&state->out);
    const char *command;

    while (state->settings->github && (command = text_find(rest, TEXT("##[")))) {
        fprintf(state->stream, "%.*s## ", TEXT_ARG(text_between(rest.data, command)));
        rest = text_between(command + 2, text_end(rest));
    }
    fwrite(rest.data, 1, rest.length, state->stream);
    state->out.length = 0;
}

static void add_escaped_for_github(struct buffer *out, struct text text, const char *special)
{
    struct buffer plain = {0};
    struct text line;

    while (text_next_line(&text, &line)) {
        report_add_line(&plain, line);
        if (text.length)
            buffer_add_char(&plain, '\n');
    }

    for (const char *c = buffer_string(&plain); *c; c++) {
        if (strchr(special, *c))
            buffer_printf(out, "%%%02X", *c);
        else
            buffer_add_char(out, *c);
    }
    buffer_free(&plain);
}

static void add_annotation(struct text_state *state, struct place place, struct text title,
                           struct text message)
{
    static const char special_in_property[] = "%\n:,";
    struct buffer *out = &state->out;

    if (!state->settings->github)
        return;

    buffer_add_string(out, "::error ");
    if (place.file) {
        buffer_add_string(out, "file=");
        add_escaped_for_github(out, text_of(place.file), special_in_property);
        buffer_add_char(out, ',');
    }
    if (place.file && place.line)
        buffer_printf(out, "line=%u,", place.line);
    buffer_add_string(out, "title=");
    add_escaped_for_github(out, title, special_in_property);
    buffer_add_string(out, "::");
    add_escaped_for_github(out, message, "%\n");
    buffer_add_char(out, '\n');
}

static void add_word(struct text_state *state, const char *word, const char *colour)
{
    if (state->uses_colour)
        buffer_printf(&state->out, STYLE_BOLD "%s%s" STYLE_PLAIN, colour, word);
    else
        buffer_add_string(&state->out, word);
}

static void add_notice(struct text_state *state, const char *word, const char *colour,
                       const char *text)
{
    struct text rest = text_of(text);
    struct text line = rest;

    text_next_line(&rest, &line);
    add_word(state, word, colour);
    buffer_add_char(&state->out, ' ');
    report_add_line(&state->out, line);
    buffer_add_char(&state->out, '\n');
    explain_block(&state->out, rest);
}

static void add_complaint(struct text_state *state, const char *word, const char *text)
{
    add_notice(state, word, STYLE_RED, text);
    add_annotation(state, NO_PLACE, text_of(word), text_of(text));
}

static void add_test(struct text_state *state, const struct report_run *run,
                     const struct report_test *test)
{
    bool is_bad = report_status_is_bad(test->status);
    struct text why = explain_briefly(test);
    struct buffer *out = &state->out;

    if (!is_bad && !state->settings->verbose)
        return;

    state->name.length = 0;
    explain_name(&state->name, run, test);
    style_add_status(out, test->status, state->uses_colour);
    report_add_line(out, buffer_text(&state->name));
    if (test->regression)
        buffer_add_string(out, " (regression)");
    if (!is_bad && why.length) {
        buffer_add_string(out, ": ");
        report_add_line(out, why);
    }
    buffer_add_char(out, '\n');

    if (is_bad) {
        explain_test(out, test, state->uses_colour);
        add_annotation(state, (struct place){explain_file(test), test->line},
                       buffer_text(&state->name),
                       why.length ? why : text_of(report_status_names[test->status]));
        buffer_add_char(out, '\n');
    }
}

static void add(void *context, const struct report_event *event)
{
    struct text_state *state = context;

    if (event->kind == REPORT_TEST)
        add_test(state, event->run, event->test);
    else if (event->kind == REPORT_TROUBLE)
        add_complaint(state, "TROUBLE", event->text);
    else if (event->kind == REPORT_NOTE)
        add_notice(state, "note ", "", event->text);
    flush(state);

    /* So that a CI log shows a failure while the run goes on, and even if it is then killed. */
    if (event->kind == REPORT_TEST && report_status_is_bad(event->test->status))
        fflush(state->stream);
}

static void add_verdict(struct text_state *state, const struct verdict *verdict)
{
    static const char *const words[] = {
        [EXIT_WELL] = "PASSED", [EXIT_FAILED] = "FAILED", [EXIT_TROUBLE] = "TROUBLE"};
    struct buffer *out = &state->out;

    add_word(state, words[verdict->status], verdict->status ? STYLE_RED : STYLE_GREEN);
    buffer_add_char(out, ' ');
    verdict_add_counts(verdict, out);
    if (verdict->regressions)
        buffer_printf(out, "; %zu regression%s", verdict->regressions,
                      verdict->regressions == 1 ? "" : "s");
    if (verdict->partial)
        buffer_printf(out, " (partial: %s)", verdict->partial);
    buffer_add_char(out, '\n');
}

static bool finish(void *context, const struct verdict *verdict, struct diag *diag UNUSED)
{
    struct text_state *state = context;

    render_coverage_text(&state->out, &verdict->covered);
    LIST_EACH (problem, verdict->problems)
        add_complaint(state, "TROUBLE", *problem);
    if (verdict->refusal)
        add_complaint(state, "FAIL ", verdict->refusal);
    add_verdict(state, verdict);
    flush(state);

    buffer_free(&state->out);
    buffer_free(&state->name);
    free(state);
    return true;
}

const struct renderer text_renderer = {start, add, finish};
