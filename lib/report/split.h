/* Cuts a stream of reports into documents, at each report's end tag. */
#ifndef XTC_REPORT_SPLIT_H
#define XTC_REPORT_SPLIT_H

#include <sys/types.h>

#include "base/diag.h"

/* Set the first two, and `pending` if some bytes have been read already. */
struct splitter {
    ssize_t (*read)(void *source, void *bytes, size_t size, struct diag *diag);
    void *source;
    struct buffer pending;

    size_t taken;        /* of the pending bytes */
    unsigned lines;      /* line ends before those not taken */
    bool in_document;    /* and before its end tag */
    bool at_end;         /* of the source */
    struct diag failure; /* set when the source could not be read */
};

/* Skips the rest of the current document and white space. Says whether another one follows. */
bool splitter_next(struct splitter *splitter);

/* Reads the current document of a `struct splitter`, into a block of a kilobyte or more. */
ssize_t splitter_read(void *context, void *bytes, size_t size, struct diag *diag);

void splitter_free(struct splitter *splitter);

#endif
