#include "render/align.h"

#include <stdlib.h>

enum {
    MOST_EDITS = 1000,
    UNREACHED = -1
};

struct search {
    struct aligned_line *left;
    struct aligned_line *right;
    long left_count;
    long right_count;
    /* For each number of edits and each diagonal x - y in turn: the furthest x. */
    LIST(long) reach;
};

static long reach_of(const struct search *search, long edits, long diagonal)
{
    if (labs(diagonal) > edits)
        return UNREACHED;
    return search->reach.items[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

/* Where the last of `edits` edits best lands on the diagonal, and from which one it comes. */
static long landing(const struct search *search, long edits, long diagonal, long *previous)
{
    if (!edits)
        return 0;

    long by_insertion = reach_of(search, edits - 1, diagonal + 1);
    long by_deletion = reach_of(search, edits - 1, diagonal - 1);

    if (by_insertion - diagonal > search->right_count)
        by_insertion = UNREACHED;
    by_deletion =
        by_deletion == UNREACHED || by_deletion == search->left_count ? UNREACHED : by_deletion + 1;

    *previous = by_insertion >= by_deletion ? diagonal + 1 : diagonal - 1;
    return by_insertion >= by_deletion ? by_insertion : by_deletion;
}

static void mark_path(const struct search *search, long edits, long diagonal)
{
    for (; edits >= 0; edits--) {
        long previous = 0;

        for (long x = landing(search, edits, diagonal, &previous);
             x < reach_of(search, edits, diagonal); x++)
            search->left[x].common = search->right[x - diagonal].common = true;
        diagonal = previous;
    }
}

static void find_path(struct search *search)
{
    for (long edits = 0; edits <= MOST_EDITS; edits++) {
        for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
            long previous;
            long x = landing(search, edits, diagonal, &previous);

            while (x != UNREACHED && x < search->left_count && x - diagonal < search->right_count &&
                   text_equal(search->left[x].text, search->right[x - diagonal].text))
                x++;

            LIST_ADD(search->reach, x);
            if (x == search->left_count && x - diagonal == search->right_count) {
                mark_path(search, edits, diagonal);
                return;
            }
        }
    }
}

static bool mark_if_equal(struct aligned_line *left, struct aligned_line *right)
{
    return left->common = right->common = text_equal(left->text, right->text);
}

static bool mark_last_if_equal(const struct search *search)
{
    return mark_if_equal(&search->left[search->left_count - 1],
                         &search->right[search->right_count - 1]);
}

void align_lines(const line_list *left, const line_list *right)
{
    struct search search = {left->items, right->items, (long)left->count, (long)right->count};

    while (search.left_count && search.right_count && mark_if_equal(search.left, search.right)) {
        search.left++;
        search.right++;
        search.left_count--;
        search.right_count--;
    }
    while (search.left_count && search.right_count && mark_last_if_equal(&search)) {
        search.left_count--;
        search.right_count--;
    }

    if (search.left_count && search.right_count)
        find_path(&search);
    free(search.reach.items);
}
