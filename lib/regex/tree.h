/* A parsed regular expression of XML Schema or XPath. Flags have been applied to it. */
#ifndef XTC_REGEX_TREE_H
#define XTC_REGEX_TREE_H

#include "regex/set.h"

#define REGEX_UNBOUNDED SIZE_MAX

enum regex_kind {
    REGEX_SET,      /* one character of `set`; a literal is a set of one */
    REGEX_SEQUENCE, /* the children in turn; with none, the empty string */
    REGEX_CHOICE,   /* one of two or more children */
    REGEX_REPEAT,   /* the only child, `least` to `most` times */

    /* Only in the XPath dialect. */
    REGEX_GROUP,          /* the only child, captured as `group` */
    REGEX_BACK_REFERENCE, /* what `group` captured */
    REGEX_START,
    REGEX_END,
    REGEX_LINE_START,
    REGEX_LINE_END
};

struct regex_node {
    enum regex_kind kind;
    const struct regex_node *child; /* the first */
    const struct regex_node *next;  /* the next child of the same parent */

    /* Bounds on the number of characters matched. Past size_t they are REGEX_UNBOUNDED. */
    size_t shortest;
    size_t longest;

    const struct regex_set *set;
    size_t least;
    size_t most;
    unsigned group;
    bool is_reluctant;
    bool ignores_case; /* of a back-reference */
};

#endif
