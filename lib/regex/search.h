/* One search by PCRE2, in bounded time. Only lib/regex uses it. */
#ifndef XTC_REGEX_SEARCH_H
#define XTC_REGEX_SEARCH_H

#include "regex/regex.h"

enum {
    /* A subject up to this length cannot hold a search up for long. */
    REGEX_SHORT_SUBJECT = 1024
};

/* Searches from the scan's offset. With `needs_groups`, a match is left in the regex's `match`. */
enum regex_result regex_search(struct regex_scan *scan, bool needs_groups, struct diag *diag);

#endif
