#include "xdm/fixup.h"

#include "xdm/heap.h"

static bool names_agree(const struct tag *tag, const struct scope *scope)
{
    for (size_t i = 0; i < tag->attribute_count; i++) {
        const struct name *name = tag->attributes[i].name;

        if (name->uri != NO_NAME &&
            (name->prefix == NO_NAME || scope_lookup(scope, name->prefix) != name->uri))
            return false;
    }
    return scope_lookup(scope, tag->name->prefix) == tag->name->uri;
}

/* A prefix that is bound to the name's namespace already, or else one that is free. */
static const char *other_prefix(const struct name *name, const struct scope *scope)
{
    if (name->uri == URI_XML)
        return PREFIX_XML;

    for (uint32_t i = 0; i < scope->count; i++) {
        if (scope->bindings[i].uri == name->uri && scope->bindings[i].prefix != NO_NAME)
            return scope->bindings[i].prefix;
    }

    bool fresh = name->prefix == NO_NAME || name->prefix == PREFIX_XML;
    for (unsigned number = 0;; number++) {
        const char *prefix = intern(text_of(fresh ? heap_printf("ns%u", number)
                                                  : heap_printf("%s_%u", name->prefix, number)));

        if (!scope_lookup(scope, prefix))
            return prefix;
    }
}

/* Binds the name's prefix in `own`, and returns the name, with another prefix if need be. */
static const struct name *declare(const struct name *name, bool is_attribute,
                                  const struct scope **own, const struct scope *inherited)
{
    if (name->uri == NO_NAME)
        return name->expanded;

    const char *bound = scope_lookup(*own, name->prefix);
    bool usable = bound == name->uri || ((!bound || bound == NO_NAME) && name->uri != URI_XML);

    if (!usable || (is_attribute && name->prefix == NO_NAME))
        name = name_of(other_prefix(name, scope_merge(inherited, *own)), name->uri, name->local);
    *own = scope_bind(*own, name->prefix, name->uri);
    return name;
}

void fix_up_namespaces(struct tag *tag, struct attribute *attributes, const struct scope *inherited)
{
    const struct scope *own = tag->scope;

    tag->scope = own == inherited ? own : scope_merge(inherited, own);
    if (names_agree(tag, tag->scope))
        return;

    tag->name = declare(tag->name, false, &own, inherited);
    for (size_t i = 0; i < tag->attribute_count; i++)
        attributes[i].name = declare(attributes[i].name, true, &own, inherited);

    tag->scope = scope_merge(inherited, own);
    if (tag->name->uri == NO_NAME)
        tag->scope = scope_bind(tag->scope, NO_NAME, NO_NAME);
}

const struct name *fix_up_parentless(const struct name *name)
{
    const struct scope *own = &EMPTY_SCOPE;

    return declare(name, true, &own, &EMPTY_SCOPE);
}
