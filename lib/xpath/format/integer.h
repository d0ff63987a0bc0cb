/* Integers as digits, letters, numerals or words: for fn:format-integer, dates and xsl:number. */
#ifndef XTC_XPATH_FORMAT_INTEGER_H
#define XTC_XPATH_FORMAT_INTEGER_H

#include "xdm/value.h"
#include "xpath/format/pattern.h"

/* It holds heap pointers, and slices of the texts that it was given. */
struct integer_format {
    const struct numbering *numbering; /* NULL for decimal digits */
    struct digit_pattern digits;       /* also for what the numbering cannot write */

    /* The caller may set these once the token is read. */
    bool is_ordinal;
    bool is_traditional;   /* for Greek and Hebrew letters: numerals rather than the alphabet */
    struct text variation; /* of an ordinal or cardinal: "-e", "%spellout-ordinal-feminine" */
    struct text language;  /* as in xml:lang; English when empty or unknown */
};

/*
 * Starts a format from a primary format token such as 001, a, I or Ww. One that is not known counts
 * as 1. So does one that breaks the rules of digit patterns, for which the result is false.
 */
bool integer_format_init(struct integer_format *format, struct text token);

/* Whether a token is meant as a pattern of decimal digits. */
bool integer_token_has_digit(struct text token);

/* A whole picture of fn:format-integer; raises FODF1310. */
void integer_format_parse(struct integer_format *format, struct text picture);

/* The grouping-separator and grouping-size of xsl:number. A size of 0 means no grouping. */
void integer_format_group(struct integer_format *format, struct text separator, size_t size);

/* Appends an xs:integer. */
void integer_format_write(const struct integer_format *format, struct value integer,
                          struct buffer *out);

#endif
