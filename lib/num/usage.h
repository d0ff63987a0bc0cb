/* Finds rules that name a column or line which the data does not have. */
#ifndef XTC_NUM_USAGE_H
#define XTC_NUM_USAGE_H

#include "num/rules.h"

struct num_usage {
    const struct num_rules *rules;
    uint64_t *missing; /* for each scope, then the ignored columns: a column to be seen, or 0 */
    size_t missing_count;
    bool saw_content;
};

void num_usage_start(struct num_usage *usage, const struct num_rules *rules);

/* Call it for each token of the reference while `missing_count` is not 0. */
void num_usage_note(struct num_usage *usage, const struct num_token *token, uint64_t line,
                    uint64_t column);

/* Fails when a rule found nothing to apply to, or the rules left nothing to read. */
bool num_usage_check(const struct num_usage *usage, const char *name, struct diag *diag);

void num_usage_free(struct num_usage *usage);

#endif
