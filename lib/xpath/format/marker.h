/* A parsed date picture: date_parse.c makes it, and date_write.c follows it. */
#ifndef XTC_XPATH_FORMAT_MARKER_H
#define XTC_XPATH_FORMAT_MARKER_H

#include "xpath/format/date.h"
#include "xpath/format/integer.h"
#include "xpath/format/locale.h"
#include "xpath/format/words.h"

#define NO_WIDTH_LIMIT SIZE_MAX

enum presentation {
    AS_NUMBER,
    AS_NAME,
    AS_MILITARY_ZONE
};

/* Literal text, and the [variable marker] after it. */
struct marker {
    struct text literal;
    char component; /* 0 when there is only the text */
    enum presentation presentation;
    enum letter_case letter_case;
    struct integer_format number;
    size_t least_width; /* 0 when not given */
    size_t most_width;
};

struct date_picture {
    struct text text;
    struct date_conventions conventions;
    struct locale *locale; /* NULL for English */
    LIST(struct marker) markers;
};

#endif
