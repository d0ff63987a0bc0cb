/* Which lines two texts have in common (Myers, "An O(ND) difference algorithm", 1986). */
#ifndef XTC_RENDER_ALIGN_H
#define XTC_RENDER_ALIGN_H

#include "base/list.h"
#include "base/text.h"

struct aligned_line {
    struct text text;
    bool common;
};

typedef LIST(struct aligned_line) line_list;

/*
 * Marks a longest common subsequence in both lists. Past a thousand differing lines it marks only
 * the common start and end.
 */
void align_lines(const line_list *left, const line_list *right);

#endif
