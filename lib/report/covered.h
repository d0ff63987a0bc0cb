/* The coverage of any number of runs, added up, and what it comes to for each line. */
#ifndef XTC_REPORT_COVERED_H
#define XTC_REPORT_COVERED_H

#include "base/table.h"
#include "report/report.h"

struct covered_share {
    size_t ran;
    size_t total;
};

struct covered_totals {
    struct covered_share lines;
    struct covered_share branches;
    struct covered_share callables; /* templates and functions */
};

/*
 * A line on which probes start. It is covered when all its templates, functions and instructions
 * ran or, where it has only branches, when one of those did.
 */
struct covered_line {
    unsigned number;
    bool is_covered;
    uint64_t count; /* the highest of its probes */
    struct covered_share branches;
};

struct covered_file {
    const char *name;
    struct text source;               /* its data may be NULL */
    LIST(struct report_probe) probes; /* in the order of the source */

    /* Set by covered_close(). */
    LIST(struct covered_line) lines;
    struct covered_totals totals;
};

/* Starts zeroed, and owns all that it holds. */
struct covered {
    LIST(struct covered_file *) files; /* by name, once closed */
    struct covered_totals totals;
    const char *conflict; /* NULL, or a file that came with two different sources */

    /* Private. */
    struct table by_name;
    struct arena arena;
};

void covered_add(struct covered *covered, const struct report_coverage *coverage);
void covered_close(struct covered *covered);
void covered_free(struct covered *covered);

/* Rounded down to a tenth, so that only the whole is 100. That of nothing is 100 too. */
double covered_percent(struct covered_share share);

#endif
