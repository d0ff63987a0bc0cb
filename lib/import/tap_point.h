/* One `ok` or `not ok` line of TAP. */
#ifndef XTC_IMPORT_TAP_POINT_H
#define XTC_IMPORT_TAP_POINT_H

#include "report/report.h"

struct tap_point {
    enum report_status status;
    bool is_numbered;
    uint64_t number;
    struct text description; /* still escaped, like the reason */
    struct text reason;      /* after SKIP or TODO */
    double seconds;
};

/* False when the line, which has no indentation, is something else. */
bool tap_point_parse(struct text line, struct tap_point *point);

/* Takes a word off `rest`, in any letter case. */
bool tap_take_word(struct text *rest, const char *word);

/* A copy with `\#` and `\\` resolved. */
const char *tap_unescape(struct text text, struct arena *arena);

#endif
