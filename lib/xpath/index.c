#include "xpath/index.h"

#include <stdlib.h>

enum {
    SEARCHES_BEFORE_INDEXING = 3
};

struct posting {
    struct value key;
    uint32_t position;
};

/* The postings by key: those of key number n are positions[starts[n]] up to starts[n + 1]. */
struct lookup {
    struct atomic_table keys;
    uint32_t *starts;
    uint32_t *positions;
    bool failed;
};

struct value_index {
    struct value items;
    LIST(struct posting) postings;
    enum type family;      /* of all keys; TYPE_ANY_ATOMIC when they differ */
    bool is_untyped;       /* all of them */
    bool has_several_keys; /* for some item */
    struct lookup as_they_are;
    struct lookup as_numbers;
};

/* Values of one family compare with each other as they are. */
static enum type family_of(enum type type)
{
    if (type_is_textual(type))
        return TYPE_STRING;
    return type_is_numeric(type) ? TYPE_NUMERIC : type_primitive(type);
}

static void add_postings(struct value_index *index, struct value keys, uint32_t position)
{
    index->has_several_keys |= value_count(keys) > 1;
    VALUE_EACH (key, keys) {
        enum type family = family_of(key.type);

        index->family =
            !index->postings.count || index->family == family ? family : TYPE_ANY_ATOMIC;
        index->is_untyped &= key.type == TYPE_UNTYPED;
        HEAP_ADD(index->postings, (struct posting){key, position});
    }
}

/* What `is` would refuse gets another family, for which the index cannot tell. */
struct value index_atoms(struct index_key key, struct value value)
{
    if (!key.is_identity || value_is_empty(value))
        return value_atomize(value);
    if (!value_is_node(value))
        return value_boolean(false);
    return value_integer((int64_t)(value.tree->serial << 32 | value.size) & INT64_MAX);
}

struct gathering {
    struct value_index *index;
    struct index_key key;
    struct context context;
};

static struct value keys_of(struct gathering *gathering, struct value item)
{
    struct index_key key = gathering->key;

    if (key.variable)
        gathering->context.slots[key.variable->slot] = item;
    else
        gathering->context.item = item;
    return index_atoms(key, key.expr ? expr_value(key.expr, &gathering->context) : item);
}

static struct value keys_through(struct gathering *gathering, struct value item)
{
    struct value keys = VALUE_EMPTY;

    gathering->context.item = item;
    VALUE_EACH (inner, expr_value(gathering->key.through, &gathering->context))
        sequence_add_all(&keys, keys_of(gathering, inner));
    return keys;
}

static void gather_postings(void *argument)
{
    struct gathering *gathering = argument;
    struct value items = gathering->index->items;

    for (uint32_t i = 0; i < items.size; i++) {
        struct value item = value_at(items, i);

        add_postings(
            gathering->index,
            gathering->key.through ? keys_through(gathering, item) : keys_of(gathering, item), i);
    }
}

/* A key that fails may never be asked for by a scan, so that is left to find out. */
static struct value_index *index_new(struct value items, struct index_key key,
                                     const struct context *context)
{
    struct value_index *index = HEAP_NEW(struct value_index, items, .is_untyped = true);
    const struct error *error =
        error_catch(gather_postings, &(struct gathering){index, key, *context});

    if (error && error->fatal)
        error_throw(error);
    if (error)
        index->family = TYPE_ANY_ATOMIC;
    return index;
}

struct value_index *index_for(struct index_cache *cache, struct value items, struct index_key key,
                              const struct context *context, size_t searches)
{
    struct index_entry *entry = cache->entries;
    const struct index_entry *end = entry + INDEX_CACHE_SIZE;

    if (items.type != TYPE_VECTOR || items.size < INDEX_SHORTEST_SEQUENCE)
        return NULL;

    while (entry < end && !(value_is_same(entry->items, items) && entry->run == context->run))
        entry++;
    if (entry == end) {
        entry = &cache->entries[cache->next++ % INDEX_CACHE_SIZE];
        *entry = (struct index_entry){items, context->run};
    }

    if (entry->index)
        return entry->index;
    entry->searches += searches < SEARCHES_BEFORE_INDEXING ? searches : SEARCHES_BEFORE_INDEXING;
    if (entry->searches < SEARCHES_BEFORE_INDEXING)
        return NULL;

    /* The key may come back to this expression, and change the cache. */
    struct value_index *index = index_new(items, key, context);
    *entry = (struct index_entry){items, context->run, 0, index};
    return index;
}

static void build_lookup(const struct value_index *index, struct lookup *lookup, bool as_numbers)
{
    size_t count = index->postings.count;
    uint32_t *numbers = heap_bytes(count * sizeof(*numbers));

    for (size_t i = 0; i < count; i++) {
        struct value key = index->postings.items[i].key;

        lookup->failed = as_numbers && atomic_try_cast(key, TYPE_DOUBLE, NULL, &key);
        if (lookup->failed)
            return;
        numbers[i] = (uint32_t)atomic_table_enter(&lookup->keys, key);
    }

    /* A counting sort, which fills each key's part from its end. */
    lookup->starts = heap_zeroed_bytes((lookup->keys.count + 1) * sizeof(*lookup->starts));
    lookup->positions = heap_bytes(count * sizeof(*lookup->positions));

    for (size_t i = 0; i < count; i++)
        lookup->starts[numbers[i]]++;
    for (size_t i = 1; i <= lookup->keys.count; i++)
        lookup->starts[i] += lookup->starts[i - 1];
    for (size_t i = count; i-- > 0;)
        lookup->positions[--lookup->starts[numbers[i]]] = index->postings.items[i].position;
}

/* The lookup that can answer for a probe, which is adapted to it; NULL when there is none. */
static struct lookup *lookup_for(struct value_index *index, struct value *probe)
{
    bool as_numbers = index->is_untyped && type_is_numeric(probe->type);
    struct lookup *lookup = as_numbers ? &index->as_numbers : &index->as_they_are;

    if (index->family == TYPE_NUMERIC && probe->type == TYPE_UNTYPED &&
        atomic_try_cast(*probe, TYPE_DOUBLE, NULL, probe))
        return NULL;
    if (index->family == TYPE_ANY_ATOMIC ||
        (!as_numbers && index->family != family_of(probe->type)))
        return NULL;

    if (!lookup->starts && !lookup->failed)
        build_lookup(index, lookup, as_numbers);
    if (as_numbers)
        *probe = value_double(number_to_double(*probe));
    return lookup->failed ? NULL : lookup;
}

static bool search_one(struct value_index *index, struct value probe, struct hits *hits)
{
    *hits = (struct hits){.are_exact = !index->has_several_keys && type_is_textual(probe.type)};

    /* In XPath 1.0, false() equals an empty key. */
    if (index->family == TYPE_EMPTY)
        return probe.type != TYPE_BOOLEAN;

    struct lookup *lookup = lookup_for(index, &probe);
    size_t number = lookup ? atomic_table_find(&lookup->keys, probe) : ATOMIC_TABLE_ABSENT;

    hits->are_exact &= index->family == TYPE_STRING;
    if (number != ATOMIC_TABLE_ABSENT) {
        hits->positions = lookup->positions + lookup->starts[number];
        hits->count = lookup->starts[number + 1] - lookup->starts[number];
    }
    return lookup != NULL;
}

struct position_list {
    uint32_t *items;
    size_t count;
    size_t capacity;
};

static void add_hits(struct position_list *list, struct hits hits)
{
    for (size_t i = 0; i < hits.count; i++)
        LIST_ADD_WITH(heap_bytes, *list, hits.positions[i]);
}

static int compare_positions(const void *left, const void *right)
{
    uint32_t one = *(const uint32_t *)left;
    uint32_t other = *(const uint32_t *)right;

    return (one > other) - (one < other);
}

static struct hits distinct_hits(struct position_list list)
{
    size_t distinct = 0;

    if (list.count)
        qsort(list.items, list.count, sizeof(*list.items), compare_positions);
    LIST_EACH (position, list) {
        if (!distinct || *position != list.items[distinct - 1])
            list.items[distinct++] = *position;
    }
    return (struct hits){list.items, distinct};
}

bool hits_each(struct hits hits, struct value items, visitor *visit, void *state)
{
    if (visit == visit_count) {
        *(size_t *)state += hits.count;
        return true;
    }

    for (size_t i = 0; i < hits.count; i++) {
        if (!visit(state, items.items[hits.positions[i]]))
            return false;
    }
    return true;
}

struct hits hits_unite(struct hits one, struct hits other)
{
    struct position_list list = {0};

    add_hits(&list, one);
    add_hits(&list, other);
    return distinct_hits(list);
}

bool index_search(struct value_index *index, struct value probes, struct hits *hits)
{
    struct position_list list = {0};

    if (value_is_item(probes) && !index->has_several_keys)
        return search_one(index, probes, hits);

    VALUE_EACH (probe, probes) {
        if (!search_one(index, probe, hits))
            return false;
        add_hits(&list, *hits);
    }
    *hits = distinct_hits(list);
    return true;
}
