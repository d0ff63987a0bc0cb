#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

/* Creates a hidden file beside the target, with the mode that a new file would get. */
static int create_temporary(struct outfile *file)
{
    static unsigned serial;
    char *folder = path_folder(file->path);
    int descriptor;

    do {
        free(file->temporary);
        file->temporary = xasprintf("%s/.xtc-partial-%ld-%u", folder, (long)getpid(), serial++);
        descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);

    free(folder);
    return descriptor;
}

static FILE *open_stream(struct outfile *file, const char *path)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool in_place = exists && (!S_ISREG(old.st_mode) || strcmp(path, "/dev/stdout") == 0);

    /* Writing through a symbolic link replaces its target. */
    file->path = exists && !in_place ? realpath(path, NULL) : NULL;
    if (!file->path)
        file->path = xstrdup(path);
    if (in_place)
        return fopen(path, "ae");

    int descriptor = create_temporary(file);
    if (descriptor < 0)
        return NULL;
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    return fdopen(descriptor, "w");
}

static void release(struct outfile *file)
{
    free(file->path);
    free(file->temporary);
    *file = (struct outfile){0};
}

bool outfile_open(struct outfile *file, const char *path, struct diag *diag)
{
    *file = (struct outfile){.stream = stdout};
    if (!path || strcmp(path, "-") == 0)
        return true;

    file->stream = open_stream(file, path);
    if (file->stream)
        return true;

    diag_set_errno(diag, path, "write");
    release(file);
    return false;
}

bool outfile_commit(struct outfile *file, struct diag *diag)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);

    if (file->path) {
        written = fclose(file->stream) == 0 && written;
        file->stream = NULL;
    }
    if (written && file->temporary)
        written = rename(file->temporary, file->path) == 0;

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
        unlink(file->temporary);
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
