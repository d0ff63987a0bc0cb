/* What can be made of outputs without a reference: a table, or a template. */
#ifndef XTC_NUM_CUT_H
#define XTC_NUM_CUT_H

#include <stdio.h>

#include "num/rules.h"
#include "num/source.h"

/* Writes the numbers of each line between tabs, or with `is_flat` each on a line of its own. */
bool num_cut(const struct num_rules *rules, struct num_data data, bool is_flat, FILE *out,
             struct diag *diag);

/* Writes a template that all these outputs of one program match. */
bool num_draft(const struct num_rules *rules, char *const *paths, size_t count, FILE *out,
               struct diag *diag);

#endif
