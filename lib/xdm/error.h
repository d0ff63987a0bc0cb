/*
 * The errors of XPath and XSLT. Raising one unwinds to the innermost ERROR_TRY by longjmp, which
 * must never pass through a library's frames. With no ERROR_TRY it is printed, and is trouble.
 */
#ifndef XTC_XDM_ERROR_H
#define XTC_XDM_ERROR_H

#include <setjmp.h>

#include "base/diag.h"
#include "xdm/value.h"

/* A piece of source code: an element of a stylesheet, or the text of an attribute or expression. */
struct source {
    const char *uri; /* of the file; NULL when there is none */
    unsigned line;   /* of the element's `<`, or of the text's first character */
    unsigned column;
    struct text text; /* empty for an element */
};

/* A span of a source's text, in bytes. */
struct site {
    const struct source *source;
    uint32_t start;
    uint32_t end;
};

/* A template or function that is running. Calls live on the stack, innermost first. */
struct call {
    const struct call *caller;
    const char *callee;      /* such as "function f:total#2" */
    const struct site *site; /* of the call; may be NULL */
};

/* What is being compiled or evaluated. Code sets it just before a step that can fail. */
extern const struct site *error_site;
extern const struct call *error_calls;

struct error {
    const struct name *code;
    const char *message;
    struct value value; /* the third argument of fn:error */
    bool fatal;         /* a limit was reached; a stylesheet cannot catch it */

    struct site site;        /* its source is NULL when unknown */
    LIST(struct call) calls; /* the innermost ones */
    bool has_more_calls;
};

/* `code` is a local name in the err: namespace. */
noreturn void error_raise(const char *code, const char *format, ...) PRINTF_LIKE(2);
noreturn void error_raise_at(const struct site *site, const char *code, const char *format, ...)
    PRINTF_LIKE(3);
noreturn void error_raise_fatal(const char *code, const char *format, ...) PRINTF_LIKE(2);

/* Raises what a lower layer reported, with its place in the message, and frees `diag`. */
noreturn void error_raise_diag(const char *code, struct diag *diag);

/* An error at the current site, to be thrown now or later. */
struct error *error_new(const struct name *code, const char *message) RETURNS_NONNULL;
noreturn void error_throw(const struct error *error);

static inline bool error_is(const struct error *error, const char *code)
{
    return name_is(error->code, URI_ERR, code);
}

/*
 *     struct error_trap trap;
 *
 *     ERROR_TRY (&trap) {
 *         ...                    no return or break from here without error_untrap()
 *         error_untrap(&trap);
 *     } else {
 *         ... trap.error ...
 *     }
 *
 * A local that the first branch changes and the second reads must be volatile.
 */
struct error_trap {
    jmp_buf jump;
    struct error_trap *outer;
    const struct call *calls;
    const struct error *volatile error;
};

#define ERROR_TRY(trap) if (_setjmp(error_trap(trap)->jump) == 0)

struct error_trap *error_trap(struct error_trap *trap);
void error_untrap(const struct error_trap *trap);

/* Runs `body`, and returns the error that it raised, or NULL. */
const struct error *error_catch(void (*body)(void *argument), void *argument);

/* The file (for display, in the heap), line and column at which a site starts. */
struct place site_place(const struct site *site);

/* The code as users write it: XPTY0004 for a standard one. */
const char *error_code_text(const struct error *error);

/* The one-line form. */
void error_to_diag(const struct error *error, struct diag *diag);

/* Appends what follows that line: the offending source line with a mark, and the chain of calls. */
void error_explain(const struct error *error, struct buffer *out);

/* Writes both to stderr. */
void error_print(const struct error *error);

#endif
