/* The bytes of a file, a pipe or a text in memory, decompressed where needed. */
#ifndef XTC_NUM_SOURCE_H
#define XTC_NUM_SOURCE_H

#include "base/input.h"

/* The first that is set of `path` (`-` is stdin), `input` (from where it stands) and `text`. */
struct num_data {
    const char *path;
    const struct input *input;
    struct text text;
    const char *name;      /* for messages; NULL for that of the file */
    const unsigned *lines; /* NULL, or for each line the number to show in a difference */
};

struct num_source;

/* With `decodes`, UTF-16 that starts with its byte order mark is read as UTF-8. */
struct num_source *num_source_open(struct num_data data, bool decodes, struct diag *diag);

/* Like input_read(). `size` is at least 4. */
ssize_t num_source_read(struct num_source *source, char *bytes, size_t size, struct diag *diag);

const char *num_source_name(const struct num_source *source);

/* Whether both are plain files whose unread bytes are the same. It consumes nothing. */
bool num_source_rests_match(const struct num_source *left, const struct num_source *right);

/* Takes NULL too. */
void num_source_close(struct num_source *source);

/* Copies all the bytes into a nameless file in TMPDIR, left at its start, to input_close(). */
bool num_data_spool(struct num_data data, struct input *copy, struct diag *diag);

#endif
