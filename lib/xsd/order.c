#include "xsd/order.h"

#include "xdm/error.h"

/* What makes each type's lexical form that of an xs:dateTime. */
static const struct {
    size_t skipped;
    const char *before;
    const char *after;
} completions[TYPE_COUNT] = {
    [TYPE_DATE_TIME] = {0, "", ""},
    [TYPE_DATE] = {0, "", "T00:00:00"},
    [TYPE_TIME] = {0, "1972-12-15T", ""},
    [TYPE_G_YEAR_MONTH] = {0, "", "-01T00:00:00"},
    [TYPE_G_YEAR] = {0, "", "-01-01T00:00:00"},
    [TYPE_G_MONTH_DAY] = {1, "1972", "T00:00:00"},
    [TYPE_G_DAY] = {2, "1972-12", "T00:00:00"},
    [TYPE_G_MONTH] = {1, "1972", "-01T00:00:00"},
};

struct value xsd_parse(const char *text, enum type type)
{
    struct value value;

    return atomic_parse(text_of(text), type, NULL, &value) ? VALUE_EMPTY : value;
}

static size_t zone_length(struct text text)
{
    if (text_ends_with(text, TEXT("Z")))
        return 1;

    const char *end = text_end(text);

    return text.length > 6 && end[-3] == ':' && (end[-6] == '+' || end[-6] == '-') ? 6 : 0;
}

static bool has_zone(struct value moment)
{
    return zone_length(atomic_text(moment));
}

/* The xs:dateTime at which it starts; in `zone` if it has none of its own. */
static struct value start_of(struct value moment, const char *zone)
{
    struct text text = text_after(atomic_text(moment), completions[moment.type].skipped);
    size_t length = text.length - zone_length(text);
    struct text own = text_after(text, length);

    return xsd_parse(heap_printf("%s%.*s%s%.*s", completions[moment.type].before, (int)length,
                                 text.data, completions[moment.type].after,
                                 TEXT_ARG(own.length ? own : text_of(zone))),
                     TYPE_DATE_TIME);
}

/* Empty when an operand is, or the result is out of range. */
static struct value calculate(enum arithmetic operation, struct value left, struct value right)
{
    struct error_trap trap;

    if (value_is_empty(left) || value_is_empty(right))
        return VALUE_EMPTY;

    ERROR_TRY (&trap) {
        struct value result = atomic_arithmetic(operation, left, right);

        error_untrap(&trap);
        return result;
    }
    return VALUE_EMPTY;
}

static struct value add_duration(struct value instant, struct value duration)
{
    struct value months = atomic_cast(duration, TYPE_YEAR_MONTH_DURATION, NULL);
    struct value seconds = atomic_cast(duration, TYPE_DAY_TIME_DURATION, NULL);

    return calculate(ARITHMETIC_ADD, calculate(ARITHMETIC_ADD, instant, months), seconds);
}

static enum order compare_instants(struct value left, struct value right)
{
    if (value_is_empty(left) || value_is_empty(right))
        return ORDER_UNEQUAL;
    return atomic_compare(left, right, true, NULL);
}

/* Datatypes 3.2.6.2: the order must be the same from each of four dates. */
static enum order compare_durations(struct value left, struct value right)
{
    static const char *const starts[] = {"1696-09-01T00:00:00Z", "1697-02-01T00:00:00Z",
                                         "1903-03-01T00:00:00Z", "1903-07-01T00:00:00Z"};
    enum order agreed = ORDER_EQUAL;

    if (atomic_compare(left, right, false, NULL) == ORDER_EQUAL)
        return ORDER_EQUAL;

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        struct value start = xsd_parse(starts[i], TYPE_DATE_TIME);
        enum order order = compare_instants(add_duration(start, left), add_duration(start, right));

        if (i && order != agreed)
            return ORDER_UNEQUAL;
        agreed = order;
    }
    return agreed;
}

/* Datatypes 3.2.7.4: a moment without a time zone may be in any. */
static enum order compare_moments(struct value left, struct value right)
{
    enum order early = compare_instants(start_of(left, "+14:00"), start_of(right, "+14:00"));
    enum order late = compare_instants(start_of(left, "-14:00"), start_of(right, "-14:00"));

    return early == late ? early : ORDER_UNEQUAL;
}

enum order xsd_compare(struct value left, struct value right)
{
    if (left.type == TYPE_DURATION)
        return compare_durations(left, right);
    if (xsd_type_is_moment(left.type))
        return compare_moments(left, right);
    if (atomic_is_nan(left) && atomic_is_nan(right))
        return ORDER_EQUAL;
    return atomic_compare(left, right, true, NULL);
}

struct text xsd_canonical(struct value value)
{
    if (value.type == TYPE_QNAME || value.type == TYPE_NOTATION)
        return text_of(heap_printf("{%s}%s", value.name->uri, value.name->local));
    if (type_is_numeric(value.type) && number_is_false(value) && !atomic_is_nan(value))
        return TEXT("0");

    if (xsd_type_is_moment(value.type) && has_zone(value)) {
        struct value elapsed = calculate(ARITHMETIC_SUBTRACT, start_of(value, ""),
                                         xsd_parse("2000-01-01T00:00:00Z", TYPE_DATE_TIME));

        if (!value_is_empty(elapsed))
            return atomic_text(elapsed);
    }
    return atomic_text(value);
}

struct value xsd_moment_moved(struct value moment, const char *duration)
{
    struct value moved = add_duration(start_of(moment, ""), xsd_parse(duration, TYPE_DURATION));

    return value_is_empty(moved) ? moved : atomic_cast(moved, moment.type, NULL);
}
