/* Function items, as far as the data model knows them. xpath/function.h makes and calls them. */
#ifndef XTC_XDM_FUNCTION_H
#define XTC_XDM_FUNCTION_H

#include "xdm/value.h"

struct context;

struct signature {
    size_t arity;
    const struct sequence_type **parameters;
    const struct sequence_type *result;
};

/* A function item. Kinds of function embed this first. */
struct function {
    const struct name *name; /* NULL when anonymous */
    const struct signature *signature;

    /* The arguments have been converted to the signature's types. */
    struct value (*call)(const struct function *function, const struct value *arguments,
                         const struct context *context);
};

#endif
