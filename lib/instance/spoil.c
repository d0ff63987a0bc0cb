/* Values that break one facet and keep all the others. */
#include "base/utf8.h"
#include "instance/bounds.h"
#include "instance/domain.h"
#include "instance/words.h"

enum {
    INVENTED_VALUES = 8,
    MOST_DIGITS = 1000
};

static const struct xsd_value *try_words(struct domain *domain, const char *rest, unsigned broken)
{
    const struct xsd_value *value = NULL;

    while (rest && !value)
        value = domain_try(domain, words_next(&rest), broken);
    return value;
}

/* A valid value with one character changed, added or taken away. */
static const struct xsd_value *try_edits(struct domain *domain, unsigned broken)
{
    struct text valid = domain->samples.items[0].value->text;
    const struct xsd_value *value = NULL;
    struct text shorter = valid;

    if (!utf8_is_ascii(valid))
        valid = shorter = TEXT("");
    shorter.length -= shorter.length > 0;

    for (const char *c = "X7x!"; *c && !value; c++) {
        const char *edits[] = {
            heap_printf("%.*s%c", TEXT_ARG(shorter), *c),
            heap_printf("%c%.*s", *c, TEXT_ARG(text_after(valid, valid.length > 0))),
            heap_printf("%.*s%c", TEXT_ARG(valid), *c),
            heap_printf("0%.*s", TEXT_ARG(valid)),
            heap_printf("%.*sZ", TEXT_ARG(valid)),
            heap_string(shorter)};

        for (size_t i = 0; i < COUNT_OF(edits) && !value; i++)
            value = domain_try(domain, text_of(edits[i]), broken);
    }
    return value;
}

static const struct xsd_value *try_others(struct domain *domain, unsigned broken)
{
    const struct xsd_value *value = try_edits(domain, broken);

    for (size_t i = 0; i < INVENTED_VALUES && !value; i++)
        value = domain_invent(domain, i, ANY_LENGTH, broken);
    return value ? value : try_words(domain, words_at_edges(domain->type->atomic), broken);
}

static const struct xsd_value *spoil_length(struct domain *domain, enum xsd_facet facet,
                                            size_t count)
{
    const struct xsd_value *value = NULL;

    if (facet != FACET_MIN_LENGTH && count < DOMAIN_LONGEST_VALUE)
        value = domain_invent(domain, 0, count + 1, 1U << facet);
    if (facet != FACET_MAX_LENGTH && count && !value)
        value = domain_invent(domain, 0, count - 1, 1U << facet);
    return value;
}

static const struct xsd_value *spoil_digits(struct domain *domain, enum xsd_facet facet,
                                            size_t count)
{
    const struct xsd_value *value = NULL;

    for (size_t fraction = 0; fraction <= count + 1 && count < MOST_DIGITS && !value; fraction++) {
        struct text text = facet == FACET_TOTAL_DIGITS
                               ? bounds_nines(count + 1 - fraction, fraction, false)
                               : bounds_nines(fraction, count + 1, false);

        value = domain_try(domain, text, 1U << facet);
    }
    return value;
}

/* Validators differ on what a URI is, so no fault rests on that. */
static bool may_be_uri(const struct xsd_type *type)
{
    LIST_EACH (member, type->members) {
        if (may_be_uri(*member))
            return true;
    }
    return type->item ? may_be_uri(type->item) : type->atomic == TYPE_ANY_URI;
}

const struct xsd_value *domain_spoil(struct domain *domain, enum xsd_facet facet)
{
    const struct xsd_facets *facets = &domain->type->facets;
    unsigned broken = 1U << facet;

    if (facet == FACET_TYPE)
        return may_be_uri(domain->type) ? NULL : try_words(domain, "n/a|not valid?|?", broken);
    if (facet == FACET_PATTERN)
        return facets->pattern ? try_others(domain, broken) : NULL;
    if (facet == FACET_ENUMERATION)
        return facets->enumeration ? try_others(domain, broken) : NULL;

    if (!facets->limits[facet])
        return NULL;
    if (facet <= FACET_MAX_LENGTH)
        return spoil_length(domain, facet, facets->limits[facet]->count);
    if (facet <= FACET_FRACTION_DIGITS)
        return spoil_digits(domain, facet, facets->limits[facet]->count);
    return domain_at_bound(domain, facet, broken);
}
