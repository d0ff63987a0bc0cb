/* Writes events as the XML of a report. Most callers want report/output.h or report/runner.h. */
#ifndef XTC_REPORT_WRITER_H
#define XTC_REPORT_WRITER_H

#include <stdio.h>

#include "report/report.h"
#include "xml/write.h"

struct report_writer;

/* Errors in writing stay in the stream, for ferror(). */
struct report_writer *report_writer_start(FILE *stream) RETURNS_NONNULL;

/* A report_handler for a `struct report_writer`. */
void report_writer_add(void *context, const struct report_event *event);

/* For formats that add to ours: a function that writes more at the end of each test. */
typedef void report_extension(void *context, struct xml_writer *xml);
void report_writer_extend(struct report_writer *writer, report_extension *extend_test,
                          void *context);

/* And the writer underneath, to add elements between runs. */
struct xml_writer *report_writer_xml(const struct report_writer *writer);

/* Ends the report and frees the writer. */
void report_writer_finish(struct report_writer *writer);

#endif
