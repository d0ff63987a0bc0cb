#include "report/verdict.h"

#include <stdlib.h>

/* The shards that were seen of one run. */
struct shard_set {
    unsigned count;
    LIST(unsigned) seen;
    const char *name;
    bool needs_test; /* no shard so far has a test, or an excuse */
};

const char *report_parse_percent(const char *argument, void *percent)
{
    char *end;
    double number = strtod(argument, &end);

    if (!char_is_digit(*argument) || (*end && strcmp(end, "%") != 0) || number > 100)
        return "expected a percentage from 0 to 100";

    *(double *)percent = number;
    return NULL;
}

static const char *keep(struct verdict *verdict, struct buffer *text)
{
    const char *copy = arena_string(&verdict->arena, buffer_text(text));

    buffer_free(text);
    return copy;
}

static const char *name_of_run(struct verdict *verdict, const struct report_run *run)
{
    struct buffer name = {0};

    buffer_add_string(&name, "a run");
    if (run->runner)
        buffer_printf(&name, " of %s", run->runner);
    if (run->subject || run->tool)
        buffer_printf(&name, " on %s", run->subject ? run->subject : run->tool);
    return keep(verdict, &name);
}

static void add_shard(struct verdict *verdict, const struct report_run *run, bool lacks_test)
{
    struct buffer key = {0};

    report_add_shard_key(&key, run);

    struct table_entry *entry = table_enter(&verdict->shard_sets, text_of(keep(verdict, &key)));
    struct shard_set *set = entry->value;

    if (!set) {
        set = entry->value = arena_alloc(&verdict->arena, sizeof(*set));
        set->count = run->shard_count;
        set->name = name_of_run(verdict, run);
        set->needs_test = true;
    }
    set->needs_test &= lacks_test;
    LIST_ADD(set->seen, run->shard);
}

static void end_run(struct verdict *verdict, const struct report_run *run)
{
    bool lacks_test = !verdict->tests_in_run && !run->filtered && !run->allow_empty;

    verdict->runs++;
    verdict->runs_allowed_empty += run->allow_empty;
    verdict->seconds += run->seconds ? run->seconds : verdict->seconds_in_run;
    verdict->filtered |= run->filtered;
    verdict->focused |= run->focused;
    verdict->focus_refused |= run->focused && !run->allow_focus;
    if (run->fail_under > verdict->fail_under)
        verdict->fail_under = run->fail_under;

    if (run->shard_count > 1)
        add_shard(verdict, run, lacks_test);
    else if (lacks_test && !verdict->empty_run)
        verdict->empty_run = name_of_run(verdict, run);

    verdict->tests_in_run = 0;
    verdict->seconds_in_run = 0;
}

void verdict_add(void *context, const struct report_event *event)
{
    struct verdict *verdict = context;

    if (event->kind == REPORT_TEST) {
        verdict->counts[event->test->status]++;
        verdict->regressions += event->test->regression;
        verdict->tests_in_run++;
        verdict->seconds_in_run += event->test->seconds;
    } else if (event->kind == REPORT_RUN_END) {
        end_run(verdict, event->run);
    } else if (event->kind == REPORT_COVERAGE) {
        covered_add(&verdict->covered, event->coverage);
    } else if (event->kind == REPORT_TROUBLE && !verdict->trouble_count++) {
        verdict->first_trouble = arena_strdup(&verdict->arena, event->text);
    }
}

PRINTF_LIKE(2) static void add_problem(struct verdict *verdict, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    LIST_ADD(verdict->problems, keep(verdict, &text));
}

static int compare_unsigned(const void *left, const void *right)
{
    unsigned first = *(const unsigned *)left;
    unsigned second = *(const unsigned *)right;

    return (first > second) - (first < second);
}

static void check_shard_set(struct verdict *verdict, struct shard_set *set)
{
    unsigned first_missing = 1;
    unsigned repeated = 0;
    unsigned distinct = 0;
    unsigned previous = 0;

    qsort(set->seen.items, set->seen.count, sizeof(unsigned), compare_unsigned);
    LIST_EACH (shard, set->seen) {
        if (*shard == previous)
            repeated = *shard;
        else
            distinct++;
        if (*shard == first_missing)
            first_missing++;
        previous = *shard;
    }

    if (repeated)
        add_problem(verdict, "shard %u/%u of %s is repeated", repeated, set->count, set->name);
    if (distinct + 1 == set->count)
        add_problem(verdict, "shard %u/%u of %s is missing", first_missing, set->count, set->name);
    else if (distinct < set->count)
        add_problem(verdict, "shard %u/%u and %u more of %s are missing", first_missing, set->count,
                    set->count - distinct - 1, set->name);
    else if (set->needs_test && !verdict->empty_run)
        verdict->empty_run = set->name;
}

/* One machine's share: the same shard, once, of one run or several. NULL for anything else. */
static const struct shard_set *lone_shard(const struct verdict *verdict)
{
    const struct shard_set *first = NULL;

    TABLE_EACH (entry, verdict->shard_sets) {
        const struct shard_set *set = entry->value;

        first = first ? first : set;
        if (set->seen.count > 1 || set->count != first->count ||
            set->seen.items[0] != first->seen.items[0])
            return NULL;
    }
    return first;
}

static const char *describe_partial(struct verdict *verdict, const struct shard_set *lone)
{
    struct buffer text = {0};

    if (lone)
        buffer_printf(&text, "shard %u/%u", lone->seen.items[0], lone->count);
    if (verdict->filtered)
        buffer_printf(&text, "%sselected tests only", text.length ? ", " : "");
    if (verdict->focused)
        buffer_printf(&text, "%snarrowed by focus", text.length ? ", " : "");
    return text.length ? keep(verdict, &text) : NULL;
}

static void check_emptiness(struct verdict *verdict)
{
    size_t skipped = verdict->counts[STATUS_SKIP];
    bool allowed = verdict->runs && verdict->runs_allowed_empty == verdict->runs;

    if (verdict_test_count(verdict) == skipped && !allowed && !verdict->is_lone_shard)
        add_problem(verdict, "no test was executed%s (--allow-empty accepts that)",
                    skipped             ? ": all are skipped"
                    : verdict->filtered ? ": none was selected"
                                        : "");
    else if (verdict->empty_run)
        add_problem(verdict, "%s holds no test (--allow-empty accepts that)", verdict->empty_run);
}

/* What a run demands is meant for all its shards together. */
static void check_coverage(struct verdict *verdict, double demanded)
{
    struct covered *covered = &verdict->covered;
    struct buffer refusal = {0};

    covered_close(covered);
    if (covered->conflict)
        add_problem(verdict, "the coverage of %s is of different versions of it",
                    covered->conflict);

    if (verdict->is_lone_shard && verdict->fail_under >= demanded)
        return;
    if (verdict->fail_under > demanded)
        demanded = verdict->fail_under;
    if (demanded > 0 && !covered->files.count && !verdict->trouble_count)
        add_problem(verdict, COVERAGE_IS_ABSENT);

    struct covered_share lines = covered->totals.lines;

    if (lines.total && (double)lines.ran * 100 / (double)lines.total < demanded) {
        buffer_printf(&refusal, "%.1f%% of the lines are covered, and --fail-under asks for %g%%",
                      covered_percent(lines), demanded);
        verdict->refusal = keep(verdict, &refusal);
    }
}

void verdict_close(struct verdict *verdict, const struct report_options *options)
{
    const struct shard_set *lone = lone_shard(verdict);
    const size_t *counts = verdict->counts;

    verdict->is_lone_shard = lone != NULL;
    for (size_t i = 0; !lone && i < verdict->shard_sets.count; i++)
        check_shard_set(verdict, verdict->shard_sets.items[i].value);
    if (!options->allow_empty && !verdict->trouble_count)
        check_emptiness(verdict);

    check_coverage(verdict, options->fail_under);
    verdict->partial = describe_partial(verdict, lone);
    if (verdict->partial && options->complete)
        add_problem(verdict, "the run is not complete: %s", verdict->partial);
    if (verdict->focus_refused && !options->allow_focus)
        verdict->refusal = "the run was narrowed by focus (--allow-focus accepts that)";

    if (verdict->trouble_count || verdict->problems.count)
        verdict->status = EXIT_TROUBLE;
    else if (verdict->refusal || counts[STATUS_FAIL] || counts[STATUS_ERROR] ||
             counts[STATUS_XPASS])
        verdict->status = EXIT_FAILED;
    verdict->complete = verdict->status != EXIT_TROUBLE && !verdict->partial;
}

size_t verdict_test_count(const struct verdict *verdict)
{
    size_t total = 0;

    for (size_t status = 0; status < STATUS_COUNT; status++)
        total += verdict->counts[status];
    return total;
}

void verdict_add_counts(const struct verdict *verdict, struct buffer *out)
{
    static const struct {
        enum report_status status;
        const char *one;
        const char *many;
    } phrases[] = {
        {STATUS_FAIL, "failed", "failed"},
        {STATUS_ERROR, "error", "errors"},
        {STATUS_XPASS, "unexpected pass", "unexpected passes"},
        {STATUS_XFAIL, "known failure", "known failures"},
        {STATUS_SKIP, "skipped", "skipped"},
    };
    size_t total = verdict_test_count(verdict);

    buffer_printf(out, "%zu test%s: %zu passed", total, total == 1 ? "" : "s",
                  verdict->counts[STATUS_PASS]);
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        size_t count = verdict->counts[phrases[i].status];

        if (count)
            buffer_printf(out, ", %zu %s", count, count == 1 ? phrases[i].one : phrases[i].many);
    }
}

static void explain(const struct verdict *verdict, struct buffer *out)
{
    if (verdict->status == EXIT_TROUBLE) {
        size_t others = verdict->trouble_count + verdict->problems.count - 1;
        struct text cause =
            text_of(verdict->trouble_count ? verdict->first_trouble : verdict->problems.items[0]);
        struct text line = cause;

        text_next_line(&cause, &line);
        buffer_printf(out, "trouble: %.*s", TEXT_ARG(line));
        if (others)
            buffer_printf(out, " (and %zu more)", others);
        return;
    }

    verdict_add_counts(verdict, out);
    if (verdict->refusal)
        buffer_printf(out, "; %s", verdict->refusal);
}

int verdict_announce(const struct verdict *verdict, const struct report_options *options)
{
    if (verdict->status != EXIT_WELL && !options->quiet) {
        struct buffer reason = {0};
        struct buffer line = {0};

        explain(verdict, &reason);
        report_add_line(&line, buffer_text(&reason));
        fprintf(stderr, "%s: %s\n", command_name(), buffer_string(&line));
        buffer_free(&line);
        buffer_free(&reason);
    }

    if (verdict->status == EXIT_FAILED && options->exit_zero)
        return EXIT_WELL;
    return (int)verdict->status;
}

void verdict_free(struct verdict *verdict)
{
    TABLE_EACH (entry, verdict->shard_sets)
        free(((struct shard_set *)entry->value)->seen.items);

    covered_free(&verdict->covered);
    table_free(&verdict->shard_sets);
    free(verdict->problems.items);
    arena_free(&verdict->arena);
}
