#include "tspec/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

enum {
    DEEPEST_FOLDER = 256
};

static int open_folder(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* Follows no link. It runs in a signal handler too, which rules out nftw() and readdir(). */
static void remove_tree(int parent, const char *name, unsigned depth)
{
    _Alignas(struct dirent64) char block[2048];
    ssize_t size;

    if (unlinkat(parent, name, 0) == 0 || errno != EISDIR || depth > DEEPEST_FOLDER)
        return;

    fchmodat(parent, name, S_IRWXU, 0);
    int folder = open_folder(parent, name);
    if (folder < 0)
        return;

    while ((size = getdents64(folder, block, sizeof(block))) > 0) {
        for (const char *at = block; at < block + size;) {
            const struct dirent64 *entry = (const void *)at;

            if (!is_dots(entry->d_name))
                remove_tree(folder, entry->d_name, depth + 1);
            at += entry->d_reclen;
        }
    }

    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

static void remove_all(void *context)
{
    const struct scratch *scratch = context;

    remove_tree(AT_FDCWD, scratch->root, 0);
}

bool scratch_open(struct scratch *scratch, struct diag *diag)
{
    const char *setting = getenv("TMPDIR");
    const char *parent = setting && *setting ? setting : "/tmp";
    char *real = realpath(parent, NULL);

    scratch->root = real ? path_join(real, "tspec-XXXXXX") : NULL;
    free(real);

    if (!scratch->root || !mkdtemp(scratch->root)) {
        diag_set_errno(diag, parent, "create a scratch folder");
        free(scratch->root);
        return false;
    }

    scratch->hook = (struct interrupt_hook){remove_all, scratch};
    interrupt_add(&scratch->hook);
    return true;
}

void scratch_close(struct scratch *scratch)
{
    remove_all(scratch);
    interrupt_remove(&scratch->hook);
    free(scratch->root);
}

static bool is_untouched(const char *path)
{
    DIR *folder = opendir(path);
    const struct dirent *entry;
    struct stat status;

    if (!folder)
        return false;

    while ((entry = readdir(folder)) && is_dots(entry->d_name))
        continue;

    bool is_as_made =
        !entry && fstat(dirfd(folder), &status) == 0 && (status.st_mode & ACCESSPERMS) == S_IRWXU;
    closedir(folder);
    return is_as_made;
}

const char *scratch_take(struct scratch *scratch, struct diag *diag)
{
    /* Most tools write nothing, and making and removing a folder is slow beside a small test. */
    if (scratch->current && is_untouched(scratch->current))
        return scratch->current;

    if (scratch->current)
        remove_tree(AT_FDCWD, scratch->current, 0);
    free(scratch->current);

    scratch->current = xasprintf("%s/%ld-%u", scratch->root, (long)getpid(), scratch->serial++);
    if (mkdir(scratch->current, S_IRWXU) == 0)
        return scratch->current;

    diag_set_errno(diag, scratch->current, "create a scratch folder");
    return NULL;
}
