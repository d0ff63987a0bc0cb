/* Stylesheet functions. */
#ifndef XTC_XSLT_DECLARATION_FUNCTION_H
#define XTC_XSLT_DECLARATION_FUNCTION_H

#include "xslt/runtime.h"

/* What new-each-time says. */
enum determinism {
    PROACTIVE,
    DETERMINISTIC,
    ELIDABLE
};

struct stylesheet_function {
    struct component component;
    struct callee callee;
    struct body body; /* the parameters have the first slots */
    const char *title;
    enum determinism determinism;
    bool beats_extension;

    bool checks_result;
    bool has_memo;
    size_t memo_index;
};

/* How expressions call a function. */
const struct callee *function_callee(struct link link);

/* What override-extension-function says of a callee from function_callee(). */
bool function_beats_extension(const struct callee *callee);

/* memo.c: where the result for these arguments is kept; NULL until it is stored there. */
const void **memo_find(struct table *memo, const struct value *arguments, size_t count);

#endif
