/* Numeric values of every type. atomic.h has what the evaluator needs most. */
#ifndef XTC_XDM_NUMBER_H
#define XTC_XDM_NUMBER_H

#include <math.h>

#include "base/decimal.h"
#include "xdm/atomic.h"

static inline bool type_is_floating(enum type type)
{
    return type_between(type, TYPE_DOUBLE, TYPE_FLOAT);
}

static inline struct value value_float(float number)
{
    return (struct value){.type = TYPE_FLOAT, .number = number};
}

/* The xs:decimal coefficient * 10^-scale. */
struct value number_decimal(int64_t coefficient, int scale);

/* The exact value of a finite number. `result` is initialized. */
void number_to_decimal(struct decimal *result, struct value number);

/* A finite number as an xs:decimal: a double or float with as few digits as it prints with. */
struct value number_shortest_decimal(struct value number);

/* Appends an exact number's digits without sign, point or leading zeros. Returns its scale. */
int64_t number_append_coefficient(struct buffer *out, struct value number);

float number_to_float(struct value number);

/* Truncated, and limited to the range of the result. NaN gives 0. */
int64_t number_to_int64(struct value number);

/* -1, 0 or 1; 0 for NaN. */
int number_sign(struct value number);

/* After promotion to a common type. ORDER_UNEQUAL when one is NaN. */
enum order number_compare(struct value left, struct value right);

/* Without promotion, and so without loss. Neither is NaN. */
bool number_is_exactly(struct value left, struct value right);

struct value number_arithmetic(enum arithmetic operation, struct value left, struct value right);
struct value number_absolute(struct value number);

/* To a multiple of 10^-places, in the same type, or xs:integer for one of its subtypes. */
struct value number_round(struct value number, int64_t places, enum rounding rounding);

/* As fn:round does, for the positions of fn:substring and fn:subsequence. */
static inline double round_position(double position)
{
    double below = floor(position);

    return position - below >= 0.5 ? below + 1 : below;
}

#endif
