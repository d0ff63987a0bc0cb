#include "report/destination.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void remove_files(void *context)
{
    const struct destination *destination = context;

    if (destination->file.temporary)
        unlink(destination->file.temporary);
    if (destination->replaced && !destination->keeps_old)
        unlink(destination->replaced);
}

bool destination_open(struct destination *destination, const char *path, struct diag *diag)
{
    struct stat old;

    *destination = (struct destination){.hook = {remove_files, destination}};
    if (!outfile_open(&destination->file, path, diag)) {
        /* In a folder that takes no new file, the old one can at most be emptied. */
        if (stat(path, &old) == 0 && S_ISREG(old.st_mode) && truncate(path, 0) != 0)
            diag_warn(FILE_PLACE(path), "this file is from an earlier run");
        return false;
    }

    if (destination->file.is_regular) {
        destination->replaced = xstrdup(destination->file.path);
        interrupt_add(&destination->hook);
    }
    return true;
}

bool destination_commit(struct destination *destination, struct diag *diag)
{
    interrupt_remove(&destination->hook);

    bool committed = outfile_commit(&destination->file, diag);
    if (!committed)
        remove_files(destination);
    free(destination->replaced);
    return committed;
}

void destination_abandon(struct destination *destination)
{
    interrupt_remove(&destination->hook);
    outfile_abandon(&destination->file);
    remove_files(destination);
    free(destination->replaced);
}
