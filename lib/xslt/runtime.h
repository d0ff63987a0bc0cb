/* What a running transformation keeps, and XSLT's part of the dynamic context. */
#ifndef XTC_XSLT_RUNTIME_H
#define XTC_XSLT_RUNTIME_H

#include "xslt/compiler.h"

/* A parameter on its way to a template. Names are without prefix. */
struct argument {
    const struct name *name;
    struct value value;
};

struct arguments {
    const struct argument *items;
    size_t count;
};

struct group {
    struct value items;
    struct value key;
    bool has_key;
};

struct captures {
    const struct text *groups;
    size_t count;
};

/* A zeroed state is that of a function or a global variable. */
struct host_state {
    struct mode *mode; /* NULL for the unnamed mode */
    const struct rule *rule;
    struct arguments tunnel;
    const struct group *group;
    const struct merge_group *merge_group;
    const struct captures *captures;
    const char *output_uri;
    bool is_final; /* final output state */
};

static inline struct host_state host_of(const struct context *context)
{
    return context->host ? *context->host : (struct host_state){0};
}

/* The state to pass on to a template or an attribute set. */
static inline struct host_state host_for_call(const struct context *context, unsigned changes)
{
    struct host_state host = host_of(context);

    host.merge_group = NULL;
    if (changes & LOSES_RULE)
        host.rule = NULL;
    if (changes & LOSES_MODE)
        host.mode = NULL;
    if (changes & IS_TEMPORARY)
        host.is_final = false;
    if (changes & KEEPS_GROUP_LOCAL)
        host.group = NULL;
    return host;
}

static inline struct context context_on(const struct context *context, struct value item)
{
    return (struct context){item, 1, 1, context->slots, context->run, context->host};
}

enum global_status {
    GLOBAL_UNSET,
    GLOBAL_RUNNING,
    GLOBAL_SET,
    GLOBAL_FAILED
};

struct global_state {
    struct value value;
    const struct error *error;
    enum global_status status;
};

/* The `host_data` of a run. That of a static expression or of plain XPath has no stylesheet. */
struct transformation {
    const struct stylesheet *stylesheet;
    const struct xslt_options *options;
    struct xslt_settings settings;
    void *result_user; /* what the handler of result documents gets */
    struct run *run;

    struct value global_item; /* as declared */
    struct global_state *globals;
    struct table *memos;     /* of the functions that remember their results */
    struct table compiled;   /* what fn:transform has compiled */
    struct results *results; /* of the invocation that is running */
};

static inline struct transformation *transformation_of(const struct context *context)
{
    return context->run->host_data;
}

/* Makes the run's transformation, without a stylesheet, unless it has one. */
struct transformation *transformation_attach(struct run *run);

void transformation_warn(const struct context *context, const struct site *site, const char *text);

/* instruction/try.c: xsl:try and patterns cannot recover from an error in a global variable. */
bool error_is_recoverable(const struct error *error);
noreturn void error_throw_unrecoverable(const struct error *error);

/*
 * A template or function that is running. A call in tail position becomes a jump only after many in
 * a row, so that an error still shows the chain of calls that led to it.
 */
struct activation {
    struct call call;
    unsigned tail_depth; /* how many calls in tail position have led to it */
};

enum {
    DEEPEST_TAIL = 20
};

/* The depth that a call in tail position of the innermost body has. */
static inline unsigned next_tail_depth(void)
{
    return ((const struct activation *)error_calls)->tail_depth + 1;
}

/* Raises a fatal error when a chain of so many jumps is past the limit. */
void tail_calls_check(size_t count);

#endif
