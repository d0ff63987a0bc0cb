/* The commonest separators need no matcher: a literal, or one set with or without `+`. */
#ifndef XTC_REGEX_SHORTCUT_H
#define XTC_REGEX_SHORTCUT_H

#include "regex/tree.h"

struct regex_shortcut {
    struct text literal; /* empty for a set */
    bool needs_ascii;    /* whether it is right only for ASCII subjects */
    bool repeats;
    bool has_byte[256];
};

/* In the arena; NULL for a pattern of any other form. */
const struct regex_shortcut *regex_shortcut_of(struct arena *arena, const struct regex_node *tree);

/* The first match; its data is NULL when there is none. */
struct text regex_shortcut_find(const struct regex_shortcut *shortcut, struct text subject);

#endif
