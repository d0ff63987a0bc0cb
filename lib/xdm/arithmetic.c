/* Which types each arithmetic operator takes (XPath 3.1, appendix B.2). */
#include "xdm/date.h"
#include "xdm/error.h"
#include "xdm/number.h"

static bool is_measure(struct value value)
{
    return value.type == TYPE_YEAR_MONTH_DURATION || value.type == TYPE_DAY_TIME_DURATION;
}

static bool is_moment(struct value value)
{
    return type_between(value.type, TYPE_DATE_TIME, TYPE_TIME);
}

static bool can_move(struct value moment, struct value duration)
{
    return is_moment(moment) && is_measure(duration) &&
           !(moment.type == TYPE_TIME && duration.type == TYPE_YEAR_MONTH_DURATION);
}

/* These return the empty sequence for operands that they do not take. */
static struct value add(struct value left, struct value right)
{
    if (is_measure(left) && left.type == right.type)
        return duration_add(left, right);
    if (can_move(left, right))
        return date_add(left, right);
    return can_move(right, left) ? date_add(right, left) : VALUE_EMPTY;
}

static struct value subtract(struct value left, struct value right)
{
    if (is_measure(right))
        return add(left, duration_negate(right));
    if (is_moment(left) && type_primitive(left.type) == type_primitive(right.type))
        return date_subtract(left, right);
    return VALUE_EMPTY;
}

static struct value scale(enum arithmetic operation, struct value left, struct value right)
{
    if (is_measure(left) && type_is_numeric(right.type))
        return duration_scale(operation, left, right);
    if (operation == ARITHMETIC_MULTIPLY && type_is_numeric(left.type) && is_measure(right))
        return duration_scale(operation, right, left);
    if (operation == ARITHMETIC_DIVIDE && is_measure(left) && left.type == right.type)
        return duration_ratio(left, right);
    return VALUE_EMPTY;
}

struct value atomic_arithmetic(enum arithmetic operation, struct value left, struct value right)
{
    static const char *const symbols[] = {"+", "-", "*", "div", "idiv", "mod"};
    struct value result = VALUE_EMPTY;

    if (type_is_numeric(left.type) && type_is_numeric(right.type))
        return number_arithmetic(operation, left, right);

    if (operation == ARITHMETIC_ADD)
        result = add(left, right);
    else if (operation == ARITHMETIC_SUBTRACT)
        result = subtract(left, right);
    else if (operation == ARITHMETIC_MULTIPLY || operation == ARITHMETIC_DIVIDE)
        result = scale(operation, left, right);

    if (value_is_empty(result))
        error_raise("XPTY0004", "'%s' cannot be applied to an xs:%s and an xs:%s",
                    symbols[operation], type_local_name(left.type), type_local_name(right.type));
    return result;
}
