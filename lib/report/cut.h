/* Keeps the parts of a test to a size that a report can hold. */
#ifndef XTC_REPORT_CUT_H
#define XTC_REPORT_CUT_H

#include "report/report.h"

enum {
    CUT_LIMIT = 256 * 1024,       /* for each part of a test that did not pass */
    CUT_LIMIT_PASSED = 16 * 1024, /* and of one that did */
};

/* The text, or its start and end around a line that says what is left out, built in `room`. */
struct text cut_middle(struct text text, size_t limit, struct buffer *room);

/*
 * Cuts both values so that their first difference stays in view. Long XML becomes text first, in
 * the form of its outline, which is built in `rooms`.
 */
void cut_values(struct report_value *expected, struct report_value *actual, size_t limit,
                struct buffer rooms[2]);

#endif
