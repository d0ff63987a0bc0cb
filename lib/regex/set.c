#include "regex/set.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "base/search.h"

static struct regex_set *set_new(struct arena *arena, size_t capacity)
{
    return arena_alloc(arena, sizeof(struct regex_set) + capacity * sizeof(struct regex_segment));
}

/* Starts a segment, unless it would only continue the last one. */
static void set_add(struct regex_set *set, int32_t first, uint32_t categories)
{
    if (!set->count || set->segments[set->count - 1].categories != categories)
        set->segments[set->count++] = (struct regex_segment){first, categories};
}

int32_t regex_set_segment_last(const struct regex_set *set, size_t index)
{
    return index + 1 < set->count ? set->segments[index + 1].first - 1 : REGEX_LAST_CODE_POINT;
}

static size_t segment_of(const struct regex_set *set, int32_t code_point)
{
    return COUNT_WHILE(i, set->count, set->segments[i].first <= code_point) - 1;
}

int32_t regex_set_next(const struct regex_set *set, int32_t first, int32_t last)
{
    for (size_t i = segment_of(set, first); i < set->count && first <= last; i++) {
        uint32_t categories = set->segments[i].categories;
        int32_t end = regex_set_segment_last(set, i);

        for (; categories && first <= end && first <= last; first++) {
            if (categories == REGEX_ALL_CATEGORIES || (categories >> utf8proc_category(first) & 1))
                return first;
        }
        first = end + 1;
    }
    return -1;
}

bool regex_set_contains(const struct regex_set *set, int32_t code_point)
{
    return code_point >= 0 && code_point <= REGEX_LAST_CODE_POINT &&
           regex_set_next(set, code_point, code_point) >= 0;
}

int32_t regex_set_only_member(const struct regex_set *set)
{
    const struct regex_segment *segments = set->segments;

    if (set->count != 3 || segments[0].categories || segments[2].categories ||
        segments[1].categories != REGEX_ALL_CATEGORIES)
        return -1;
    return segments[1].first + 1 == segments[2].first ? segments[1].first : -1;
}

static int compare_ranges(const void *left, const void *right)
{
    return ((const struct char_range *)left)->first - ((const struct char_range *)right)->first;
}

static const struct regex_set *set_of_sorted(struct arena *arena, const struct char_range *ranges,
                                             size_t count)
{
    struct regex_set *set = set_new(arena, 2 * count + 1);

    if (!count || ranges[0].first > 0)
        set_add(set, 0, 0);

    for (size_t i = 0; i < count;) {
        int32_t last = ranges[i].last;

        set_add(set, ranges[i].first, REGEX_ALL_CATEGORIES);
        for (; i < count && ranges[i].first <= last + 1; i++)
            last = ranges[i].last > last ? ranges[i].last : last;
        if (last < REGEX_LAST_CODE_POINT)
            set_add(set, last + 1, 0);
    }
    return set;
}

const struct regex_set *regex_set_of_ranges(struct arena *arena, const struct char_range *ranges,
                                            size_t count)
{
    if (count < 2)
        return set_of_sorted(arena, ranges, count);

    struct char_range *sorted = arena_alloc(arena, count * sizeof(*sorted));

    memcpy(sorted, ranges, count * sizeof(*sorted));
    qsort(sorted, count, sizeof(*sorted), compare_ranges);
    return set_of_sorted(arena, sorted, count);
}

const struct regex_set *regex_set_of_categories(struct arena *arena, uint32_t categories)
{
    struct regex_set *set = set_new(arena, 1);

    set_add(set, 0, categories);
    return set;
}

static const struct regex_set *set_merge(struct arena *arena, const struct regex_set *left,
                                         const struct regex_set *right, bool subtracts)
{
    struct regex_set *set = set_new(arena, left->count + right->count);
    size_t i = 0;
    size_t j = 0;

    for (int32_t first = 0; first <= REGEX_LAST_CODE_POINT;) {
        uint32_t ours = left->segments[i].categories;
        uint32_t theirs = right->segments[j].categories;
        int32_t left_last = regex_set_segment_last(left, i);
        int32_t right_last = regex_set_segment_last(right, j);

        set_add(set, first, subtracts ? ours & ~theirs : ours | theirs);
        first = (left_last < right_last ? left_last : right_last) + 1;
        i += left_last < first;
        j += right_last < first;
    }
    return set;
}

const struct regex_set *regex_set_union(struct arena *arena, const struct regex_set *left,
                                        const struct regex_set *right)
{
    return set_merge(arena, left, right, false);
}

const struct regex_set *regex_set_subtract(struct arena *arena, const struct regex_set *left,
                                           const struct regex_set *right)
{
    return set_merge(arena, left, right, true);
}

const struct regex_set *regex_set_complement(struct arena *arena, const struct regex_set *set)
{
    return set_merge(arena, regex_set_of_categories(arena, REGEX_ALL_CATEGORIES), set, true);
}
