/* The first member of a bundle, which lists the others in order; xtc-bundle(5) describes it. */
#ifndef XTC_BUNDLE_MANIFEST_H
#define XTC_BUNDLE_MANIFEST_H

#include "base/arena.h"
#include "base/digest.h"
#include "base/list.h"

#define MANIFEST_NAME "MANIFEST"

enum {
    MANIFEST_LIMIT = 64 * 1024 * 1024
};

enum entry_role {
    ROLE_FILE,
    ROLE_PROGRAM, /* an executable file */
    ROLE_REPORT
};

struct manifest_entry {
    const char *name;
    enum entry_role role;
    uint64_t size;
    struct digest digest;
};

/* Starts zeroed. */
struct manifest {
    const char *format;    /* the name of the archive format that it was written in */
    const char *libraries; /* archive_library_versions() of the writer */
    LIST(struct manifest_entry) entries;
    struct arena arena;
};

void manifest_write(const struct manifest *manifest, struct buffer *out);

/* Refuses damage, and any name that is repeated or could lead out of a folder. */
bool manifest_read(struct manifest *manifest, struct text content, const char *bundle_name,
                   struct diag *diag);

void manifest_free(struct manifest *manifest);

#endif
