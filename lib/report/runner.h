/*
 * What all runners share: options, the selection of tests, progress on stderr, the report and the
 * exit status. Start the runner before anything that can go wrong, so that trouble is reported too:
 *
 *     struct runner *runner = runner_start(&options, (struct report_run){.tool = "cc"});
 *     if (!load(&diag))
 *         runner_trouble(runner, &diag);
 *     for each unit, in order:
 *         if (runner_select(runner, unit->tests, unit->count))
 *             run it (base/pool.h), and runner_add() each result;
 *     return runner_finish(runner);
 */
#ifndef XTC_REPORT_RUNNER_H
#define XTC_REPORT_RUNNER_H

#include "report/verdict.h"

struct runner_options {
    struct report_options report;
    struct string_list only;
    bool list;
    bool verbose;
    double timeout;     /* in seconds; 0 for none */
    unsigned long jobs; /* 0 for one a processor */
    unsigned shard;
    unsigned shard_count;
};

// clang-format off
#define RUNNER_DEFAULTS {.timeout = 60}

/* Rows for a table of `struct command_option`. They include REPORT_OPTIONS. */
#define RUNNER_OPTIONS(options)                                                                    \
    {0, "only", "GLOB", "run only the tests whose id or title matches (repeatable)",               \
     .strings = &(options).only},                                                                  \
    {0, "list", NULL, "list the ids of the tests and run nothing", .flag = &(options).list},       \
    {0, "timeout", "SECONDS", "the limit for one test (60; 0 for none)",                           \
     .number = &(options).timeout},                                                                \
    {'j', "jobs", "N", "run N tests at once (one a processor)", .count = &(options).jobs},         \
    {0, "shard", "K/N", "run the Kth of N parts", .parse = runner_parse_shard,                     \
     .target = &(options)},                                                                        \
    {'v', "verbose", NULL, "show each result on stderr", .flag = &(options).verbose},              \
    REPORT_OPTIONS((options).report)
// clang-format on

const char *runner_parse_shard(const char *argument, void *target);

struct runner;

/*
 * Begins the report. Of `run` only tool, engine and subject are read; all may be NULL. `options`
 * must outlive the runner. An output that cannot be created is said at once, selects no test and
 * ends as trouble.
 */
struct runner *runner_start(const struct runner_options *options,
                            struct report_run run) RETURNS_NONNULL;

/* Names the tool, engine or subject later, before the first result. NULL parts stay as they are. */
void runner_describe(struct runner *runner, struct report_run run);

/*
 * Whether to run a unit: tests that run together, and so stay in one shard. Only their groups, ids
 * and titles are read. Offer every unit once, in an order that is the same on every machine. With
 * --list this prints the ids and is false. A command without --only and --shard need not call it.
 */
bool runner_select(struct runner *runner, const struct report_test *tests, size_t count);

/* Whether --only asks for this test of a selected unit, by its own id or title or a group's. */
bool runner_matches(const struct runner *runner, const struct report_test *test);

/*
 * Once runner_select() has been called, a failure with no rerun command gets this command line with
 * --only. `feeder` is the shell command that is piped into it, such as "xtc-gen s.xtc"; or NULL.
 */
void runner_set_feeder(struct runner *runner, const char *feeder);

void runner_add(struct runner *runner, const struct report_test *test);

/* Adds every test that report_test_pack() put into `bytes`. */
void runner_add_packed(struct runner *runner, struct text bytes);

void runner_add_coverage(struct runner *runner, const struct report_coverage *coverage);
void runner_note(struct runner *runner, const char *format, ...) PRINTF_LIKE(2);

/* Records that a suite's focus left tests out. */
void runner_mark_focused(struct runner *runner);

/* Records that something other than --only and --shard left tests out, such as a stop. */
void runner_mark_filtered(struct runner *runner);

/* Marks the report as trouble, prints the diagnostic and frees it. The run may go on. */
void runner_trouble(struct runner *runner, struct diag *diag);

/* Ends the report, frees the runner, says why it is not green and returns the exit status. */
int runner_finish(struct runner *runner);

#endif
