#include "xdm/halves.h"

#include <stdlib.h>

/* The indexes of the last element at each depth, from the document node on. */
static bool find_last_elements(const struct builder *builder, uint32_t *indexes, size_t depth)
{
    size_t last_depth = 0;

    for (uint32_t i = builder->count - 1; i > 0; i = builder_node(builder, i)->parent)
        last_depth++;
    for (uint32_t i = builder->count - 1, level = last_depth; i > 0;
         i = builder_node(builder, i)->parent) {
        if (level <= depth)
            indexes[level] = i;
        level--;
    }
    return last_depth >= depth;
}

/* Gives the index after the shared elements and their attributes, or 0 when they differ. */
static uint32_t match_shared(const struct builder *first, const uint32_t *in_first,
                             const struct builder *second, uint32_t *in_second, size_t depth)
{
    uint32_t index = 1;

    while (index < second->count && stored_kind(builder_node(second, index)) != NODE_ELEMENT)
        index++;

    for (size_t level = 1; level <= depth; level++) {
        const struct node *ours = builder_node(first, in_first[level]);

        if (index >= second->count || ours->code != builder_node(second, index)->code ||
            ours->scope != builder_node(second, index)->scope)
            return 0;

        in_second[level] = index++;
        while (index < second->count && stored_kind(builder_node(second, index)) == NODE_ATTRIBUTE)
            index++;
    }
    return index;
}

/* Makes the nodes of the second half, from `start` on, fit behind those of the first. */
static void renumber(const struct builder *first, const uint32_t *in_first, struct builder *second,
                     const uint32_t *in_second, size_t depth, uint32_t start)
{
    uint32_t shift = first->count - start;

    for (size_t level = 1; level <= depth; level++)
        builder_node(first, in_first[level])->end =
            builder_node(second, in_second[level])->end + shift;

    for (uint32_t i = start; i < second->count; i++) {
        struct node *node = builder_node(second, i);

        while (node->parent < in_second[depth])
            depth--;
        node->parent = node->parent < start ? in_first[depth] : node->parent + shift;

        if (stored_kind(node) == NODE_ELEMENT)
            node->end += shift;
        else
            node->offset += (stored_kind(node) == NODE_TEXT ? first->text : first->values).length;
    }
}

bool halves_join(struct builder *first, struct builder *second, size_t depth)
{
    uint32_t *in_first = xcalloc(2 * (depth + 1), sizeof(*in_first));
    uint32_t *in_second = in_first + depth + 1;
    bool fits = find_last_elements(first, in_first, depth);
    uint32_t start = fits ? match_shared(first, in_first, second, in_second, depth) : 0;

    if (start) {
        renumber(first, in_first, second, in_second, depth, start);
        builder_take(first, second, start);
    }
    free(in_first);
    return start != 0;
}
