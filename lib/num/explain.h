/* Puts what a comparison has found into words, in the details and summary of its result. */
#ifndef XTC_NUM_EXPLAIN_H
#define XTC_NUM_EXPLAIN_H

#include "num/tally.h"

/* Shows two tokens in their lines, if it is among the first. `place` is in the expected view. */
void num_explain_difference(struct num_tally *tally, const struct num_token *expected,
                            const struct num_token *actual, const char *place);

/* The same for two numbers, each with the digits and commas that precede it. */
void num_explain_doubt(struct num_tally *tally, const struct num_doubt *doubt,
                       const struct num_token *expected, const struct num_token *actual);

/* Shows where the readers stand, `offset` bytes into an exact comparison. */
void num_explain_bytes(const struct num_tally *tally, uint64_t offset);

/* Writes the verdict and the summary of a comparison by tokens. */
void num_explain_outcome(struct num_tally *tally);

#endif
