/* From a tree to PCRE2's syntax. Only lib/regex uses it. */
#ifndef XTC_REGEX_TRANSLATE_H
#define XTC_REGEX_TRANSLATE_H

#include "base/buffer.h"
#include "regex/tree.h"

/* The subjects that a translation must be right for. The fewer, the smaller and faster it is. */
struct regex_subjects {
    bool are_ascii;
    size_t longest; /* or REGEX_UNBOUNDED */
};

/* Appends a pattern for the options DOTALL, MULTILINE and MATCH_UNSET_BACKREF, with LF lines. */
void regex_translate(const struct regex_node *tree, struct regex_subjects subjects,
                     struct buffer *out);

#endif
