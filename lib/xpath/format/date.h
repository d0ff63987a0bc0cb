/* The pictures of fn:format-dateTime and its kin (Functions and Operators, 9.8). */
#ifndef XTC_XPATH_FORMAT_DATE_H
#define XTC_XPATH_FORMAT_DATE_H

#include "xdm/value.h"

struct date_picture;

/* What a picture is read under. Any text may be empty. */
struct date_conventions {
    enum type type; /* of the values */
    struct text language;
    struct text calendar; /* AD, CE or ISO; any other is reported as not supported */
    struct text place;
};

/* The result is in the heap and keeps the texts. Raises FOFD1340 or FOFD1350. */
const struct date_picture *date_picture_parse(struct text text,
                                              struct date_conventions conventions) RETURNS_NONNULL;

void date_picture_write(const struct date_picture *picture, struct value value, struct buffer *out);

#endif
