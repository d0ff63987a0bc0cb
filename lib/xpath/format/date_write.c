/* Writing a date or time by a picture. Weeks are those of ISO 8601 in every calendar. */
#include <stdlib.h>
#include <sys/param.h>

#include "base/utf8.h"
#include "xdm/date.h"
#include "xdm/digits.h"
#include "xdm/strings.h"
#include "xpath/format/marker.h"

enum {
    THURSDAY = 3
};

static int64_t day_number(const struct date *date)
{
    return date_day_number(date->year, date->month, date->day);
}

/* From 0 for Monday. */
static int weekday(const struct date *date)
{
    return (int)((day_number(date) % 7 + 7 + THURSDAY) % 7);
}

static int64_t day_in_year(const struct date *date)
{
    return day_number(date) - date_day_number(date->year, 1, 1) + 1;
}

/* A week belongs to the year of its Thursday. */
static int64_t week_in_year(const struct date *date)
{
    struct date thursday = date_of_day_number(day_number(date) - weekday(date) + THURSDAY);

    return (day_in_year(&thursday) + 6) / 7;
}

/* Likewise, except that a month's last days count on in that month, as the W3C's tests have it. */
static int64_t week_in_month(const struct date *date)
{
    int thursday = date->day - weekday(date) + THURSDAY;

    if (thursday < 1)
        thursday = date_of_day_number(day_number(date) - date->day + thursday).day;
    return (thursday + 6) / 7;
}

static int64_t component_number(const struct marker *marker, const struct date *date)
{
    switch (marker->component) {
    case 'Y':
        if (marker->most_width < DIGITS_MAX)
            return (int64_t)(digits_magnitude(date->year) % powers_of_ten[marker->most_width]);
        return labs(date->year);
    case 'M':
        return date->month;
    case 'D':
        return date->day;
    case 'd':
        return day_in_year(date);
    case 'F':
        return weekday(date) + 1;
    case 'W':
        return week_in_year(date);
    case 'w':
        return week_in_month(date);
    case 'H':
        return date->hour;
    case 'h':
        return (date->hour + 11) % 12 + 1;
    case 'm':
        return date->minute;
    default:
        return date->second;
    }
}

static struct text first_characters(struct text text, size_t count)
{
    return text.length <= count
               ? text
               : (struct text){text.data, text.length - string_skip(text, count).length};
}

static struct text english_name(enum date_name kind, int index, bool is_short)
{
    static const char *const short_weekdays[] = {"Mon", "Tues", "Weds", "Thurs",
                                                 "Fri", "Sat",  "Sun"};
    static const char *const half_days[][2] = {{"a.m.", "am"}, {"p.m.", "pm"}};

    switch (kind) {
    case NAME_OF_MONTH:
        return text_of(date_month_names[index]);
    case NAME_OF_WEEKDAY:
        return text_of((is_short ? short_weekdays : date_weekday_names)[index]);
    case NAME_OF_HALF_DAY:
        return text_of(half_days[index][is_short]);
    default:
        return index ? TEXT("AD") : TEXT("BC");
    }
}

static struct text name_in(struct locale *locale, enum date_name kind, int index, bool is_short)
{
    return locale ? locale_date_name(locale, kind, index, is_short)
                  : english_name(kind, index, is_short);
}

/* The full name where it fits, else the conventional short one unless that is too short. */
static struct text fitting_name(const struct date_picture *picture, const struct marker *marker,
                                enum date_name kind, int index)
{
    struct text name = name_in(picture->locale, kind, index, false);

    if (name.length <= marker->most_width || utf8_length(name) <= marker->most_width)
        return name;

    struct text abbreviation = name_in(picture->locale, kind, index, true);
    bool is_enough = kind == NAME_OF_HALF_DAY || utf8_length(abbreviation) >= marker->least_width;

    return is_enough ? abbreviation : name;
}

static struct text component_name(const struct date_picture *picture, const struct marker *marker,
                                  const struct date *date)
{
    bool is_iso = text_is(picture->conventions.calendar, "ISO");

    switch (marker->component) {
    case 'M':
        return fitting_name(picture, marker, NAME_OF_MONTH, date->month - 1);
    case 'F':
        return fitting_name(picture, marker, NAME_OF_WEEKDAY, weekday(date));
    case 'P':
        return fitting_name(picture, marker, NAME_OF_HALF_DAY, date->hour >= 12);
    case 'C':
        return is_iso ? TEXT("ISO") : TEXT("Gregorian");
    default:
        if (is_iso)
            return date->year < 0 ? TEXT("-") : TEXT("");
        if (!picture->locale && text_is(picture->conventions.calendar, "CE"))
            return date->year > 0 ? TEXT("CE") : TEXT("BCE");
        return fitting_name(picture, marker, NAME_OF_ERA, date->year > 0);
    }
}

static void write_name(const struct date_picture *picture, const struct marker *marker,
                       const struct date *date, struct buffer *out)
{
    struct text name = first_characters(component_name(picture, marker, date), marker->most_width);
    bool is_in_case =
        !picture->locale && marker->letter_case == CASE_TITLE && marker->component != 'P';

    buffer_add(out, is_in_case ? name : words_in_case(name, marker->letter_case));
}

static void write_fraction(const struct digit_pattern *pattern, int32_t nanosecond,
                           struct buffer *out)
{
    char room[NANOSECOND_PLACES];
    struct text digits = {room, MIN(sizeof(room), pattern->count)};

    digits_write(room, (uint64_t)nanosecond, sizeof(room));
    while (digits.length && room[digits.length - 1] == '0')
        digits.length--;
    digit_pattern_write_fraction(pattern, digits, out);
}

static void write_offset(struct digit_pattern pattern, int offset, struct buffer *out)
{
    int hours = abs(offset) / 60;
    int minutes = abs(offset) % 60;

    buffer_add_char(out, offset < 0 ? '-' : '+');
    if (pattern.count > 2 || pattern.separators.count) {
        pattern.least = MAX(pattern.least, 3);
        pattern.is_regular = false;
        digit_pattern_write(&pattern, atomic_text(value_integer(100 * hours + minutes)), out);
        return;
    }

    digit_pattern_write(&pattern, atomic_text(value_integer(hours)), out);
    if (minutes) {
        pattern.least = 2;
        buffer_add_char(out, ':');
        digit_pattern_write(&pattern, atomic_text(value_integer(minutes)), out);
    }
}

/* The names of standard time that are usual in North America. */
static struct text usual_zone_name(int offset)
{
    static const struct {
        int offset;
        const char *name;
    } zones[] = {
        {-600, "HST"}, {-540, "AKST"}, {-480, "PST"}, {-420, "MST"}, {-360, "CST"},
        {-300, "EST"}, {0, "GMT"},     {60, "CET"},   {330, "IST"},  {540, "JST"},
    };

    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        if (zones[i].offset == offset)
            return text_of(zones[i].name);
    }
    return TEXT("");
}

static void write_zone(const struct marker *marker, struct zone zone, struct buffer *out)
{
    static const char military_from_west[] = "YXWVUTSRQPONZABCDEFGHIKLM";
    struct integer_format format = marker->number;
    bool is_military = marker->presentation == AS_MILITARY_ZONE;

    if (zone.offset == NO_TIMEZONE) {
        buffer_add_string(out, is_military ? "J" : "");
    } else if (is_military && zone.offset % 60 == 0 && abs(zone.offset) <= 12 * 60) {
        buffer_add_char(out, military_from_west[12 + zone.offset / 60]);
    } else if (marker->presentation == AS_NAME && zone.name.length) {
        buffer_add(out, words_in_case(zone.name, marker->letter_case));
    } else if (zone.offset == 0 && format.is_traditional) {
        buffer_add_char(out, 'Z');
    } else {
        if (marker->presentation != AS_NUMBER)
            integer_format_init(&format, TEXT("01:01"));
        buffer_add_string(out, marker->component == 'z' ? "GMT" : "");
        write_offset(format.digits, zone.offset, out);
    }
}

/* Moves the value to the timezone of the place, if that has one. */
static struct zone find_zone(struct text place, struct value *value)
{
    struct zone zone = {date_timezone(*value)};

    if (zone.offset == NO_TIMEZONE || (!place.length && zone.offset != 0))
        return zone;

    if (place.length && locale_zone(place, date_instant(*value, 0), &zone))
        *value = date_adjust(*value, zone.offset);
    else
        zone.name = usual_zone_name(zone.offset);
    return zone;
}

void date_picture_write(const struct date_picture *picture, struct value value, struct buffer *out)
{
    struct zone zone = find_zone(picture->conventions.place, &value);
    struct date date = date_of(value);

    LIST_EACH (marker, picture->markers) {
        buffer_add(out, marker->literal);
        size_t start = out->length;

        if (marker->component == 'Z' || marker->component == 'z')
            write_zone(marker, zone, out);
        else if (marker->component == 'f')
            write_fraction(&marker->number.digits, date.nanosecond, out);
        else if (marker->presentation == AS_NAME)
            write_name(picture, marker, &date, out);
        else if (marker->component)
            integer_format_write(&marker->number, value_integer(component_number(marker, &date)),
                                 out);

        if (marker->least_width && out->length > start && marker->component != 'P') {
            size_t width = utf8_length(text_after(buffer_text(out), start));

            buffer_add_repeated(out, ' ', marker->least_width - MIN(width, marker->least_width));
        }
    }
}
