/* Sequence types: matching values against them, and the function conversion rules. */
#ifndef XTC_XPATH_TYPE_H
#define XTC_XPATH_TYPE_H

#include "xdm/error.h"
#include "xdm/function.h"
#include "xdm/tree.h"

/* Sets of kinds of item: a bit for each `enum type` and, above those, for each kind of node. */
#define KIND(type) ((uint64_t)1 << (type))
#define KINDS_BETWEEN(first, last) ((KIND(last) << 1) - KIND(first))
#define NODE_KIND(kind) KIND(TYPE_COUNT + 1 + (kind))

#define KINDS_NODE (NODE_KIND(NODE_NAMESPACE + 1) - NODE_KIND(NODE_DOCUMENT))
#define KINDS_CALLABLE KINDS_BETWEEN(TYPE_FUNCTION, TYPE_ARRAY)
#define KINDS_ATOMIC KINDS_BETWEEN(TYPE_UNTYPED, TYPE_NOTATION)
#define KINDS_TEXTUAL KINDS_BETWEEN(TYPE_UNTYPED, TYPE_ENTITY)
#define KINDS_STRING KINDS_BETWEEN(TYPE_STRING, TYPE_ENTITY)
#define KINDS_NUMERIC KINDS_BETWEEN(TYPE_DOUBLE, TYPE_UNSIGNED_BYTE)
#define KINDS_INTEGER KINDS_BETWEEN(TYPE_INTEGER, TYPE_UNSIGNED_BYTE)
#define KINDS_ANY (KINDS_NODE | KINDS_CALLABLE | KINDS_ATOMIC)

static inline uint64_t item_kind(struct value item)
{
    return value_is_node(item) ? NODE_KIND(node_kind(item)) : KIND(item.type);
}

enum occurrence {
    EXACTLY_ONE = 0,
    MAY_BE_EMPTY = 1,
    MAY_BE_MANY = 2,
    ANY_NUMBER = MAY_BE_EMPTY | MAY_BE_MANY
};

/* An item type or node test. An item matches when it is of one of the kinds and fits the rest. */
struct item_type {
    uint64_t kinds;
    bool is_narrowed; /* whether any field after `atomic` is set */
    enum type atomic; /* of an atomic type; else TYPE_EMPTY */

    const struct name *name; /* expanded */
    const char *uri;         /* prefix:* */
    const char *local;       /* *:local */
    const char *annotation;  /* element(a, xs:untyped): the type's local name */
    bool needs_schema;       /* no untyped node has that annotation */
    bool is_not_nilled;      /* no `?` follows it */

    const struct item_type *element;    /* document-node(element(a)) */
    const struct item_type *key;        /* map(K, V) */
    const struct sequence_type *member; /* map(K, V) and array(V) */
    const struct signature *signature;  /* function(A) as R */
};

/* empty-sequence() has no kinds, and may be empty. */
struct sequence_type {
    struct item_type item;
    enum occurrence occurrence;
    struct text text; /* as written, for messages */
};

/* item()* */
extern const struct sequence_type ANY_SEQUENCE;

/* A constant type, with the standard prefixes, parsed once at its place in the code. */
#define SEQUENCE_TYPE(text)                                                                        \
    __extension__({                                                                                \
        static const struct sequence_type *constant_type;                                          \
        constant_type ? constant_type : (constant_type = sequence_type_of(TEXT(text)));            \
    })
const struct sequence_type *sequence_type_of(struct text text);

struct item_type item_type_atomic(enum type type);

bool item_fits_narrowing(struct value item, const struct item_type *type);

static inline bool item_matches(struct value item, const struct item_type *type)
{
    return (item_kind(item) & type->kinds) &&
           (!type->is_narrowed || item_fits_narrowing(item, type));
}

bool value_matches(struct value value, const struct sequence_type *type);

/* XPath 3.1, 2.5.6. */
bool item_type_is_subtype(const struct item_type *type, const struct item_type *of);
bool sequence_type_is_subtype(const struct sequence_type *type, const struct sequence_type *of);

/* What a value is for, in an error: "the first argument of fn:abs" with its code. */
struct purpose {
    const char *code;
    const char *what; /* a printf format that takes `name` and then, if it wants, `number` */
    const char *name;
    unsigned number;
    bool compatible;   /* XPath 1.0's extra conversions apply */
    bool covers_casts; /* `code` is also that of an untyped value that cannot be cast */
};

/* The function conversion rules (XPath 3.1, 3.1.5.2). */
struct value value_convert(struct value value, const struct sequence_type *type,
                           const struct purpose *purpose);

/* fn:data. */
struct value value_atomize_slowly(struct value value);

static inline struct value value_atomize(struct value value)
{
    if (value_is_node(value))
        return node_atomize(value);
    return value_is_atomic(value) || value_is_empty(value) ? value : value_atomize_slowly(value);
}

/* fn:string of one item or none. */
struct text item_string(struct value item);

/* The effective boolean value. */
bool value_truth_slowly(struct value value);

static inline bool value_truth(struct value value)
{
    if (value.type == TYPE_BOOLEAN)
        return value.integer;
    return value_is_node(value) || (!value_is_empty(value) && value_truth_slowly(value));
}

/* For messages: `the xs:string "a"`, `a sequence of 3 items`. */
const char *value_describe(struct value value);

#endif
