/* The folder of references that toracle(5) describes: its layout, its names and its lock. */
#ifndef XTC_ORACLE_STORE_H
#define XTC_ORACLE_STORE_H

#include "base/list.h"
#include "oracle/entry.h"

#define ORACLE_DEFAULT_VARIANT "default"

/* The property of a report's test that names a reference. Pruning keeps all that are named. */
#define ORACLE_PROPERTY "oracle"

/* Whatever the functions here return lives until oracle_close(). */
struct oracle {
    const char *folder;
    struct arena arena;
    int lock; /* a descriptor, or -1 */
};

enum oracle_area {
    ORACLE_REFERENCES,
    ORACLE_HISTORY,
    ORACLE_PENDING
};

/* Which file. Only the history has revisions, and pending outputs have no variant. */
struct oracle_key {
    enum oracle_area area;
    const char *name;
    const char *variant;
    unsigned long revision;
};

struct oracle_keys {
    struct oracle_key *items; /* to free() */
    size_t count;
    size_t capacity;
};

/* A NULL folder is $TORACLE_STORE, or else "oracle". Close the store whatever these return. */
bool oracle_open(struct oracle *store, const char *folder, struct diag *diag);
bool oracle_create(struct oracle *store, const char *folder, struct diag *diag);
void oracle_close(struct oracle *store);

/* Waits for other writers. Every change but the removal of a pending output needs it. */
bool oracle_lock(struct oracle *store, struct diag *diag);
void oracle_unlock(struct oracle *store);

/* The variant may be NULL. */
bool oracle_check_name(const char *name, const char *variant, struct diag *diag);

const char *oracle_path(struct oracle *store, struct oracle_key key);

/* Adds the keys in an area, in order. The pattern's name and variant select where they are set. */
bool oracle_find(struct oracle *store, struct oracle_key pattern, struct oracle_keys *keys,
                 struct diag *diag);

/* The one reference that a name and perhaps a variant mean: the only one, or the default. */
bool oracle_choose(struct oracle *store, struct oracle_key *key, struct diag *diag);

#endif
