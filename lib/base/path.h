/* File paths and folders. The caller frees every returned `char *`. */
#ifndef XTC_BASE_PATH_H
#define XTC_BASE_PATH_H

#include "base/diag.h"
#include "base/list.h"

/* `name` in `folder`, or `name` itself when it is absolute. */
char *path_join(const char *folder, const char *name);

/* The folder that holds `path`; "." for a bare name. */
char *path_folder(const char *path);

/* What follows the last slash. */
const char *path_name(const char *path);

/* From the root, without `.`, `..` or doubled slashes. Symbolic links are not followed. */
char *path_absolute(const char *path);

/* The way from `folder` to `path`, with `..` where needed. */
char *path_relative(const char *path, const char *folder);

/* Relative to the working directory when below it, else absolute. */
char *path_for_display(const char *path);

/* Whether `path` is `folder` or lies below it. Both are absolute and normal. */
bool path_is_below(const char *path, const char *folder);

bool path_is_folder(const char *path);

/* Whether it is a regular file. */
bool path_is_file(const char *path);

/* Creates a folder and its missing parents. */
bool path_make_folders(const char *path, struct diag *diag);

/* Adds the names in a folder, less `.` and `..`, in byte order. Free them with path_list_free(). */
bool path_list(const char *folder, struct string_list *names, struct diag *diag);
void path_list_free(struct string_list *names);

/* For dependency files: `watcher` hears of each later path_note_read(), perhaps on any thread. */
void path_watch_reads(void (*watcher)(const char *path));

/* Says that a file or folder is read or sought, as path_list() and base/input.h do themselves. */
void path_note_read(const char *path);

#endif
