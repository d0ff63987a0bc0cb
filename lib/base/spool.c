#include "base/spool.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *spool_folder(void)
{
    const char *folder = getenv("TMPDIR");

    return folder && *folder ? folder : "/tmp";
}

FILE *spool_open(struct diag *diag)
{
    char *path = xasprintf("%s/xtc-XXXXXX", spool_folder());
    int descriptor = mkostemp(path, O_CLOEXEC);
    FILE *spool = descriptor < 0 ? NULL : fdopen(descriptor, "w+");

    if (spool)
        unlink(path);
    else
        diag_set_errno(diag, spool_folder(), "create a temporary file");
    free(path);
    return spool;
}

bool spool_rewind(FILE *spool, struct diag *diag)
{
    if (fflush(spool) != 0 || ferror(spool) || fseek(spool, 0, SEEK_SET) != 0)
        return diag_set_errno(diag, spool_folder(), "write a temporary file");
    return true;
}
