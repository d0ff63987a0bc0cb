/*
 * Where a report or its rendering goes. Unlike other output, when the new file cannot be completed
 * the old one is removed: it may be green.
 */
#ifndef XTC_REPORT_DESTINATION_H
#define XTC_REPORT_DESTINATION_H

#include "base/interrupt.h"
#include "base/outfile.h"

/* It must not move while it is open. */
struct destination {
    struct outfile file;
    char *replaced; /* the regular file that a commit replaces, or NULL */
    bool keeps_old; /* for output that turns out to hold no report */
    struct interrupt_hook hook;
};

/* A NULL path or `-` is stdout. */
bool destination_open(struct destination *destination, const char *path, struct diag *diag);

/* Both close it. */
bool destination_commit(struct destination *destination, struct diag *diag);
void destination_abandon(struct destination *destination);

#endif
