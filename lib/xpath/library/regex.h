/* Regular expressions as the functions and xsl:analyze-string use them. */
#ifndef XTC_XPATH_LIBRARY_REGEX_H
#define XTC_XPATH_LIBRARY_REGEX_H

#include "regex/regex.h"
#include "xdm/value.h"

/*
 * Compiles a pattern, or finds it in a cache. A mistake raises the one code or the other. The regex
 * is valid until the next call, so use it before evaluating anything else.
 */
struct regex *regex_cached(struct text pattern, struct text flags, const char *pattern_code,
                           const char *flags_code);

/* Whether the result is a match. Trouble raises XPDY0130, for a limit that was exceeded. */
bool regex_matched(enum regex_result result, struct diag *diag);

struct regex_piece {
    struct text text;
    const struct text *groups; /* from group 0, with NULL data if unused; NULL in a non-match */
};

struct regex_pieces {
    struct regex_piece *items;
    size_t count;
    size_t capacity;
    size_t group_count; /* the length of each `groups` */
};

/* Cuts a text into its matches, empty ones too, and what lies between. All is in the heap. */
struct regex_pieces regex_split(struct regex *regex, struct text text);

#endif
