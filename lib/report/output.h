/*
 * Writes a report to stdout or -o, and judges what it wrote. A filter from reports to a report is
 * report_output_open(), report_read() with report_output_add(), and report_output_finish().
 */
#ifndef XTC_REPORT_OUTPUT_H
#define XTC_REPORT_OUTPUT_H

#include "report/verdict.h"

struct report_output;

/* `options` must outlive it. NULL when the file cannot be created. */
struct report_output *report_output_open(const struct report_options *options, struct diag *diag);

/* Removes the file that it will replace: see destination_clear(). */
void report_output_clear(const struct report_output *output);

/* A report_handler for a `struct report_output`. */
void report_output_add(void *context, const struct report_event *event);

/* Ends the report, frees the output, says why it is not green and returns the exit status. */
int report_output_finish(struct report_output *output);

#endif
