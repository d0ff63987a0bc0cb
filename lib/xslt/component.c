/* A package's table of components, and the rules for several declarations of one name. */
#include "xdm/strings.h"
#include "xslt/package.h"

static const struct {
    const char *title;
    const char *duplicate_code; /* NULL where declarations add up */
} kinds[] = {
    [COMPONENT_TEMPLATE] = {"template", "XTSE0660"},
    [COMPONENT_FUNCTION] = {"function", "XTSE0770"},
    [COMPONENT_ATTRIBUTE_SET] = {"attribute set"},
    [COMPONENT_VARIABLE] = {"variable", "XTSE0630"},
    [COMPONENT_MODE] = {"mode"},
    [COMPONENT_KEY] = {"key"},
    [COMPONENT_ACCUMULATOR] = {"accumulator", "XTSE3350"},
    [COMPONENT_OUTPUT] = {"output definition"},
    [COMPONENT_CHARACTER_MAP] = {"character map", "XTSE1580"},
    [COMPONENT_DECIMAL_FORMAT] = {"decimal format"},
    [COMPONENT_ALIAS] = {"namespace alias"},
};

struct identifier {
    uint32_t kind;
    uint32_t name;
    uint64_t arity;
};

const struct name *xslt_unnamed_mode(void)
{
    return NAME(NO_NAME, URI_XSLT, "#unnamed");
}

struct offer *package_offer(const struct package *package, enum component_kind kind,
                            const struct name *name, size_t arity)
{
    struct identifier identifier = {kind, (name ? name : xslt_unnamed_mode())->expanded->id, arity};

    return table_get(&package->offers,
                     (struct text){(const char *)&identifier, sizeof(identifier)});
}

void *package_find(const struct package *package, enum component_kind kind, const struct name *name)
{
    const struct offer *offer = package_offer(package, kind, name, 0);

    return offer ? offer->component : NULL;
}

void package_add_offer(struct package *package, struct offer offer)
{
    const struct component *component = offer.component;
    const struct identifier *identifier = HEAP_NEW(struct identifier, component->kind,
                                                   component->name->expanded->id, component->arity);

    table_put(&package->offers, (struct text){(const char *)identifier, sizeof(*identifier)},
              heap_copy(&offer, sizeof(offer)));
    if (component->kind == COMPONENT_FUNCTION &&
        !table_get(&package->functions, name_key(component->name)))
        table_put(&package->functions, name_key(component->name), offer.component);
}

const char *component_title(const struct component *component)
{
    const char *kind = kinds[component->kind].title;
    const char *name = name_display(component->name);

    if (component->name == xslt_unnamed_mode())
        return heap_printf("unnamed %s", kind);
    if (component->kind == COMPONENT_FUNCTION)
        return heap_printf("function %s#%zu", name, component->arity);
    return heap_printf("%s %s%s", kind, component->kind == COMPONENT_VARIABLE ? "$" : "", name);
}

/* Two functions or variables of one precedence are reported as the duplicates that they are. */
static void check_neither_overrides(const struct component *component,
                                    const struct element *element)
{
    const struct element *earlier = component_element(component);
    const char *code = kinds[component->kind].duplicate_code;

    if (!code || component->kind == COMPONENT_TEMPLATE ||
        element_precedence(earlier) != element_precedence(element))
        code = "XTSE3055";
    if (element_overrides(element) || element_overrides(earlier))
        element_fail(element, code, "the %s is both overridden and declared again",
                     component_title(component));
}

void *component_declare(struct element *element, enum component_kind kind, const struct name *name,
                        size_t arity, size_t size)
{
    struct package *package = element_package(element);
    const struct offer *offer = package_offer(package, kind, name, arity);
    struct component *component = offer ? offer->component : NULL;

    if (component)
        check_neither_overrides(component, element);

    if (!component || kinds[kind].duplicate_code) {
        struct component *shadowed = component;

        component = heap_alloc(size);
        *component = (struct component){kind, name ? name : xslt_unnamed_mode(), arity, package,
                                        .shadowed = shadowed};
        package_add_offer(package, (struct offer){component, VISIBILITY_PRIVATE});
    }

    HEAP_ADD(component->declarations, element);
    element->product = component;
    return component;
}

static const char *place_of(const struct element *element)
{
    struct site site = element_site(element);
    struct place place = site_place(&site);

    return place.file ? heap_printf(" (also at %s:%u)", place.file, place.line) : "";
}

void package_check_duplicates(const struct package *package)
{
    TABLE_EACH (entry, package->offers) {
        const struct component *component = ((const struct offer *)entry->value)->component;
        const struct element *element = component_element(component);
        const struct element *other =
            component->shadowed ? component_element(component->shadowed) : NULL;

        if (other && element_precedence(other) == element_precedence(element)) {
            element_fail(element, kinds[component->kind].duplicate_code,
                         "the %s is declared twice%s", component_title(component), place_of(other));
        }
    }
}

static bool values_agree(const char *attribute, struct text left, struct text right)
{
    if (choice_index(text_of(attribute), "item-separator|infinity|NaN") >= 0)
        return text_equal(left, right);
    if (text_is_flag(left) && text_is_flag(right))
        return text_says_yes(left) == text_says_yes(right);
    return text_equal(string_normalize_space(left), string_normalize_space(right));
}

const struct element *component_source(const struct component *component, const char *attribute,
                                       const char *code)
{
    const struct element *source = NULL;

    for (size_t i = component->declarations.count; i-- > 0;) {
        const struct element *element = component->declarations.items[i];
        const struct source *value = element_property(element, attribute);

        if (source && element_precedence(element) < element_precedence(source))
            break;
        if (value && !source) {
            source = element;
        } else if (value && !values_agree(attribute, value->text,
                                          element_property(source, attribute)->text)) {
            element_fail(source, code, "the %s has two values for %s%s", component_title(component),
                         attribute, place_of(element));
        }
    }
    return source;
}

struct link package_link(const struct package *package, enum component_kind kind,
                         const struct name *name, size_t arity)
{
    const struct component *inside = package->compiling;

    if (!name_is(name, URI_XSLT, "original")) {
        const struct offer *offer = package_offer(package, kind, name, arity);

        return (struct link){offer ? offer->component : NULL, package->is_compiled};
    }

    if (!inside || !inside->original || inside->kind != kind || inside->arity != arity)
        return (struct link){0};
    if (element_is_abstract(component_element(inside->original)))
        element_fail(component_element(inside), "XTSE3075", "xsl:original is abstract here");
    return (struct link){inside->original, true};
}

void *link_follow(struct link link)
{
    while (!link.is_final && link.component->replacement)
        link.component = link.component->replacement;
    return link.component;
}
