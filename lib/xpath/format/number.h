/* The pictures of fn:format-number (Functions and Operators, 4.7). */
#ifndef XTC_XPATH_FORMAT_NUMBER_H
#define XTC_XPATH_FORMAT_NUMBER_H

#include "xdm/value.h"
#include "xpath/format/symbols.h"

struct number_picture;

/* The result is in the heap and keeps both arguments. Raises FODF1310. */
const struct number_picture *number_picture_parse(struct text text,
                                                  const struct symbols *symbols) RETURNS_NONNULL;

void number_picture_write(const struct number_picture *picture, struct value number,
                          struct buffer *out);

#endif
