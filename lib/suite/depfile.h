/* Dependency files for Make. */
#ifndef XTC_SUITE_DEPFILE_H
#define XTC_SUITE_DEPFILE_H

#include "base/diag.h"

/*
 * Writes a rule that makes `output` depend on every file that xml/resolve.h has noted, and an empty
 * rule for each of those, so that removing one is no error. Without an output file the target is
 * `path` less its last suffix. A NULL path writes nothing.
 */
bool depfile_write(const char *path, const char *output, struct diag *diag);

/* In a worker: appends the files noted since the last call, for depfile_unpack() in its parent. */
void depfile_pack(struct buffer *out);

/* Notes the files at the start of `bytes`, and returns what follows them. */
struct text depfile_unpack(struct text bytes);

/* Stores the path, and has every file and folder that is read from now on noted. */
const char *depfile_option(const char *argument, void *target);

// clang-format off
#define DEPFILE_OPTION(variable)                                                                   \
    {0, "depfile", "FILE", "list the files that were read in FILE, for Make",                      \
     .parse = depfile_option, .target = &(variable)}
// clang-format on

#endif
