#include "base/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

enum {
    READ_SIZE = 16 * 1024
};

/* The path of the regular file that stdin is redirected from, or NULL. */
static char *stdin_path(void)
{
    struct stat status;

    if (fstat(STDIN_FILENO, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_nlink)
        return NULL;

    char *absolute = realpath("/proc/self/fd/0", NULL);
    char *path = absolute ? path_for_display(absolute) : NULL;

    free(absolute);
    return path;
}

static bool open_path(struct input *input, const char *path, struct diag *diag)
{
    path_note_read(path);

    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        diag_set_errno(diag, path, "read");
        return false;
    }

    *input = (struct input){descriptor, xstrdup(path), true};
    return true;
}

bool input_open(struct input *input, const char *operand, struct diag *diag)
{
    if (operand && strcmp(operand, "-") != 0)
        return open_path(input, operand, diag);

    char *path = stdin_path();
    if (path)
        path_note_read(path);

    *input = (struct input){STDIN_FILENO, path ? path : xstrdup("<stdin>"), path != NULL};
    return true;
}

ssize_t input_read(const struct input *input, void *bytes, size_t size, struct diag *diag)
{
    ssize_t count;

    do
        count = read(input->descriptor, bytes, size);
    while (count < 0 && errno == EINTR);

    if (count < 0)
        diag_set_errno(diag, input->name, "read");
    return count;
}

bool input_read_all(const struct input *input, struct buffer *content, struct diag *diag)
{
    struct stat status;

    if (fstat(input->descriptor, &status) == 0 && S_ISREG(status.st_mode))
        buffer_reserve(content, (size_t)status.st_size + 1);
    else
        buffer_reserve(content, READ_SIZE);

    for (;;) {
        char *room = buffer_reserve(content, 1);
        ssize_t count = input_read(input, room, content->capacity - content->length - 1, diag);

        if (count <= 0)
            return count == 0;
        content->length += (size_t)count;
    }
}

void input_close(struct input *input)
{
    if (input->descriptor != STDIN_FILENO)
        close(input->descriptor);
    free(input->name);
    *input = (struct input){0};
}

bool input_read_file(const char *path, struct buffer *content, struct diag *diag)
{
    struct input input;

    if (!open_path(&input, path, diag))
        return false;

    bool read = input_read_all(&input, content, diag);
    input_close(&input);
    return read;
}
