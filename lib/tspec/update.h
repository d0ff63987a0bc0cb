/* --update: rewrites a tool's own exact expectations, once all tests have run. */
#ifndef XTC_TSPEC_UPDATE_H
#define XTC_TSPEC_UPDATE_H

#include "report/runner.h"
#include "tspec/execute.h"

struct tspec_update;

/* `tests` are all of the corpus, also those that do not run. The update lives in the heap. */
struct tspec_update *tspec_update_start(struct tspec_tests tests, const char *tool);

/* In a worker: whether the check is left to the update, which then finds the output in `result`. */
bool tspec_update_defers(const struct tspec_update *update, const struct tspec_check *check,
                         const struct tspec_outcome *outcome, struct report_test *result);

/* Holds a result. Its parts must live until the end. */
void tspec_update_add(struct tspec_update *update, const struct tspec_test *test,
                      const struct report_test *result);

/* Writes the files, lists them, judges the deferred checks and gives the results to the runner. */
void tspec_update_finish(struct tspec_update *update, struct runner *runner);

#endif
