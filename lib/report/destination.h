/*
 * Where a report or its rendering goes. Unlike other output, when the new file cannot be completed
 * the old one is removed: it may be green. One that the command reads is always kept.
 */
#ifndef XTC_REPORT_DESTINATION_H
#define XTC_REPORT_DESTINATION_H

#include "base/interrupt.h"
#include "base/outfile.h"

/* It must not move while it is open. */
struct destination {
    struct outfile file;
    char *replaced; /* the regular file that a commit replaces, or NULL */
    bool keeps_old; /* it is an input, or no report */
    struct interrupt_hook hook;
};

/* A NULL path or `-` is stdout. */
bool destination_open(struct destination *destination, const char *path, struct diag *diag);

/*
 * Removes the old file now, so that not even SIGKILL leaves it. That is not for a filter from
 * reports to reports: an earlier command of its pipeline may have yet to read the file.
 */
void destination_clear(const struct destination *destination);

/* Both close it. */
bool destination_commit(struct destination *destination, struct diag *diag);
void destination_abandon(struct destination *destination);

#endif
