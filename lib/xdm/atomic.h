/* Atomic values: their types, lexical forms, casts, order and arithmetic. */
#ifndef XTC_XDM_ATOMIC_H
#define XTC_XDM_ATOMIC_H

#include "xdm/collation.h"
#include "xdm/scope.h"
#include "xdm/value.h"

/* Whether the process follows XSD 1.0 rather than 1.1: in types, lexical forms and regexes. */
extern bool follows_xsd_10;

/* The atomic type with this local name in the xs: namespace, or TYPE_EMPTY. */
enum type type_named(const char *local);
const char *type_local_name(enum type type);

/* The type that it restricts. That of a primitive is TYPE_ANY_ATOMIC. */
enum type type_parent(enum type type);

/* For integers, TYPE_DECIMAL. */
enum type type_primitive(enum type type);

/* Whether every value of `type` is one of `ancestor`, which may be TYPE_NUMERIC. */
bool type_derives(enum type type, enum type ancestor);

struct lexical_rules {
    bool xsd_10;               /* no year 0000, no +INF */
    const struct scope *scope; /* for QNames; the empty prefix has its default namespace */
};

/*
 * Normalizes white space as the type asks, and parses. The result may be a slice of `text`.
 * Returns NULL, or the code of the error. NULL rules are XPath's, with no namespaces.
 */
const char *atomic_parse(struct text text, enum type type, const struct lexical_rules *rules,
                         struct value *result);

/* The value cast to xs:string. */
struct text atomic_text(struct value atomic);
void atomic_append(struct buffer *out, struct value atomic);

/* `cast as`. The first returns NULL or the code of the error; the second raises it. */
const char *atomic_try_cast(struct value atomic, enum type type, const struct scope *scope,
                            struct value *result);
struct value atomic_cast(struct value atomic, enum type type, const struct scope *scope);

/* A numeric value as a double. */
double number_to_double(struct value number);

/* What fn:number gives: NaN when the value cannot be cast. */
double atomic_to_double(struct value atomic);

bool atomic_is_nan(struct value atomic);

/* Whether a numeric value is zero or NaN, and so false. */
bool number_is_false(struct value number);

enum order {
    ORDER_LESS = -1,
    ORDER_EQUAL = 0,
    ORDER_GREATER = 1,
    ORDER_UNEQUAL,     /* NaN, or different values of a type without order */
    ORDER_INCOMPARABLE /* the comparison is a type error */
};

/*
 * As `eq` compares or, with `ordered`, as `lt` does. Untyped values count as strings. A NULL
 * collation compares code points. It never raises.
 */
enum order atomic_compare(struct value left, struct value right, bool ordered,
                          const struct collation *collation);

/*
 * Equal for all NaNs, and for values that are `eq` unless one is an xs:float and the other an
 * xs:decimal. atomic_table.h covers those too.
 */
uint64_t atomic_hash(struct value atomic, const struct collation *collation);

/* op:same-key, the equality of map keys, and a hash that agrees with it. */
bool atomic_same_key(struct value left, struct value right);
uint64_t atomic_key_hash(struct value atomic);

enum arithmetic {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_INTEGER_DIVIDE,
    ARITHMETIC_MODULO
};

/* On numbers, durations, dates and times, none of them untyped. Other operands raise XPTY0004. */
struct value atomic_arithmetic(enum arithmetic operation, struct value left, struct value right);
struct value number_negate(struct value number);

#endif
