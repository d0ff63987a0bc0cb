/*
 * Compares an output with its reference, in files, pipes or memory:
 *
 *     struct num_rules rules = {0};
 *     struct num_result result;
 *     bool compared = num_rules_add(&rules, "relative", "1e-6", &diag) &&
 *                     num_compare(&(struct num_comparison){&rules, {.path = "ref.txt"},
 *                                                          {.text = output, .name = "stdout"}},
 *                                 &result, &diag);
 */
#ifndef XTC_NUM_COMPARE_H
#define XTC_NUM_COMPARE_H

#include "num/rules.h"
#include "num/source.h"
#include "report/series.h"

enum {
    NUM_DEFAULT_SHOWN = 10,
    NUM_MOST_SERIES = 24
};

struct num_comparison {
    const struct num_rules *rules;
    struct num_data expected;
    struct num_data actual;
    uint64_t most_shown; /* differences; 0 for NUM_DEFAULT_SHOWN */
    bool wants_series;   /* for a report's plots; it is slower */
    /* NULL, or one that several comparisons share and that the caller checks after the last. */
    struct num_usage *usage;
};

struct num_result {
    bool differs;
    uint64_t difference_count;
    struct buffer summary; /* lines with the counts, the largest errors and what would pass */
    struct buffer details; /* lines that show the first differences */

    /* Private. */
    struct series_thinner columns[NUM_MOST_SERIES];
    struct report_series series[NUM_MOST_SERIES];
    struct arena arena;
};

/* False for trouble, which includes comparing nothing. Free the result either way. */
bool num_compare(const struct num_comparison *comparison, struct num_result *result,
                 struct diag *diag);

/* Sets a test's status, message and series, which point into the result. */
void num_result_fill_test(struct num_result *result, struct report_test *test);

void num_result_free(struct num_result *result);

#endif
