/* Runs the tests that the runner selects, in parallel, and reports them in order. */
#ifndef XTC_TSPEC_RUN_H
#define XTC_TSPEC_RUN_H

#include "report/runner.h"
#include "tspec/config.h"

void tspec_run(const struct tspec_config *config, struct tspec_tests tests,
               const struct runner_options *options, bool updates, struct runner *runner);

#endif
