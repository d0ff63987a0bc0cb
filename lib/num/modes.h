/* The ways of comparing that num_compare() chooses from. An error is left in a reader. */
#ifndef XTC_NUM_MODES_H
#define XTC_NUM_MODES_H

#include "num/tally.h"

void num_compare_tokens(struct num_tally *tally);
void num_compare_template(struct num_tally *tally, struct diag *diag);

/* Stops at the first difference, and writes the result itself. */
void num_compare_bytes(struct num_tally *tally);

#endif
