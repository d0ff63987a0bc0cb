#include "xdm/scope.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/command.h"
#include "base/table.h"
#include "base/utf8.h"

enum {
    SCOPE_LIMIT = 1 << 20,
    MERGE_CACHE_SIZE = 256
};

const struct scope EMPTY_SCOPE = {0};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct arena arena;
static struct table scopes;        /* by the bytes of their bindings */
static const struct scope **by_id; /* allocated whole, like the table of names */
static LIST(struct binding) draft; /* of the scope being made */

const struct scope *scope_by_id(uint32_t id)
{
    return id ? by_id[id] : &EMPTY_SCOPE;
}

const char *scope_lookup(const struct scope *scope, const char *prefix)
{
    for (uint32_t i = 0; i < scope->count; i++) {
        if (scope->bindings[i].prefix == prefix)
            return scope->bindings[i].uri;
    }

    if (prefix == PREFIX_XML)
        return URI_XML;
    return prefix == NO_NAME ? NO_NAME : NULL;
}

static const struct scope *intern_draft(void)
{
    if (!draft.count)
        return &EMPTY_SCOPE;

    struct text key = {(const char *)draft.items, draft.count * sizeof(*draft.items)};
    struct table_entry *entry = table_enter(&scopes, key);
    if (entry->value)
        return entry->value;

    if (scopes.count == SCOPE_LIMIT)
        command_die("there are more than %d different sets of namespaces", SCOPE_LIMIT);
    if (!by_id)
        by_id = xcalloc(SCOPE_LIMIT, sizeof(*by_id));

    struct scope *scope = arena_alloc(&arena, sizeof(*scope));
    entry->key.data = arena_string(&arena, key);
    *scope = (struct scope){(uint32_t)scopes.count, (uint32_t)draft.count,
                            (const struct binding *)entry->key.data};
    by_id[scope->id] = entry->value = scope;
    return scope;
}

/* Merges two ordered lists. A binding of `inner` to NO_NAME removes its prefix. */
static const struct scope *combine(const struct scope *outer, const struct scope *inner)
{
    uint32_t next = 0;

    pthread_mutex_lock(&lock);
    draft.count = 0;
    for (uint32_t i = 0; i < inner->count; i++) {
        struct binding binding = inner->bindings[i];

        while (next < outer->count && strcmp(outer->bindings[next].prefix, binding.prefix) < 0)
            LIST_ADD(draft, outer->bindings[next++]);
        next += next < outer->count && outer->bindings[next].prefix == binding.prefix;
        if (binding.uri != NO_NAME)
            LIST_ADD(draft, binding);
    }
    while (next < outer->count)
        LIST_ADD(draft, outer->bindings[next++]);

    const struct scope *scope = intern_draft();
    pthread_mutex_unlock(&lock);
    return scope;
}

const struct scope *scope_bind(const struct scope *scope, const char *prefix, const char *uri)
{
    static _Thread_local struct {
        const struct scope *scope;
        struct binding binding;
        const struct scope *result;
    } last;

    if (prefix == PREFIX_XML || scope_lookup(scope, prefix) == uri)
        return scope;

    if (last.scope != scope || last.binding.prefix != prefix || last.binding.uri != uri) {
        last.scope = scope;
        last.binding = (struct binding){prefix, uri};
        last.result = combine(scope, &(struct scope){.count = 1, .bindings = &last.binding});
    }
    return last.result;
}

const struct scope *scope_merge(const struct scope *outer, const struct scope *inner)
{
    static struct merge {
        const struct scope *outer;
        const struct scope *inner;
        const struct scope *result;
    } cache[MERGE_CACHE_SIZE];

    if (outer == inner || !inner->count)
        return outer;
    if (!outer->count)
        return inner;

    struct merge *merge = &cache[(outer->id * 31 + inner->id) % MERGE_CACHE_SIZE];
    if (merge->outer != outer || merge->inner != inner)
        *merge = (struct merge){outer, inner, combine(outer, inner)};
    return merge->result;
}

enum name_problem scope_resolve(const struct scope *scope, struct text lexical,
                                const char *default_uri, const struct name **name)
{
    struct text prefix;
    struct text local;

    if (!name_split(text_trim(lexical), &prefix, &local))
        return NAME_MALFORMED;

    const char *uri = prefix.length ? scope_lookup(scope, intern(prefix)) : default_uri;
    if (!uri)
        return NAME_UNBOUND;

    *name = name_intern(prefix, text_of(uri), local);
    return NAME_RESOLVED;
}

enum name_problem scope_resolve_eqname(const struct scope *scope, struct text lexical,
                                       const char *default_uri, const struct name **name)
{
    struct text text = text_trim(lexical);

    if (!text_starts_with(text, TEXT("Q{")))
        return scope_resolve(scope, text, default_uri, name);

    const char *brace = text_find(text, TEXT("}"));
    if (!brace)
        return NAME_MALFORMED;

    struct text uri = text_trim(text_between(text.data + 2, brace));
    struct text local = text_between(brace + 1, text_end(text));
    if (!utf8_is_ncname(local) || text_find(uri, TEXT("{")))
        return NAME_MALFORMED;

    *name = name_intern(TEXT(""), uri, local);
    return NAME_RESOLVED;
}
