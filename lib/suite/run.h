/* Runs a compiled suite into a report, with each unit in a worker that a time limit can end. */
#ifndef XTC_SUITE_RUN_H
#define XTC_SUITE_RUN_H

#include "report/runner.h"
#include "suite/program.h"

struct suite_run {
    const struct compiled_suite *suite;
    struct program_options program;
    struct runner *runner;
    const struct runner_options *options; /* the runner's */

    /* Optional. After each unit a worker appends to `news`, and the caller's process takes them. */
    void *user;
    void (*give_news)(void *user, struct buffer *news);
    void (*take_news)(void *user, struct text news);
};

/* Selects, compiles and runs. Trouble goes to the runner, and files read to xml/resolve.h. */
void suite_run(const struct suite_run *run);

#endif
