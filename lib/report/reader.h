/* Reads reports as a stream of events, in memory bounded by the largest test. */
#ifndef XTC_REPORT_READER_H
#define XTC_REPORT_READER_H

#include "report/report.h"

/*
 * Reads each operand, or stdin when there is none: one report, several in a row, or a bundle.
 * It does not fail. Input that is missing, empty, cut short or no report gives a REPORT_TROUBLE
 * event; every run gets its REPORT_RUN_END; and every test has an id, a title and a suite.
 */
void report_read(char *const *operands, size_t count, report_handler *handler, void *context);

#endif
