/*
 * A test's details as plain text. Every line starts with a label or a margin of ours, so that no
 * CI system takes what a test wrote for a command.
 */
#ifndef XTC_RENDER_EXPLAIN_H
#define XTC_RENDER_EXPLAIN_H

#include "report/report.h"

/* Appends the place, message, difference, output and rerun command, as whole lines. */
void explain_test(struct buffer *out, const struct report_test *test, bool uses_colour);

/* Appends each line of `text` behind a margin. */
void explain_block(struct buffer *out, struct text text);

/* The first line of why the test has its status; it may be empty. */
struct text explain_briefly(const struct report_test *test);

/* Appends "[TOOL] " where the run names one, and the test's full title. */
void explain_name(struct buffer *out, const struct report_run *run, const struct report_test *test);

/* The test's file, or that of the nearest group that has one; or NULL. */
const char *explain_file(const struct report_test *test);

#endif
