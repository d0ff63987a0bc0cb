/*
 * Checks an output, in a file or in memory, against a store:
 *
 *     bool checked = oracle_open(&store, "oracle", &diag) &&
 *                    oracle_check(&store, &(struct oracle_check){"wave"},
 *                                 (struct num_data){.text = output}, &result, &diag);
 *
 * Give the report's test the property ORACLE_PROPERTY, even when it is skipped or in error.
 */
#ifndef XTC_ORACLE_CHECK_H
#define XTC_ORACLE_CHECK_H

#include "num/compare.h"
#include "oracle/store.h"

struct oracle_check {
    const char *name;
    const char *variant; /* NULL: any may match */
    struct text rules;   /* added to those that are stored */
    const char *origin;  /* of the output; NULL for its name */
    uint64_t most_shown;
    bool wants_series;
};

/*
 * Keeps a rejected output as pending, and otherwise clears that. A missing reference differs.
 * False for trouble. Free the result either way.
 */
bool oracle_check(struct oracle *store, const struct oracle_check *check, struct num_data output,
                  struct num_result *result, struct diag *diag);

/* The same for an output from oracle_entry_create(). */
bool oracle_check_entry(struct oracle *store, const struct oracle_check *check,
                        struct oracle_entry *output, struct num_result *result, struct diag *diag);

/* Compares the pending output of `check->name` as it was checked, and changes nothing. */
bool oracle_review(struct oracle *store, const struct oracle_check *check,
                   struct num_result *result, struct diag *diag);

/* Drops the pending output of a valid name, if there is one and the store can be written. */
void oracle_clear_pending(struct oracle *store, const char *name);

#endif
