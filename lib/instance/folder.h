/*
 * A folder of instances. A file in it is whole or absent, and is listed in the manifest before it
 * is there. Until the end that has another name, so after any interruption it says what is ours.
 */
#ifndef XTC_INSTANCE_FOLDER_H
#define XTC_INSTANCE_FOLDER_H

#include "base/outfile.h"

struct folder {
    const char *path; /* NULL while it is not open */
    int descriptor;
    struct diag *diag;
};

/* Makes it if need be, and removes the files of its previous manifest. Close it either way. */
bool folder_open(struct folder *folder, const char *path, struct diag *diag);

/* The caller closes the stream. */
FILE *folder_begin_manifest(const struct folder *folder);

/* Checks that all was written so far. */
bool folder_flush_manifest(const struct folder *folder, FILE *manifest);

/* Gives the manifest its name. */
bool folder_finish_manifest(const struct folder *folder, FILE *manifest);

/* Fails if the name is taken. The file gets it when it is committed. */
bool folder_create(const struct folder *folder, const char *name, struct outfile *file);

void folder_close(struct folder *folder);

#endif
