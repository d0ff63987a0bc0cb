#include "baseline/filter.h"

#include "baseline/survey.h"
#include "report/join.h"
#include "report/reader.h"

/* The runner of the runs that hold vanished tests. */
#define OWN_RUNNER "xtc-regress"

struct filter {
    const struct baseline_request *request;
    struct report_output *output;
    struct baseline baseline;
    bool has_baseline;
    struct survey survey;
    struct verdict verdict; /* on the input */
};

static void add_trouble(struct filter *filter, struct diag *diag)
{
    struct buffer text = HEAP_BUFFER;

    diag_format(diag, &text);
    diag_free(diag);
    report_output_add(filter->output,
                      &(struct report_event){REPORT_TROUBLE, .text = buffer_string(&text)});
}

/* `entry` is NULL for a test that is not listed. */
static void judge(struct report_test *test, const struct baseline_entry *entry, bool updates)
{
    bool has_failed = test->status == STATUS_FAIL || test->status == STATUS_ERROR;

    if (has_failed && (updates || (entry && test->status >= entry->status))) {
        test->status = STATUS_XFAIL;
    } else if (entry && (test->status == STATUS_PASS || test->status == STATUS_XPASS)) {
        bool is_expected = updates || entry->is_flaky;

        test->status = is_expected ? STATUS_PASS : STATUS_XPASS;
        if (!is_expected)
            test->message = TEXT("it passes now; xtc-regress --update takes it off the baseline");
    } else if (entry && has_failed) {
        test->message = text_of(heap_printf("%.*s\nThe baseline knows it as a fail, not an error.",
                                            TEXT_ARG(test->message)));
    }

    test->regression = test->status == STATUS_FAIL || test->status == STATUS_ERROR;
    if (entry && entry->reason && test->status != STATUS_PASS && test->status != STATUS_SKIP)
        test->reason = text_of(entry->reason);
}

static void filter_event(void *context, const struct report_event *event)
{
    struct filter *filter = context;
    const struct report_run *run = event->run;
    struct report_event judged = *event;
    struct report_test test;

    /* An earlier filter's word that a test has vanished is not that test's known error. */
    bool is_own = run && run->runner && strcmp(run->runner, OWN_RUNNER) == 0;

    verdict_add(&filter->verdict, event);
    if (!is_own)
        survey_add(&filter->survey, event);

    if (run && event->kind == REPORT_TEST && filter->has_baseline && !is_own) {
        struct text key = baseline_key(run->tool ? run->tool : "", event->test->id);

        test = *event->test;
        judge(&test, table_get(&filter->baseline.entries, key), filter->request->updates);
        judged.test = &test;
    }
    report_output_add(filter->output, &judged);
}

static void add_vanished_test(struct filter *filter, const struct report_run *run,
                              const struct baseline_entry *entry)
{
    const char *suite_id = survey_suite_of(entry->id);
    struct report_group suite = {.id = *suite_id ? suite_id : filter->request->path};
    struct report_test test = {
        .group = &suite,
        .id = entry->id,
        .title = report_local_id(entry->id, &suite),
        .status = STATUS_ERROR,
        .regression = true,
        .message = text_of(heap_printf("it is listed in %s, but has vanished from the tests; "
                                       "xtc-regress --update takes it off",
                                       filter->request->path)),
        .reason = entry->reason ? text_of(entry->reason) : (struct text){0},
    };

    report_output_add(filter->output, &(struct report_event){REPORT_TEST, run, &test});
}

static void add_vanished_tests(struct filter *filter, const char *tool)
{
    struct report_run run = {OWN_RUNNER, *tool ? tool : NULL};
    size_t count = 0;

    TABLE_EACH (listed, filter->baseline.entries) {
        const struct baseline_entry *entry = listed->value;

        if (strcmp(entry->tool, tool) != 0 || !survey_misses(&filter->survey, entry))
            continue;
        if (!count++)
            report_output_add(filter->output, &(struct report_event){REPORT_RUN, &run});
        add_vanished_test(filter, &run, entry);
    }

    if (count)
        report_output_add(filter->output, &(struct report_event){REPORT_RUN_END, &run});
}

static void conclude(struct filter *filter)
{
    const struct baseline_request *request = filter->request;
    bool is_sound = filter->verdict.status != EXIT_TROUBLE;
    struct diag diag = {0};

    if (request->updates && !is_sound) {
        /* Of several troubles only the first is announced, and this one must be seen. */
        diag_warn(FILE_PLACE(request->path), "it is not updated from a report in trouble");
        diag_set(&diag, FILE_PLACE(request->path), "the update was refused");
    } else if (request->updates) {
        survey_update(&filter->survey, request->path, &diag);
    } else if (is_sound) {
        TABLE_EACH (tool, filter->survey.tools)
            add_vanished_tests(filter, tool->key.data);
    }

    if (diag.message)
        add_trouble(filter, &diag);
}

void baseline_filter(const struct baseline_request *request, struct report_output *output)
{
    struct filter filter = {request, output, .survey = survey_start(request->options->complete)};
    struct joiner *joiner = joiner_start(filter_event, &filter);
    struct diag diag = {0};

    filter.has_baseline = baseline_read(&filter.baseline, request->path, request->updates, &diag);
    if (!filter.has_baseline)
        add_trouble(&filter, &diag);

    report_read(request->reports, request->report_count, joiner_add, joiner);
    joiner_finish(joiner);

    verdict_close(&filter.verdict, request->options);
    if (filter.has_baseline)
        conclude(&filter);
    verdict_free(&filter.verdict);
}
