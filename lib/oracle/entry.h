/*
 * One file of a store: a header, a blank line and an output. Being one file, it is replaced whole
 * by a rename and can be read without a lock. toracle(5) has the format.
 */
#ifndef XTC_ORACLE_ENTRY_H
#define XTC_ORACLE_ENTRY_H

#include <stdio.h>

#include "base/digest.h"
#include "num/rules.h"
#include "num/source.h"

#define ORACLE_FORMAT "xtc-oracle 1"

enum oracle_field {
    ORACLE_REVISION,
    ORACLE_SHA256,
    ORACLE_ACTION,
    ORACLE_DATE,
    ORACLE_ORIGIN,
    ORACLE_PLATFORM,
    ORACLE_NOTE,
    ORACLE_VARIANT,
    ORACLE_FIELD_COUNT
};

/* Starts zeroed; close it whatever happened. */
struct oracle_entry {
    const char *fields[ORACLE_FIELD_COUNT]; /* NULL when absent */
    struct buffer rules;
    struct input input;

    /* Private. */
    off_t start; /* of the output */
    unsigned rules_line;
    struct arena arena;
};

bool oracle_entry_open(struct oracle_entry *entry, const char *path, struct diag *diag);

/* Makes an entry of a copy of the data, with this moment's date and platform. */
bool oracle_entry_create(struct oracle_entry *entry, struct num_data data, const char *origin,
                         struct diag *diag);

/* Copies the value, as one line. NULL removes the field. */
void oracle_entry_set(struct oracle_entry *entry, enum oracle_field field, const char *value);
void oracle_entry_set_rules(struct oracle_entry *entry, struct text rules);

/* Sets the action, and the date to now. */
void oracle_entry_stamp(struct oracle_entry *entry, const char *action);

unsigned long oracle_entry_revision(const struct oracle_entry *entry);

/* Adds the entry's rules to `rules`. */
bool oracle_entry_rules(const struct oracle_entry *entry, struct num_rules *rules,
                        struct diag *diag);

/* The output, from its start. It can be read once for each call. */
struct num_data oracle_entry_data(const struct oracle_entry *entry);

/* Whether the output has its checksum. */
bool oracle_entry_verify(const struct oracle_entry *entry, struct diag *diag);

/* Writes the output alone. Errors in writing stay in the stream. */
bool oracle_entry_print(const struct oracle_entry *entry, FILE *out, struct diag *diag);

/* Creates the folders, and replaces the file atomically. */
bool oracle_entry_save(struct oracle_entry *entry, const char *path, struct diag *diag);

void oracle_entry_close(struct oracle_entry *entry);

#endif
