/* The classes of expression that XPath has, for the parser and for hosts to build and recognise. */
#ifndef XTC_XPATH_FORMS_H
#define XTC_XPATH_FORMS_H

#include "xdm/atomic.h"
#include "xpath/expr.h"

/* These are plain expressions, made by EXPR_WITH or expr_with() from the operands named. */
extern const struct expr_class context_item_class; /* . */
extern const struct expr_class root_class;         /* / */
extern const struct expr_class sequence_class;     /* A, B, ... */
extern const struct expr_class if_class;           /* test, then, test, then, ..., else */
extern const struct expr_class and_class;          /* A, B */
extern const struct expr_class or_class;           /* A, B */
extern const struct expr_class range_class;        /* from, to: each converted to xs:integer? */
extern const struct expr_class simple_map_class;   /* A ! B */
extern const struct expr_class path_class;         /* A / B, in no particular order */
extern const struct expr_class order_class;        /* A, with nodes in document order */
extern const struct expr_class filter_class;       /* A [B] */
extern const struct expr_class window_class;    /* what a rewrite makes of a filter by position */
extern const struct expr_class first_class;     /* the first item of A */
extern const struct expr_class union_class;     /* A, B */
extern const struct expr_class intersect_class; /* A, B */
extern const struct expr_class except_class;    /* A, B */
extern const struct expr_class atomize_class;   /* fn:data(A) */
extern const struct expr_class map_class;       /* key, value, key, value, ... */
extern const struct expr_class square_array_class; /* the members */
extern const struct expr_class curly_array_class;  /* A */
extern const struct expr_class lookup_class;       /* A ? B, where a NULL B is `*` */
extern const struct expr_class dynamic_call_class; /* the function, its arguments */
extern const struct expr_class partial_call_class; /* the same, where a NULL argument is `?` */

struct literal {
    struct expr expr;
    struct value value;
};

extern const struct expr_class literal_class;
struct expr *expr_literal(struct site site, struct value value);

/* The value, if the expression is a literal; else NULL. */
static inline const struct value *expr_constant(const struct expr *expr)
{
    return expr->class == &literal_class ? &((const struct literal *)expr)->value : NULL;
}

/* A sequence, or what stands for it when there are fewer than two operands. */
struct expr *expr_sequence(struct site site, size_t count, struct expr *const *operands);

struct reference {
    struct expr expr;
    struct variable *variable;
    unsigned slot;
};

extern const struct expr_class reference_class;
struct expr *expr_reference(struct site site, const struct variable *variable);

enum {
    TYPE_PENDING = TYPE_COUNT /* in the slot of a variable that is not yet evaluated */
};

/* expr_value() for operators and calls, whose operands are mostly variables and literals. */
static inline struct value operand_value(const struct expr *expr, const struct context *context)
{
    if (expr->class == &literal_class)
        return ((const struct literal *)expr)->value;
    if (expr->class == &reference_class) {
        const struct value *slot = &context->slots[((const struct reference *)expr)->slot];

        if (slot->type != TYPE_PENDING)
            return *slot;
    }
    return expr_value(expr, context);
}

/* The operands are the variable's value or range, and the body. */
extern const struct expr_class let_class;
extern const struct expr_class for_class;
extern const struct expr_class some_class;
extern const struct expr_class every_class;
struct expr *expr_binding(const struct expr_class *class, struct site site,
                          struct variable *variable, struct expr *value, struct expr *body);

enum axis {
    AXIS_CHILD,
    AXIS_DESCENDANT,
    AXIS_DESCENDANT_OR_SELF,
    AXIS_ATTRIBUTE,
    AXIS_NAMESPACE,
    AXIS_SELF,
    AXIS_FOLLOWING_SIBLING,
    AXIS_FOLLOWING,
    /* The reverse axes. */
    AXIS_PARENT,
    AXIS_ANCESTOR,
    AXIS_ANCESTOR_OR_SELF,
    AXIS_PRECEDING_SIBLING,
    AXIS_PRECEDING
};

static inline bool axis_is_forward(enum axis axis)
{
    return axis < AXIS_PARENT;
}

/*
 * Yields nodes in the order of its axis. The parser makes `a[p]` a filter of a step, puts an order
 * around that for a reverse axis, and makes `A/B` an order of a path. `A//B` is
 * `A/descendant-or-self::node()/B`.
 */
struct step {
    struct expr expr;
    enum axis axis;
    struct item_type test;
    bool is_abbreviated;   /* no axis was written */
    bool is_backwards;     /* a rewrite wants a child or sibling axis from its far end */
    struct around *around; /* see xpath/around.h */
};

extern const struct expr_class step_class;
struct expr *expr_step(struct site site, enum axis axis, const struct item_type *test);

/* The name, if the expression is `@name`; else NULL. */
const struct name *expr_attribute_name(const struct expr *expr);

/* Makes a step go backwards, if it is on an axis that can. */
bool step_turn_around(struct step *step);

/* Visits the nodes on an axis that pass the test; false when the visitor has stopped it. */
bool axis_each(struct value node, enum axis axis, const struct item_type *test, visitor *visit,
               void *state);

/* The step, if the expression is one on this axis; else NULL. */
static inline struct step *expr_step_on(const struct expr *expr, enum axis axis)
{
    struct step *step = (struct step *)expr;

    return expr->class == &step_class && step->axis == axis ? step : NULL;
}

/* Whether a prepared predicate may depend on the position or size, or be a number. */
static inline bool predicate_is_positional(const struct expr *predicate)
{
    return predicate->shape.kinds & KINDS_NUMERIC ||
           predicate->dependencies & (USES_POSITION | USES_SIZE);
}

/* What is left of a prepared expression under its filters that are not positional. */
const struct expr *expr_unfiltered(const struct expr *expr);

/* The number of nodes in a union, which need not be made for that. */
size_t union_count(const struct expr *expr, const struct context *context);

/* Whether a predicate holds for the context item, by its position if it is a number. */
bool predicate_holds(const struct expr *predicate, const struct context *context);

/* Applies the function conversion rules. It costs nothing where the operand is known to fit. */
extern const struct expr_class conversion_class;
struct expr *expr_convert(struct expr *operand, const struct sequence_type *type,
                          struct purpose purpose);

struct expr *expr_instance_of(struct site site, struct expr *operand,
                              const struct sequence_type *type);
struct expr *expr_treat_as(struct site site, struct expr *operand,
                           const struct sequence_type *type);

/* The target of a cast. For the list types, `type` is that of the members. */
struct cast_target {
    enum type type;
    bool is_list;
    bool allows_empty;
};

/* The target that a type's name stands for; false when there is none. */
bool cast_target_named(const struct name *name, struct cast_target *target);

struct expr *expr_cast(struct site site, struct expr *operand, struct cast_target target,
                       const struct statics *statics);
struct expr *expr_castable(struct site site, struct expr *operand, struct cast_target target,
                           const struct statics *statics);

struct expr *expr_arithmetic(struct site site, enum arithmetic operation, struct expr *left,
                             struct expr *right, const struct statics *statics);
struct expr *expr_sign(struct site site, bool negates, struct expr *operand,
                       const struct statics *statics);

enum relation {
    RELATION_EQUAL,
    RELATION_NOT_EQUAL,
    RELATION_LESS,
    RELATION_LESS_OR_EQUAL,
    RELATION_GREATER,
    RELATION_GREATER_OR_EQUAL
};

struct comparison {
    struct expr expr;
    enum relation relation;
    const struct statics *statics;
    struct index_cache *indexes; /* of long operands; NULL until it meets one */
};

extern const struct expr_class general_comparison_class;
extern const struct expr_class value_comparison_class;
extern const struct expr_class node_comparison_class; /* is, << and >> */
struct expr *expr_comparison(const struct expr_class *class, struct site site,
                             enum relation relation, struct expr *left, struct expr *right,
                             const struct statics *statics);

/* What a general or value comparison gives for these operands. */
bool comparison_holds(const struct comparison *comparison, struct value left, struct value right);

/* Raises an error when it is evaluated. */
struct expr *expr_failure(struct site site, const char *code, const char *message);

/* What an order sorts, duplicates and all; any other expression as it is. */
static inline struct expr *expr_without_order(struct expr *expr)
{
    return expr->class == &order_class ? expr->operands[0] : expr;
}

/* An operand whose order does not matter, without the sorting. For rewrites. */
struct expr *expr_unordered(struct expr *expr);

#endif
