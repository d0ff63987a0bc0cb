/*
 * Dates and times of all nine types, in the proleptic Gregorian calendar with a year 0, as in
 * XSD 1.1.
 */
#ifndef XTC_XDM_DATE_H
#define XTC_XDM_DATE_H

#include "xdm/duration.h"

enum {
    DATE_LAST_YEAR = 999999999, /* its negative is the first */
    NO_TIMEZONE = INT16_MIN,
    TIMEZONE_LIMIT = 14 * 60
};

/* Fields that a type lacks read as those of 1972-01-01T00:00:00. */
struct date {
    int64_t year;
    int month; /* from 1 */
    int day;   /* from 1 */
    int hour;
    int minute;
    int second;
    int32_t nanosecond;
    int timezone; /* minutes east of UTC, or NO_TIMEZONE */
};

enum date_field {
    DATE_YEAR = 1,
    DATE_MONTH = 2,
    DATE_DAY = 4,
    DATE_CLOCK = 8 /* the time of day */
};

static inline bool type_is_date(enum type type)
{
    return type_between(type, TYPE_DATE_TIME, TYPE_G_MONTH);
}

/* The set of enum date_field that a type has. */
unsigned date_fields(enum type type);

struct date date_of(struct value value);

/* Ignores the fields that the type lacks. The others are valid; 24:00:00 is. */
struct value date_value(enum type type, struct date date);

/* Whether the fields that the type has are within their ranges, the year aside. */
bool date_is_valid(enum type type, struct date date);

static inline int date_timezone(struct value value)
{
    return value.extra;
}

/* From "January", and from "Monday". */
extern const char *const date_month_names[12];
extern const char *const date_weekday_names[7];

int date_days_in_month(int64_t year, int month);

/* Days since 1970-01-01, a Thursday, and back. */
int64_t date_day_number(int64_t year, int month, int day);
struct date date_of_day_number(int64_t days);

/* Whole seconds since 1970-01-01T00:00:00Z. `assumed` is for a value without a timezone. */
int64_t date_instant(struct value value, int assumed);

/* Returns NULL, or the code of the error. The text has no white space around it. */
const char *date_parse(struct text text, enum type type, bool xsd_10, struct value *result);
void date_format(struct value value, struct buffer *out);

/* The system's timezone when it was first asked for. */
int date_implicit_timezone(void);

/* The system's time, as an xs:dateTimeStamp in that timezone. */
struct value date_now(void);

/* These take values of one primitive type, and use the implicit timezone where they must. */
int date_compare(struct value left, struct value right);
struct value date_subtract(struct value left, struct value right);

/* Adds an xs:yearMonthDuration or xs:dayTimeDuration. Raises FODT0001 past the last year. */
struct value date_add(struct value value, struct value duration);

/* As the functions adjust-*-to-timezone do. */
struct value date_adjust(struct value value, int zone);

#endif
