/* The order and equality of atomic values, and hashes that agree with them. */
#include <math.h>

#include "xdm/date.h"
#include "xdm/exact.h"

static enum order order_of(int difference)
{
    return (difference > 0) - (difference < 0);
}

/* The outcome for a type that has no order. */
static enum order equality(bool equal, bool ordered)
{
    if (ordered)
        return ORDER_INCOMPARABLE;
    return equal ? ORDER_EQUAL : ORDER_UNEQUAL;
}

static enum order compare_same_type(enum type type, struct value left, struct value right,
                                    bool ordered)
{
    switch (type) {
    case TYPE_DURATION:
        if (left.type == right.type && left.type != TYPE_DURATION)
            return duration_compare(left, right);
        return equality(duration_compare(left, right) == 0, ordered);
    case TYPE_DATE_TIME:
    case TYPE_DATE:
    case TYPE_TIME:
        return date_compare(left, right);
    case TYPE_BOOLEAN:
        return order_of((int)(left.integer - right.integer));
    case TYPE_HEX_BINARY:
    case TYPE_BASE64_BINARY:
        return order_of(text_compare(value_text(left), value_text(right)));
    case TYPE_QNAME:
    case TYPE_NOTATION:
        return equality(name_equal(left.name, right.name), ordered);
    default:
        return equality(date_compare(left, right) == 0, ordered);
    }
}

enum order atomic_compare(struct value left, struct value right, bool ordered,
                          const struct collation *collation)
{
    if (type_is_textual(left.type) && type_is_textual(right.type))
        return order_of(collation
                            ? collation_compare(collation, value_text(left), value_text(right))
                            : text_compare(value_text(left), value_text(right)));
    if (type_is_numeric(left.type) && type_is_numeric(right.type))
        return number_compare(left, right);

    enum type type = type_primitive(left.type);

    if (type != type_primitive(right.type))
        return ORDER_INCOMPARABLE;
    return compare_same_type(type, left, right, ordered);
}

/* Spreads every bit over the whole word. */
static uint64_t mix(uint64_t bits)
{
    unsigned __int128 product = (unsigned __int128)(bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;

    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

static uint64_t hash_double(double number)
{
    uint64_t bits;

    if (fabs(number) < 0x1p63 && number == (double)(int64_t)number)
        return mix((uint64_t)(int64_t)number);
    if (isnan(number))
        return 1;

    memcpy(&bits, &number, sizeof(bits));
    return mix(bits);
}

uint64_t atomic_hash(struct value atomic, const struct collation *collation)
{
    if (type_is_textual(atomic.type))
        return text_hash(collation ? collation_key(collation, value_text(atomic))
                                   : value_text(atomic));
    if (type_is_numeric(atomic.type))
        return hash_double(number_to_double(atomic));
    if (type_is_date(atomic.type))
        return mix(mix((uint64_t)date_instant(atomic, date_implicit_timezone())) + atomic.size);

    if (type_is_duration(atomic.type)) {
        struct duration duration = duration_of(atomic);

        return mix(mix((uint64_t)(duration.months + duration.seconds)) +
                   (uint64_t)duration.nanoseconds);
    }

    if (atomic.type == TYPE_BOOLEAN)
        return (uint64_t)atomic.integer;
    return atomic.type >= TYPE_QNAME ? mix(atomic.name->expanded->id)
                                     : text_hash(value_text(atomic));
}

bool atomic_same_key(struct value left, struct value right)
{
    if (type_is_textual(left.type))
        return type_is_textual(right.type) && text_equal(value_text(left), value_text(right));
    if (value_is_small_integer(left) && value_is_small_integer(right))
        return left.integer == right.integer;
    if (type_is_numeric(left.type) && type_is_numeric(right.type))
        return atomic_is_nan(left) ? atomic_is_nan(right) : number_is_exactly(left, right);

    if (type_is_date(left.type) &&
        (date_timezone(left) == NO_TIMEZONE) != (date_timezone(right) == NO_TIMEZONE))
        return false;
    return atomic_compare(left, right, false, NULL) == ORDER_EQUAL;
}

/* Unlike `eq`, a key tells apart the many long numbers that round to one double. */
uint64_t atomic_key_hash(struct value atomic)
{
    if (!type_between(atomic.type, TYPE_DECIMAL, TYPE_UNSIGNED_BYTE))
        return atomic_hash(atomic, NULL);
    if (!exact_is_big(atomic) && !atomic.extra && atomic.integer != INT64_MIN)
        return mix((uint64_t)atomic.integer);

    /* Short numbers do not crowd together, and one that a double equals has to hash as that. */
    double nearest = number_to_double(atomic);

    if (!exact_is_big(atomic) || number_is_exactly(atomic, value_double(nearest)))
        return hash_double(nearest);
    return text_hash(atomic_text(atomic));
}
