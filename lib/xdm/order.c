/* Document order: a merge sort that finds the runs already in order, as paths leave many. */
#include "base/search.h"
#include "xdm/note.h"
#include "xdm/tree.h"

/* The end of the strictly ascending run that starts at `start`. */
static size_t run_end(const struct value *items, size_t start, size_t count)
{
    size_t end = start < count ? start + 1 : count;

    while (end < count && node_compare(items[end - 1], items[end]) < 0)
        end++;
    return end;
}

/* Merges each pair of runs, less duplicates, and returns the new count. */
static size_t merge_runs(const struct value *from, size_t count, struct value *to)
{
    size_t merged = 0;

    for (size_t left = 0; left < count;) {
        size_t middle = run_end(from, left, count);
        size_t end = run_end(from, middle, count);
        size_t right = middle;

        while (left < middle && right < end) {
            int order = node_compare(from[left], from[right]);

            to[merged++] = order <= 0 ? from[left] : from[right];
            left += order <= 0;
            right += order >= 0;
        }
        while (left < middle)
            to[merged++] = from[left++];
        while (right < end)
            to[merged++] = from[right++];
        left = end;
    }
    return merged;
}

static bool is_ordered(struct value vector)
{
    static const char subject;

    if (vector.size < NOTE_FEWEST_ITEMS)
        return run_end(vector.items, 0, vector.size) == vector.size;

    size_t *ordered = note_on(vector.items, &subject, sizeof(*ordered));
    if (*ordered < vector.size)
        *ordered = run_end(vector.items, *ordered ? *ordered - 1 : 0, vector.size);
    return *ordered >= vector.size;
}

struct value nodes_sort(struct value nodes)
{
    if (nodes.type != TYPE_VECTOR || is_ordered(nodes))
        return nodes;

    struct value *items = sequence_allocate(nodes.size);
    struct value *spare = NULL;
    size_t count = merge_runs(nodes.items, nodes.size, items);

    while (run_end(items, 0, count) < count) {
        struct value *merged = spare ? spare : sequence_allocate(count);

        count = merge_runs(items, count, merged);
        spare = items;
        items = merged;
    }
    return sequence_of(items, count);
}

size_t nodes_count_before(struct value nodes, struct value node)
{
    return COUNT_WHILE(i, value_count(nodes), node_compare(value_at(nodes, i), node) < 0);
}
