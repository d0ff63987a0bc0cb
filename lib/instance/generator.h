/* Runs a strategy, and hands over one shard of its documents, each validated. In the heap. */
#ifndef XTC_INSTANCE_GENERATOR_H
#define XTC_INSTANCE_GENERATOR_H

#include "instance/strategy.h"

enum strategy {
    STRATEGY_EACH,
    STRATEGY_PAIRWISE,
    STRATEGY_ALL,
    STRATEGY_WEIGHTED,
    STRATEGY_COUNT
};

extern const char *const strategy_names[STRATEGY_COUNT];

struct generator_options {
    enum strategy strategy;
    uint64_t count; /* of weighted documents; for the others, the most that are wanted; or 0 */
    double percent; /* of all combinations, in place of a count */
    bool wants_valid;
    bool wants_invalid;
    unsigned shard; /* from 1; 0 for all */
    unsigned shard_count;
};

struct generator {
    struct grammar *grammar;
    struct generator_options options;
    struct coverage *coverage;
    const struct combinations *combinations;
    uint64_t valid_count; /* of those handed over */
    uint64_t invalid_count;

    instance_taker *take;
    void *context;
    bool is_refused; /* by the taker */
    bool has_any;
};

struct generator *generator_new(struct grammar *grammar, struct generator_options options,
                                struct diag *diag);

/* Once only. False when the taker refuses one, or with `diag` set when there is no document. */
bool generator_run(struct generator *generator, instance_taker *take, void *context,
                   struct diag *diag);

/* How many documents a run would hand over, in its place; COUNTLESS when 64 bits cannot say. */
bool generator_count(struct generator *generator, uint64_t *count, struct diag *diag);

#endif
