/* Follows a stream of tests into and out of their suites and groups. */
#ifndef XTC_REPORT_NESTING_H
#define XTC_REPORT_NESTING_H

#include "base/list.h"
#include "report/report.h"

/* Set the first three; the rest starts zeroed. A suite has depth 0. */
struct nesting {
    void (*enter)(void *context, const struct report_group *group, size_t depth);
    void (*leave)(void *context, size_t depth);
    void *context;
    LIST(char *) open; /* what identifies each open group */
    struct buffer key;
};

/* Leaves and enters groups until `group` is the innermost. NULL leaves all and frees the memory. */
void nesting_move(struct nesting *nesting, const struct report_group *group);

#endif
