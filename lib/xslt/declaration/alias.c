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

/* What stands in the result for a namespace of the stylesheet; NULL if it has no alias. */
static const struct binding *target_of(const struct package *package, const char *uri)
{
    LIST_EACH (alias, package->aliases) {
        if ((*alias)->component.name->uri == uri)
            return &(*alias)->target;
    }
    return NULL;
}

const struct name *alias_apply(const struct package *package, const struct name *name)
{
    const struct binding *target = target_of(package, name->uri);

    return target ? name_of(target->prefix, target->uri, name->local) : name;
}

/* A namespace that is both a target and literal is copied as its own target. */
static const struct binding *copy_of(const struct element *element, const struct binding *binding)
{
    const struct defaults *defaults = element->defaults;
    const struct binding *target = target_of(element_package(element), binding->uri);

    LIST_EACH (alias, element_package(element)->aliases) {
        if ((*alias)->target.uri == binding->uri)
            return target && target->uri != binding->uri ? target : binding;
    }

    bool is_excluded = binding->uri == URI_XSLT || uri_list_has(defaults->excluded, binding->uri) ||
                       uri_list_has(defaults->extensions, binding->uri);
    return target || is_excluded ? NULL : binding;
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
        const struct binding *copy = copy_of(element, &declared->bindings[i]);

        if (copy && copy->uri != NO_NAME)
            copied = scope_bind(copied, copy->prefix, copy->uri);
    }
    package->literal_scope = HEAP_NEW(struct literal_scope, declared, element->defaults, copied);
    return copied;
}
