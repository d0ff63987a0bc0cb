/*
 * The values of the data model: 16 bytes, immutable, passed by value. A value is a sequence: empty,
 * a range, a vector of two or more items, or one item, which stands for itself.
 */
#ifndef XTC_XDM_VALUE_H
#define XTC_XDM_VALUE_H

#include "xdm/heap.h"
#include "xdm/name.h"

/* The order matters: related types are neighbours, and are tested as ranges. */
enum type {
    TYPE_EMPTY,
    TYPE_VECTOR,
    TYPE_RANGE,

    TYPE_NODE,
    TYPE_FUNCTION,
    TYPE_MAP,
    TYPE_ARRAY,

    TYPE_UNTYPED,
    TYPE_ANY_URI,
    TYPE_STRING,
    TYPE_NORMALIZED_STRING,
    TYPE_TOKEN,
    TYPE_LANGUAGE,
    TYPE_NMTOKEN,
    TYPE_NAME,
    TYPE_NCNAME,
    TYPE_ID,
    TYPE_IDREF,
    TYPE_ENTITY,

    TYPE_DOUBLE,
    TYPE_FLOAT,
    TYPE_DECIMAL,
    TYPE_INTEGER,
    TYPE_NON_POSITIVE_INTEGER,
    TYPE_NEGATIVE_INTEGER,
    TYPE_LONG,
    TYPE_INT,
    TYPE_SHORT,
    TYPE_BYTE,
    TYPE_NON_NEGATIVE_INTEGER,
    TYPE_POSITIVE_INTEGER,
    TYPE_UNSIGNED_LONG,
    TYPE_UNSIGNED_INT,
    TYPE_UNSIGNED_SHORT,
    TYPE_UNSIGNED_BYTE,

    TYPE_DURATION,
    TYPE_YEAR_MONTH_DURATION,
    TYPE_DAY_TIME_DURATION,

    TYPE_DATE_TIME,
    TYPE_DATE_TIME_STAMP,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_G_YEAR_MONTH,
    TYPE_G_YEAR,
    TYPE_G_MONTH_DAY,
    TYPE_G_DAY,
    TYPE_G_MONTH,

    TYPE_BOOLEAN,
    TYPE_HEX_BINARY,
    TYPE_BASE64_BINARY,
    TYPE_QNAME,
    TYPE_NOTATION,

    /* No value has these: xs:anyAtomicType, and the unions xs:numeric and xs:error. */
    TYPE_ANY_ATOMIC,
    TYPE_NUMERIC,
    TYPE_ERROR,
    TYPE_COUNT
};

enum value_flag {
    VALUE_BIG = 1,     /* an integer or decimal beyond 64 bits, behind `object` */
    VALUE_GROWABLE = 2 /* it may have room to spare: a string after its end, a vector before it */
};

/*
 * type              extra        size               payload
 * vector            -            count              items
 * range             -            count              integer: the first
 * node              see tree.h   index              tree
 * array             see array.c  count              see array.c
 * strings, binary   -            length in bytes    bytes
 * double, float     -            -                  number
 * integers          0            -                  integer
 * decimal           scale        -                  integer: the value times 10^scale
 * boolean           -            -                  integer: 0 or 1
 * QName, NOTATION   -            -                  name
 * Maps, dates and durations are laid out by their own modules.
 */
struct value {
    uint8_t type;
    uint8_t flags;
    int16_t extra;
    uint32_t size;
    union {
        int64_t integer;
        double number;
        const char *bytes;
        const struct value *items;
        const struct tree *tree;
        const struct name *name;
        const struct map *map;
        const struct function *function;
        const void *object;
    };
};

#define VALUE_EMPTY ((struct value){0})

static inline bool type_between(enum type type, enum type first, enum type last)
{
    return (unsigned)type - first <= (unsigned)last - first;
}

/* xs:string and its subtypes, xs:anyURI and xs:untypedAtomic. */
static inline bool type_is_textual(enum type type)
{
    return type_between(type, TYPE_UNTYPED, TYPE_ENTITY);
}

static inline bool type_is_string(enum type type)
{
    return type_between(type, TYPE_STRING, TYPE_ENTITY);
}

static inline bool type_is_numeric(enum type type)
{
    return type_between(type, TYPE_DOUBLE, TYPE_UNSIGNED_BYTE);
}

static inline bool type_is_integer(enum type type)
{
    return type_between(type, TYPE_INTEGER, TYPE_UNSIGNED_BYTE);
}

static inline bool value_is_empty(struct value value)
{
    return value.type == TYPE_EMPTY;
}

/* Whether it is exactly one item. */
static inline bool value_is_item(struct value value)
{
    return value.type >= TYPE_NODE;
}

static inline bool value_is_node(struct value value)
{
    return value.type == TYPE_NODE;
}

static inline bool value_is_atomic(struct value value)
{
    return value.type >= TYPE_UNTYPED;
}

/* A function, a map or an array. */
static inline bool value_is_callable(struct value value)
{
    return type_between(value.type, TYPE_FUNCTION, TYPE_ARRAY);
}

static inline bool value_is_small_integer(struct value value)
{
    return type_is_integer(value.type) && !(value.flags & VALUE_BIG);
}

/* Whether two values are the very same: one node, one vector, one slice of text. */
static inline bool value_is_same(struct value left, struct value right)
{
    return memcmp(&left, &right, offsetof(struct value, integer)) == 0 &&
           left.integer == right.integer;
}

static inline struct value value_boolean(bool truth)
{
    return (struct value){.type = TYPE_BOOLEAN, .integer = truth};
}

static inline struct value value_integer(int64_t integer)
{
    return (struct value){.type = TYPE_INTEGER, .integer = integer};
}

static inline struct value value_double(double number)
{
    return (struct value){.type = TYPE_DOUBLE, .number = number};
}

static inline struct value value_qname(const struct name *name)
{
    return (struct value){.type = TYPE_QNAME, .name = name};
}

/* Raises the error for a string or sequence of 2^32 or more. */
noreturn void value_too_long(void);

/* The text is not copied: it is static, interned, in the heap or in a tree. */
static inline struct value value_textual(enum type type, struct text text)
{
    if (text.length > UINT32_MAX)
        value_too_long();
    return (struct value){.type = type, .size = (uint32_t)text.length, .bytes = text.data};
}

static inline struct value value_string(struct text text)
{
    return value_textual(TYPE_STRING, text);
}

/* The bytes of a textual or binary value. The empty sequence gives the empty text. */
static inline struct text value_text(struct value value)
{
    return (struct text){value.bytes, value.size};
}

/* An xs:string of a textual value and more. Appending again and again takes linear time. */
struct value string_append(struct value string, struct text more);

/* The same for text before a value that is not empty. */
struct value string_prepend(struct text few, struct value string);

static inline size_t value_count(struct value value)
{
    return value_is_item(value) ? 1 : value.size;
}

/* `index` counts from 0, and is below value_count(). */
static inline struct value value_at(struct value value, size_t index)
{
    if (value.type == TYPE_VECTOR)
        return value.items[index];
    return value.type == TYPE_RANGE ? value_integer(value.integer + (int64_t)index) : value;
}

/* The first item, or the empty sequence. */
static inline struct value value_first(struct value value)
{
    return value_at(value, 0);
}

struct value_cursor {
    struct value sequence;
    size_t index;
};

static inline bool value_next(struct value_cursor *cursor, struct value *item)
{
    if (cursor->index == value_count(cursor->sequence))
        return false;

    *item = value_at(cursor->sequence, cursor->index++);
    return true;
}

/* Loops with `item`, a new variable, as each item in turn. `break` works. */
#define VALUE_EACH(item, whole)                                                                    \
    for (struct value_cursor item##_cursor = {whole, 0}, *item##_once = &item##_cursor;            \
         item##_once; item##_once = NULL)                                                          \
        for (struct value item; value_next(&item##_cursor, &item);)

/* `count` integers from `first`. */
struct value value_range(int64_t first, uint64_t count);

/* `count` items from index `start`, all of which exist. It shares the items. */
struct value value_slice(struct value value, size_t start, size_t count);

/*
 * Building sequences: start with any value, usually VALUE_EMPTY, and add to it. Other copies of the
 * value are not affected. A vector is always followed by one more slot: when that is empty, the
 * first to add to the vector takes it, so `$list, $item` in a loop takes linear time.
 */
void sequence_grow(struct value *sequence, struct value item);

static inline void sequence_add(struct value *sequence, struct value item)
{
    if (value_is_empty(*sequence))
        *sequence = item;
    else if (sequence->type == TYPE_VECTOR && value_is_empty(sequence->items[sequence->size]))
        ((struct value *)sequence->items)[sequence->size++] = item;
    else
        sequence_grow(sequence, item);
}

void sequence_add_all(struct value *sequence, struct value more);

/* Room for up to `capacity` items, to be filled and then given to sequence_of(). */
struct value *sequence_allocate(size_t capacity) RETURNS_NONNULL;

/* The first `count` items of memory from sequence_allocate(). */
struct value sequence_of(const struct value *items, size_t count);

/* A private copy of the items, in memory from sequence_allocate(), to reorder or change. */
struct value *sequence_copy(struct value value) RETURNS_NONNULL;

#endif
