#include "report/destination.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/command.h"
#include "base/path.h"

void destination_clear(const struct destination *destination)
{
    if (destination->replaced && !destination->keeps_old)
        unlink(destination->replaced);
}

static void remove_files(void *context)
{
    const struct destination *destination = context;

    if (destination->file.temporary)
        unlink(destination->file.temporary);
    destination_clear(destination);
}

/* In a folder that takes no new file, the old one can at most be emptied. */
static void empty_old_file(const char *path)
{
    if (path_is_file(path) && truncate(path, 0) != 0)
        diag_warn(FILE_PLACE(path), "this file is from an earlier run");
}

bool destination_open(struct destination *destination, const char *path, struct diag *diag)
{
    char *replaced = outfile_target(path);

    *destination = (struct destination){
        .replaced = replaced,
        .keeps_old = replaced && command_reads(replaced),
        .hook = {remove_files, destination},
    };
    if (!outfile_open(&destination->file, path, diag)) {
        if (replaced && !destination->keeps_old)
            empty_old_file(replaced);
        free(replaced);
        return false;
    }

    if (replaced)
        interrupt_add(&destination->hook);
    return true;
}

bool destination_commit(struct destination *destination, struct diag *diag)
{
    interrupt_remove(&destination->hook);

    bool committed = outfile_commit(&destination->file, diag);
    if (!committed)
        destination_clear(destination);
    free(destination->replaced);
    return committed;
}

void destination_abandon(struct destination *destination)
{
    interrupt_remove(&destination->hook);
    outfile_abandon(&destination->file);
    destination_clear(destination);
    free(destination->replaced);
}
