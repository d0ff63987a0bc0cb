#include "xslt/pattern/rank.h"

#include "xdm/named.h"

enum {
    LARGEST_WALKED_SUBTREE = 48,
    LONGEST_WALKED_RANK = 4
};

/* The indexes of the nodes that count, ascending. */
struct counted {
    uint32_t *items;
    size_t count;
    size_t capacity;
    uint32_t key[2]; /* the parent, or NO_PARENT for the whole tree; and the variant */
};

struct rank_index {
    const struct run *run;
    struct table lists;
    const struct counted *latest;
};

static void fill(struct counted *counted, const struct ranking *ranking, const struct tree *tree)
{
    uint32_t parent = counted->key[0];
    bool is_whole = parent == NO_PARENT;
    uint32_t end = is_whole ? tree->count : tree->nodes[parent].end;

    for (uint32_t i = is_whole ? 0 : parent + 1; i < end;
         i = is_whole ? i + 1 : tree_skip(tree->nodes, i)) {
        if (stored_kind(&tree->nodes[i]) != NODE_ATTRIBUTE &&
            ranking->counts(ranking->state, tree_node(tree, i)))
            LIST_ADD_WITH(heap_bytes, *counted, i);
    }
}

static const struct counted *counted_under(const struct ranking *ranking, const struct tree *tree,
                                           uint32_t parent)
{
    void **place = tree_index(tree, ranking->owner);
    struct rank_index *index = *place;
    uint32_t key[2] = {parent, ranking->variant};

    if (!index || index->run != ranking->run)
        *place = index = HEAP_NEW(struct rank_index, ranking->run, HEAP_TABLE);
    if (index->latest && memcmp(index->latest->key, key, sizeof(key)) == 0)
        return index->latest;

    struct counted *counted =
        table_get(&index->lists, (struct text){(const char *)key, sizeof(key)});
    if (!counted) {
        counted = HEAP_NEW(struct counted, .key = {parent, ranking->variant});
        fill(counted, ranking, tree);
        table_put(&index->lists, (struct text){(const char *)counted->key, sizeof(key)}, counted);
    }
    return index->latest = counted;
}

static size_t count_below(const struct counted *counted, uint32_t index)
{
    return indexes_count_below(counted->items, counted->count, index);
}

static struct value previous(struct value node)
{
    if (node_kind(node) != NODE_ATTRIBUTE)
        return node_previous_sibling(node);

    struct value before = tree_node(node.tree, node.size - 1);
    return node.size && node_kind(before) == NODE_ATTRIBUTE ? before : VALUE_EMPTY;
}

static size_t walk(const struct ranking *ranking, struct value node, size_t enough, size_t *total)
{
    size_t count = 0;

    for (struct value other = previous(node); !value_is_empty(other) && (total || count < enough);
         other = previous(other))
        count += ranking->counts(ranking->state, other);
    if (!total)
        return count;

    *total = count;
    for (; !value_is_empty(node); node = node_kind(node) == NODE_ATTRIBUTE
                                             ? node_next_attribute(node)
                                             : node_next_sibling(node))
        *total += ranking->counts(ranking->state, node);
    return count;
}

size_t rank_among_siblings(const struct ranking *ranking, struct value node, size_t enough,
                           size_t *total)
{
    uint32_t parent = node_stored(node)->parent;

    if (!ranking->owner || parent == NO_PARENT || node.extra || node_kind(node) == NODE_ATTRIBUTE ||
        (!total && enough <= LONGEST_WALKED_RANK) ||
        node.tree->nodes[parent].end - parent <= LARGEST_WALKED_SUBTREE)
        return walk(ranking, node, enough, total);

    const struct counted *counted = counted_under(ranking, node.tree, parent);
    if (total)
        *total = counted->count;
    return count_below(counted, node.size);
}

static bool counts_at(const struct ranking *ranking, const struct tree *tree, uint32_t index)
{
    return stored_kind(&tree->nodes[index]) != NODE_ATTRIBUTE &&
           ranking->counts(ranking->state, tree_node(tree, index));
}

size_t rank_in_tree(const struct ranking *ranking, const struct tree *tree, uint32_t first,
                    uint32_t last)
{
    size_t count = 0;

    if (ranking->owner) {
        const struct counted *counted = counted_under(ranking, tree, NO_PARENT);

        return count_below(counted, last + 1) - count_below(counted, first);
    }

    for (uint32_t i = first; i <= last; i++)
        count += counts_at(ranking, tree, i);
    return count;
}

uint32_t rank_find_last(const struct ranking *ranking, const struct tree *tree, uint32_t last)
{
    if (ranking->owner) {
        const struct counted *counted = counted_under(ranking, tree, NO_PARENT);
        size_t count = count_below(counted, last + 1);

        return count ? counted->items[count - 1] : 0;
    }

    while (last && !counts_at(ranking, tree, last))
        last--;
    return last;
}
