/*
 * A date or time has in `integer` the seconds since 1970 by its own clock, in `size` the
 * nanoseconds, and in `extra` the timezone.
 */
#include "xdm/date.h"

#include <sys/param.h>
#include <time.h>

#include "xdm/error.h"

enum {
    REFERENCE_YEAR = 1972, /* a leap year, so that --02-29 exists */
    DAYS_PER_400_YEARS = 146097,
    DAYS_PER_4_YEARS = 1461,
    /* The calculations count from 1 March of the year 0, which puts leap days last. */
    DAYS_BEFORE_1970 = 719468
};

const char *const date_month_names[12] = {"January",   "February", "March",    "April",
                                          "May",       "June",     "July",     "August",
                                          "September", "October",  "November", "December"};
const char *const date_weekday_names[7] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday"};

static int64_t divide_down(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

unsigned date_fields(enum type type)
{
    static const uint8_t fields[TYPE_COUNT] = {
        [TYPE_DATE_TIME] = DATE_YEAR | DATE_MONTH | DATE_DAY | DATE_CLOCK,
        [TYPE_DATE_TIME_STAMP] = DATE_YEAR | DATE_MONTH | DATE_DAY | DATE_CLOCK,
        [TYPE_DATE] = DATE_YEAR | DATE_MONTH | DATE_DAY,
        [TYPE_TIME] = DATE_CLOCK,
        [TYPE_G_YEAR_MONTH] = DATE_YEAR | DATE_MONTH,
        [TYPE_G_YEAR] = DATE_YEAR,
        [TYPE_G_MONTH_DAY] = DATE_MONTH | DATE_DAY,
        [TYPE_G_DAY] = DATE_DAY,
        [TYPE_G_MONTH] = DATE_MONTH,
    };

    return fields[type];
}

int date_days_in_month(int64_t year, int month)
{
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* From March on, every five months have 153 days. */
static int days_since_march(int months)
{
    return (153 * months + 2) / 5;
}

int64_t date_day_number(int64_t year, int month, int day)
{
    int64_t years = year - (month <= 2);
    int64_t leap_days = divide_down(years, 4) - divide_down(years, 100) + divide_down(years, 400);

    return 365 * years + leap_days + days_since_march((month + 9) % 12) + day - 1 -
           DAYS_BEFORE_1970;
}

struct date date_of_day_number(int64_t days)
{
    /* In quarter days, centuries are all equally long, and so are the years in one. */
    int64_t quarters = 4 * (days + DAYS_BEFORE_1970) + 3;
    int64_t century = divide_down(quarters, DAYS_PER_400_YEARS);
    int in_century = (int)(quarters - century * DAYS_PER_400_YEARS) | 3;
    int in_year = in_century % DAYS_PER_4_YEARS / 4;
    int months = (5 * in_year + 2) / 153;

    return (struct date){
        .year = 100 * century + in_century / DAYS_PER_4_YEARS + (months >= 10),
        .month = (months + 2) % 12 + 1,
        .day = in_year - days_since_march(months) + 1,
        .timezone = NO_TIMEZONE,
    };
}

struct date date_of(struct value value)
{
    int64_t days = divide_down(value.integer, SECONDS_PER_DAY);
    int seconds = (int)(value.integer - days * SECONDS_PER_DAY);
    struct date date = date_of_day_number(days);

    date.hour = seconds / SECONDS_PER_HOUR;
    date.minute = seconds % SECONDS_PER_HOUR / SECONDS_PER_MINUTE;
    date.second = seconds % SECONDS_PER_MINUTE;
    date.nanosecond = (int32_t)value.size;
    date.timezone = date_timezone(value);
    return date;
}

static void keep_fields(struct date *date, unsigned fields)
{
    if (!(fields & DATE_YEAR))
        date->year = REFERENCE_YEAR;
    if (!(fields & DATE_MONTH))
        date->month = 1;
    if (!(fields & DATE_DAY))
        date->day = 1;
    if (!(fields & DATE_CLOCK))
        date->hour = date->minute = date->second = date->nanosecond = 0;
}

struct value date_value(enum type type, struct date date)
{
    keep_fields(&date, date_fields(type));

    int hour = type == TYPE_TIME ? date.hour % 24 : date.hour;
    int64_t seconds = date_day_number(date.year, date.month, date.day) * SECONDS_PER_DAY +
                      hour * SECONDS_PER_HOUR + date.minute * SECONDS_PER_MINUTE + date.second;

    return (struct value){.type = type,
                          .extra = (int16_t)date.timezone,
                          .size = (uint32_t)date.nanosecond,
                          .integer = seconds};
}

static bool is_between(int number, int least, int most)
{
    return number >= least && number <= most;
}

bool date_is_valid(enum type type, struct date date)
{
    keep_fields(&date, date_fields(type));

    bool on_the_hour = !date.minute && !date.second && !date.nanosecond;
    bool zone_is_valid = date.timezone == NO_TIMEZONE
                             ? type != TYPE_DATE_TIME_STAMP
                             : is_between(date.timezone, -TIMEZONE_LIMIT, TIMEZONE_LIMIT);

    return zone_is_valid && is_between(date.month, 1, 12) &&
           is_between(date.day, 1, date_days_in_month(date.year, date.month)) &&
           is_between(date.hour, 0, on_the_hour ? 24 : 23) && is_between(date.minute, 0, 59) &&
           is_between(date.second, 0, 59);
}

int date_implicit_timezone(void)
{
    static int implicit = NO_TIMEZONE;

    if (implicit == NO_TIMEZONE) {
        struct tm local = {0};

        localtime_r(&(time_t){time(NULL)}, &local);
        implicit = (int)(local.tm_gmtoff / SECONDS_PER_MINUTE);
        implicit = MAX(MIN(implicit, TIMEZONE_LIMIT), -TIMEZONE_LIMIT);
    }
    return implicit;
}

struct value date_now(void)
{
    struct timespec clock;

    clock_gettime(CLOCK_REALTIME, &clock);
    return (struct value){.type = TYPE_DATE_TIME_STAMP,
                          .extra = (int16_t)date_implicit_timezone(),
                          .size = (uint32_t)(clock.tv_nsec - clock.tv_nsec % 1000),
                          .integer = clock.tv_sec + date_implicit_timezone() * SECONDS_PER_MINUTE};
}

int64_t date_instant(struct value value, int assumed)
{
    int own = date_timezone(value);

    return value.integer - (own == NO_TIMEZONE ? assumed : own) * SECONDS_PER_MINUTE;
}

static int64_t seconds_between(struct value later, struct value earlier)
{
    if (date_timezone(later) == date_timezone(earlier))
        return later.integer - earlier.integer;

    int implicit = date_implicit_timezone();

    return date_instant(later, implicit) - date_instant(earlier, implicit);
}

int date_compare(struct value left, struct value right)
{
    int64_t difference = seconds_between(left, right);

    if (!difference)
        difference = (int64_t)left.size - right.size;
    return (difference > 0) - (difference < 0);
}

struct value date_subtract(struct value left, struct value right)
{
    return duration_of_seconds(seconds_between(left, right), (int64_t)left.size - right.size);
}

static void check_year(int64_t year)
{
    if (year < -DATE_LAST_YEAR || year > DATE_LAST_YEAR)
        error_raise("FODT0001", "the date is out of range: years have at most nine digits");
}

static struct value add_months(struct value value, int64_t months)
{
    struct date date = date_of(value);
    int64_t total = 12 * date.year + date.month - 1 + months;

    date.year = divide_down(total, 12);
    date.month = (int)(total - 12 * date.year) + 1;
    date.day = MIN(date.day, date_days_in_month(date.year, date.month));

    check_year(date.year);
    return date_value(type_primitive(value.type), date);
}

static struct value add_seconds(struct value value, int64_t seconds, int64_t nanoseconds)
{
    nanoseconds += value.size;
    int64_t carried = divide_down(nanoseconds, NANOSECONDS_PER_SECOND);

    value.integer += (value.type == TYPE_TIME ? seconds % SECONDS_PER_DAY : seconds) + carried;
    value.size = (uint32_t)(nanoseconds - carried * NANOSECONDS_PER_SECOND);

    struct date date = date_of(value);

    check_year(date.year);
    return date_value(type_primitive(value.type), date);
}

struct value date_add(struct value value, struct value duration)
{
    struct duration amount = duration_of(duration);

    if (duration.type == TYPE_YEAR_MONTH_DURATION)
        return add_months(value, amount.months);
    return add_seconds(value, amount.seconds, amount.nanoseconds);
}

struct value date_adjust(struct value value, int zone)
{
    bool moves = zone != NO_TIMEZONE && date_timezone(value) != NO_TIMEZONE;
    int minutes = moves ? zone - date_timezone(value) : 0;

    value.extra = (int16_t)zone;
    return add_seconds(value, minutes * SECONDS_PER_MINUTE, 0);
}
