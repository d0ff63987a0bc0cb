/* The lexical forms of dates and times. All types share one grammar, less some fields. */
#include "xdm/date.h"
#include "xdm/digits.h"

/* Takes `mark` and two digits. */
static bool take_pair(struct text *rest, char mark, int *number)
{
    if (mark && !digits_take_mark(rest, mark))
        return false;
    if (rest->length < 2 || !char_is_digit(rest->data[0]) || !char_is_digit(rest->data[1]))
        return false;

    *number = 10 * (rest->data[0] - '0') + (rest->data[1] - '0');
    *rest = text_after(*rest, 2);
    return true;
}

static bool take_year(struct text *rest, int64_t *year)
{
    bool negative = digits_take_mark(rest, '-');
    struct text digits = text_take_digits(rest);

    *year = negative ? -digits_value(digits) : digits_value(digits);
    return digits.length == 4 || (digits.length > 4 && digits.data[0] != '0');
}

/* An absent year or month before other fields is written as one hyphen. */
static bool take_calendar(struct text *rest, unsigned fields, struct date *date)
{
    if (!(fields & DATE_YEAR ? take_year(rest, &date->year) : digits_take_mark(rest, '-')))
        return false;

    if (fields & DATE_MONTH) {
        if (!take_pair(rest, '-', &date->month))
            return false;
    } else if (fields & DATE_DAY && !digits_take_mark(rest, '-')) {
        return false;
    }
    return !(fields & DATE_DAY) || take_pair(rest, '-', &date->day);
}

static bool take_clock(struct text *rest, char mark, struct date *date)
{
    if (!take_pair(rest, mark, &date->hour) || !take_pair(rest, ':', &date->minute) ||
        !take_pair(rest, ':', &date->second))
        return false;
    if (!digits_take_mark(rest, '.'))
        return true;

    struct text fraction = text_take_digits(rest);

    date->nanosecond = (int32_t)digits_fraction(fraction, NANOSECOND_PLACES);
    return fraction.length > 0 && (date->hour < 24 || digits_value(fraction) == 0);
}

static bool parse_timezone(struct text text, int *timezone)
{
    int hours, minutes;

    *timezone = text.length ? 0 : NO_TIMEZONE;
    if (!text.length || text_equal(text, TEXT("Z")))
        return true;

    bool west = text.data[0] == '-';

    if (!take_pair(&text, west ? '-' : '+', &hours) || !take_pair(&text, ':', &minutes))
        return false;

    *timezone = (west ? -1 : 1) * (60 * hours + minutes);
    return minutes < 60 && !text.length;
}

const char *date_parse(struct text text, enum type type, bool xsd_10, struct value *result)
{
    unsigned fields = date_fields(type);
    bool has_calendar = type != TYPE_TIME;
    struct date date = {0};

    if ((has_calendar && !take_calendar(&text, fields, &date)) ||
        (fields & DATE_CLOCK && !take_clock(&text, has_calendar ? 'T' : 0, &date)) ||
        !parse_timezone(text, &date.timezone) || !date_is_valid(type, date))
        return "FORG0001";

    if (xsd_10 && fields & DATE_YEAR && date.year == 0)
        return "FORG0001";
    if (digits_magnitude(date.year) > DATE_LAST_YEAR)
        return "FODT0001";

    *result = date_value(type, date);
    return NULL;
}

static void add_pair(struct buffer *out, char mark, int number)
{
    if (mark)
        buffer_add_char(out, mark);
    digits_add(out, (uint64_t)number, 2);
}

static void add_calendar(struct buffer *out, unsigned fields, const struct date *date)
{
    if (!(fields & DATE_YEAR) || date->year < 0)
        buffer_add_char(out, '-');
    if (fields & DATE_YEAR)
        digits_add(out, digits_magnitude(date->year), 4);

    if (fields & DATE_MONTH)
        add_pair(out, '-', date->month);
    else if (fields & DATE_DAY)
        buffer_add_char(out, '-');

    if (fields & DATE_DAY)
        add_pair(out, '-', date->day);
}

void date_format(struct value value, struct buffer *out)
{
    unsigned fields = date_fields(value.type);
    bool has_calendar = value.type != TYPE_TIME;
    struct date date = date_of(value);

    if (has_calendar)
        add_calendar(out, fields, &date);

    if (fields & DATE_CLOCK) {
        add_pair(out, has_calendar ? 'T' : 0, date.hour);
        add_pair(out, ':', date.minute);
        add_pair(out, ':', date.second);
        digits_add_fraction(out, (uint64_t)date.nanosecond, NANOSECOND_PLACES);
    }

    if (date.timezone == 0) {
        buffer_add_char(out, 'Z');
    } else if (date.timezone != NO_TIMEZONE) {
        int minutes = (int)digits_magnitude(date.timezone);

        add_pair(out, date.timezone < 0 ? '-' : '+', minutes / 60);
        add_pair(out, ':', minutes % 60);
    }
}
