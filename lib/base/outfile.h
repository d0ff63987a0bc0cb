/* Output to stdout or to a file. A regular file is replaced whole or not at all. */
#ifndef XTC_BASE_OUTFILE_H
#define XTC_BASE_OUTFILE_H

#include <stdio.h>

#include "base/diag.h"

struct outfile {
    FILE *stream;
    char *path;      /* NULL for stdout */
    char *temporary; /* what is written until the commit; NULL for stdout, devices and pipes */
};

/* A NULL path or `-` is stdout. */
bool outfile_open(struct outfile *file, const char *path, struct diag *diag);

/* Checks that all was written, and puts the file in place. Closes it either way. */
bool outfile_commit(struct outfile *file, struct diag *diag);

/* Closes the file and leaves the old one as it was. */
void outfile_abandon(struct outfile *file);

/* Opens, writes and commits. */
bool outfile_write(const char *path, struct text content, struct diag *diag);

#endif
