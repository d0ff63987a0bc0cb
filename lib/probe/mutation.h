/* Mutation testing: a report with a test for each mutant, which passes when a suite kills it. */
#ifndef XTC_PROBE_MUTATION_H
#define XTC_PROBE_MUTATION_H

#include "report/runner.h"
#include "suite/engine.h"

struct mutation_options {
    const struct engine_options *engine;
    const struct runner_options *runner; /* with a negative timeout, the suites' speed sets it */
    const char *stylesheet;
    char *const *suites;
    size_t suite_count;
    const char *depfile; /* may be NULL */
};

/* Writes the report, and returns the exit status. Call it on the stack of xdm/stack.h. */
int mutation_run(const struct mutation_options *options);

#endif
