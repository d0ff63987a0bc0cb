/* Reports as TAP, in version 13 and with one-line YAML strings, which is what prove accepts. */
#include <stdlib.h>

#include "render/explain.h"
#include "render/render.h"
#include "report/cut.h"
#include "report/nesting.h"

enum {
    FIELD_LIMIT = 4096
};

struct tap_state {
    FILE *stream;
    size_t count;
    struct nesting nesting;
    struct buffer out;
    struct buffer name;
    struct buffer plain;
};

/* On one line, with a backslash before each of the `special` characters. */
static void add_escaped(struct tap_state *state, struct text text, const char *special)
{
    state->plain.length = 0;
    report_add_line(&state->plain, text);

    for (const char *c = buffer_string(&state->plain); *c; c++) {
        if (strchr(special, *c))
            buffer_add_char(&state->out, '\\');
        buffer_add_char(&state->out, *c);
    }
}

static void add_line(struct tap_state *state, const char *lead, const char *text)
{
    buffer_add_string(&state->out, lead);
    report_add_line(&state->out, text_of(text));
    buffer_add_char(&state->out, '\n');
}

static void enter_group(void *state, const struct report_group *group, size_t depth)
{
    if (!depth)
        add_line(state, "# suite: ", group->title ? group->title : group->id);
}

static void leave_group(void *state UNUSED, size_t depth UNUSED)
{
}

static void *start(FILE *stream, const struct render_settings *settings UNUSED,
                   struct diag *diag UNUSED)
{
    struct tap_state *state = xcalloc(1, sizeof(*state));

    state->stream = stream;
    state->nesting = (struct nesting){enter_group, leave_group, state};
    fputs("TAP version 13\n", stream);
    return state;
}

static void add_field(struct tap_state *state, const char *name, struct text text)
{
    if (!text.data)
        return;

    buffer_printf(&state->out, "  %s: \"", name);
    for (text = cut_middle(text, FIELD_LIMIT, &state->name); text.length;) {
        const char *end = memchr(text.data, '\n', text.length);
        struct text line = end ? text_between(text.data, end) : text;

        add_escaped(state, line, "\\\"");
        if (end)
            buffer_add_string(&state->out, "\\n");
        text = text_after(text, line.length + (end != NULL));
    }
    buffer_add_string(&state->out, "\"\n");
}

static void add_diagnostics(struct tap_state *state, const struct report_test *test)
{
    const char *file = explain_file(test);

    buffer_add_string(&state->out, "  ---\n");
    add_field(state, "status", text_of(report_status_names[test->status]));
    add_field(state, "id", text_of(test->id));
    if (file)
        add_field(state, "file", text_of(file));
    if (test->line)
        buffer_printf(&state->out, "  line: %u\n", test->line);
    add_field(state, "message", test->message);
    add_field(state, "expected", test->expected.text);
    add_field(state, "actual", test->actual.text);
    if (test->rerun)
        add_field(state, "rerun", text_of(test->rerun));
    buffer_add_string(&state->out, "  ...\n");
}

static void add_test(struct tap_state *state, const struct report_run *run,
                     const struct report_test *test)
{
    bool is_ok = test->status == STATUS_PASS || test->status == STATUS_SKIP;
    struct text why = explain_briefly(test);

    nesting_move(&state->nesting, report_suite_of(test));
    state->name.length = 0;
    explain_name(&state->name, run, test);
    buffer_printf(&state->out, "%s %zu - ", is_ok ? "ok" : "not ok", ++state->count);
    add_escaped(state, buffer_text(&state->name), "\\#");

    if (test->status == STATUS_SKIP || test->status == STATUS_XFAIL) {
        buffer_printf(&state->out, " # %s%s", is_ok ? "SKIP" : "TODO", why.length ? " " : "");
        add_escaped(state, why, "\\#");
    }
    buffer_add_char(&state->out, '\n');

    if (report_status_is_bad(test->status))
        add_diagnostics(state, test);
}

static void flush(struct tap_state *state)
{
    fwrite(buffer_text(&state->out).data, 1, state->out.length, state->stream);
    state->out.length = 0;
}

static void add(void *context, const struct report_event *event)
{
    struct tap_state *state = context;

    if (event->kind == REPORT_TEST)
        add_test(state, event->run, event->test);
    else if (event->text)
        add_line(state, event->kind == REPORT_NOTE ? "# note: " : "# trouble: ", event->text);
    flush(state);
}

static bool finish(void *context, const struct verdict *verdict, struct diag *diag UNUSED)
{
    struct tap_state *state = context;

    LIST_EACH (problem, verdict->problems)
        add_line(state, "# trouble: ", *problem);
    if (verdict->partial)
        add_line(state, "# partial: ", verdict->partial);
    if (verdict->refusal)
        buffer_printf(&state->out, "not ok %zu - %s\n", ++state->count, verdict->refusal);

    /* With no plan, even a reader that does not know `Bail out!` fails. */
    if (verdict->status == EXIT_TROUBLE)
        add_line(state, "Bail out! ",
                 verdict->first_trouble ? verdict->first_trouble : verdict->problems.items[0]);
    else
        buffer_printf(&state->out, "1..%zu%s\n", state->count,
                      state->count ? "" : " # SKIP no tests");
    flush(state);

    nesting_move(&state->nesting, NULL);
    buffer_free(&state->out);
    buffer_free(&state->name);
    buffer_free(&state->plain);
    free(state);
    return true;
}

const struct renderer tap_renderer = {start, add, finish};
