/* Casting, as in section 19 of Functions and Operators. */
#include <math.h>

#include "base/utf8.h"
#include "xdm/date.h"
#include "xdm/error.h"
#include "xdm/exact.h"
#include "xdm/floating.h"

enum {
    LONGEST_QUOTED = 60
};

static const char not_castable[] = "XPTY0004";

static struct value retyped(struct value atomic, enum type type)
{
    atomic.type = type;
    return atomic;
}

static struct value floating_to_decimal(double number)
{
    struct decimal exact;

    if (fabs(number) < 0x1p63 && number == (double)(int64_t)number)
        return number_decimal((int64_t)number, 0);

    decimal_init(&exact);
    decimal_set_double(&exact, number);
    return exact_adopt(TYPE_DECIMAL, &exact);
}

static const char *cast_to_exact(struct value number, enum type type, struct value *result)
{
    if (type_is_floating(number.type)) {
        if (!isfinite(number.number))
            return "FOCA0002";
        number = floating_to_decimal(type == TYPE_DECIMAL ? number.number : trunc(number.number));
    } else if (number.type == TYPE_DECIMAL && type != TYPE_DECIMAL) {
        number = exact_round(number, 0, ROUND_TRUNCATE);
    }

    *result = retyped(number, type);
    return type <= TYPE_INTEGER || exact_is_in_range(number, type) ? NULL : "FORG0001";
}

static const char *cast_number(struct value number, enum type type, struct value *result)
{
    if (type == TYPE_DOUBLE)
        *result = value_double(number_to_double(number));
    else if (type == TYPE_FLOAT)
        *result = value_float(number_to_float(number));
    else if (type_is_numeric(type))
        return cast_to_exact(number, type, result);
    else if (type == TYPE_BOOLEAN)
        *result = value_boolean(!number_is_false(number));
    else if (type == TYPE_NUMERIC)
        *result = number;
    else
        return not_castable;
    return NULL;
}

static const char *cast_date(struct value date, enum type type, struct value *result)
{
    bool has_all = date.type <= TYPE_DATE_TIME_STAMP;

    if (!has_all && !(date.type == TYPE_DATE && type != TYPE_TIME))
        return not_castable;
    if (type == TYPE_DATE_TIME_STAMP && date_timezone(date) == NO_TIMEZONE)
        return "FORG0001";

    *result = date_value(type, date_of(date));
    return NULL;
}

static bool both_between(enum type left, enum type right, enum type first, enum type last)
{
    return type_between(left, first, last) && type_between(right, first, last);
}

const char *atomic_try_cast(struct value atomic, enum type type, const struct scope *scope,
                            struct value *result)
{
    enum type source = atomic.type;

    if (source == type || type == TYPE_ANY_ATOMIC) {
        *result = atomic;
        return NULL;
    }
    if (type == TYPE_ERROR)
        return "FORG0001";

    if (source == TYPE_UNTYPED || type_is_string(source) || type == TYPE_UNTYPED ||
        type_is_string(type))
        return atomic_parse(atomic_text(atomic), type, &(struct lexical_rules){.scope = scope},
                            result);

    if (type_is_numeric(source))
        return cast_number(atomic, type, result);
    if (source == TYPE_BOOLEAN)
        return cast_number(value_double((double)atomic.integer), type, result);
    if (type_is_date(source) && type_is_date(type))
        return cast_date(atomic, type, result);

    if (type_is_duration(source) && type_is_duration(type))
        *result = duration_value(type, duration_of(atomic));
    else if (both_between(source, type, TYPE_HEX_BINARY, TYPE_BASE64_BINARY) ||
             both_between(source, type, TYPE_QNAME, TYPE_NOTATION))
        *result = retyped(atomic, type);
    else
        return not_castable;
    return NULL;
}

static noreturn void cast_failed(const char *code, struct value atomic, enum type type)
{
    struct text text = atomic_text(atomic);
    const char *ellipsis = text.length > LONGEST_QUOTED ? "..." : "";
    const char *reason = "";

    if (code == not_castable)
        error_raise(code, "an xs:%s cannot be cast to xs:%s", type_local_name(atomic.type),
                    type_local_name(type));

    while (text.length > LONGEST_QUOTED ||
           (*ellipsis && utf8_is_continuation(text.data[text.length])))
        text.length--;

    if (strcmp(code, "FONS0004") == 0)
        reason = ": its prefix is not declared";
    else if (text_starts_with(text_of(code), TEXT("FODT")))
        reason = ": it is out of range";
    error_raise(code, "cannot convert \"%.*s%s\" to xs:%s%s", TEXT_ARG(text), ellipsis,
                type_local_name(type), reason);
}

struct value atomic_cast(struct value atomic, enum type type, const struct scope *scope)
{
    struct value result;

    if (type == TYPE_DOUBLE && atomic.type == TYPE_UNTYPED &&
        floating_parse(value_text(atomic), false, &result.number))
        return value_double(result.number);

    const char *code = atomic_try_cast(atomic, type, scope, &result);

    if (code)
        cast_failed(code, atomic, type);
    return result;
}

double atomic_to_double(struct value atomic)
{
    struct value result;

    if (type_is_numeric(atomic.type))
        return number_to_double(atomic);
    if (atomic.type == TYPE_UNTYPED && floating_parse(value_text(atomic), false, &result.number))
        return result.number;
    return atomic_try_cast(atomic, TYPE_DOUBLE, NULL, &result) ? NAN : result.number;
}
