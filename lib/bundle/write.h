/* Collects files, and writes them as a bundle. */
#ifndef XTC_BUNDLE_WRITE_H
#define XTC_BUNDLE_WRITE_H

#include <sys/stat.h>

#include "base/table.h"
#include "bundle/archive.h"
#include "bundle/manifest.h"

/* Starts zeroed. */
struct bundle_plan {
    LIST(struct planned_member *) members;
    LIST(struct stat) excluded;
    struct table by_name;
    struct table by_path;
    struct arena arena;
};

/* Keeps a file out of the folders that are added: the bundle itself, and the one it replaces. */
void bundle_plan_exclude(struct bundle_plan *plan, const struct stat *file);

/*
 * These return the member's name, which stays the plan's. A file is named by its way from the
 * working directory, less any `../`, and is added only once. `files/` goes before a name that is
 * taken. The plan closes a spool, which must be flushed by the time of writing.
 */
const char *bundle_plan_file(struct bundle_plan *plan, const char *path, bool is_report);
const char *bundle_plan_spool(struct bundle_plan *plan, const char *name, FILE *spool,
                              bool is_report);

/* Adds a file, or the regular files below a folder, in byte order and warning of any others. */
bool bundle_plan_path(struct bundle_plan *plan, const char *path, struct diag *diag);

/* Reads every file twice, as the manifest comes first, and fails if one changes meanwhile. */
bool bundle_write(const struct bundle_plan *plan, FILE *stream, const struct archive_format *format,
                  struct diag *diag);

void bundle_plan_free(struct bundle_plan *plan);

#endif
