#include "instance/bounds.h"

#include <math.h>
#include <stdlib.h>

#include "xsd/order.h"

enum {
    NATURAL_SCALE = 2,
    FINEST_SCALE = 18
};

/* From the natural number of decimals down to none, and then ever finer. */
static size_t scale_of(const struct xsd_type *type, unsigned unit)
{
    const struct xsd_limit *decimals = type->facets.limits[FACET_FRACTION_DIGITS];
    size_t natural = decimals ? decimals->count : NATURAL_SCALE;

    if (type_is_integer(type->atomic))
        return 0;
    if (natural > FINEST_SCALE)
        natural = FINEST_SCALE;
    if (unit <= natural)
        return unit + 1 == BOUNDS_UNIT_COUNT ? 0 : natural - unit;
    return natural + (unit - natural) * (unit - natural);
}

static struct text step_decimal(struct value bound, long steps, size_t scale)
{
    struct text text = atomic_text(bound);
    const char *point = text_find(text, TEXT("."));
    struct value unit = xsd_parse(scale ? heap_printf("0.%0*d", (int)scale, 1) : "1", TYPE_DECIMAL);

    if (point && (size_t)(text_end(text) - point) > scale + 1)
        bound = xsd_parse(heap_string(text_between(text.data, point + scale + 1)), TYPE_DECIMAL);

    struct value distance = atomic_arithmetic(ARITHMETIC_MULTIPLY, unit, value_integer(steps));

    return atomic_text(atomic_arithmetic(ARITHMETIC_ADD, bound, distance));
}

static struct text step_floating(struct value bound, long steps, unsigned unit)
{
    bool is_float = bound.type == TYPE_FLOAT;
    double start = bound.number;

    if (!unit)
        return text_of(heap_printf(is_float ? "%.6G" : "%.15G", start + 0.01 * (double)steps));

    double toward = steps < 0 ? -INFINITY : INFINITY;
    double next = is_float ? nextafterf((float)start, (float)toward) : nextafter(start, toward);

    if (isfinite(start))
        next = start + (next - start) * (double)labs(steps);
    return text_of(heap_printf(is_float ? "%.9G" : "%.17G", next));
}

static struct text step_moment(struct value bound, long steps, unsigned unit)
{
    const char *format = "%sP%ldD";

    if (bound.type == TYPE_DATE_TIME || bound.type == TYPE_TIME)
        format = unit ? "%sPT0.%03ldS" : "%sPT%ldS";
    else if (bound.type == TYPE_G_YEAR_MONTH || bound.type == TYPE_G_MONTH)
        format = "%sP%ldM";
    else if (bound.type == TYPE_G_YEAR)
        format = "%sP%ldY";

    struct value moved =
        xsd_moment_moved(bound, heap_printf(format, steps < 0 ? "-" : "", labs(steps)));

    return value_is_empty(moved) ? (struct text){0} : atomic_text(moved);
}

/* By seconds, or else by months. The two parts of a duration cannot differ in sign. */
static struct text step_duration(struct value bound, long steps, unsigned unit)
{
    static const enum type types[] = {TYPE_YEAR_MONTH_DURATION, TYPE_DAY_TIME_DURATION};
    const char *step =
        heap_printf(unit ? "%sP%ldM" : "%sPT%ldS", steps < 0 ? "-" : "", labs(steps));
    struct text parts[2];

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct value own = atomic_cast(bound, types[i], NULL);
        struct value more = atomic_cast(xsd_parse(step, TYPE_DURATION), types[i], NULL);

        parts[i] = atomic_text(atomic_arithmetic(ARITHMETIC_ADD, own, more));
    }

    bool is_negative = parts[0].data[0] == '-';

    if (text_is(parts[0], "P0M") || text_is(parts[1], "PT0S"))
        return parts[text_is(parts[0], "P0M")];
    if (is_negative != (parts[1].data[0] == '-'))
        return (struct text){0};
    return text_of(heap_printf("%.*s%.*s", TEXT_ARG(parts[0]),
                               TEXT_ARG(text_after(parts[1], 1 + is_negative))));
}

struct text bounds_step(const struct xsd_type *type, enum xsd_facet bound, long steps,
                        unsigned unit)
{
    const struct xsd_limit *limit = type->facets.limits[bound];

    if (!steps && !unit)
        return limit->literal.text;
    if (bound >= FACET_MAX_INCLUSIVE)
        steps = -steps;

    if (type_primitive(type->atomic) == TYPE_DECIMAL)
        return step_decimal(limit->value, steps, scale_of(type, unit - (!steps && unit)));
    if (unit > 1)
        return (struct text){0};
    if (type_is_numeric(type->atomic))
        return step_floating(limit->value, steps, unit);
    if (type->atomic == TYPE_DURATION)
        return step_duration(limit->value, steps, unit);
    return step_moment(limit->value, steps, unit);
}

struct text bounds_nines(size_t whole, size_t fraction, bool is_negative)
{
    struct buffer out = HEAP_BUFFER;

    buffer_add_repeated(&out, '-', is_negative);
    buffer_add_repeated(&out, whole ? '9' : '0', whole ? whole : 1);
    buffer_add_repeated(&out, '.', fraction > 0);
    buffer_add_repeated(&out, '9', fraction);
    return buffer_text(&out);
}
