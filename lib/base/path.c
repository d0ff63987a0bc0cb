#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void (*read_watcher)(const char *path);

char *path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || !folder[0] || strcmp(folder, ".") == 0)
        return xstrdup(name);
    return xasprintf("%s%s%s", folder, text_ends_with(text_of(folder), TEXT("/")) ? "" : "/", name);
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');

    if (!slash)
        return xstrdup(".");
    return xstrndup(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

static void add_segments(struct buffer *normal, const char *path)
{
    while (*path) {
        struct text segment = {path, strcspn(path, "/")};

        if (text_is(segment, "..")) {
            while (normal->length && normal->data[--normal->length] != '/')
                continue;
        } else if (segment.length && !text_is(segment, ".")) {
            buffer_add_char(normal, '/');
            buffer_add(normal, segment);
        }
        path += segment.length + (path[segment.length] == '/');
    }
}

char *path_absolute(const char *path)
{
    struct buffer normal = {0};
    char *working = path[0] == '/' ? NULL : getcwd(NULL, 0);

    add_segments(&normal, working ? working : "");
    add_segments(&normal, path);
    free(working);

    if (!normal.length)
        buffer_add_char(&normal, '/');
    return buffer_detach(&normal);
}

bool path_is_below(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);

    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

char *path_relative(const char *path, const char *folder)
{
    char *target = path_absolute(path);
    char *common = path_absolute(folder);
    struct buffer way = {0};

    while (!path_is_below(target, common)) {
        *strrchr(common, '/') = '\0';
        buffer_add_string(&way, "../");
    }

    const char *rest = target + strlen(common);
    buffer_add_string(&way, rest + (*rest == '/'));
    if (!way.length)
        buffer_add_char(&way, '.');
    else if (way.data[way.length - 1] == '/')
        way.length--;

    free(target);
    free(common);
    return buffer_detach(&way);
}

char *path_for_display(const char *path)
{
    char *relative = path_relative(path, ".");

    if (!path_is_below(relative, ".."))
        return relative;

    free(relative);
    return path_absolute(path);
}

bool path_is_folder(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_make_folders(const char *path, struct diag *diag)
{
    if (path_is_folder(path))
        return true;

    char *parent = path_folder(path);
    bool has_parent = strcmp(parent, path) == 0 || path_make_folders(parent, diag);

    free(parent);
    if (!has_parent)
        return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)))
        return true;
    return diag_set_errno(diag, path, "create the folder");
}

static int compare_entries(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*left)->d_name, (*right)->d_name);
}

void path_watch_reads(void (*watcher)(const char *path))
{
    read_watcher = watcher;
}

void path_note_read(const char *path)
{
    if (read_watcher)
        read_watcher(path);
}

bool path_list(const char *folder, struct string_list *names, struct diag *diag)
{
    path_note_read(folder);

    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, compare_entries);

    if (count < 0)
        return diag_set_errno(diag, folder, "read the folder");

    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;

        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            LIST_ADD(*names, xstrdup(name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

void path_list_free(struct string_list *names)
{
    LIST_EACH (name, *names)
        free((void *)*name);
    free(names->items);
    *names = (struct string_list){0};
}
