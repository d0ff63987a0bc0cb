/* The standard attributes (XSLT 3.0, 3.4), and what else an element inherits. */
#include "xslt/syntax/read.h"

static struct statics *own_statics(struct element *element)
{
    if (element->statics == element->parent->statics)
        element->statics = heap_copy(element->statics, sizeof(*element->statics));
    return (struct statics *)element->statics;
}

static struct defaults *own_defaults(struct element *element)
{
    if (element->defaults == element->parent->defaults)
        element->defaults = heap_copy(element->defaults, sizeof(*element->defaults));
    return (struct defaults *)element->defaults;
}

void element_enter_scope(struct element *element)
{
    const struct tree_details *details = element->node.tree->details;
    const struct scope *scope = node_scope(element->node);

    if (scope != element->statics->scope)
        own_statics(element)->scope = scope;
    if (details && details->entity_starts.count &&
        node_file_uri(element->node) != node_file_uri(node_parent(element->node)))
        own_statics(element)->base_uri = node_file_uri(element->node);

    ATTRIBUTE_EACH (attribute, element->node) {
        const struct name *name = node_name(attribute);

        if (name_is(name, URI_XML, "base")) {
            own_statics(element)->base_uri =
                resolve_uri(node_string(attribute), element->statics->base_uri);
        } else if (name_is(name, URI_XML, "space")) {
            own_defaults(element)->preserves_space =
                text_is(text_trim(node_string(attribute)), "preserve");
        }
    }
}

void element_set_default_namespace(struct element *element)
{
    struct text uri = element_token(element, "xpath-default-namespace");

    if (uri.data)
        own_statics(element)->element_uri = intern(uri);
}

static void set_version(struct element *element, struct text text)
{
    if (element->kind == XSL_OUTPUT)
        return;

    if (!parse_decimal(text, &own_defaults(element)->version))
        element_fail(element, "XTSE0110", "the version '%.*s' is not a number", TEXT_ARG(text));
    own_statics(element)->compatible = element_is_backwards(element);
}

static void set_collation(struct element *element, struct text uris)
{
    struct text uri;

    for (struct text rest = uris; text_next_word(&rest, &uri);) {
        const char *absolute = resolve_uri(uri, element->statics->base_uri);

        if (collation_find(text_of(absolute), &own_statics(element)->collation))
            return;
    }
    element_fail(element, "XTSE0125", "there is no collation '%.*s'", TEXT_ARG(uris));
}

static void set_mode(struct element *element, struct text token)
{
    own_defaults(element)->mode =
        text_is(token, "#unnamed") ? xslt_unnamed_mode() : element_resolve(element, token);
}

static void set_expansion(struct element *element, UNUSED struct text token)
{
    own_defaults(element)->expands_text = element_flag(element, "expand-text", false);
}

static void add_uri(const struct uri_list **list, const char *uri)
{
    *list = HEAP_NEW(struct uri_list, uri, *list);
}

static const char *prefix_uri(const struct element *element, struct text prefix, const char *code,
                              const char *default_code)
{
    bool is_default = text_is(prefix, "#default");
    const char *uri = scope_lookup(element->statics->scope, is_default ? NO_NAME : intern(prefix));

    if (is_default && uri == NO_NAME)
        element_fail(element, default_code,
                     "#default is listed, but there is no default namespace");
    if (!uri)
        element_fail(element, code, "the prefix '%.*s' is not declared", TEXT_ARG(prefix));
    return uri;
}

static void add_excluded(struct element *element, struct text prefixes)
{
    const struct uri_list **excluded = &own_defaults(element)->excluded;
    const struct scope *scope = element->statics->scope;
    struct text prefix;

    if (text_is(prefixes, "#all")) {
        for (uint32_t i = 0; i < scope->count; i++)
            add_uri(excluded, scope->bindings[i].uri);
        return;
    }

    while (text_next_word(&prefixes, &prefix)) {
        if (text_is(prefix, "#all"))
            element_fail(element, "XTSE0020", "#all cannot be listed with prefixes");
        add_uri(excluded, prefix_uri(element, prefix, "XTSE0808", "XTSE0809"));
    }
}

static void add_extensions(struct element *element, struct text prefixes)
{
    struct text prefix;

    while (text_next_word(&prefixes, &prefix)) {
        const char *uri = prefix_uri(element, prefix, "XTSE1430", "XTSE1430");

        if (uri_is_reserved(uri))
            element_fail(element, "XTSE0085", "%s is reserved, and cannot hold extensions", uri);
        add_uri(&own_defaults(element)->extensions, uri);
    }
}

void element_set_defaults(struct element *element)
{
    static const struct {
        const char *name;
        void (*set)(struct element *element, struct text token);
    } setters[] = {
        {"version", set_version},
        {"default-collation", set_collation},
        {"default-mode", set_mode},
        {"expand-text", set_expansion},
        {"exclude-result-prefixes", add_excluded},
        {"extension-element-prefixes", add_extensions},
    };

    for (size_t i = 0; i < COUNT_OF(setters); i++) {
        struct text token = element_token(element, setters[i].name);

        if (token.data)
            setters[i].set(element, token);
    }
}
