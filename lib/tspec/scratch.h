/* Scratch folders: one for the run, in TMPDIR, and in it one for each worker. */
#ifndef XTC_TSPEC_SCRATCH_H
#define XTC_TSPEC_SCRATCH_H

#include "base/diag.h"
#include "base/interrupt.h"

/* Starts zeroed. It must not move while it is open. */
struct scratch {
    char *root;
    char *current; /* in a worker */
    unsigned serial;
    struct interrupt_hook hook;
};

/* All of it is removed by scratch_close(), or when a signal ends the process. */
bool scratch_open(struct scratch *scratch, struct diag *diag);
void scratch_close(struct scratch *scratch);

/* An empty folder that only this process uses, valid until the next call; NULL for trouble. */
const char *scratch_take(struct scratch *scratch, struct diag *diag);

#endif
