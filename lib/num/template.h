/* A line of a template, as numtemplate(5) describes it: tokens, and holes between {{ and }}. */
#ifndef XTC_NUM_TEMPLATE_H
#define XTC_NUM_TEMPLATE_H

#include "base/table.h"
#include "num/scanner.h"

enum {
    NUM_MOST_PATTERNS = 64 /* in a line */
};

struct num_item {
    struct num_token token; /* of a hole without a value, a word that spells the hole */
    const char *place;      /* in the reader's view */
    uint64_t column;
    bool is_spaced;    /* padding stands before it */
    bool touches_hole; /* one follows, with no padding up to it */

    const struct num_tolerance *tolerance; /* the value's own, or NULL */
    struct regex *pattern;                 /* matches all of a subject, or NULL */
    unsigned pattern_index;
    bool is_any_number;

    struct num_token found; /* for whoever matches it */
};

/* Starts zeroed. */
struct num_template {
    LIST(struct num_item) items;
    unsigned pattern_count;

    /* Private. */
    struct arena line_arena;
    struct arena arena;
    struct table patterns;
};

/* Parses the line in the scanner's view, which it does not move. */
bool num_template_parse(struct num_template *template, struct num_scanner *scanner,
                        struct diag *diag);

void num_template_free(struct num_template *template);

#endif
