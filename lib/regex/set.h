/*
 * Sets of code points. Unicode's categories stay symbolic, so that \w and \p{L} cost nothing to
 * build: a set cuts the code space into segments, and says of each which categories belong.
 * Sets are immutable, and live in the arena that they were made in.
 */
#ifndef XTC_REGEX_SET_H
#define XTC_REGEX_SET_H

#include "base/arena.h"
#include "base/utf8.h"

enum {
    REGEX_LAST_CODE_POINT = 0x10FFFF,
    REGEX_CATEGORY_COUNT = 30,
    REGEX_ALL_CATEGORIES = (1 << REGEX_CATEGORY_COUNT) - 1
};

/* A segment reaches to the start of the next one. */
struct regex_segment {
    int32_t first;
    uint32_t categories; /* a bit for each utf8proc_category_t */
};

/* The first segment starts at 0, and neighbours differ. */
struct regex_set {
    size_t count;
    struct regex_segment segments[];
};

bool regex_set_contains(const struct regex_set *set, int32_t code_point);

/* The least member from `first` to `last`, or -1. It need not be a character of XML. */
int32_t regex_set_next(const struct regex_set *set, int32_t first, int32_t last);

/* The member of a set that was made of one character; else -1. */
int32_t regex_set_only_member(const struct regex_set *set);

/* The last code point of a segment. */
int32_t regex_set_segment_last(const struct regex_set *set, size_t index);

/* The ranges may overlap, and come in any order. */
const struct regex_set *regex_set_of_ranges(struct arena *arena, const struct char_range *ranges,
                                            size_t count);
const struct regex_set *regex_set_of_categories(struct arena *arena, uint32_t categories);

const struct regex_set *regex_set_union(struct arena *arena, const struct regex_set *left,
                                        const struct regex_set *right);
const struct regex_set *regex_set_subtract(struct arena *arena, const struct regex_set *left,
                                           const struct regex_set *right);
const struct regex_set *regex_set_complement(struct arena *arena, const struct regex_set *set);

#endif
