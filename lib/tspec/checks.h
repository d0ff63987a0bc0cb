/* Holds what a tool printed against the checks of a test. */
#ifndef XTC_TSPEC_CHECKS_H
#define XTC_TSPEC_CHECKS_H

#include "tspec/execute.h"

/*
 * Gives the result a worse status, a message, values and series, all in the heap, if the check
 * does not hold.
 */
void tspec_check_output(const struct tspec_test *test, const struct tspec_check *check,
                        const struct tspec_outcome *outcome, struct report_test *result);

/* The same for an <exact> and the whole of its stream. */
void tspec_check_exact(const struct tspec_test *test, const struct tspec_check *check,
                       struct text output, struct report_test *result);

/* Whether an output is what an <exact> with this text expects. */
bool tspec_is_exact(struct text expected, struct text output);

/* Adds a line to the message, and keeps the worse status. */
void tspec_add_failure(struct report_test *result, enum report_status status, const char *message);

#endif
