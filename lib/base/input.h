/* Input files, where `-` is stdin and `< file` behaves like naming the file. */
#ifndef XTC_BASE_INPUT_H
#define XTC_BASE_INPUT_H

#include <sys/types.h>

#include "base/diag.h"

struct input {
    int descriptor;
    char *name;    /* for messages: the path, or "<stdin>" */
    bool has_path; /* whether `name` is a path that relative references can resolve against */
};

/* A NULL operand is stdin too. */
bool input_open(struct input *input, const char *operand, struct diag *diag);

/* The number of bytes read, 0 at the end, or -1 with `diag` set. */
ssize_t input_read(const struct input *input, void *bytes, size_t size, struct diag *diag);

/* Appends all that is left. */
bool input_read_all(const struct input *input, struct buffer *content, struct diag *diag);

/* Leaves stdin open. */
void input_close(struct input *input);

/* Appends a whole file. Here `-` is a name like any other. */
bool input_read_file(const char *path, struct buffer *content, struct diag *diag);

#endif
