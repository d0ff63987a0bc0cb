#include "xdm/named.h"

#include "base/search.h"

enum {
    LONGEST_PLAIN_SCAN = 256,
    SCANS_BEFORE_LISTING = 2
};

struct named {
    uint64_t scanned; /* nodes, by callers so far */
    bool is_listed;
    LIST(uint32_t) indexes;
};

static void list_named(const struct tree *tree, const struct name *name, struct named *named)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        const struct node *stored = &tree->nodes[i];

        if (stored_kind(stored) == NODE_ELEMENT && stored_name(stored)->expanded == name)
            LIST_ADD_WITH(heap_bytes, named->indexes, i);
    }

    /* With it, even a list without elements has an address. */
    LIST_ADD_WITH(heap_bytes, named->indexes, UINT32_MAX);
    named->is_listed = true;
}

size_t indexes_count_below(const uint32_t *indexes, size_t count, uint32_t index)
{
    return COUNT_WHILE(i, count, indexes[i] < index);
}

static const uint32_t *first_from(const struct named *named, uint32_t index)
{
    return named->indexes.items +
           indexes_count_below(named->indexes.items, named->indexes.count, index);
}

bool tree_named_between(const struct tree *tree, const struct name *name, uint32_t start,
                        uint32_t end, struct index_range *found)
{
    if (end - start <= LONGEST_PLAIN_SCAN)
        return false;

    void **slot = tree_index(tree, name);
    struct named *named = *slot ? *slot : (*slot = heap_alloc(sizeof(*named)));

    if (!named->is_listed) {
        named->scanned += end - start;
        if (named->scanned <= (uint64_t)SCANS_BEFORE_LISTING * tree->count)
            return false;
        list_named(tree, name, named);
    }

    *found = (struct index_range){first_from(named, start), first_from(named, end)};
    return true;
}
