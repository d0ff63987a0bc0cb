/* Durations: months, and seconds to the nanosecond. */
#ifndef XTC_XDM_DURATION_H
#define XTC_XDM_DURATION_H

#include "xdm/atomic.h"

enum {
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 86400,
    NANOSECOND_PLACES = 9,
    NANOSECONDS_PER_SECOND = 1000000000
};

/* Months and seconds stay below this. */
#define DURATION_LIMIT INT64_C(1000000000000000000)

/* No two fields have opposite signs. */
struct duration {
    int64_t months;
    int64_t seconds;
    int32_t nanoseconds;
};

static inline bool type_is_duration(enum type type)
{
    return type_between(type, TYPE_DURATION, TYPE_DAY_TIME_DURATION);
}

struct duration duration_of(struct value value);

/* Leaves out what the type does not have. */
struct value duration_value(enum type type, struct duration duration);

/* An xs:dayTimeDuration of parts of any sign. Raises FODT0002 past the limit. */
struct value duration_of_seconds(int64_t seconds, int64_t nanoseconds);

/* Returns NULL, or the code of the error. The text has no white space around it. */
const char *duration_parse(struct text text, enum type type, struct value *result);
void duration_format(struct value value, struct buffer *out);

/* By months, then by seconds. */
int duration_compare(struct value left, struct value right);

/* The operands are two xs:yearMonthDuration or two xs:dayTimeDuration values. */
struct value duration_add(struct value left, struct value right);
struct value duration_ratio(struct value left, struct value right);
struct value duration_negate(struct value value);

/* Multiplies or divides a value of one of those two types by a number. */
struct value duration_scale(enum arithmetic operation, struct value value, struct value number);

#endif
