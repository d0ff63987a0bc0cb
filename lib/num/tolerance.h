/* Whether one number is close enough to another. Every boundary is exact and inclusive. */
#ifndef XTC_NUM_TOLERANCE_H
#define XTC_NUM_TOLERANCE_H

#include "base/arena.h"
#include "base/diag.h"
#include "num/value.h"

/* A value passes by any one part. Zeroed, it asks for equality. */
struct num_tolerance {
    struct num_token absolute;
    struct num_token relative;
    struct num_token peak;
    uint64_t digits;
    uint64_t ulps;
    uint64_t float_ulps;

    /* Errors up to these pass for sure. */
    double sure_absolute;
    double sure_relative;
};

/* Sets a part by the name of its rule. Its text is kept in `arena`. The message has no place. */
bool num_tolerance_set(struct num_tolerance *tolerance, struct text name, struct text value,
                       struct arena *arena, struct diag *diag);

/* Splits `name=value`. */
bool num_split_setting(struct text setting, struct text *name, struct text *value,
                       struct diag *diag);

/* Both numbers are finite. `peak` is the column's largest magnitude, or NULL. */
bool num_is_within(const struct num_tolerance *tolerance, const struct num_token *expected,
                   const struct num_token *actual, const struct num_token *peak);

enum {
    NUM_BOUND_SIZE = 32
};

/* The least tolerance of two digits that passes a pair; "" when there is none to write. */
void num_least_bound(const struct num_token *expected, const struct num_token *actual,
                     bool is_relative, char bound[NUM_BOUND_SIZE]);

#endif
