/* Finds the references that no test uses, and those that were pruned. */
#ifndef XTC_ORACLE_PRUNE_H
#define XTC_ORACLE_PRUNE_H

#include "oracle/store.h"

/* Adds the references that these reports do not name. Fails unless they are of a complete run. */
bool oracle_find_unused(struct oracle *store, char *const *reports, size_t count,
                        struct oracle_keys *unused, struct diag *diag);

/* Adds the last version of each variant that is only in the history. `pattern` selects. */
bool oracle_find_pruned(struct oracle *store, struct oracle_key pattern, struct oracle_keys *pruned,
                        struct diag *diag);

#endif
