/*
 * Exact conversions between binary floating point and decimal. Where `single` is set, the double
 * holds an xs:float.
 */
#ifndef XTC_XDM_FLOATING_H
#define XTC_XDM_FLOATING_H

#include "base/buffer.h"

/* coefficient * 10^exponent */
struct scaled {
    uint64_t coefficient;
    int exponent;
};

/* The fewest digits that read back as `magnitude`, which is finite and above zero. */
struct scaled floating_shortest(double magnitude, bool single);

/* The nearest double. */
double floating_from_scaled(struct scaled number);

/* Whether a number's nearest double, rounded to a float, is surely its nearest float. */
bool floating_narrows_safely(double nearest);

/* Reads all of `text` in the lexical form of XSD 1.1, which has "+INF". */
bool floating_parse(struct text text, bool single, double *result);

/* Appends the form that a cast to xs:string gives. */
void floating_format(double value, bool single, struct buffer *out);

#endif
