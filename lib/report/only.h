/* The patterns of --only. Plain ones cost a look-up, so that a long list of ids stays quick. */
#ifndef XTC_REPORT_ONLY_H
#define XTC_REPORT_ONLY_H

#include "base/table.h"
#include "report/report.h"

struct only_pattern {
    const char *text;
    bool has_matched;
};

struct only {
    struct table patterns; /* from the text to a `struct only_pattern`, in the order given */
    LIST(struct only_pattern *) globs;
    struct arena arena;
};

/* The strings must outlive it. */
struct only only_start(struct string_list patterns);

/*
 * Whether there is no pattern, or one matches an id or title of the test or of a group around it,
 * or its full title. An id matches with or without its suite's part. Marks all that match.
 */
bool only_matches(const struct only *only, const struct report_test *test);

/* Appends the pattern that stands for this id alone. */
void only_add_literal(struct buffer *out, const char *id);

void only_free(struct only *only);

#endif
