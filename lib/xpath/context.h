/* The static and dynamic contexts, and the hooks by which a host language such as XSLT joins in. */
#ifndef XTC_XPATH_CONTEXT_H
#define XTC_XPATH_CONTEXT_H

#include "base/suggestion.h"
#include "xdm/collation.h"
#include "xpath/type.h"

struct callee;
struct expr;
struct statics;

/* Any hook may be NULL. */
struct host {
    /* A reference to a variable that is not local, or NULL when there is none. */
    struct expr *(*variable)(const struct statics *statics, struct site site,
                             const struct name *name);

    /* Asked before the standard functions; NULL when it has none. */
    const struct callee *(*function)(const struct statics *statics, const struct name *name,
                                     size_t arity);

    /* Offers the local names of its functions in a namespace, for a misspelt one. */
    void (*suggest_function)(const struct statics *statics, const char *uri,
                             struct suggestion *suggestion);

    /* What stands for a call of an unknown function; NULL makes it the error XPST0017. */
    struct expr *(*unknown_function)(const struct statics *statics, struct site site,
                                     const struct name *name, size_t arity);
};

/* The static context, less the local variables. Expressions keep it, so it is in the heap. */
struct statics {
    const struct scope *scope; /* its default namespace is not used */
    const char *element_uri;   /* the default namespace of elements and types, or NO_NAME */
    const char *base_uri;      /* NULL when absent */
    const struct collation *collation;
    bool compatible;                     /* XPath 1.0 compatibility mode */
    const struct table *decimal_formats; /* by name_key(), the default by the empty key; or NULL */

    const struct host *host; /* may be NULL */
    void *host_data;
};

/* With the prefixes xs, xsi, fn, math, map, array and err bound. */
struct statics *statics_new(void);

/* What stays the same for a whole evaluation or transformation. */
struct run {
    struct value now;            /* current-dateTime(); empty until it is first asked for */
    struct resources *resources; /* documents, texts and collections; NULL until one is used */

    /* Gives a document that was just read its final form (xsl:strip-space). May be NULL. */
    struct value (*prepare_document)(struct run *run, const struct statics *statics,
                                     struct value document, bool in_place);

    /* Tells apart the statics for which it gives different forms, such as packages. May be NULL. */
    const void *(*preparation_of)(const struct statics *statics);

    /* Takes a line from fn:trace. When NULL, it goes to stderr. */
    void (*trace)(struct run *run, struct text line);

    void *host_data;
};

/* The dynamic context. Code that changes a part of it does so in a copy on the stack. */
struct context {
    struct value item; /* the empty sequence when the focus is absent */
    size_t position;
    size_t size;         /* need only be right for an expression that has USES_SIZE */
    struct value *slots; /* the local variables */
    struct run *run;
    const struct host_state *host; /* the host defines it: XSLT's current mode, group, ... */
};

/* The context item; raises XPDY0002 when there is none. */
static inline struct value context_item(const struct context *context)
{
    if (value_is_empty(context->item))
        error_raise("XPDY0002", "there is no context item here");
    return context->item;
}

#endif
