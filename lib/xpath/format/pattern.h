/* How a run of digits is written: in which digit family, how padded and how grouped. */
#ifndef XTC_XPATH_FORMAT_PATTERN_H
#define XTC_XPATH_FORMAT_PATTERN_H

#include "xdm/heap.h"

struct digit_separator {
    size_t position; /* the number of digits between it and the point */
    struct text text;
};

struct digit_pattern {
    int32_t zero;
    size_t least; /* mandatory digits */
    size_t count; /* those, and the optional ones */

    LIST(struct digit_separator) separators; /* the nearest to the point first */
    bool is_regular;                         /* the first separator repeats without end */
};

#define PLAIN_DIGITS ((struct digit_pattern){.zero = '0', .least = 1, .count = 1})

/* The zero of a decimal digit's family, or 0 for any other character. */
int32_t digit_family(int32_t character);

/* Whether it is a letter or number, by its Unicode category. */
bool char_is_alphanumeric(int32_t character);

/* A pattern is built from the point outward: these note what stands next. */
void digit_pattern_add_separator(struct digit_pattern *pattern, struct text separator);
void digit_pattern_find_regularity(struct digit_pattern *pattern);

/*
 * Reads a decimal-digit-pattern of fn:format-integer, or with `is_fraction` its mirror image. False
 * when it breaks the rules.
 */
bool digit_pattern_parse(struct digit_pattern *pattern, struct text token, bool is_fraction);

/* Append ASCII digits as the pattern asks: those before the point, and those after it. */
void digit_pattern_write(const struct digit_pattern *pattern, struct text digits,
                         struct buffer *out);
void digit_pattern_write_fraction(const struct digit_pattern *pattern, struct text digits,
                                  struct buffer *out);

#endif
