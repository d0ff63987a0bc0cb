/* From a tree to PCRE2's syntax. Only lib/regex uses it. */
#ifndef XTC_REGEX_TRANSLATE_H
#define XTC_REGEX_TRANSLATE_H

#include "base/buffer.h"
#include "regex/regex.h"

/* What a translation is for. The fewer its subjects, the smaller and faster it is. */
struct regex_use {
    enum regex_method method;
    bool is_ascii;
    size_t longest; /* subject, or REGEX_UNBOUNDED */
};

/*
 * Appends a pattern for the options DOTALL, MULTILINE and MATCH_UNSET_BACKREF, with LF lines. For a
 * meter it has a callout wherever paths join: number 1 if what follows depends only on the
 * position, else 0.
 */
void regex_translate(const struct regex_node *tree, struct regex_use use, struct buffer *out);

#endif
