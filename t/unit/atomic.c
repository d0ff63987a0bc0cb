/* Lexical forms, casts, equality and the calendar. */
#include <time.h>

#include "../tap.h"
#include "xdm/atomic_table.h"
#include "xdm/date.h"
#include "xdm/number.h"

static struct value typed(const char *type, const char *text)
{
    return atomic_cast(value_string(text_of(text)), type_named(type), NULL);
}

static void test_lexical_forms(void)
{
    /* The type, the text, and its canonical form or the error. */
    static const char *const cases[][3] = {
        {"token", " a \t b\nc ", "a b c"},
        {"normalizedString", " a\t b", " a  b"},
        {"language", "de-1996", "de-1996"},
        {"language", "1996-de", "FORG0001"},
        {"Name", ":a:1", ":a:1"},
        {"NCName", "a:b", "FORG0001"},
        {"NMTOKEN", "", "FORG0001"},
        {"double", " 1000000 ", "1.0E6"},
        {"double", "-.000001", "-0.000001"},
        {"double", "-0e99999999999", "-0"},
        {"double", "+INF", "INF"},
        {"double", "-NaN", "FORG0001"},
        {"double", "1e", "FORG0001"},
        {"double", "0x10", "FORG0001"},
        {"float", "16777217", "1.6777216E7"},
        {"decimal", "-000.0", "0"},
        {"decimal", ".", "FORG0001"},
        {"decimal", "1e0", "FORG0001"},
        {"integer", "1.0", "FORG0001"},
        {"long", "-9223372036854775808", "-9223372036854775808"},
        {"unsignedLong", "18446744073709551615", "18446744073709551615"},
        {"unsignedLong", "18446744073709551616", "FORG0001"},
        {"duration", "-P13MT3661.50S", "-P1Y1MT1H1M1.5S"},
        {"duration", "P1YT", "FORG0001"},
        {"duration", "P1M1Y", "FORG0001"},
        {"dayTimeDuration", "P1M", "FORG0001"},
        {"yearMonthDuration", "-P0Y", "P0M"},
        {"yearMonthDuration", "P99999999999999999999Y", "FODT0002"},
        {"dateTime", "1999-12-31T24:00:00-00:00", "2000-01-01T00:00:00Z"},
        {"dateTimeStamp", "2000-01-01T00:00:00", "FORG0001"},
        {"date", "1900-02-29", "FORG0001"},
        {"date", "-0004-02-29+14:00", "-0004-02-29+14:00"},
        {"date", "2000-01-01+14:01", "FORG0001"},
        {"date", "1000000000-01-01", "FODT0001"},
        {"time", "24:00:00.000", "00:00:00"},
        {"time", "01:02:03.0400", "01:02:03.04"},
        {"gYear", "2000-05:00", "2000-05:00"},
        {"gMonthDay", "--02-29", "--02-29"},
        {"gDay", "---31Z", "---31Z"},
        {"gMonth", "--13", "FORG0001"},
        {"boolean", " 1 ", "true"},
        {"hexBinary", "0aFf", "0AFF"},
        {"base64Binary", "eH Rj eA = =", "eHRjeA=="},
        {"base64Binary", "eB==", "FORG0001"},
        {"base64Binary", "eA", "FORG0001"},
        {"QName", "xml:lang", "xml:lang"},
        {"QName", "p:x", "FONS0004"},
    };
    struct value value;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *code =
            atomic_parse(text_of(cases[i][1]), type_named(cases[i][0]), NULL, &value);

        tap_text(code ? text_of(code) : atomic_text(value), cases[i][2], cases[i][0]);
    }

    const struct lexical_rules old = {.xsd_10 = true};

    tap_check(atomic_parse(TEXT("0000"), TYPE_G_YEAR, &old, &value) &&
                  atomic_parse(TEXT("+INF"), TYPE_FLOAT, &old, &value),
              "XSD 1.0 has no year 0 and no +INF");
}

static void test_calendar(void)
{
    bool agrees = true;

    for (int64_t days = -1000000; days < 1000000; days += 7) {
        struct date date = date_of_day_number(days);
        struct tm system;

        gmtime_r(&(time_t){days * SECONDS_PER_DAY}, &system);
        agrees &= date.year == system.tm_year + 1900 && date.month == system.tm_mon + 1 &&
                  date.day == system.tm_mday &&
                  date_day_number(date.year, date.month, date.day) == days;
    }
    tap_check(agrees, "the calendar is that of gmtime()");

    tap_text(atomic_text(date_add(typed("date", "2024-01-31"), typed("yearMonthDuration", "P1M"))),
             "2024-02-29", "adding months stays within the month");
    tap_text(
        atomic_text(date_subtract(typed("time", "00:00:01.25Z"), typed("time", "00:00:02.5Z"))),
        "-PT1.25S", "a difference has one sign");
}

static void test_equality(void)
{
    struct value tenth = typed("decimal", "0.1");
    struct atomic_table table = {0};
    bool numbered = true;

    tap_check(atomic_compare(tenth, value_double(0.1), false, NULL) == ORDER_EQUAL &&
                  !atomic_same_key(tenth, value_double(0.1)),
              "0.1 equals 0.1e0, but is another key");

    for (int64_t i = 0; i < 1000; i++)
        numbered &= atomic_table_enter(&table, number_decimal(i, 1)) == (size_t)i;
    tap_check(numbered && atomic_table_find(&table, value_double(0.7)) == 7,
              "a table numbers its keys");
    tap_check(atomic_table_find(&table, value_float(0.7F)) == 7, "a float finds its decimal");
    tap_check(atomic_table_find(&table, typed("string", "7")) == ATOMIC_TABLE_ABSENT,
              "a string is no number");
}

int main(void)
{
    test_lexical_forms();
    test_calendar();
    test_equality();
    return tap_finish();
}
