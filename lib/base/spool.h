/* Temporary files without a name, in TMPDIR, for output whose start depends on its end. */
#ifndef XTC_BASE_SPOOL_H
#define XTC_BASE_SPOOL_H

#include <stdio.h>

#include "base/diag.h"

/* Open for writing and reading. The caller closes it. */
FILE *spool_open(struct diag *diag);

/* Checks that all was written, and goes back to the start. */
bool spool_rewind(FILE *spool, struct diag *diag);

#endif
