/* --coverage, for the commands that run a stylesheet into a report. */
#ifndef XTC_PROBE_COVERAGE_H
#define XTC_PROBE_COVERAGE_H

#include "probe/probe.h"
#include "suite/run.h"

// clang-format off
/* Rows for a table of `struct command_option`. */
#define COVERAGE_OPTIONS(is_wanted, report)                                                        \
    {0, "coverage", NULL, "record which code ran", .flag = &(is_wanted)},                          \
    REPORT_FAIL_UNDER_OPTION(report)
// clang-format on

/* Whether those options ask for coverage. With libxslt, that is a usage error. */
bool coverage_is_asked(bool is_wanted, const struct report_options *report,
                       const struct engine_options *engine);

/* Adds the totals of each file to the report. */
void coverage_report(const struct probes *probes, struct runner *runner);

/* suite_run(), with coverage. */
void coverage_run_suite(struct suite_run run);

#endif
