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

// clang-format off
#define DEPFILE_OPTION(variable)                                                                   \
    {0, "depfile", "FILE", "list the files that were read in FILE, for Make", .string = &(variable)}
// clang-format on

#endif
