/*
 * Changes to a store. Each takes the lock, and puts a reference into the history before it replaces
 * it, so that no interruption loses one.
 */
#ifndef XTC_ORACLE_CHANGE_H
#define XTC_ORACLE_CHANGE_H

#include "oracle/store.h"

struct oracle_change {
    const char *name;
    const char *variant; /* NULL where it is evident; set to the one that was changed */
    struct text rules;   /* when empty, those of the reference are kept */
    const char *note;
    bool force;
};

/* Stores an output from oracle_entry_create(). Unless forced, it refuses to replace one. */
bool oracle_put(struct oracle *store, struct oracle_change *change, struct oracle_entry *output,
                struct diag *diag);

/* Makes the pending output the reference. Unless forced, it refuses one that looks broken. */
bool oracle_accept(struct oracle *store, struct oracle_change *change, struct diag *diag);

/* Makes a copy of a version in the history the reference. */
bool oracle_restore(struct oracle *store, struct oracle_key version, struct diag *diag);

/* Moves a reference into the history. */
bool oracle_retire(struct oracle *store, struct oracle_key reference, struct diag *diag);

#endif
