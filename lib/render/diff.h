/* The difference between an expected and an actual value, as rows for any renderer. */
#ifndef XTC_RENDER_DIFF_H
#define XTC_RENDER_DIFF_H

#include "base/list.h"
#include "report/report.h"

enum {
    DIFF_MOST_ROWS = 300
};

/* A line for display: clipped when long, and with white space visible where it may matter. */
struct diff_line {
    size_t number; /* from 1; 0 when this side has no line */
    const char *before;
    const char *changed; /* what the other side has differently; often empty */
    const char *after;
};

enum diff_row_kind {
    ROW_SAME,
    ROW_CHANGED,
    ROW_GAP
};

struct diff_row {
    enum diff_row_kind kind;
    struct diff_line sides[2]; /* expected, actual */
    const char *gap;           /* what is left out */
};

struct diff {
    LIST(struct diff_row) rows;
    struct arena arena;
};

/* Both values are present. XML is compared by its outline. */
struct diff diff_values(struct report_value expected, struct report_value actual);

void diff_free(struct diff *diff);

#endif
