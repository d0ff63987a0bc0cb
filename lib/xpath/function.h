/* Functions: what a name can call, how a built-in one is declared, and function items. */
#ifndef XTC_XPATH_FUNCTION_H
#define XTC_XPATH_FUNCTION_H

#include "base/suggestion.h"
#include "xpath/forms.h"

/* The `what` of a purpose, for a function's name and an argument's number. */
#define ARGUMENT_PURPOSE "argument %2$u of %1$s"

/* A function of one arity that the static context knows. */
struct callee {
    const struct name *name;
    const struct signature *signature;

    /* Builds a call. The arguments, as many as the arity, are already converted. */
    struct expr *(*build)(const struct callee *callee, const struct statics *statics,
                          struct site site, struct expr **arguments);
};

/* Among the host's functions, the standard ones and the constructors; NULL when there is none. */
const struct callee *callee_find(const struct statics *statics, const struct name *name,
                                 size_t arity);

/* A call of it, with the conversion of its arguments. */
struct expr *callee_call(const struct callee *callee, const struct statics *statics,
                         struct site site, struct expr *const *arguments);

/* The same for the standard function with this local name in the fn: namespace, which exists. */
struct expr *expr_standard_call(const char *local, const struct statics *statics, struct site site,
                                size_t count, struct expr *const *arguments);

/* It as a function item, which keeps the context's focus: what fn:function-lookup gives. */
struct value callee_item(const struct callee *callee, const struct statics *statics,
                         const struct context *context);

/* The call of a built-in function. Its arguments are the operands: `expr.count` tells how many. */
struct builtin_call {
    struct expr expr;
    const struct builtin *builtin;
    const struct signature *signature;
    const struct statics *statics;
    void *cache; /* the function's own, for what it has made of an argument before */
};

/* The arguments have been converted to the declared types, and the call is blamed for errors. */
typedef struct value builtin_function(const struct value *arguments, struct builtin_call *call,
                                      const struct context *context);

/* Beside the bits of `enum dependency`. A function without those is folded when it can be. */
enum builtin_flag {
    DEFAULTS_TO_ITEM = 1 << 8,   /* a last argument that is left out is `.` */
    DEFAULTS_TO_STRING = 1 << 9, /* or it is `string(.)` */
    RETURNS_ORDERED = 1 << 10,   /* nodes in document order, without duplicates */
    KEEPS_KINDS = 1 << 11,       /* the result's items are among the first argument's */
    IGNORES_ORDER = 1 << 12,     /* of the first argument */
    /* For one that calls a function item, which may do anything. */
    CALLS_FUNCTIONS = USES_RUN | CREATES_NODES
};

/*
 * A built-in function is declared by its signature. Parameters after `[` may be left out from the
 * end, and `...` repeats the last one:
 *
 *     {"fn:substring(xs:string?, xs:double[, xs:double]) as xs:string", fn_substring},
 *     {"fn:name([node()?]) as xs:string", fn_name, DEFAULTS_TO_ITEM},
 *     {"fn:concat(xs:anyAtomicType?, xs:anyAtomicType?...) as xs:string", fn_concat},
 *
 * Arities that differ in more than that take a row each.
 */
struct builtin {
    const char *signature; /* NULL ends a table */
    builtin_function *function;
    unsigned flags;
    int variant; /* tells apart the rows that share a function */

    /* Optional: as a class's rewrite. It may look at constant arguments, or stream one. */
    struct expr *(*rewrite)(struct builtin_call *call);
};

/* Tables of built-in functions, indexed on first use. A host can have a set of its own. */
struct builtin_set {
    const struct builtin *const *tables; /* ends in NULL */
    const char *prefix;                  /* of its signatures, if not fn, math, map or array, */
    const char *uri;                     /* and what that stands for */
    struct table index;
};

/* Those of XPath: the tables that library/tables.c lists. */
extern struct builtin_set standard_functions;

/* NULL when there is none. ANY_ARITY finds one of any arity. */
#define ANY_ARITY SIZE_MAX
const struct callee *builtin_find(struct builtin_set *set, const struct name *name, size_t arity);
void builtin_suggest(struct builtin_set *set, const char *uri, struct suggestion *suggestion);

/* The row that an expression calls, or NULL. */
const struct builtin *expr_builtin(const struct expr *expr);

/* Whether an expression calls the function with this local name in the fn: namespace. */
bool expr_calls(const struct expr *expr, const char *local);

/* The collation that the argument at `index` names, or the default if the call has no such one. */
const struct collation *builtin_collation(const struct value *arguments,
                                          const struct builtin_call *call, size_t index);

static inline struct value value_function(const struct function *function)
{
    return (struct value){.type = TYPE_FUNCTION, .function = function};
}

/* Of a function, map or array. */
const struct signature *callable_signature(struct value callable);

/* Converts the arguments and calls a function, map or array. A wrong count raises XPTY0004. */
struct value callable_call(struct value callable, const struct value *arguments, size_t count,
                           const struct context *context);

/* The same for the right number of arguments, which have the signature's types already. */
struct value callable_call_converted(struct value callable, const struct value *arguments,
                                     const struct context *context);

/* Function coercion (XPath 3.1, 3.1.5.3), of a callable with the signature's arity. */
struct value callable_coerce(struct value callable, const struct signature *signature);

/* An inline function. Its variables have slots in `frame`, that of the body around it. */
struct expr *expr_inline_function(struct site site, const struct signature *signature,
                                  struct variable *const *parameters, struct expr *body,
                                  const struct frame *frame);

/* name#arity */
struct expr *expr_function_reference(struct site site, const struct callee *callee,
                                     const struct statics *statics);

#endif
