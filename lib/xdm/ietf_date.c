#include "xdm/ietf_date.h"

#include <strings.h>

#include "xdm/date.h"
#include "xdm/digits.h"

enum {
    SHORT_NAME = 3
};

static bool take_space(struct text *rest)
{
    size_t length = rest->length;

    while (rest->length && char_is_space(rest->data[0]))
        *rest = text_after(*rest, 1);
    return rest->length < length;
}

/* Takes the first `length` letters of `word`, in either case. */
static bool take_word(struct text *rest, const char *word, size_t length)
{
    if (rest->length < length || strncasecmp(rest->data, word, length) != 0)
        return false;

    *rest = text_after(*rest, length);
    return true;
}

static bool take_number(struct text *rest, size_t fewest, size_t most, int *number)
{
    struct text digits = text_take_digits(rest);

    *number = (int)digits_value(digits);
    return digits.length >= fewest && digits.length <= most;
}

/* (dayname ","? S)? */
static bool skip_weekday(struct text *rest)
{
    for (size_t i = 0; i < COUNT_OF(date_weekday_names); i++) {
        const char *name = date_weekday_names[i];

        if (take_word(rest, name, strlen(name)) || take_word(rest, name, SHORT_NAME)) {
            digits_take_mark(rest, ',');
            return take_space(rest);
        }
    }
    return true;
}

static bool take_month(struct text *rest, struct date *date)
{
    for (date->month = 1; date->month <= 12; date->month++) {
        if (take_word(rest, date_month_names[date->month - 1], SHORT_NAME))
            return true;
    }
    return false;
}

/* dsep ::= S | (S? "-" S?) */
static bool take_separator(struct text *rest)
{
    size_t length = rest->length;

    take_space(rest);
    digits_take_mark(rest, '-');
    take_space(rest);
    return rest->length < length;
}

static bool take_year(struct text *rest, struct date *date)
{
    struct text digits = text_take_digits(rest);

    date->year = digits.length == 2 ? 1900 + digits_value(digits) : digits_value(digits);
    return digits.length == 2 || digits.length == 4;
}

static bool take_zone_name(struct text *rest, int *timezone)
{
    static const struct {
        const char *name;
        int hours;
    } zones[] = {
        {"UTC", 0},  {"UT", 0},   {"GMT", 0},  {"EST", -5}, {"EDT", -4}, {"CST", -6},
        {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7},
    };

    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        if (take_word(rest, zones[i].name, strlen(zones[i].name))) {
            *timezone = 60 * zones[i].hours;
            return true;
        }
    }
    return false;
}

/* tzoffset ::= ("+" | "-") hours ":"? minutes? */
static bool take_offset(struct text *rest, int *timezone)
{
    bool west = digits_take_mark(rest, '-');
    int minutes = 0;

    if (!west && !digits_take_mark(rest, '+'))
        return false;

    struct text digits = text_take_digits(rest);
    int hours = (int)digits_value(digits);

    if (!digits.length || digits.length > 4)
        return false;

    if (digits.length > 2) {
        minutes = hours % 100;
        hours /= 100;
    } else if (digits_take_mark(rest, ':') && rest->length && char_is_digit(rest->data[0]) &&
               !take_number(rest, 2, 2, &minutes)) {
        return false;
    }

    *timezone = (west ? -1 : 1) * (60 * hours + minutes);
    return minutes < 60;
}

/* (S? "(" S? tzname S? ")")? */
static void skip_zone_comment(struct text *rest)
{
    struct text after = *rest;
    int ignored;

    take_space(&after);
    if (!digits_take_mark(&after, '('))
        return;

    take_space(&after);
    if (!take_zone_name(&after, &ignored))
        return;

    take_space(&after);
    if (digits_take_mark(&after, ')'))
        *rest = after;
}

/* time ::= hours ":" minutes (":" seconds)? (S? timezone)? */
static bool take_time(struct text *rest, struct date *date)
{
    if (!take_number(rest, 1, 2, &date->hour) || !digits_take_mark(rest, ':') ||
        !take_number(rest, 2, 2, &date->minute))
        return false;

    if (digits_take_mark(rest, ':')) {
        if (!take_number(rest, 2, 2, &date->second))
            return false;

        bool has_point = digits_take_mark(rest, '.');
        struct text fraction = text_take_digits(rest);

        date->nanosecond = (int32_t)digits_fraction(fraction, NANOSECOND_PLACES);
        if (has_point && !fraction.length)
            return false;
    }

    struct text after = *rest;

    take_space(&after);
    if (take_zone_name(&after, &date->timezone)) {
        *rest = after;
    } else if (take_offset(&after, &date->timezone)) {
        *rest = after;
        skip_zone_comment(rest);
    }
    return true;
}

/* daynum dsep monthname dsep year S time, or monthname dsep daynum S time S year */
static bool take_date(struct text *rest, struct date *date)
{
    if (take_month(rest, date))
        return take_separator(rest) && take_number(rest, 1, 2, &date->day) && take_space(rest) &&
               take_time(rest, date) && take_space(rest) && take_year(rest, date);

    return take_number(rest, 1, 2, &date->day) && take_separator(rest) && take_month(rest, date) &&
           take_separator(rest) && take_year(rest, date) && take_space(rest) &&
           take_time(rest, date);
}

bool ietf_date_parse(struct text text, struct value *result)
{
    struct date date = {0};

    text = text_trim(text);
    if (!skip_weekday(&text) || !take_date(&text, &date) || text.length ||
        !date_is_valid(TYPE_DATE_TIME, date))
        return false;

    *result = date_value(TYPE_DATE_TIME, date);
    return true;
}
