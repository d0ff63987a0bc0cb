#include "instance/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "instance/listing.h"
#include "xdm/heap.h"

#define UNFINISHED_NAME LISTING_NAME ".part"

static const char *path_of(const struct folder *folder, const char *name)
{
    return heap_adopt(path_join(folder->path, name));
}

static bool fail(const struct folder *folder, const char *name, const char *action)
{
    return diag_set_errno(folder->diag, path_of(folder, name), action);
}

static bool remove_file(const struct folder *folder, const char *name)
{
    return unlinkat(folder->descriptor, name, 0) == 0 || errno == ENOENT ||
           fail(folder, name, "remove");
}

static bool rename_file(const struct folder *folder, const char *name, const char *new_name)
{
    return renameat(folder->descriptor, name, folder->descriptor, new_name) == 0 ||
           fail(folder, name, "rename");
}

static bool remove_listed(const struct folder *folder, struct text text)
{
    struct listing_line line;
    struct text fault;

    if (!listing_next(&text, &line))
        return true;

    bool is_ours =
        listing_parse_name(line.fields[1], &fault) || text_is(line.fields[1], LISTING_TESTS_NAME);

    return !is_ours || remove_file(folder, heap_string(line.fields[1]));
}

/* Removes a manifest, if there is one, and the files that it lists. */
static bool remove_previous(const struct folder *folder, const char *name)
{
    FILE *stream = fopen(path_of(folder, name), "re");
    char *line = NULL;
    size_t size = 0;

    if (!stream)
        return errno == ENOENT || fail(folder, name, "read");

    /* An unfinished one may have been interrupted before its first line. */
    bool is_ours = getline(&line, &size, stream) < 0 ? strcmp(name, UNFINISHED_NAME) == 0
                                                     : listing_is_first_line(text_of(line));
    bool is_well =
        is_ours ? rename_file(folder, name, UNFINISHED_NAME)
                : diag_set(folder->diag, FILE_PLACE(path_of(folder, name)),
                           "this is not a manifest of xsd-gen; move it, or use another folder");

    while (is_well && !feof(stream) && !ferror(stream) && getline(&line, &size, stream) > 0)
        is_well = remove_listed(folder, text_of(line));

    free(line);
    fclose(stream);
    return is_well && remove_file(folder, UNFINISHED_NAME);
}

bool folder_open(struct folder *folder, const char *path, struct diag *diag)
{
    if (!path_make_folders(path, diag))
        return false;

    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (descriptor < 0)
        return diag_set_errno(diag, path, "open");

    *folder = (struct folder){path, descriptor, diag};
    return remove_previous(folder, UNFINISHED_NAME) && remove_previous(folder, LISTING_NAME);
}

FILE *folder_begin_manifest(const struct folder *folder)
{
    FILE *manifest = fopen(path_of(folder, UNFINISHED_NAME), "wxe");

    if (!manifest)
        fail(folder, UNFINISHED_NAME, "create");
    return manifest;
}

bool folder_flush_manifest(const struct folder *folder, FILE *manifest)
{
    return (fflush(manifest) == 0 && !ferror(manifest)) || fail(folder, LISTING_NAME, "write");
}

bool folder_finish_manifest(const struct folder *folder, FILE *manifest)
{
    return folder_flush_manifest(folder, manifest) &&
           rename_file(folder, UNFINISHED_NAME, LISTING_NAME);
}

bool folder_create(const struct folder *folder, const char *name, struct outfile *file)
{
    struct stat status;

    if (fstatat(folder->descriptor, name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return diag_set(
            folder->diag, FILE_PLACE(path_of(folder, name)),
            "this file is in the way, and no manifest lists it; move it, or use another folder");
    return outfile_open_in(file, folder->descriptor, path_of(folder, name), 0666, folder->diag);
}

void folder_close(struct folder *folder)
{
    if (folder->path)
        close(folder->descriptor);
    folder->path = NULL;
}
