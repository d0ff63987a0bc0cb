/* From a list of numbers to the text of xsl:number (XSLT 3.0, 12.4). */
#ifndef XTC_XSLT_INSTRUCTION_NUMBER_FORMAT_H
#define XTC_XSLT_INSTRUCTION_NUMBER_FORMAT_H

#include "xdm/value.h"

/* The effective values of the attributes. One that is absent has NULL data. */
enum format_attribute {
    FORMAT_TOKENS,
    FORMAT_LANGUAGE,
    FORMAT_LETTER_VALUE,
    FORMAT_ORDINAL,
    FORMAT_START_AT,
    FORMAT_GROUPING_SEPARATOR,
    FORMAT_GROUPING_SIZE,
    FORMAT_ATTRIBUTE_COUNT
};

struct list_format;

/* Gives `last`, which may be NULL, if that was read from the same values. Raises `code`. */
const struct list_format *list_format_read(const struct text attributes[FORMAT_ATTRIBUTE_COUNT],
                                           const struct list_format *last, const char *code);

/* The numbers are integers; anything else is written as its string. */
struct text list_format_write(const struct list_format *format, struct value numbers);

#endif
