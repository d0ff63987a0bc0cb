/* Functions on durations, dates and times. */
#include "xpath/library/dates.h"

#include "xdm/date.h"
#include "xdm/ietf_date.h"
#include "xdm/number.h"
#include "xpath/library/tables.h"

struct value run_now(struct run *run)
{
    if (value_is_empty(run->now))
        run->now = date_now();
    return run->now;
}

enum component {
    YEARS,
    MONTHS,
    DAYS,
    HOURS,
    MINUTES,
    SECONDS
};

static struct value seconds_value(int64_t seconds, int32_t nanoseconds)
{
    return number_decimal(seconds * NANOSECONDS_PER_SECOND + nanoseconds, NANOSECOND_PLACES);
}

static struct value timezone_value(int timezone)
{
    if (timezone == NO_TIMEZONE)
        return VALUE_EMPTY;
    return duration_of_seconds(timezone * SECONDS_PER_MINUTE, 0);
}

static struct value fn_from_duration(const struct value *arguments, struct builtin_call *call,
                                     const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    struct duration duration = duration_of(arguments[0]);
    const int64_t parts[] = {
        [YEARS] = duration.months / 12,
        [MONTHS] = duration.months % 12,
        [DAYS] = duration.seconds / SECONDS_PER_DAY,
        [HOURS] = duration.seconds % SECONDS_PER_DAY / SECONDS_PER_HOUR,
        [MINUTES] = duration.seconds % SECONDS_PER_HOUR / SECONDS_PER_MINUTE,
    };

    if (call->builtin->variant == SECONDS)
        return seconds_value(duration.seconds % SECONDS_PER_MINUTE, duration.nanoseconds);
    return value_integer(parts[call->builtin->variant]);
}

static struct value fn_from_date(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    struct date date = date_of(arguments[0]);
    const int64_t parts[] = {date.year, date.month, date.day, date.hour, date.minute};

    if (call->builtin->variant == SECONDS)
        return seconds_value(date.second, date.nanosecond);
    return value_integer(parts[call->builtin->variant]);
}

static struct value fn_timezone_from(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    return value_is_empty(arguments[0]) ? VALUE_EMPTY : timezone_value(date_timezone(arguments[0]));
}

static int timezone_of_duration(struct value value)
{
    if (value_is_empty(value))
        return NO_TIMEZONE;

    struct duration duration = duration_of(value);
    int64_t minutes = duration.seconds / SECONDS_PER_MINUTE;

    if (duration.nanoseconds || duration.seconds % SECONDS_PER_MINUTE ||
        minutes < -TIMEZONE_LIMIT || minutes > TIMEZONE_LIMIT)
        error_raise("FODT0003", "a timezone is whole minutes from -PT14H to PT14H, not %.*s",
                    TEXT_ARG(atomic_text(value)));
    return (int)minutes;
}

static struct value fn_adjust(const struct value *arguments, struct builtin_call *call,
                              const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    return date_adjust(arguments[0], call->expr.count > 1 ? timezone_of_duration(arguments[1])
                                                          : date_implicit_timezone());
}

static struct value fn_date_time(const struct value *arguments, struct builtin_call *call UNUSED,
                                 const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]) || value_is_empty(arguments[1]))
        return VALUE_EMPTY;

    struct date day = date_of(arguments[0]);
    struct date both = date_of(arguments[1]);

    if (both.timezone == NO_TIMEZONE)
        both.timezone = day.timezone;
    else if (day.timezone != NO_TIMEZONE && day.timezone != both.timezone)
        error_raise("FORG0008", "the date %.*s and the time %.*s are in different timezones",
                    TEXT_ARG(atomic_text(arguments[0])), TEXT_ARG(atomic_text(arguments[1])));

    both.year = day.year;
    both.month = day.month;
    both.day = day.day;
    return date_value(TYPE_DATE_TIME, both);
}

static struct value fn_current(const struct value *arguments UNUSED, struct builtin_call *call,
                               const struct context *context)
{
    return atomic_cast(run_now(context->run), call->builtin->variant, NULL);
}

static struct value fn_implicit_timezone(const struct value *arguments UNUSED,
                                         struct builtin_call *call UNUSED,
                                         const struct context *context UNUSED)
{
    return timezone_value(date_implicit_timezone());
}

static struct value fn_parse_ietf_date(const struct value *arguments,
                                       struct builtin_call *call UNUSED,
                                       const struct context *context UNUSED)
{
    struct value result = VALUE_EMPTY;

    if (!value_is_empty(arguments[0]) && !ietf_date_parse(value_text(arguments[0]), &result))
        error_raise("FORG0010", "%s is not a date like \"Sat, 01 Mar 2025 18:30:00 GMT\"",
                    value_describe(arguments[0]));
    return result;
}

const struct builtin date_functions[] = {
    {"fn:years-from-duration(xs:duration?) as xs:integer?", fn_from_duration, 0, YEARS},
    {"fn:months-from-duration(xs:duration?) as xs:integer?", fn_from_duration, 0, MONTHS},
    {"fn:days-from-duration(xs:duration?) as xs:integer?", fn_from_duration, 0, DAYS},
    {"fn:hours-from-duration(xs:duration?) as xs:integer?", fn_from_duration, 0, HOURS},
    {"fn:minutes-from-duration(xs:duration?) as xs:integer?", fn_from_duration, 0, MINUTES},
    {"fn:seconds-from-duration(xs:duration?) as xs:decimal?", fn_from_duration, 0, SECONDS},
    {"fn:year-from-dateTime(xs:dateTime?) as xs:integer?", fn_from_date, 0, YEARS},
    {"fn:month-from-dateTime(xs:dateTime?) as xs:integer?", fn_from_date, 0, MONTHS},
    {"fn:day-from-dateTime(xs:dateTime?) as xs:integer?", fn_from_date, 0, DAYS},
    {"fn:hours-from-dateTime(xs:dateTime?) as xs:integer?", fn_from_date, 0, HOURS},
    {"fn:minutes-from-dateTime(xs:dateTime?) as xs:integer?", fn_from_date, 0, MINUTES},
    {"fn:seconds-from-dateTime(xs:dateTime?) as xs:decimal?", fn_from_date, 0, SECONDS},
    {"fn:year-from-date(xs:date?) as xs:integer?", fn_from_date, 0, YEARS},
    {"fn:month-from-date(xs:date?) as xs:integer?", fn_from_date, 0, MONTHS},
    {"fn:day-from-date(xs:date?) as xs:integer?", fn_from_date, 0, DAYS},
    {"fn:hours-from-time(xs:time?) as xs:integer?", fn_from_date, 0, HOURS},
    {"fn:minutes-from-time(xs:time?) as xs:integer?", fn_from_date, 0, MINUTES},
    {"fn:seconds-from-time(xs:time?) as xs:decimal?", fn_from_date, 0, SECONDS},
    {"fn:timezone-from-dateTime(xs:dateTime?) as xs:dayTimeDuration?", fn_timezone_from},
    {"fn:timezone-from-date(xs:date?) as xs:dayTimeDuration?", fn_timezone_from},
    {"fn:timezone-from-time(xs:time?) as xs:dayTimeDuration?", fn_timezone_from},
    {"fn:adjust-dateTime-to-timezone(xs:dateTime?[, xs:dayTimeDuration?]) as xs:dateTime?",
     fn_adjust},
    {"fn:adjust-date-to-timezone(xs:date?[, xs:dayTimeDuration?]) as xs:date?", fn_adjust},
    {"fn:adjust-time-to-timezone(xs:time?[, xs:dayTimeDuration?]) as xs:time?", fn_adjust},
    {"fn:dateTime(xs:date?, xs:time?) as xs:dateTime?", fn_date_time},
    {"fn:current-dateTime() as xs:dateTimeStamp", fn_current, USES_RUN, TYPE_DATE_TIME_STAMP},
    {"fn:current-date() as xs:date", fn_current, USES_RUN, TYPE_DATE},
    {"fn:current-time() as xs:time", fn_current, USES_RUN, TYPE_TIME},
    {"fn:implicit-timezone() as xs:dayTimeDuration", fn_implicit_timezone},
    {"fn:parse-ietf-date(xs:string?) as xs:dateTime?", fn_parse_ietf_date},
    {NULL},
};
