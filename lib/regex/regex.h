/*
 * Regular expressions of XML Schema 1.0, XPath 3.1 and PCRE2, all matched by PCRE2. Compiling the
 * first two only parses; the rest is done on first use, and again by the JIT for a busy pattern.
 * For one thread only.
 */
#ifndef XTC_REGEX_REGEX_H
#define XTC_REGEX_REGEX_H

#include "base/diag.h"
#include "regex/tree.h"

enum regex_dialect {
    REGEX_XSD,   /* matches the whole subject, captures nothing and takes no flags */
    REGEX_XPATH, /* F&O 3.1, 5.6.1 */
    REGEX_PCRE   /* pcre2pattern(3); by characters on valid UTF-8, by bytes on any other subject */
};

enum regex_flag {
    REGEX_DOT_ALL = 1,        /* s */
    REGEX_MULTILINE = 2,      /* m */
    REGEX_IGNORE_CASE = 4,    /* i */
    REGEX_IGNORE_SPACE = 8,   /* x */
    REGEX_LITERAL = 16,       /* q */
    REGEX_STRICT_HYPHENS = 32 /* as in XSD 1.0, a plain one only starts or ends a class */
};

enum regex_result {
    REGEX_TROUBLE = -1, /* a limit was reached, and `diag` says which */
    REGEX_NO_MATCH,
    REGEX_MATCH
};

enum {
    REGEX_MAX_NESTING = 200
};

struct regex;

/* Reads letters such as "im". False for an unknown one. */
bool regex_parse_flags(struct text letters, unsigned *flags);

/* Copies the pattern. On a mistake, NULL and a message that quotes the pattern but has no place. */
struct regex *regex_compile(struct text pattern, enum regex_dialect dialect, unsigned flags,
                            struct diag *diag);

/* Takes NULL too. */
void regex_free(struct regex *regex);

/* It lives as long as the regex. NULL for REGEX_PCRE. */
const struct regex_node *regex_tree(const struct regex *regex);

/* Capturing groups count from 1. Group 0, the whole match, is not counted. */
unsigned regex_group_count(const struct regex *regex);

/* The group that most closely encloses `group`, or 0. Only for REGEX_XPATH. */
unsigned regex_group_parent(const struct regex *regex, unsigned group);

/* Whether there is a match. Except for REGEX_PCRE, subjects must be valid UTF-8. */
enum regex_result regex_test(struct regex *regex, struct text subject, struct diag *diag);

/* How a scan searches, from the fastest to the safest. */
enum regex_method {
    REGEX_PLAIN,
    REGEX_WINDOWED,    /* it looks at a long subject one short part at a time */
    REGEX_METERED,     /* it counts its steps */
    REGEX_AUTOMATON,   /* it follows all paths at once */
    REGEX_REMEMBERING, /* it counts, and does not try again what has failed */
    REGEX_METHOD_COUNT
};

/* A walk over the matches in a subject. It owns nothing, and one regex may have many at a time. */
struct regex_scan {
    struct regex *regex;
    struct text subject;
    size_t offset;  /* where the next search starts */
    bool is_narrow; /* whether each byte counts as a character */

    /* These keep the time of the whole walk in bounds. */
    enum regex_method method;
    size_t debt;
    size_t paid_until;
    uint64_t visits_serial;
};

struct regex_scan regex_scan(struct regex *regex, struct text subject);

/*
 * Finds the next match, and stores its first `count` groups, from group 0, as slices of the
 * subject. One that took no part has NULL data. After an empty match, it moves on by a character.
 */
enum regex_result regex_scan_next(struct regex_scan *scan, struct text *groups, size_t count,
                                  struct diag *diag);

#endif
