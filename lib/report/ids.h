/*
 * Test ids, on which baselines and reruns rest: `SUITE::ID` for an explicit id, else the group's
 * id, `::` and the title. The second of equal ids ends in `~2`; untitled tests are `~1`, `~2`.
 * So that ordinals do not depend on the selection, name every test, in order, before selecting.
 */
#ifndef XTC_REPORT_IDS_H
#define XTC_REPORT_IDS_H

#include "base/table.h"
#include "report/report.h"

/* Starts zeroed. Owns the groups and ids that it returns, with copies of their strings. */
struct report_ids {
    struct arena arena;
    struct table issued;
};

/* The id and file are `path` relative to the working directory. Either argument may be NULL. */
const struct report_group *report_ids_suite(struct report_ids *ids, const char *path,
                                            const char *title) RETURNS_NONNULL;

/* The explicit id and the title may be NULL or empty, and so may the place's file. */
const struct report_group *report_ids_group(struct report_ids *ids,
                                            const struct report_group *parent,
                                            const char *explicit_id, const char *title,
                                            struct place place) RETURNS_NONNULL;

/* A test with its group, id, title, file and line set. */
struct report_test report_ids_test(struct report_ids *ids, const struct report_group *group,
                                   const char *explicit_id, const char *title, struct place place);

void report_ids_free(struct report_ids *ids);

#endif
