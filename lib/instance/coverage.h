/* Which goals of a grammar the documents so far have covered. In the heap. */
#ifndef XTC_INSTANCE_COVERAGE_H
#define XTC_INSTANCE_COVERAGE_H

#include "instance/draft.h"

enum goal_kind {
    GOAL_ELEMENT,
    GOAL_ATTRIBUTE,
    GOAL_BRANCH,
    GOAL_LISTED_VALUE,
    GOAL_BOUNDARY,
    GOAL_TYPICAL_VALUE, /* beside the boundaries; the summary leaves it out */
    GOAL_NONE           /* an option that is nothing to strive for */
};

struct coverage {
    const struct grammar *grammar;
    bool *covered;       /* by goal */
    const char **labels; /* by goal; made when first needed */
    size_t totals[GOAL_NONE + 1];
    size_t counts[GOAL_NONE + 1];

    /* Called for each goal when it is first covered; may be NULL. */
    void (*notify)(void *context, const struct point *point, uint32_t option);
    void *context;
};

enum goal_kind goal_kind(const struct point *point, uint32_t option);

struct coverage *coverage_new(const struct grammar *grammar) RETURNS_NONNULL;

/*
 * Records what a valid draft covers, and returns how many goals are new. Appends the labels of
 * those or, without `only_new`, of the draft's first decisions.
 */
size_t coverage_add(struct coverage *coverage, const struct draft *draft, bool only_new,
                    struct buffer *labels);

/* Appends a sentence such as "12/12 elements, 3/4 attributes". */
void coverage_summarize(const struct coverage *coverage, struct buffer *out);

#endif
