/* Tries a stylesheet on many documents, and reports the failures by cause. */
#ifndef XTC_CHECK_CHECK_H
#define XTC_CHECK_CHECK_H

#include "check/trial.h"
#include "report/runner.h"

struct check_options {
    struct trial_options trial;
    const struct runner_options *runner;
    const char *input_schema; /* in place of the one that a manifest names; may be NULL */
    const char *depfile;      /* may be NULL */
    char *const *operands;    /* with none, stdin is read */
    size_t operand_count;
    bool covers;
};

/* Writes the report, and returns the exit status. */
int check_run(const struct check_options *options);

#endif
