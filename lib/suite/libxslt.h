/*
 * libxslt with EXSLT, as xsltproc runs it, but within this toolkit's rules for reading files.
 * Errors are raised (see xdm/error.h) once libxslt has returned.
 */
#ifndef XTC_SUITE_LIBXSLT_H
#define XTC_SUITE_LIBXSLT_H

#include <libxslt/xsltInternals.h>

#include "suite/engine.h"

struct libxslt_stylesheet {
    xsltStylesheet *compiled;
};

/* A global parameter. */
struct libxslt_argument {
    const struct name *name;
    const char *value;
    bool is_expression;
};

struct libxslt_arguments {
    struct libxslt_argument *items;
    size_t count;
    size_t capacity;
};

const char *libxslt_name(void);

/* Raises the error of what this engine cannot do. No stylesheet can catch it. */
noreturn void libxslt_refuse(const char *format, ...) PRINTF_LIKE(1);

/* Compiles `text` or, when its data is NULL, the file. The result is in the heap. */
struct libxslt_stylesheet *libxslt_compile(const char *uri, struct text text);

/* `mode` may be NULL. */
void libxslt_transform(const struct libxslt_stylesheet *stylesheet, const struct name *mode,
                       struct libxslt_arguments arguments, const struct transformer_job *job);

/* One transformation, step by step. Nothing may be raised between its start and its finish. */
struct libxslt_run {
    xsltTransformContext *context;
    xmlDoc *source;
    xmlDoc *result; /* NULL when it failed */
    struct xslt_handlers handlers;
    struct value messages; /* strings */
};

/* Takes over the source. `run` lives on the stack. */
void libxslt_start(struct libxslt_run *run, const struct libxslt_stylesheet *stylesheet,
                   xmlDoc *source, const struct xslt_handlers *handlers);
void libxslt_apply(struct libxslt_run *run, const struct name *mode,
                   struct libxslt_arguments arguments, const char *output_uri);

/* Frees all, hands over the messages, and raises the error if there was one. */
void libxslt_finish(struct libxslt_run *run);

#endif
