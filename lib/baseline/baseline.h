/* The known failures of a regression.xml(5), by tool and test id. All lives in the heap. */
#ifndef XTC_BASELINE_BASELINE_H
#define XTC_BASELINE_BASELINE_H

#include "report/report.h"
#include "xdm/heap.h"

struct baseline_entry {
    const char *tool; /* "" for runs that name none */
    const char *id;
    enum report_status status; /* fail or error */
    bool is_flaky;
    bool is_removed;
    const char *reason; /* may be NULL */
    struct string_list comments;
};

struct baseline {
    struct table entries;
    struct string_list first_comments; /* before the root */
    struct string_list last_comments;  /* after the last entry */
};

/* With `may_be_absent`, a file that does not exist gives an empty baseline. */
bool baseline_read(struct baseline *baseline, const char *path, bool may_be_absent,
                   struct diag *diag);

/* The key of a test in a table. */
struct text baseline_key(const char *tool, const char *id);

/* Sorted by tool and id, an entry a line. A file that would not change is not touched. */
bool baseline_write(const struct baseline *baseline, const char *path, struct diag *diag);

#endif
