/* The names and namespaces that literal result elements copy (XSLT 3.0, 11.1.3 and 11.1.4). */
#include "xslt/declaration/declarations.h"

struct alias {
    struct component component;
    struct binding target;
};

/* The last answer of alias_literal_scope(): neighbours mostly get the same. */
struct literal_scope {
    const struct scope *declared;
    const struct defaults *defaults;
    const struct scope *copied;
};

static struct binding binding_of(const struct element *element, const char *attribute)
{
    struct text token = element_token(element, attribute);
    const char *prefix = text_is(token, "#default") ? NO_NAME : intern(token);
    const char *uri = scope_lookup(element->statics->scope, prefix);

    if (!uri || !token.length)
        element_fail(element, "XTSE0812", "the prefix '%s' is not declared", prefix);
    return (struct binding){prefix, uri};
}

void alias_declare(struct element *element)
{
    const struct name *name = name_of(NO_NAME, binding_of(element, "stylesheet-prefix").uri, "*");
    struct alias *alias = component_declare(element, COMPONENT_ALIAS, name, 0, sizeof(*alias));

    alias->target = binding_of(element, "result-prefix");
}

void alias_finish(struct component *component)
{
    const struct alias *alias = (const struct alias *)component;
    const struct element *last = component_element(component);

    LIST_EACH (element, component->declarations) {
        if (element_precedence(*element) == element_precedence(last) &&
            binding_of(*element, "result-prefix").uri != alias->target.uri)
            element_fail(last, "XTSE0810", "the namespace '%s' has two different aliases",
                         component->name->uri);
    }
    HEAP_ADD(component->package->aliases, alias);
}

const struct name *alias_apply(const struct package *package, const struct name *name)
{
    LIST_EACH (alias, package->aliases) {
        if ((*alias)->component.name->uri == name->uri)
            return name_of((*alias)->target.prefix, (*alias)->target.uri, name->local);
    }
    return name;
}

static bool is_copied(const struct element *element, const char *uri)
{
    const struct defaults *defaults = element->defaults;
    bool is_literal = false;

    LIST_EACH (alias, element_package(element)->aliases) {
        if ((*alias)->target.uri == uri)
            return true;
        is_literal |= (*alias)->component.name->uri == uri;
    }
    return !is_literal && uri != URI_XSLT && !uri_list_has(defaults->excluded, uri) &&
           !uri_list_has(defaults->extensions, uri);
}

const struct scope *alias_literal_scope(const struct element *element)
{
    struct package *package = element_package(element);
    const struct literal_scope *last = package->literal_scope;
    const struct scope *declared = element->statics->scope;
    const struct scope *copied = &EMPTY_SCOPE;

    if (last && last->declared == declared && last->defaults == element->defaults)
        return last->copied;

    for (uint32_t i = 0; i < declared->count; i++) {
        if (is_copied(element, declared->bindings[i].uri))
            copied = scope_bind(copied, declared->bindings[i].prefix, declared->bindings[i].uri);
    }
    package->literal_scope = HEAP_NEW(struct literal_scope, declared, element->defaults, copied);
    return copied;
}
