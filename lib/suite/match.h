/* Comparing a result with what was expected, and saying where they first differ. */
#ifndef XTC_SUITE_MATCH_H
#define XTC_SUITE_MATCH_H

#include "xdm/tree.h"

enum match_rule {
    /* XSpec's rules: `...` matches, comments count. Without it, those of fn:deep-equal. */
    MATCH_XSPEC = 1,
    MATCH_TEXT_AS_ATOMIC = 2, /* text nodes match an expected string or number */
    MATCH_ANY_SPACE = 4,
    MATCH_ANY_NAMESPACE = 8,
    MATCH_ANY_TYPE = 16
};

/* The two sides of a difference. One is empty where the other has more. */
struct difference {
    struct value expected;
    struct value actual;
    const char *path; /* in the actual value; empty at its top */
    bool are_keys;    /* of a map's entries */
};

/* `difference` may be NULL. Comparing a function raises FOTY0015. */
bool values_match(struct value expected, struct value actual, unsigned rules,
                  struct difference *difference);

/* A sentence on the first difference, in the heap; NULL when the values match. */
const char *difference_describe(struct value expected, struct value actual, unsigned rules);

#endif
