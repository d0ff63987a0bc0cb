/* The strategies, which make drafts, and what they ask of the generator that runs them. */
#ifndef XTC_INSTANCE_STRATEGY_H
#define XTC_INSTANCE_STRATEGY_H

#include "instance/coverage.h"

#define COUNTLESS UINT64_MAX

/* A finished document. Its parts are valid during the call that takes it. */
struct instance {
    uint64_t number;   /* from 1, among the valid ones or among the invalid ones */
    const char *fault; /* its kind, in one word; NULL for a valid document */
    struct text about; /* what it exercises, or where its fault is */
    const struct xsd_node *root;
};

/* False stops the generation. */
typedef bool instance_taker(void *context, const struct instance *instance);

/* each.c: documents until every goal is covered, or has been noted as a shortfall. */

bool each_generate(struct grammar *grammar, struct coverage *coverage, instance_taker *take,
                   void *context);

/* combine.c: numbered drafts that hold all combinations of options, or all pairs of them. */

struct combinations;

/* NULL when there are too many pairs. */
struct combinations *combinations_new(const struct grammar *grammar, bool only_pairs,
                                      struct diag *diag);

/* COUNTLESS when 64 bits cannot hold it. */
uint64_t combinations_count(const struct combinations *combinations);

void combinations_pick(const struct combinations *combinations, uint64_t index,
                       struct draft *draft);

/* weighted.c: one of `count` drafts, which are shared out by the weights. */

void weighted_pick(struct draft *draft, uint64_t index, uint64_t count, struct random *random);

/* invalid.c: documents with one fault each. */

bool invalid_generate(struct grammar *grammar, instance_taker *take, void *context);

#endif
