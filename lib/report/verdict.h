/* The one place that decides whether reports are green, and with which exit status. */
#ifndef XTC_REPORT_VERDICT_H
#define XTC_REPORT_VERDICT_H

#include "base/command.h"
#include "base/table.h"
#include "report/covered.h"

/* The options of every command that reads or writes a report. */
struct report_options {
    const char *output;
    bool quiet;
    bool exit_zero;
    bool allow_empty;
    bool allow_focus;
    bool complete;
    double fail_under;
};

#define COVERAGE_IS_ABSENT "the reports hold no coverage: run the tests with --coverage"

/* Rows for a table of `struct command_option`. */
// clang-format off
#define REPORT_OPTIONS(options)                                                                    \
    {'o', "output", "FILE", "write to FILE", .string = &(options).output, .names_report = true},   \
    {'q', "quiet", NULL, "do not say why the status is 1 or 2", .flag = &(options).quiet},         \
    {0, "exit-zero", NULL, "exit 0 when tests fail (trouble is still 2)",                          \
     .flag = &(options).exit_zero},                                                                \
    {0, "allow-empty", NULL, "accept that no test ran", .flag = &(options).allow_empty}

#define REPORT_FOCUS_OPTION(options)                                                               \
    {0, "allow-focus", NULL, "accept a run narrowed by focus", .flag = &(options).allow_focus}

#define REPORT_FAIL_UNDER_OPTION(options)                                                          \
    {0, "fail-under", "PERCENT", "fail when fewer of the lines are covered",                       \
     .parse = report_parse_percent, .target = &(options).fail_under}

#define REPORT_READER_OPTIONS(options)                                                             \
    REPORT_OPTIONS(options),                                                                       \
    REPORT_FOCUS_OPTION(options),                                                                  \
    REPORT_FAIL_UNDER_OPTION(options),                                                             \
    {0, "complete", NULL, "refuse a lone shard or a narrowed run", .flag = &(options).complete}
// clang-format on

const char *report_parse_percent(const char *argument, void *percent);

/* Starts zeroed. Give it every event, close it, then read it. */
struct verdict {
    size_t counts[STATUS_COUNT];
    size_t regressions;
    size_t trouble_count;
    char *first_trouble;
    double seconds;
    struct covered covered; /* closed with the verdict */

    /* Set by verdict_close(). */
    enum exit_status status; /* before --exit-zero */
    bool complete;           /* no trouble, and neither shards, --only nor focus left a test out */
    bool is_lone_shard;
    const char *partial;         /* NULL, or in what way the run is partial */
    const char *refusal;         /* NULL, or why it fails apart from its tests */
    struct string_list problems; /* trouble that no event names: wrong shards, no tests */

    /* Private. */
    struct arena arena;
    struct table shard_sets;
    size_t runs;
    size_t runs_allowed_empty;
    size_t tests_in_run;
    double seconds_in_run;
    const char *empty_run;
    double fail_under;
    bool filtered;
    bool focused;
    bool focus_refused;
};

/* A report_handler for a `struct verdict`. */
void verdict_add(void *context, const struct report_event *event);

void verdict_close(struct verdict *verdict, const struct report_options *options);

size_t verdict_test_count(const struct verdict *verdict);

/* Appends "10 tests: 8 passed, 2 failed". */
void verdict_add_counts(const struct verdict *verdict, struct buffer *out);

/* Says on stderr why a closed verdict is not green, and returns the exit status. */
int verdict_announce(const struct verdict *verdict, const struct report_options *options);

void verdict_free(struct verdict *verdict);

#endif
