/* The regular expressions of a run: PCRE2, with ^ and $ at each line. Each is compiled once. */
#ifndef XTC_TSPEC_PATTERN_H
#define XTC_TSPEC_PATTERN_H

#include "regex/regex.h"
#include "xdm/markup.h"

/* It lives as long as the process. NULL for a mistake, which is placed at `element`. */
struct regex *tspec_pattern(struct text source, struct value element, struct diag *diag);

#endif
