#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

enum {
    MOST_LINKS = 40
};

static const char *name_in_folder(const struct outfile *file)
{
    return file->folder == AT_FDCWD ? file->path : path_name(file->path);
}

static int link_unnamed(const struct outfile *file)
{
    char source[40];

    snprintf(source, sizeof(source), "/proc/self/fd/%d", fileno(file->stream));
    return linkat(AT_FDCWD, source, file->folder, file->temporary, AT_SYMLINK_FOLLOW);
}

/* Gives a hidden name beside the target to the open file, or else to a new one. -1 on failure. */
static int name_temporary(struct outfile *file, mode_t mode)
{
    static unsigned serial;
    const char *name = name_in_folder(file);
    int result;

    do {
        free(file->temporary);
        file->temporary = xasprintf("%.*s.xtc-partial-%ld-%u", (int)(path_name(name) - name), name,
                                    (long)getpid(), serial++);
        result = file->stream ? link_unnamed(file)
                              : openat(file->folder, file->temporary,
                                       O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (result < 0 && errno == EEXIST);
    return result;
}

static FILE *create_regular(struct outfile *file, mode_t mode)
{
    char *folder = path_folder(name_in_folder(file));
    int descriptor = access("/proc/self/fd", X_OK) == 0
                         ? openat(file->folder, folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                         : -1;

    free(folder);
    if (descriptor < 0)
        descriptor = name_temporary(file, mode);

    file->is_regular = true;
    return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

/* Such as the one that /dev/stdout leads to. Whoever opened that file may have written to it. */
static bool is_link_to_open_file(const struct stat *link)
{
    struct stat processes;

    return stat("/proc/self", &processes) == 0 && link->st_dev == processes.st_dev;
}

/* Where symbolic links lead, even if nothing is there yet. NULL for a circle or an open file. */
static char *follow_links(const char *path)
{
    char *place = xstrdup(path);
    char target[PATH_MAX];
    struct stat link;

    for (int count = 0; lstat(place, &link) == 0 && S_ISLNK(link.st_mode); count++) {
        ssize_t length = readlink(place, target, sizeof(target) - 1);
        char *folder = path_folder(place);

        free(place);
        if (length < 0 || count == MOST_LINKS || is_link_to_open_file(&link)) {
            free(folder);
            return NULL;
        }

        target[length] = '\0';
        place = path_join(folder, target);
        free(folder);
    }
    return place;
}

char *outfile_target(const char *path)
{
    struct stat old;

    if (!path || strcmp(path, "-") == 0 || (stat(path, &old) == 0 && !S_ISREG(old.st_mode)))
        return NULL;
    return follow_links(path);
}

static FILE *open_stream(struct outfile *file, const char *path)
{
    struct stat old;

    file->path = outfile_target(path);
    if (!file->path) {
        file->path = xstrdup(path);
        return fopen(path, "ae");
    }

    FILE *stream = create_regular(file, 0666);
    if (stream && stat(file->path, &old) == 0)
        fchmod(fileno(stream), old.st_mode & 0777);
    return stream;
}

static void release(struct outfile *file)
{
    free(file->path);
    free(file->temporary);
    *file = (struct outfile){0};
}

static bool take_stream(struct outfile *file, FILE *stream, const char *path, struct diag *diag)
{
    file->stream = stream;
    if (stream)
        return true;

    diag_set_errno(diag, path, "write");
    release(file);
    return false;
}

bool outfile_open(struct outfile *file, const char *path, struct diag *diag)
{
    bool is_stdout = !path || strcmp(path, "-") == 0;

    *file = (struct outfile){.folder = AT_FDCWD};
    return take_stream(file, is_stdout ? stdout : open_stream(file, path), path, diag);
}

bool outfile_open_in(struct outfile *file, int folder, const char *path, mode_t mode,
                     struct diag *diag)
{
    *file = (struct outfile){.path = xstrdup(path), .folder = folder};
    return take_stream(file, create_regular(file, mode), path, diag);
}

bool outfile_commit(struct outfile *file, struct diag *diag)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);

    if (written && file->is_regular && !file->temporary)
        written = name_temporary(file, 0) == 0;
    if (file->path) {
        written = fclose(file->stream) == 0 && written;
        file->stream = NULL;
    }
    if (written && file->temporary)
        written = renameat(file->folder, file->temporary, file->folder, name_in_folder(file)) == 0;

    if (written) {
        release(file);
        return true;
    }

    diag_set_errno(diag, file->path, file->path ? "write" : "write the output");
    clearerr(stdout); /* said once is enough */
    outfile_abandon(file);
    return false;
}

void outfile_abandon(struct outfile *file)
{
    if (file->path && file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlinkat(file->folder, file->temporary, 0);
    release(file);
}

bool outfile_write(const char *path, struct text content, struct diag *diag)
{
    struct outfile file;

    if (!outfile_open(&file, path, diag))
        return false;
    if (content.length)
        fwrite(content.data, 1, content.length, file.stream);
    return outfile_commit(&file, diag);
}
