/* From a tree to PCRE2's syntax. Only lib/regex uses it. */
#ifndef XTC_REGEX_TRANSLATE_H
#define XTC_REGEX_TRANSLATE_H

#include "base/buffer.h"
#include "regex/tree.h"

/* What a translation is for. The fewer its subjects, the smaller and faster it is. */
struct regex_use {
    bool is_ascii;
    size_t longest; /* subject, or REGEX_UNBOUNDED */
    bool by_automaton;
};

/* Appends a pattern for the options DOTALL, MULTILINE and MATCH_UNSET_BACKREF, with LF lines. */
void regex_translate(const struct regex_node *tree, struct regex_use use, struct buffer *out);

#endif
