/*
 * The expression tree of both XPath and XSLT. A kind of expression is a class, and a struct that
 * starts with `struct expr`. All subexpressions are operands, so passes need not know the classes.
 *
 * A body is built (parsed, with names bound), may then be changed by probes or mutations, and goes
 * through expr_prepare() once before it is evaluated. No expression is the operand of two others.
 */
#ifndef XTC_XPATH_EXPR_H
#define XTC_XPATH_EXPR_H

#include <alloca.h>

#include "xdm/output.h"
#include "xpath/context.h"

/* What an expression's value depends on, and what else evaluating it does. */
enum dependency {
    USES_ITEM = 1 << 0,
    USES_POSITION = 1 << 1,
    USES_SIZE = 1 << 2,
    USES_FOCUS = USES_ITEM | USES_POSITION | USES_SIZE,
    USES_LOCALS = 1 << 3,
    USES_RUN = 1 << 4,      /* global variables, documents, the time: fixed within a run */
    USES_HOST = 1 << 5,     /* context->host */
    CREATES_NODES = 1 << 6, /* so two evaluations differ; true of any call of unknown code */
    HAS_EFFECTS = 1 << 7    /* a message, say: it is neither moved nor left out */
};

/* What is known of the order of the nodes in a value. */
enum ordering {
    IS_ORDERED = 1 << 0,    /* in document order, without duplicates */
    IS_PEERS = 1 << 1,      /* none is an ancestor of another */
    IS_IN_SUBTREE = 1 << 2, /* all are in the subtree of the context node */
    IS_DISTINCT = 1 << 3    /* without duplicates, in whatever order */
};

/* How an expression uses an operand. */
enum role {
    ROLE_NEW_FOCUS = 1 << 0, /* it has a focus of its own */
    ROLE_REPEATED = 1 << 1,  /* it may be evaluated many times */
    ROLE_GUARDED = 1 << 2,   /* its errors may be caught */
    ROLE_TAIL = 1 << 3,      /* its value is the result, in whichever mode was asked for */
    ROLE_LAST_PUSH = 1 << 4, /* in push mode, it is pushed last */
    ROLE_SEALED = 1 << 5     /* nothing may be moved out of it */
};

/* What is inferred of a value. */
struct shape {
    uint64_t kinds;
    enum occurrence occurrence;
};

#define ANY_SHAPE ((struct shape){KINDS_ANY, ANY_NUMBER})

/* Takes an item, and returns whether it wants more. */
typedef bool visitor(void *state, struct value item);

/* The four modes of evaluation. A class gives those it does best; the others follow from them. */
struct expr_methods {
    struct value (*value)(const struct expr *expr, const struct context *context);
    /* Returns false when the visitor has stopped it. */
    bool (*each)(const struct expr *expr, const struct context *context, visitor *visit,
                 void *state);
    /* The effective boolean value. A class that gives only this yields an xs:boolean. */
    bool (*test)(const struct expr *expr, const struct context *context);
    void (*push)(const struct expr *expr, const struct context *context, struct output *output);
};

struct expr_class {
    const char *name;
    struct expr_methods methods;

    /* The rest is optional. */
    unsigned dependencies; /* its own; those of the operands are added */
    bool is_foldable;      /* with literal operands and no dependencies, it may run when compiled */
    unsigned (*role)(const struct expr *expr, size_t operand);

    /* For a class that has `each`, where that is not always the cheaper way. */
    bool (*streams)(const struct expr *expr);

    /* Sets the shapes of the variables that it binds, once the first operand's is known. */
    void (*bind)(struct expr *expr);

    /* Narrows `shape` and `ordering`, and may add to `dependencies`. The operands are done. */
    void (*infer)(struct expr *expr);

    /* Returns something faster that means the same, or `expr`. Not called when rewrites are off. */
    struct expr *(*rewrite)(struct expr *expr);
};

struct expr {
    struct expr_methods methods;
    struct expr **operands; /* one that is optional may be NULL */
    uint32_t count;
    uint8_t dependencies;
    uint8_t ordering;
    bool parenthesized;
    const struct expr_class *class;
    struct site site;
    struct shape shape;
    struct variable *binds; /* the variables that it binds, linked by `next_bound` */
};

/* The slots of one body: a template, a function, a global variable, a whole expression. */
struct frame {
    unsigned slot_count;
};

/* The slots for one evaluation of a body, on the caller's stack, and not initialised. */
#define FRAME_SLOTS(frame)                                                                         \
    ((struct value *)alloca(((frame)->slot_count + 1) * sizeof(struct value)))

/* A local variable. No two in a frame share a slot. */
struct variable {
    const struct name *name;      /* NULL for one that source code cannot name */
    const struct variable *outer; /* the next one in scope */
    unsigned slot;
    struct shape shape; /* ANY_SHAPE until its binder knows better */
    uint8_t ordering;
    struct variable *next_bound;

    /* For the passes. */
    const struct expr *binder; /* the `let` that binds it, if one does */
    unsigned references;
    unsigned loop_depth;
    unsigned guard_depth;
    bool is_eager;
};

struct variable *variable_new(struct frame *frame, const struct name *name,
                              const struct variable *outer);

/* The value of a variable in scope. One that `let` binds is evaluated when it is first needed. */
struct value variable_value(const struct variable *variable, const struct context *context);

/* A zeroed struct of `size` bytes, with room for `count` operands. */
void *expr_new(const struct expr_class *class, size_t size, struct site site,
               size_t count) RETURNS_NONNULL;
#define EXPR_NEW(type, class, site, count) ((type *)expr_new(class, sizeof(type), site, count))

/* A plain `struct expr` with these operands. */
struct expr *expr_with(const struct expr_class *class, struct site site, size_t count,
                       struct expr *const *operands) RETURNS_NONNULL;
#define EXPR_WITH(class, site, ...)                                                                \
    expr_with(class, site, COUNT_OF(((struct expr *[]){__VA_ARGS__})),                             \
              (struct expr *[]){__VA_ARGS__})

/* Replaces the methods of one expression, as a rewrite may. Those left out follow from the rest. */
void expr_use_methods(struct expr *expr, struct expr_methods methods);

static inline unsigned expr_role(const struct expr *expr, size_t operand)
{
    return expr->class->role ? expr->class->role(expr, operand) : 0;
}

static inline struct value expr_value(const struct expr *expr, const struct context *context)
{
    return expr->methods.value(expr, context);
}

static inline bool expr_each(const struct expr *expr, const struct context *context, visitor *visit,
                             void *state)
{
    return expr->methods.each(expr, context, visit, state);
}

static inline bool expr_test(const struct expr *expr, const struct context *context)
{
    return expr->methods.test(expr, context);
}

static inline void expr_push(const struct expr *expr, const struct context *context,
                             struct output *output)
{
    expr->methods.push(expr, context, output);
}

/* Whether visiting its items is cheaper than making its value. */
bool expr_streams(const struct expr *expr);

/* The first item, or the empty sequence; the rest may be left unevaluated. */
struct value expr_first(const struct expr *expr, const struct context *context);

/* The number of items, without making the value where that is cheaper. */
size_t expr_count(const struct expr *expr, const struct context *context);

/* Marks the expression as the place of any error that is raised next. */
static inline void expr_blame(const struct expr *expr)
{
    error_site = &expr->site;
}

bool value_each(struct value value, visitor *visit, void *state);

/* A visitor that adds each item to the `struct value` that `sequence` points to. */
static inline bool visit_collect(void *sequence, struct value item)
{
    sequence_add(sequence, item);
    return true;
}

/* One that counts them in a size_t. A search that knows their number may add that instead. */
bool visit_count(void *count, struct value item);

/* Whether rewrites are on, for all that is compiled from now on. */
extern bool expr_rewrites;

/*
 * The dependencies with which an expression is evaluated as often as it is written: HAS_EFFECTS. A
 * host that counts evaluations adds CREATES_NODES, which any call of counted code has.
 */
extern unsigned expr_pinned;

/* Infers and rewrites a whole body. It may add slots to the frame. */
struct expr *expr_prepare(struct expr *body, struct frame *frame);

/* Infers and rewrites one expression whose operands are done: for what a rewrite builds. */
struct expr *expr_finish(struct expr *expr);

static inline bool shape_is_within(struct shape shape, uint64_t kinds)
{
    return !(shape.kinds & ~kinds);
}

static inline bool shape_is_single(struct shape shape)
{
    return !(shape.occurrence & MAY_BE_MANY);
}

static inline struct shape shape_of_type(const struct sequence_type *type)
{
    return (struct shape){type->item.kinds, type->occurrence};
}

/* The shape of a value that is one or the other. */
static inline struct shape shape_either(struct shape one, struct shape other)
{
    return (struct shape){one.kinds | other.kinds, one.occurrence | other.occurrence};
}

struct shape shape_atomized(struct shape shape);

#endif
