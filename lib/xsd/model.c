#include "xsd/model.h"

#include "regex/regex.h"

const char *const xsd_facet_names[FACET_COUNT] = {
    "type",         "length",       "minLength",    "maxLength",    "totalDigits", "fractionDigits",
    "minInclusive", "minExclusive", "maxInclusive", "maxExclusive", "pattern",     "enumeration"};

const char *const xsd_identity_names[XSD_KEYREF + 1] = {"unique", "key", "keyref"};

static void release_regex(void *regex)
{
    regex_free(regex);
}

void xsd_keep_regex(void *owner, struct regex *regex)
{
    heap_on_collect(owner, release_regex, regex);
}

bool xsd_wildcard_allows(const struct xsd_wildcard *wildcard, const char *uri)
{
    LIST_EACH (listed, wildcard->uris) {
        if (*listed == uri)
            return !wildcard->excludes;
    }
    return wildcard->excludes;
}

static const struct xsd_wildcard *combine(const struct xsd_wildcard *own,
                                          const struct xsd_wildcard *other, bool is_union)
{
    if (!own || !other)
        return own ? own : other;

    const struct xsd_wildcard *both[] = {own, other};
    struct xsd_wildcard *result =
        HEAP_NEW(struct xsd_wildcard, .processing = own->processing, .place = own->place);

    result->excludes =
        is_union ? own->excludes || other->excludes : own->excludes && other->excludes;
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        LIST_EACH (uri, both[i]->uris) {
            int allowers = xsd_wildcard_allows(own, *uri) + xsd_wildcard_allows(other, *uri);

            if ((allowers >= (is_union ? 1 : 2)) != xsd_wildcard_allows(result, *uri))
                HEAP_ADD(result->uris, *uri);
        }
    }
    return result;
}

const struct xsd_wildcard *xsd_wildcard_union(const struct xsd_wildcard *own,
                                              const struct xsd_wildcard *other)
{
    return combine(own, other, true);
}

const struct xsd_wildcard *xsd_wildcard_intersection(const struct xsd_wildcard *own,
                                                     const struct xsd_wildcard *other)
{
    return combine(own, other, false);
}

bool xsd_type_derives(const struct xsd_type *type, const struct xsd_type *ancestor,
                      unsigned blocked)
{
    for (const struct xsd_type *step = type; step; step = step->base) {
        if (step == ancestor)
            return true;
        if (step->derivation & blocked)
            break;
    }

    LIST_EACH (member, ancestor->members) {
        if (!(blocked & XSD_RESTRICTION) && xsd_type_derives(type, *member, blocked))
            return true;
    }
    return false;
}

bool xsd_element_allows_type(const struct xsd_element *element, const struct xsd_type *type)
{
    return xsd_type_derives(type, element->type, element->blocked | element->type->blocked);
}

const struct name *xsd_type_name(const struct xsd_type *type)
{
    while (!type->name)
        type = type->base;
    return type->name;
}

const char *xsd_type_label(const struct xsd_type *type)
{
    return xsd_type_name(type)->local;
}

const struct xsd_attribute *xsd_attribute_use(const struct xsd_attributes *attributes,
                                              const struct name *name)
{
    LIST_EACH (use, attributes->uses) {
        if ((*use)->name == name->expanded)
            return *use;
    }
    return NULL;
}
