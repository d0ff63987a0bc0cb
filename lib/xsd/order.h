/* The order of values as XSD 1.0 has it, which for dates and durations is partial. */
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

/* Of two values of one primitive type. ORDER_UNEQUAL where the order is undetermined. */
enum order xsd_compare(struct value left, struct value right);

/* A text that two values of one primitive type share only when they are equal. */
struct text xsd_canonical(struct value value);

/* A date, a time or a part of them, moved by a duration; empty when that is out of range. */
struct value xsd_moment_moved(struct value moment, const char *duration);

#endif
