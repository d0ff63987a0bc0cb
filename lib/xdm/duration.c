/*
 * An xs:yearMonthDuration has its months in `integer`. An xs:dayTimeDuration has its seconds there
 * and its nanoseconds in `size`. An xs:duration points to a struct duration.
 */
#include "xdm/duration.h"

#include <math.h>

#include "xdm/digits.h"
#include "xdm/error.h"
#include "xdm/number.h"

struct duration duration_of(struct value value)
{
    if (value.type == TYPE_YEAR_MONTH_DURATION)
        return (struct duration){.months = value.integer};
    if (value.type == TYPE_DAY_TIME_DURATION)
        return (struct duration){.seconds = value.integer, .nanoseconds = (int32_t)value.size};
    return *(const struct duration *)value.object;
}

struct value duration_value(enum type type, struct duration duration)
{
    if (type == TYPE_YEAR_MONTH_DURATION)
        return (struct value){.type = type, .integer = duration.months};
    if (type == TYPE_DAY_TIME_DURATION)
        return (struct value){
            .type = type, .size = (uint32_t)duration.nanoseconds, .integer = duration.seconds};
    return (struct value){.type = type, .object = heap_copy(&duration, sizeof(duration))};
}

static noreturn void too_long(void)
{
    error_raise("FODT0002", "the duration is too long: the limit is 10^18 months or seconds");
}

static int64_t within_limit(int64_t amount)
{
    if (amount <= -DURATION_LIMIT || amount >= DURATION_LIMIT)
        too_long();
    return amount;
}

static struct value of_months(int64_t months)
{
    return duration_value(TYPE_YEAR_MONTH_DURATION, (struct duration){within_limit(months)});
}

struct value duration_of_seconds(int64_t seconds, int64_t nanoseconds)
{
    seconds += nanoseconds / NANOSECONDS_PER_SECOND;
    nanoseconds %= NANOSECONDS_PER_SECOND;

    int borrowed = (seconds > 0 && nanoseconds < 0) - (seconds < 0 && nanoseconds > 0);

    seconds -= borrowed;
    nanoseconds += borrowed * NANOSECONDS_PER_SECOND;
    return duration_value(TYPE_DAY_TIME_DURATION,
                          (struct duration){0, within_limit(seconds), (int32_t)nanoseconds});
}

/* The fields of the lexical form, in order. */
static const struct unit {
    char letter;
    int64_t size; /* in months for the first two, else in seconds */
} units[] = {
    {'Y', 12}, {'M', 1}, {'D', SECONDS_PER_DAY}, {'H', SECONDS_PER_HOUR}, {'M', SECONDS_PER_MINUTE},
    {'S', 1},
};

enum {
    UNIT_YEARS = 0,
    UNIT_DAYS = 2,
    UNIT_HOURS = 3,
    UNIT_SECONDS = 5,
    UNIT_COUNT = COUNT_OF(units)
};

static void add_up_to_limit(int64_t *total, int64_t count, int64_t size)
{
    *total = count > (DURATION_LIMIT - *total) / size ? DURATION_LIMIT : *total + count * size;
}

/* Takes those of the fields from `first` to before `end` that are there, and tells if any was. */
static bool take_fields(struct text *rest, size_t first, size_t end, struct duration *duration)
{
    size_t length = rest->length;

    for (size_t unit = first; unit < end; unit++) {
        struct text after = *rest;
        struct text digits = text_take_digits(&after);
        bool has_point = unit == UNIT_SECONDS && digits_take_mark(&after, '.');
        struct text fraction = text_take_digits(&after);

        if (!digits.length || (has_point && !fraction.length) ||
            !digits_take_mark(&after, units[unit].letter))
            continue;

        add_up_to_limit(unit < UNIT_DAYS ? &duration->months : &duration->seconds,
                        digits_value(digits), units[unit].size);
        duration->nanoseconds = (int32_t)digits_fraction(fraction, NANOSECOND_PLACES);
        *rest = after;
    }
    return rest->length < length;
}

static struct duration negated(struct duration duration)
{
    return (struct duration){-duration.months, -duration.seconds, -duration.nanoseconds};
}

const char *duration_parse(struct text text, enum type type, struct value *result)
{
    struct duration duration = {0};
    bool negative = digits_take_mark(&text, '-');
    bool has_time = type != TYPE_YEAR_MONTH_DURATION;

    if (!digits_take_mark(&text, 'P'))
        return "FORG0001";

    bool complete = take_fields(&text, type == TYPE_DAY_TIME_DURATION ? UNIT_DAYS : UNIT_YEARS,
                                has_time ? UNIT_HOURS : UNIT_DAYS, &duration);

    if (has_time && digits_take_mark(&text, 'T'))
        complete = take_fields(&text, UNIT_HOURS, UNIT_COUNT, &duration);
    if (!complete || text.length)
        return "FORG0001";
    if (duration.months == DURATION_LIMIT || duration.seconds == DURATION_LIMIT)
        return "FODT0002";

    *result = duration_value(type, negative ? negated(duration) : duration);
    return NULL;
}

/* Appends as many of a unit as `amount` holds, and returns the rest. */
static int64_t add_field(struct buffer *out, int64_t amount, size_t unit)
{
    if (amount >= units[unit].size) {
        digits_add(out, (uint64_t)(amount / units[unit].size), 1);
        buffer_add_char(out, units[unit].letter);
    }
    return amount % units[unit].size;
}

void duration_format(struct value value, struct buffer *out)
{
    struct duration duration = duration_of(value);

    if (!duration.months && !duration.seconds && !duration.nanoseconds) {
        buffer_add_string(out, value.type == TYPE_YEAR_MONTH_DURATION ? "P0M" : "PT0S");
        return;
    }
    if (duration.months < 0 || duration.seconds < 0 || duration.nanoseconds < 0) {
        buffer_add_char(out, '-');
        duration = negated(duration);
    }

    buffer_add_char(out, 'P');
    for (size_t unit = UNIT_YEARS; unit < UNIT_DAYS; unit++)
        duration.months = add_field(out, duration.months, unit);

    int64_t seconds = add_field(out, duration.seconds, UNIT_DAYS);

    if (seconds || duration.nanoseconds)
        buffer_add_char(out, 'T');
    for (size_t unit = UNIT_HOURS; unit < UNIT_SECONDS; unit++)
        seconds = add_field(out, seconds, unit);

    if (seconds || duration.nanoseconds) {
        digits_add(out, (uint64_t)seconds, 1);
        digits_add_fraction(out, (uint64_t)duration.nanoseconds, NANOSECOND_PLACES);
        buffer_add_char(out, 'S');
    }
}

int duration_compare(struct value left, struct value right)
{
    struct duration first = duration_of(left);
    struct duration second = duration_of(right);
    int64_t difference = first.months - second.months;

    if (!difference)
        difference = first.seconds - second.seconds;
    if (!difference)
        difference = first.nanoseconds - second.nanoseconds;
    return (difference > 0) - (difference < 0);
}

struct value duration_add(struct value left, struct value right)
{
    struct duration first = duration_of(left);
    struct duration second = duration_of(right);

    if (left.type == TYPE_YEAR_MONTH_DURATION)
        return of_months(first.months + second.months);
    return duration_of_seconds(first.seconds + second.seconds,
                               first.nanoseconds + second.nanoseconds);
}

struct value duration_negate(struct value value)
{
    return duration_value(value.type, negated(duration_of(value)));
}

/* The months or the seconds, as a number. */
static struct value amount_of(struct value value)
{
    struct duration duration = duration_of(value);

    return number_arithmetic(ARITHMETIC_ADD, value_integer(duration.months + duration.seconds),
                             number_decimal(duration.nanoseconds, NANOSECOND_PLACES));
}

static struct value of_amount(enum type type, struct value amount)
{
    if (type == TYPE_YEAR_MONTH_DURATION)
        return of_months(number_to_int64(number_round(amount, 0, ROUND_HALF_CEILING)));

    amount = number_round(amount, NANOSECOND_PLACES, ROUND_HALF_EVEN);
    struct value fraction = number_arithmetic(ARITHMETIC_MODULO, amount, value_integer(1));
    struct value nanoseconds =
        number_arithmetic(ARITHMETIC_MULTIPLY, fraction, value_integer(NANOSECONDS_PER_SECOND));

    return duration_of_seconds(number_to_int64(amount), number_to_int64(nanoseconds));
}

struct value duration_ratio(struct value left, struct value right)
{
    return number_arithmetic(ARITHMETIC_DIVIDE, amount_of(left), amount_of(right));
}

struct value duration_scale(enum arithmetic operation, struct value value, struct value number)
{
    bool divides = operation == ARITHMETIC_DIVIDE;
    bool infinite = type_is_floating(number.type) && isinf(number.number);

    if (atomic_is_nan(number))
        error_raise("FOCA0005", "a duration cannot be multiplied or divided by NaN");
    if (divides && number_sign(number) == 0)
        error_raise("FODT0002", "a duration cannot be divided by zero");
    if (infinite && !divides)
        too_long();
    if (infinite)
        return duration_value(value.type, (struct duration){0});

    /* Whole seconds times an integer are the usual case. */
    if (!divides && value.type == TYPE_DAY_TIME_DURATION && !value.size &&
        type_is_integer(number.type))
        return duration_of_seconds(
            number_to_int64(number_arithmetic(operation, value_integer(value.integer), number)), 0);

    /* A factor of 2.1e0 means 2.1, not the binary fraction next to it. */
    return of_amount(value.type, number_arithmetic(operation, amount_of(value),
                                                   number_shortest_decimal(number)));
}
