/* Each rule as a command-line option. */
#ifndef XTC_NUM_OPTIONS_H
#define XTC_NUM_OPTIONS_H

#include "base/command.h"
#include "num/rules.h"

/* An option table with the rules and --rules, then `own`. It is static: one for each process. */
const struct command_option *num_options_table(const struct command_option *own, bool only_reading);

bool num_options_given(void);

/* Adds what was given, the files first so that options override them. */
bool num_options_apply(struct num_rules *rules, struct diag *diag);

#endif
