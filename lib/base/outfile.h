/*
 * Output to stdout or to a file. A regular file is replaced whole or not at all. Where the file
 * system allows it, the new one has no name until then, so that a killed writer leaves nothing.
 */
#ifndef XTC_BASE_OUTFILE_H
#define XTC_BASE_OUTFILE_H

#include <stdio.h>
#include <sys/types.h>

#include "base/diag.h"

struct outfile {
    FILE *stream;
    char *path;      /* NULL for stdout */
    bool is_regular; /* not stdout, a device or a pipe */
    int folder;      /* that holds it; AT_FDCWD to go by the path */
    char *temporary; /* NULL, or its name until the commit, from `folder` */
};

/*
 * The regular file, old or new, that output to `path` replaces, for the caller to free. NULL for
 * what is written in place: stdout, a device, a pipe or an open file such as /dev/stderr.
 */
char *outfile_target(const char *path);

/* A NULL path or `-` is stdout. */
bool outfile_open(struct outfile *file, const char *path, struct diag *diag);

/* A regular file in an open folder. It replaces whatever has the last name of `path` there. */
bool outfile_open_in(struct outfile *file, int folder, const char *path, mode_t mode,
                     struct diag *diag);

/* Checks that all was written, and puts the file in place. Closes it either way. */
bool outfile_commit(struct outfile *file, struct diag *diag);

/* Closes the file and leaves the old one as it was. */
void outfile_abandon(struct outfile *file);

/* Opens, writes and commits. */
bool outfile_write(const char *path, struct text content, struct diag *diag);

#endif
