#include "xdm/error.h"

#include <stdlib.h>

#include "base/command.h"
#include "base/path.h"
#include "base/uri.h"

enum {
    MOST_CALLS_KEPT = 20
};

const struct site *error_site;
const struct call *error_calls;

static struct error_trap *innermost_trap;

struct error *error_new(const struct name *code, const char *message)
{
    struct error *error = HEAP_NEW(struct error, .code = code, .message = message);

    if (error_site)
        error->site = *error_site;

    const struct call *call = error_calls;
    for (; call && error->calls.count < MOST_CALLS_KEPT; call = call->caller)
        HEAP_ADD(error->calls, (struct call){.callee = call->callee, .site = call->site});
    error->has_more_calls = call != NULL;
    return error;
}

noreturn void error_throw(const struct error *error)
{
    struct error_trap *trap = innermost_trap;

    if (!trap) {
        error_print(error);
        exit(EXIT_TROUBLE);
    }

    innermost_trap = trap->outer;
    error_calls = trap->calls;
    trap->error = error;
    _longjmp(trap->jump, 1);
}

static struct error *format_error(const char *code, const char *format, va_list arguments)
{
    return error_new(name_of("err", URI_ERR, code), heap_vprintf(format, arguments));
}

noreturn void error_raise(const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const struct error *error = format_error(code, format, arguments);
    va_end(arguments);
    error_throw(error);
}

noreturn void error_raise_at(const struct site *site, const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct error *error = format_error(code, format, arguments);
    va_end(arguments);

    if (site)
        error->site = *site;
    error_throw(error);
}

noreturn void error_raise_fatal(const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct error *error = format_error(code, format, arguments);
    va_end(arguments);

    error->fatal = true;
    error_throw(error);
}

noreturn void error_raise_diag(const char *code, struct diag *diag)
{
    struct buffer message = HEAP_BUFFER;
    struct site site = {0};

    /* Where no code asked for the file, the place is in the file itself. */
    if (diag->file && diag->line && !error_site && path_is_file(diag->file))
        site.source = HEAP_NEW(struct source, heap_adopt(uri_from_path(diag->file)), diag->line,
                               diag->column);
    else if (diag->file && diag->line)
        buffer_printf(&message, "%s:%u:%u: ", diag->file, diag->line, diag->column);
    else if (diag->file)
        buffer_printf(&message, "%s: ", diag->file);
    buffer_add_string(&message, diag->message);

    diag_free(diag);
    error_raise_at(site.source ? &site : NULL, code, "%s", buffer_string(&message));
}

struct error_trap *error_trap(struct error_trap *trap)
{
    trap->outer = innermost_trap;
    trap->calls = error_calls;
    trap->error = NULL;
    innermost_trap = trap;
    return trap;
}

void error_untrap(const struct error_trap *trap)
{
    innermost_trap = trap->outer;
}

const struct error *error_catch(void (*body)(void *argument), void *argument)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        body(argument);
        error_untrap(&trap);
    }
    /* error_throw() has taken the trap off. */
    return trap.error; // NOLINT(clang-analyzer-core.StackAddressEscape)
}
