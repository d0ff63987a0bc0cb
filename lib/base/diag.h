/* Diagnostics, which read `file:line:column: error CODE: message`. */
#ifndef XTC_BASE_DIAG_H
#define XTC_BASE_DIAG_H

#include "base/buffer.h"

/* Unknown parts are NULL or 0. */
struct place {
    const char *file;
    unsigned line;
    unsigned column;
};

#define NO_PLACE ((struct place){0})
#define FILE_PLACE(path) ((struct place){.file = (path)})

/* Why something failed. It starts zeroed, owns its strings, and is set once `message` is. */
struct diag {
    char *file;
    unsigned line;
    unsigned column;
    char *code; /* may be NULL */
    char *message;
};

/* These replace what `diag` held, and return false for `return diag_set(...)`. */
bool diag_set(struct diag *diag, struct place place, const char *format, ...) PRINTF_LIKE(3);
bool diag_set_code(struct diag *diag, struct place place, const char *code, const char *format, ...)
    PRINTF_LIKE(4);

/* The same, for a function that takes a format itself. `code` may be NULL. */
bool diag_vset(struct diag *diag, struct place place, const char *code, const char *format,
               va_list arguments);

/* "PATH: error: cannot ACTION: " and the reason in errno. */
bool diag_set_errno(struct diag *diag, const char *path, const char *action);

/* Appends the diagnostic, without a newline. */
void diag_format(const struct diag *diag, struct buffer *out);

/* Write to stderr. Where there is no file, the command's name stands first. */
void diag_print(const struct diag *diag);
void diag_warn(struct place place, const char *format, ...) PRINTF_LIKE(2);

void diag_free(struct diag *diag);

#endif
