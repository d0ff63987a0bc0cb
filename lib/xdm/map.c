/*
 * A map has one of three forms. A small one is a flat list. A large one is a version of a table,
 * and a change to the newest version appends to the table. A change to any other version starts a
 * branch, which keeps its changes in a persistent trie until they have paid for a new table.
 */
#include "xdm/map.h"

#include "xdm/map_table.h"

/* In a value's `extra`. */
enum map_form {
    FORM_FLAT,  /* `object` is `size` entries */
    FORM_TABLE, /* `object` is a table, and `size` a version of it */
    FORM_BRANCH /* `object` is a branch, and `size` the map's size */
};

enum {
    /* Up to this size, copying a map costs less than hashing. */
    LARGEST_COPIED = 8,
    LEAST_SPARE = 16,
    TRIE_BITS = 2,
    TRIE_WIDTH = 1 << TRIE_BITS
};

struct change {
    struct map_entry entry;
    uint32_t hash;
    const struct change *previous;
    struct passed *passed;
};

/* How many of a table's first entries pass a test. For a change: 1 if it and all before it do. */
struct passed {
    struct passed *next;
    const void *subject;
    uint32_t count;
};

/* Every node holds a change. The way down follows the bits of the hash. */
struct trie {
    const struct change *change;
    const struct trie *children[TRIE_WIDTH];
};

struct branch {
    struct map_table *table;
    uint32_t version;
    uint32_t change_count;
    const struct change *last_change;
    const struct trie *trie;
    struct value settled; /* the same map as a table, once that has been made */
};

static struct value map_of(enum map_form form, const void *object, size_t size)
{
    return (struct value){
        .type = TYPE_MAP, .extra = form, .size = (uint32_t)size, .object = object};
}

static struct value newest_version(const struct map_table *table)
{
    return map_of(FORM_TABLE, table, table->length);
}

struct value map_empty(void)
{
    return map_of(FORM_FLAT, NULL, 0);
}

size_t map_size(struct value map)
{
    return map.extra == FORM_TABLE ? map_table_size(map.object, map.size) : map.size;
}

/* The key's index, or `count`. */
static inline size_t flat_find(const struct map_entry *entries, size_t count, struct value key)
{
    size_t index = 0;

    while (index < count && !map_keys_match(entries[index].key, key))
        index++;
    return index;
}

static struct map_table *flat_to_table(const struct map_entry *entries, size_t count, size_t spare)
{
    struct map_table *table = map_table_new(count + spare);

    for (size_t i = 0; i < count; i++)
        map_table_append(table, &entries[i], map_key_hash(entries[i].key));
    return table;
}

static bool is_change_of(const struct change *change, struct value key, uint32_t hash)
{
    return change->hash == hash && map_keys_match(change->entry.key, key);
}

static const struct trie *trie_put(const struct trie *old, const struct change *change)
{
    const struct trie *root = NULL;
    const struct trie **link = &root;

    for (uint32_t bits = change->hash;; bits >>= TRIE_BITS) {
        struct trie *copy = old ? heap_copy(old, sizeof(*old)) : heap_alloc(sizeof(*old));

        *link = copy;
        if (!old || is_change_of(old->change, change->entry.key, change->hash)) {
            copy->change = change;
            return root;
        }
        link = &copy->children[bits % TRIE_WIDTH];
        old = *link;
    }
}

static const struct map_entry *branch_find(const struct branch *branch, struct value key,
                                           uint32_t hash)
{
    uint32_t bits = hash;

    for (const struct trie *trie = branch->trie; trie; bits >>= TRIE_BITS) {
        if (is_change_of(trie->change, key, hash))
            return &trie->change->entry;
        trie = trie->children[bits % TRIE_WIDTH];
    }
    return map_table_find(branch->table, branch->version, key, hash);
}

static struct value branch_settle(struct value map)
{
    struct branch *branch = (struct branch *)map.object;

    if (!value_is_empty(branch->settled))
        return branch->settled;

    size_t count = branch->change_count;
    const struct change **changes = HEAP_ARRAY(const struct change *, count);
    for (const struct change *change = branch->last_change; change; change = change->previous)
        changes[--count] = change;

    struct map_table *table =
        map_table_compact(branch->table, branch->version, branch->change_count + map.size / 2 + 1);
    for (size_t i = 0; i < branch->change_count; i++)
        map_table_append(table, &changes[i]->entry, changes[i]->hash);

    branch->settled = newest_version(table);
    return branch->settled;
}

const struct value *map_get(struct value map, struct value key)
{
    const struct map_entry *entry;

    if (map.extra == FORM_FLAT) {
        size_t index = flat_find(map.object, map.size, key);

        return index < map.size ? &((const struct map_entry *)map.object)[index].value : NULL;
    }

    if (map.extra == FORM_TABLE)
        entry = map_table_find(map.object, map.size, key, map_key_hash(key));
    else
        entry = branch_find(map.object, key, map_key_hash(key));
    return entry && !map_entry_removes(entry) ? &entry->value : NULL;
}

static struct value change_branch(struct value map, const struct map_entry *entry)
{
    size_t size = map_size(map) - (map_get(map, entry->key) != NULL) + !map_entry_removes(entry);
    struct branch *branch =
        map.extra == FORM_BRANCH
            ? heap_copy(map.object, sizeof(*branch))
            : HEAP_NEW(struct branch, .table = (struct map_table *)map.object, .version = map.size);

    branch->last_change =
        HEAP_NEW(struct change, *entry, map_key_hash(entry->key), branch->last_change);
    branch->change_count++;
    branch->trie = trie_put(branch->trie, branch->last_change);
    return map_of(FORM_BRANCH, branch, size);
}

/* The changes on all branches of a table pay together, so that no pattern of use settles often. */
static bool should_settle(struct value map)
{
    const struct branch *branch = map.object;

    if (!value_is_empty(branch->settled))
        return true;
    if (++branch->table->branch_changes < map.size / 4 + LEAST_SPARE)
        return false;

    branch->table->branch_changes = 0;
    return true;
}

static struct value change_table(struct value map, const struct map_entry *entry)
{
    struct map_table *table = (struct map_table *)map.object;

    if (map.size != table->length || table->has_successor)
        return change_branch(map, entry);

    size_t size = map_size(map);
    if (table->length == table->capacity || table->length > 4 * size + LEAST_SPARE) {
        table->has_successor = true;
        table = map_table_compact(table, table->length, size + LEAST_SPARE);
    }

    map_table_append(table, entry, map_key_hash(entry->key));
    return newest_version(table);
}

static struct value change_large(struct value map, const struct map_entry *entry)
{
    if (map.extra == FORM_TABLE)
        return change_table(map, entry);
    return should_settle(map) ? change_table(branch_settle(map), entry) : change_branch(map, entry);
}

struct value map_put(struct value map, struct value key, struct value value)
{
    struct map_entry entry = {key, value};

    if (map.extra == FORM_FLAT && map.size > LARGEST_COPIED)
        map = newest_version(flat_to_table(map.object, map.size, LEAST_SPARE));
    if (map.extra != FORM_FLAT)
        return change_large(map, &entry);

    size_t index = flat_find(map.object, map.size, key);
    size_t count = map.size + (index == map.size);
    struct map_entry *entries = HEAP_ARRAY(struct map_entry, count);

    if (map.size)
        memcpy(entries, map.object, map.size * sizeof(entry));
    entries[index] = entry;
    return map_of(FORM_FLAT, entries, count);
}

struct value map_remove(struct value map, struct value key)
{
    if (!map_get(map, key))
        return map;
    if (map.extra != FORM_FLAT)
        return change_large(map, &(struct map_entry){key, MAP_REMOVED});

    const struct map_entry *old = map.object;
    size_t removed = flat_find(old, map.size, key);
    struct map_entry *entries = HEAP_ARRAY(struct map_entry, map.size - 1);

    for (size_t i = 0; i + 1 < map.size; i++)
        entries[i] = old[i + (i >= removed)];
    return map_of(FORM_FLAT, entries, map.size - 1);
}

const struct map_entry *map_next(struct value map, size_t *position)
{
    if (map.extra == FORM_FLAT)
        return *position < map.size ? (const struct map_entry *)map.object + (*position)++ : NULL;

    if (map.extra == FORM_BRANCH)
        map = branch_settle(map);
    return map_table_next(map.object, map.size, position);
}

static uint32_t *passed_count(struct passed **list, const void *subject)
{
    for (struct passed *passed = *list; passed; passed = passed->next) {
        if (passed->subject == subject)
            return &passed->count;
    }

    *list = HEAP_NEW(struct passed, *list, subject);
    return &(*list)->count;
}

static bool table_passes(struct map_table *table, uint32_t version, entry_test *test,
                         const void *subject)
{
    uint32_t *count = passed_count(&table->passed, subject);

    while (*count < version &&
           (map_entry_removes(&table->entries[*count]) || test(&table->entries[*count], subject)))
        ++*count;
    return *count >= version;
}

static bool changes_pass(struct change *last, entry_test *test, const void *subject)
{
    for (struct change *change = last; change && !*passed_count(&change->passed, subject);
         change = (struct change *)change->previous) {
        if (!map_entry_removes(&change->entry) && !test(&change->entry, subject))
            return false;
    }

    *passed_count(&last->passed, subject) = 1;
    return true;
}

bool map_all_pass(struct value map, entry_test *test, const void *subject)
{
    const struct branch *branch = map.object;
    size_t position = 0;

    if (map.extra == FORM_TABLE &&
        table_passes((struct map_table *)map.object, map.size, test, subject))
        return true;
    if (map.extra == FORM_BRANCH && table_passes(branch->table, branch->version, test, subject) &&
        changes_pass((struct change *)branch->last_change, test, subject))
        return true;

    /* An entry that failed there may be a hidden one. */
    for (const struct map_entry *entry; (entry = map_next(map, &position));) {
        if (!test(entry, subject))
            return false;
    }
    return true;
}

struct map_entry *map_builder_enter(struct map_builder *builder, struct value key, bool *is_new)
{
    if (!builder->table) {
        size_t index = flat_find(builder->flat, builder->count, key);

        *is_new = index == builder->count;
        if (index < MAP_LARGEST_FLAT) {
            if (*is_new)
                builder->flat[builder->count++] = (struct map_entry){.key = key};
            return &builder->flat[index];
        }
        builder->table = flat_to_table(builder->flat, builder->count, builder->count);
    }

    if (builder->count == builder->table->capacity)
        builder->table = map_table_compact(builder->table, builder->count, builder->count);

    struct map_entry *entry = map_table_enter(builder->table, key);
    *is_new = builder->table->length > builder->count;
    builder->count = builder->table->length;
    return entry;
}

struct value map_builder_finish(const struct map_builder *builder)
{
    if (builder->table)
        return newest_version(builder->table);
    return map_of(FORM_FLAT, heap_copy(builder->flat, builder->count * sizeof(*builder->flat)),
                  builder->count);
}
