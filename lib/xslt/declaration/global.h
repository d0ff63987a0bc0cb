/* Global variables and stylesheet parameters. */
#ifndef XTC_XSLT_DECLARATION_GLOBAL_H
#define XTC_XSLT_DECLARATION_GLOBAL_H

#include "xslt/runtime.h"

struct global {
    struct component component;
    struct body body;
    const struct sequence_type *type; /* may be NULL */
    const char *title;
    size_t index;      /* among the stylesheet's */
    bool is_parameter; /* one that is not static */
    bool is_mandatory;
};

extern const struct expr_class global_class;
struct expr *expr_global(struct site site, struct link link);

/* Sets the global context item, and checks that every required parameter has a value. */
void globals_check(struct transformation *transformation);

#endif
