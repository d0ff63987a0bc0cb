/*
 * Running totals, such as `sum(preceding-sibling::row/@amount)`: an aggregate of what a chain of
 * steps finds from a vector. When the vector comes again with more items, only those are added.
 */
#ifndef XTC_XPATH_RUNNING_H
#define XTC_XPATH_RUNNING_H

#include "xpath/function.h"

/* An aggregate of the items so far. It starts zeroed. */
struct tally {
    struct value result;
    int64_t count;
    uint64_t kinds;
};

struct aggregator {
    void (*add)(const struct builtin_call *call, struct tally *tally, const struct expr *items,
                const struct context *context);
    struct value (*conclude)(const struct builtin_call *call, const struct tally *tally);
};

/* What stands for a prepared call with one argument, or NULL if that is no such chain. */
struct expr *expr_running(const struct builtin_call *call, const struct aggregator *aggregator);

#endif
