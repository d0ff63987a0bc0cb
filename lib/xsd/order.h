/* How XSD 1.0 measures and orders values. For dates and durations the order is partial. */
#ifndef XTC_XSD_ORDER_H
#define XTC_XSD_ORDER_H

#include "xdm/atomic.h"

static inline bool xsd_type_is_ordered(enum type type)
{
    return type_between(type, TYPE_DOUBLE, TYPE_G_MONTH);
}

static inline bool xsd_type_is_moment(enum type type)
{
    return type_between(type, TYPE_DATE_TIME, TYPE_G_MONTH);
}

static inline bool xsd_type_is_binary(enum type type)
{
    return type == TYPE_HEX_BINARY || type == TYPE_BASE64_BINARY;
}

static inline bool xsd_type_has_length(enum type type)
{
    return type_is_textual(type) || xsd_type_is_binary(type);
}

/* The value of a text that we made; empty when it is none. */
struct value xsd_parse(const char *text, enum type type);

/* Of two values of one primitive type. ORDER_UNEQUAL where the order is undetermined. */
enum order xsd_compare(struct value left, struct value right);

/* A text that two values of one primitive type share only when they are equal. */
struct text xsd_canonical(struct value value);

/* A date, a time or a part of them, moved by a duration; empty when that is out of range. */
struct value xsd_moment_moved(struct value moment, const char *duration);

#endif
