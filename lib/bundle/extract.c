#include "bundle/extract.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/outfile.h"
#include "base/path.h"

enum {
    BLOCK_SIZE = 64 * 1024,
    FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC
};

/* Opens the folder that holds `name` below `root`, creating what is missing; -1 with errno. */
static int open_parent(int root, const char *name)
{
    int folder = openat(root, ".", FOLDER_FLAGS);

    for (const char *slash; folder >= 0 && (slash = strchr(name, '/')); name = slash + 1) {
        char *step = xstrndup(name, (size_t)(slash - name));
        bool exists = mkdirat(folder, step, 0777) == 0 || errno == EEXIST;
        int inner = exists ? openat(folder, step, FOLDER_FLAGS | O_NOFOLLOW) : -1;
        int reason = errno;

        free(step);
        close(folder);
        folder = inner;
        errno = reason;
    }
    return folder;
}

static bool write_in(int folder, struct bundle *bundle, const struct manifest_entry *entry,
                     const char *path, struct diag *diag)
{
    struct outfile file;
    char block[BLOCK_SIZE];
    ssize_t count;

    if (!outfile_open_in(&file, folder, path, entry->role == ROLE_PROGRAM ? 0777 : 0666, diag))
        return false;

    do
        count = bundle_read(bundle, block, sizeof(block), diag);
    while (count > 0 && fwrite(block, (size_t)count, 1, file.stream) == 1);

    if (count >= 0)
        return outfile_commit(&file, diag);
    outfile_abandon(&file);
    return false;
}

static bool extract_member(struct bundle *bundle, const struct manifest_entry *entry, int root,
                           const char *root_path, struct diag *diag)
{
    char *path = path_join(root_path, entry->name);
    int folder = open_parent(root, entry->name);
    bool written = false;

    if (folder >= 0) {
        written = write_in(folder, bundle, entry, path, diag);
        close(folder);
    } else if (errno == ENOTDIR || errno == ELOOP) {
        diag_set(diag, FILE_PLACE(path), "cannot write: a link or a file is in the way");
    } else {
        diag_set_errno(diag, path, "write");
    }

    free(path);
    return written;
}

bool bundle_extract(struct bundle *bundle, const char *folder, uint64_t limit, struct diag *diag)
{
    const struct manifest_entry *entry;
    uint64_t left = limit;
    int found;

    LIST_EACH (listed, bundle_manifest(bundle)->entries) {
        if (listed->size > left)
            return diag_set(diag, NO_PLACE,
                            "the bundle unpacks to more than the limit of %" PRIu64
                            " MiB (--max-size raises it)",
                            limit >> 20);
        left -= listed->size;
    }
    if (!path_make_folders(folder, diag))
        return false;

    int root = open(folder, FOLDER_FLAGS);
    if (root < 0)
        return diag_set_errno(diag, folder, "open the folder");

    do
        found = bundle_next(bundle, &entry, diag);
    while (found > 0 && extract_member(bundle, entry, root, folder, diag));

    close(root);
    return found == 0;
}
