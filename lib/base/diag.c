#include "base/diag.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/command.h"

bool diag_vset(struct diag *diag, struct place place, const char *code, const char *format,
               va_list arguments)
{
    struct buffer message = {0};

    /* The arguments may point into the old diagnostic, so it goes last. */
    buffer_vprintf(&message, format, arguments);
    struct diag filled = {
        .file = place.file ? xstrdup(place.file) : NULL,
        .line = place.line,
        .column = place.column,
        .code = code ? xstrdup(code) : NULL,
        .message = buffer_detach(&message),
    };

    diag_free(diag);
    *diag = filled;
    return false;
}

bool diag_set(struct diag *diag, struct place place, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    diag_vset(diag, place, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool diag_set_code(struct diag *diag, struct place place, const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    diag_vset(diag, place, code, format, arguments);
    va_end(arguments);
    return false;
}

bool diag_set_errno(struct diag *diag, const char *path, const char *action)
{
    return diag_set(diag, FILE_PLACE(path), "cannot %s: %s", action, strerror(errno));
}

static void format_as(const struct diag *diag, const char *severity, struct buffer *out)
{
    if (diag->file) {
        buffer_add_string(out, diag->file);
        if (diag->line)
            buffer_printf(out, ":%u", diag->line);
        if (diag->line && diag->column)
            buffer_printf(out, ":%u", diag->column);
        buffer_add_string(out, ": ");
    }

    buffer_add_string(out, severity);
    if (diag->code)
        buffer_printf(out, " %s", diag->code);
    buffer_printf(out, ": %s", diag->message ? diag->message : "failed");
}

static void print_as(const struct diag *diag, const char *severity)
{
    struct buffer line = {0};

    if (!diag->file)
        buffer_printf(&line, "%s: ", command_name());
    format_as(diag, severity, &line);
    fprintf(stderr, "%s\n", buffer_string(&line));
    buffer_free(&line);
}

void diag_format(const struct diag *diag, struct buffer *out)
{
    format_as(diag, "error", out);
}

void diag_print(const struct diag *diag)
{
    print_as(diag, "error");
}

void diag_warn(struct place place, const char *format, ...)
{
    struct diag warning = {0};
    va_list arguments;

    va_start(arguments, format);
    diag_vset(&warning, place, NULL, format, arguments);
    va_end(arguments);

    print_as(&warning, "warning");
    diag_free(&warning);
}

void diag_free(struct diag *diag)
{
    free(diag->file);
    free(diag->code);
    free(diag->message);
    *diag = (struct diag){0};
}
