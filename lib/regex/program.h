/*
 * The inside of a regex: its PCRE2 programs, each made when first needed. A narrow one takes a byte
 * for a character and has only bitmaps for classes, so it serves ASCII subjects faster. Only
 * lib/regex uses this.
 */
#ifndef XTC_REGEX_PROGRAM_H
#define XTC_REGEX_PROGRAM_H

#include "regex/meter.h"
#include "regex/regex.h"
#include "regex/translate.h"

struct regex_program {
    pcre2_code *code;       /* NULL while there is none, or if it would be too large */
    size_t longest_subject; /* that this is right for */
    size_t source_length;
    size_t work;
    bool is_jitted;
};

struct regex {
    struct arena arena;
    struct text pattern;
    enum regex_dialect dialect;
    unsigned flags;
    const struct regex_node *tree;
    const struct regex_shortcut *shortcut; /* may be NULL */
    struct regex_group *groups;
    unsigned group_count;
    bool has_back_reference;

    struct regex_program programs[REGEX_METHOD_COUNT][2]; /* wide, narrow */
    pcre2_match_data *match;
    struct regex_visits visits;
};

/* Makes the plain program of a REGEX_PCRE pattern, which checks that. */
bool regex_program_check(struct regex *regex, bool is_narrow, struct diag *diag);

/* The program by which a method searches the scan's subject; NULL when it would be too large. */
const struct regex_program *regex_program_for(const struct regex_scan *scan,
                                              enum regex_method method);

void regex_programs_free(struct regex *regex);

#endif
