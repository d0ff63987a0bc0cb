/* What a driver prints, as text or as TAP. */

static void tg_describe(struct tg_path path, char *name, size_t size)
{
    if (path.kind == TG_NORMAL || path.kind == TG_TIMEOUT)
        snprintf(name, size, "%s", path.kind == TG_NORMAL ? "=>" : "timeout");
    else
        snprintf(name, size, "%s %d", path.kind == TG_EXIT ? "exit" : "signal", path.code);

    for (size_t i = 0; path.kind == TG_SIGNAL && tg_signals[i].name; i++) {
        if (tg_signals[i].number == path.code)
            snprintf(name, size, "signal %s", tg_signals[i].name);
    }
}

/* On one line, with a backslash before each backslash and `special`. */
static void tg_put_escaped(const char *lead, const char *text, char special)
{
    fputs(lead, tg_out);
    for (; *text; text++) {
        if (*text == '\\' || *text == special)
            fputc('\\', tg_out);
        fputc((unsigned char)*text < ' ' ? ' ' : *text, tg_out);
    }
}

/*
 * No outcome means that it did not run. A failure starts a new line, in case stderr is mixed in and
 * has left one open.
 */
static void tg_put_point(unsigned number, const char *title, const struct tg_outcome *outcome)
{
    int is_bad = outcome && (outcome->is_failure || outcome->is_error);

    fprintf(tg_out, "%s %u", is_bad ? "\nnot ok" : "ok", number);
    tg_put_escaped(" - ", title, '#');
    fputs(outcome ? "\n" : " # SKIP the run was stopped\n", tg_out);
    if (!is_bad)
        return;

    fputs(outcome->is_error ? "  ---\n  status: error\n" : "  ---\n", tg_out);
    tg_put_escaped("  message: \"", outcome->message, '"');
    tg_put_escaped("\"\n  file: \"", tg_settings.script, '"');
    fprintf(tg_out, "\"\n  line: %u\n  ...\n", outcome->line);
}

/* Keeps a problem for TAP, or else names its place on stderr. */
static void tg_note(struct tg_outcome *outcome, unsigned line, const char *message)
{
    size_t used = strlen(outcome->message);

    if (!tg_settings.speaks_tap)
        fprintf(stderr, "%s:%u: %s\n", tg_settings.script, line, message);
    if (!used)
        outcome->line = line;

    const char *separator = used ? "; " : "";
    if (snprintf(outcome->message + used, TG_TEXT_SIZE - used, "%s%s", separator, message) < 0)
        tg_die("snprintf");
}

static void tg_show(enum tg_mode mode, const char *verdict, const char *why)
{
    if (tg_settings.speaks_tap || mode == TG_OFF)
        return;

    fflush(stdout);
    if (mode == TG_NUMBERS)
        fprintf(tg_out, "(%u) %s\n", tg_step->number, verdict);
    else
        fprintf(tg_out, "(%u)  %s\n      ...%s\n", tg_step->number, tg_step->title, verdict);
    if (mode == TG_FULL)
        fprintf(tg_out, "         (%s)\n", why);
    fflush(tg_out);
}

static void tg_report_error(const char *what)
{
    static const char *const parts[] = {"define", "prepare", "test", "result", "cleanup", "code"};
    int is_code = !tg_step->number;
    struct tg_outcome *outcome = is_code ? &tg_state->of_code : &tg_state->latest.outcome;
    char message[TG_TEXT_SIZE];

    snprintf(message, sizeof(message), "%.200s in %s part %s %u", what, parts[tg_state->part],
             is_code ? "at line" : "of test case", is_code ? tg_step->line : tg_step->number);
    if (!tg_settings.speaks_tap)
        fprintf(tg_out, "ERROR: %s.\n", message);
    fflush(tg_out);
    tg_note(outcome, tg_state->line, message);

    outcome->is_error = 1;
    tg_state->any_error = 1;
    tg_state->is_stopped |= tg_settings.stops_on_error;
}
