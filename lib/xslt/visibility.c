/* Which components of a package its users see, and which they override (XSLT 3.0, 3.5.3). */
#include "xslt/package.h"

#define VISIBILITIES "public|private|final|abstract|hidden"

enum {
    WHOLE_NAME = 2
};

/* One name of an xsl:expose or xsl:accept. */
struct selector {
    const struct element *element;
    struct text token;
    int kind; /* negative for all */
    struct name_test test;
    size_t arity;
    enum visibility visibility;
    bool is_used;
};

struct selectors {
    struct selector *items;
    size_t count;
    size_t capacity;
};

static enum visibility visibility_of(const struct element *element)
{
    return choice_index(element_token(element, "visibility"), VISIBILITIES);
}

static size_t take_arity(const struct element *element, struct text *token)
{
    const char *hash = memrchr(token->data, '#', token->length);
    struct value arity;

    if (!hash || memchr(hash, '}', (size_t)(text_end(*token) - hash)))
        return ANY_ARITY;
    if (atomic_parse(text_between(hash + 1, text_end(*token)), TYPE_UNSIGNED_INT, NULL, &arity))
        element_fail(element, "XTSE0020", "the arity in '%.*s' is not a number", TEXT_ARG(*token));

    *token = text_between(token->data, hash);
    return (size_t)arity.integer;
}

static void check_wildcard_prefix(const struct element *element, struct text token)
{
    if (text_ends_with(token, TEXT(":*")) &&
        !scope_lookup(element->statics->scope, intern((struct text){token.data, token.length - 2})))
        element_fail(element, "XTSE0020", "the prefix of %.*s is not declared", TEXT_ARG(token));
}

static void add_selectors(struct selectors *selectors, const struct element *element)
{
    bool exposes = element->kind == XSL_EXPOSE;
    struct selector selector = {element, .visibility = visibility_of(element)};

    selector.kind = choice_index(element_token(element, "component"),
                                 "template|function|attribute-set|variable|mode");
    for (struct text rest = element_token(element, "names");
         text_next_word(&rest, &selector.token);) {
        struct text name = selector.token;

        selector.arity = take_arity(element, &name);
        check_wildcard_prefix(element, name);
        selector.test = element_name_test(element, name, NO_NAME);
        if (name_test_precision(selector.test) == WHOLE_NAME && selector.kind < 0)
            element_fail(element, exposes ? "XTSE3022" : "XTSE3032",
                         "component=\"*\" takes only wildcards");
        if (name_test_precision(selector.test) < WHOLE_NAME && selector.arity != ANY_ARITY)
            element_fail(element, "XTSE0020", "a wildcard cannot have an arity");
        HEAP_ADD(*selectors, selector);
    }
}

static bool is_exact(const struct selector *selector)
{
    return name_test_precision(selector->test) == WHOLE_NAME;
}

/* The whole name of a function has its arity. */
static bool selects(const struct selector *selector, const struct component *component)
{
    return (selector->kind < 0 || selector->kind == (int)component->kind) &&
           name_test_passes(selector->test, component->name) &&
           (!is_exact(selector) ||
            selector->arity ==
                (component->kind == COMPONENT_FUNCTION ? component->arity : ANY_ARITY));
}

/* Whether a component of one visibility may be given another. */
static bool may_become(enum visibility from, enum visibility to)
{
    if (from == to || to == VISIBILITY_HIDDEN)
        return true;
    if (from == VISIBILITY_ABSTRACT || to == VISIBILITY_ABSTRACT)
        return false;
    return from == VISIBILITY_PUBLIC || to == VISIBILITY_PRIVATE;
}

/* The most precise and then the last. A wildcard that cannot apply to `from` is passed over. */
static const struct selector *best_selector(const struct selectors *selectors,
                                            const struct component *component,
                                            const enum visibility *from)
{
    const struct selector *best = NULL;

    LIST_EACH (selector, *selectors) {
        if (!selects(selector, component) ||
            (from && !is_exact(selector) && !may_become(*from, selector->visibility)))
            continue;

        selector->is_used = true;
        if (!best || name_test_precision(selector->test) >= name_test_precision(best->test))
            best = selector;
    }
    return best;
}

static void check_all_used(const struct selectors *selectors, const char *code)
{
    LIST_EACH (selector, *selectors) {
        if (is_exact(selector) && !selector->is_used)
            element_fail(selector->element, code, "%.*s names no component",
                         TEXT_ARG(selector->token));
    }
}

static bool is_shared(const struct component *component)
{
    return component->kind <= COMPONENT_MODE && component->name != xslt_unnamed_mode();
}

static bool is_parameter(const struct component *component)
{
    return component->kind == COMPONENT_VARIABLE && component_element(component)->kind == XSL_PARAM;
}

static enum visibility exposed_visibility(const struct component *component,
                                          const struct selectors *selectors)
{
    const struct element *source = component_source(
        component, "visibility", component->kind == COMPONENT_MODE ? "XTSE0545" : "XTSE0020");
    const struct selector *selector =
        is_parameter(component) ? NULL : best_selector(selectors, component, NULL);
    bool is_implicit = component->package->root->kind != XSL_PACKAGE;

    if (component->kind == COMPONENT_VARIABLE &&
        element_flag(component_element(component), "static", false) && !source)
        return VISIBILITY_PRIVATE;
    if (is_parameter(component))
        return VISIBILITY_PUBLIC;
    if (source && !(selector && is_exact(selector)))
        return visibility_of(source);
    if (!selector) {
        bool is_entry = component->kind == COMPONENT_TEMPLATE || component->kind == COMPONENT_MODE;
        bool is_undeclared = !component->declarations.count && !component->package->user;

        return (is_implicit && is_entry) || is_undeclared ? VISIBILITY_PUBLIC : VISIBILITY_PRIVATE;
    }

    if (source && !may_become(visibility_of(source), selector->visibility))
        element_fail(selector->element, "XTSE3010",
                     "the %s cannot be exposed so, by its own visibility",
                     component_title(component));
    if (!source && selector->visibility == VISIBILITY_ABSTRACT)
        element_fail(selector->element, "XTSE3025", "the %s is not declared as abstract",
                     component_title(component));
    return selector->visibility;
}

void package_expose(struct package *package)
{
    struct selectors selectors = {0};

    LIST_EACH (declaration, package->declarations) {
        if ((*declaration)->kind == XSL_EXPOSE)
            add_selectors(&selectors, *declaration);
    }

    TABLE_EACH (entry, package->offers) {
        struct offer *offer = entry->value;

        if (offer->component->package == package && is_shared(offer->component))
            offer->visibility = exposed_visibility(offer->component, &selectors);
        else
            best_selector(&selectors, offer->component, NULL);
    }
    check_all_used(&selectors, "XTSE3020");
}

struct package *package_use(struct element *use)
{
    const struct package *user = element_package(use);
    struct text name = element_token(use, "name");
    struct text range = element_token(use, "package-version");

    if (!range.data)
        range = TEXT("*");
    if (!version_range_is_valid(range))
        element_fail(use, "XTSE0020", "'%.*s' is no range of versions", TEXT_ARG(range));

    const struct xslt_library *library = library_find(user->stylesheet, name, range);
    if (!library)
        element_fail(use, "XTSE3000", "no package %.*s of version %.*s was given", TEXT_ARG(name),
                     TEXT_ARG(range));

    element_blame(use);
    return package_compile(user->stylesheet, user, library->source);
}

static void link_override(const struct element *element, const struct package *library,
                          const struct selectors *selectors)
{
    struct component *component = element->product;
    const struct offer *offer =
        package_offer(library, component->kind, component->name, component->arity);
    const struct selector *selector = best_selector(selectors, component, NULL);

    if (!offer)
        element_fail(element, "XTSE3058", "the used package has no %s", component_title(component));
    if (offer->visibility != VISIBILITY_PUBLIC && offer->visibility != VISIBILITY_ABSTRACT)
        element_fail(element, "XTSE3060", "the %s is neither public nor abstract",
                     component_title(component));
    if (selector && is_exact(selector))
        element_fail(selector->element, "XTSE3051", "the %s is both accepted and overridden",
                     component_title(component));

    component_check_compatible(component, offer->component);
    component->original = offer->component;
    offer->component->replacement = component;
}

static enum visibility accepted_visibility(const struct offer *offer,
                                           const struct selectors *selectors)
{
    const struct selector *selector =
        best_selector(selectors, offer->component, &offer->visibility);

    if (is_parameter(offer->component))
        return VISIBILITY_PUBLIC;
    if (!selector)
        return offer->visibility == VISIBILITY_ABSTRACT ? VISIBILITY_HIDDEN : VISIBILITY_PRIVATE;
    if (!may_become(offer->visibility, selector->visibility))
        element_fail(selector->element, "XTSE3040",
                     "the %s cannot be accepted with this visibility",
                     component_title(offer->component));
    return selector->visibility;
}

static void accept(const struct element *use, const struct offer *offer,
                   const struct selectors *selectors)
{
    struct component *component = offer->component;

    if (offer->visibility == VISIBILITY_PRIVATE) {
        const struct selector *selector = best_selector(selectors, component, NULL);

        if (selector && is_exact(selector))
            element_fail(selector->element, "XTSE3040", "the %s is private to its package",
                         component_title(component));
        return;
    }

    enum visibility visibility = accepted_visibility(offer, selectors);
    if (visibility == VISIBILITY_HIDDEN)
        return;
    if (package_offer(element_package(use), component->kind, component->name, component->arity))
        element_fail(use, "XTSE3050", "this package brings the %s, but there already is one",
                     component_title(component));
    package_add_offer(element_package(use), (struct offer){component, visibility});
}

static struct selectors accepting_selectors(const struct element *use)
{
    struct selectors selectors = {0};

    ELEMENT_EACH (child, use) {
        if (child->kind == XSL_ACCEPT)
            add_selectors(&selectors, child);
    }
    return selectors;
}

void package_override(const struct element *use)
{
    struct selectors selectors = accepting_selectors(use);

    ELEMENT_EACH (child, use) {
        ELEMENT_EACH (overriding, child) {
            if (element_property(overriding, "name"))
                link_override(overriding, use->product, &selectors);
        }
    }
}

void package_accept(const struct element *use)
{
    const struct package *library = use->product;
    struct selectors selectors = accepting_selectors(use);

    TABLE_EACH (entry, library->offers) {
        const struct offer *offer = entry->value;

        if (is_shared(offer->component) && !offer->component->replacement)
            accept(use, offer, &selectors);
    }
    check_all_used(&selectors, "XTSE3030");
}
