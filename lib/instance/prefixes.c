#include "instance/prefixes.h"

#include "xdm/heap.h"

static const char *customary_prefix(const struct prefixes *prefixes, const char *uri)
{
    const char *prefix = table_get(prefixes->customs, text_of(uri));

    if (uri == URI_XSI || uri == URI_XS)
        return uri == URI_XSI ? "xsi" : "xs";
    return prefix ? prefix : strcmp(uri, FOREIGN_URI) == 0 ? "ext" : "ns";
}

static const char *prefix_for(struct prefixes *prefixes, const char *uri)
{
    const struct scope *scope = prefixes->scope;

    if (uri == URI_XML)
        return PREFIX_XML;

    for (size_t i = 0; i < scope->count; i++) {
        if (scope->bindings[i].uri == uri && scope->bindings[i].prefix != NO_NAME)
            return scope->bindings[i].prefix;
    }

    const char *word = customary_prefix(prefixes, uri);
    const char *prefix = intern(text_of(word));

    for (unsigned number = 2; scope_lookup(scope, prefix); number++)
        prefix = intern(text_of(heap_printf("%s%u", word, number)));
    prefixes->scope = scope_bind(scope, prefix, uri);
    return prefix;
}

const struct name *prefixes_attribute_name(struct prefixes *prefixes, const struct name *name)
{
    if (name->uri == NO_NAME)
        return name->expanded;
    return name_of(prefix_for(prefixes, name->uri), name->uri, name->local);
}

const struct name *prefixes_name(struct prefixes *prefixes, const struct name *name)
{
    if (name->uri == scope_lookup(prefixes->scope, NO_NAME))
        return name->expanded;

    prefixes->needs_no_default |= name->uri == NO_NAME;
    return prefixes_attribute_name(prefixes, name);
}

void prefixes_bind_unknown(struct prefixes *prefixes, struct text lexical)
{
    struct text prefix;
    struct text local;

    if (name_split(lexical, &prefix, &local) && prefix.length && !text_is(prefix, "xmlns") &&
        !scope_lookup(prefixes->scope, intern(prefix)))
        prefixes->scope = scope_bind(prefixes->scope, intern(prefix), intern(TEXT(FOREIGN_URI)));
}
