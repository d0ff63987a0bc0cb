/* Partitions a simple type into samples: a typical value, those it lists, and its boundaries. */
#include "instance/domain.h"

#include "instance/bounds.h"
#include "instance/words.h"
#include "xdm/stack.h"
#include "xsd/order.h"

enum {
    MISSES_ALLOWED = 40,
    TURNS = 60
};

const struct xsd_value *domain_check(const struct domain *domain, struct text text)
{
    return xsd_value_check(domain->type, text, domain->shared->prefixes->scope);
}

bool domain_holds(const struct domain *domain, enum type type)
{
    return domain->samples.count && value_first(domain->samples.items[0].value->atoms).type == type;
}

static bool add_variant(struct domain *domain, const struct xsd_value *value)
{
    if (!value || value->broken || table_get(&domain->variant_keys, value->key))
        return false;

    table_put(&domain->variant_keys, value->key, domain);
    HEAP_ADD(domain->variants, value);
    return true;
}

const struct xsd_value *domain_variant(struct domain *domain, size_t number)
{
    size_t misses = 0;

    while (number >= domain->variants.count && !domain->is_closed) {
        const struct xsd_value *value = domain_invent(domain, domain->attempts++, ANY_LENGTH, 0);

        /* A search that fails has already tried hard. */
        misses = add_variant(domain, value) ? 0 : misses + (value ? 1 : MISSES_ALLOWED / 4);
        domain->is_closed = misses >= MISSES_ALLOWED;
    }
    return number < domain->variants.count ? domain->variants.items[number] : NULL;
}

static void add_sample(struct domain *domain, enum sample_kind kind, const struct xsd_value *value,
                       const char *label)
{
    if (!value || value->broken || table_get(&domain->sample_texts, value->text))
        return;

    /* A typical value that is a boundary too must count as both. */
    if (kind != SAMPLE_TYPICAL)
        table_put(&domain->sample_texts, value->text, HEAP_NEW(size_t, domain->samples.count));
    HEAP_ADD(domain->samples, (struct sample){kind, value, label});
}

size_t domain_find_sample(const struct domain *domain, struct text text)
{
    if (domain->samples.count && text_equal(domain->samples.items[0].value->text, text))
        return 0;

    const size_t *index = table_get(&domain->sample_texts, text);

    return index ? *index : SIZE_MAX;
}

const struct xsd_value *domain_adopt(const struct domain *domain, const struct xsd_literal *literal)
{
    const struct xsd_value *value = xsd_value_check(domain->type, literal->text, literal->scope);
    struct buffer text = HEAP_BUFFER;
    bool has_names = false;

    VALUE_EACH (atom, value->atoms) {
        bool is_name = atom.type == TYPE_QNAME || atom.type == TYPE_NOTATION;

        buffer_add_repeated(&text, ' ', text.length > 0);
        buffer_add(&text, is_name ? prefixes_name(domain->shared->prefixes, atom.name)->lexical
                                  : atomic_text(atom));
        has_names |= is_name;
    }
    return has_names ? domain_check(domain, buffer_text(&text)) : value;
}

static void add_listed(struct domain *domain, const struct xsd_value *value)
{
    if (add_variant(domain, value))
        add_sample(domain, SAMPLE_LISTED, value, NULL);
}

/* False when the type does not list its values. */
static bool add_listed_samples(struct domain *domain)
{
    const struct xsd_type *type = domain->type;

    if (type->facets.enumeration) {
        LIST_EACH (literal, type->facets.enumeration->literals)
            add_listed(domain, domain_adopt(domain, literal));
    } else if (type->atomic == TYPE_NOTATION) {
        TABLE_EACH (entry, domain->shared->schema->notations) {
            const struct name *name = prefixes_name(domain->shared->prefixes, entry->value);

            add_listed(domain, domain_check(domain, name->lexical));
        }
    } else if (type->atomic == TYPE_BOOLEAN) {
        for (const char *rest = "true|false|1|0"; rest;)
            add_listed(domain, domain_check(domain, words_next(&rest)));
    } else {
        return false;
    }
    return true;
}

static void add_length_samples(struct domain *domain)
{
    const struct xsd_facets *facets = &domain->type->facets;
    size_t shortest = domain_shortest(domain);
    size_t longest = domain_longest(domain);

    if (shortest == longest)
        return;
    if (facets->limits[FACET_MIN_LENGTH] || facets->limits[FACET_MAX_LENGTH] || facets->pattern)
        add_sample(domain, SAMPLE_BOUNDARY, domain_invent(domain, 0, shortest, 0), "shortest");
    if (longest <= DOMAIN_LONGEST_BOUNDARY)
        add_sample(domain, SAMPLE_BOUNDARY, domain_invent(domain, 0, longest, 0), "longest");
}

static void add_digit_samples(struct domain *domain)
{
    const struct xsd_limit *total = domain->type->facets.limits[FACET_TOTAL_DIGITS];
    const struct xsd_limit *decimals = domain->type->facets.limits[FACET_FRACTION_DIGITS];
    size_t fraction = decimals && decimals->count < DOMAIN_MOST_DIGITS ? decimals->count : 0;

    if (total && total->count >= fraction) {
        size_t whole = (total->count < DOMAIN_MOST_DIGITS ? total->count : DOMAIN_MOST_DIGITS);

        for (int is_negative = 0; is_negative < 2; is_negative++)
            add_sample(domain, SAMPLE_BOUNDARY,
                       domain_try(domain, bounds_nines(whole - fraction, fraction, is_negative), 0),
                       "totalDigits");
    }
    if (fraction)
        add_sample(domain, SAMPLE_BOUNDARY,
                   domain_try(domain, text_of(heap_printf("0.%0*d", (int)fraction, 1)), 0),
                   "fractionDigits");
}

/* The values of a union's members and of a list's items, as far as the whole allows them. */
static void add_part_samples(struct domain *domain, bool edges)
{
    bool is_list = domain->type->variety == XSD_LIST;

    LIST_EACH (part, domain->parts) {
        LIST_EACH (sample, (*part)->samples) {
            struct buffer text = HEAP_BUFFER;
            size_t count = is_list && domain_shortest(domain) > 1 ? domain_shortest(domain) : 1;

            if ((sample->kind == SAMPLE_EDGE) != edges || count > DOMAIN_LONGEST_BOUNDARY ||
                (is_list && sample->kind == SAMPLE_TYPICAL))
                continue;

            for (size_t i = 0; i < count; i++)
                buffer_printf(&text, "%s%.*s", i ? " " : "", TEXT_ARG(sample->value->text));
            add_sample(domain, edges ? SAMPLE_EDGE : SAMPLE_BOUNDARY,
                       domain_try(domain, buffer_text(&text), 0), sample->label);
        }
    }
}

static void add_boundary_samples(struct domain *domain)
{
    const struct xsd_type *type = domain->type;

    for (enum xsd_facet bound = FACET_MIN_INCLUSIVE; bound <= FACET_MAX_EXCLUSIVE; bound++) {
        if (type->facets.limits[bound])
            add_sample(domain, SAMPLE_BOUNDARY, domain_at_bound(domain, bound, 0),
                       xsd_facet_names[bound]);
    }
    if (type->variety == XSD_LIST || xsd_type_has_length(type->atomic))
        add_length_samples(domain);
    add_digit_samples(domain);
    add_part_samples(domain, false);
}

static void add_edge_samples(struct domain *domain)
{
    const char *rest =
        domain->type->variety == XSD_LIST ? "" : words_at_edges(domain->type->atomic);

    while (rest)
        add_sample(domain, SAMPLE_EDGE, domain_try(domain, words_next(&rest), 0), NULL);
    if (domain->type->variety == XSD_UNION)
        add_part_samples(domain, true);
}

static struct domain *new_domain(struct domains *shared, const struct xsd_type *type,
                                 const char *name)
{
    return HEAP_NEW(struct domain, shared, type, name, .sample_texts = HEAP_TABLE,
                    .variant_keys = HEAP_TABLE,
                    .random = random_stream(shared->seed, text_hash(text_of(name))));
}

static void add_samples(struct domain *domain)
{
    if (add_listed_samples(domain)) {
        domain->is_closed = true;
        add_edge_samples(domain);
        return;
    }

    add_sample(domain, SAMPLE_TYPICAL, domain_variant(domain, 0), NULL);

    /* A reference takes whatever its target has. */
    if (domain->samples.count && !domain_holds(domain, TYPE_IDREF)) {
        add_boundary_samples(domain);
        add_edge_samples(domain);
    }
}

struct domain *domain_of(struct domains *shared, const struct xsd_type *type, const char *name)
{
    const void *place[] = {type, name};
    struct text key = {(const char *)place, sizeof(place)};
    struct domain *domain = table_get(&shared->by_place, key);

    if (domain)
        return domain;

    stack_check();
    domain = new_domain(shared, type, name);
    domain->words = words_for_name(name, xsd_type_label(type), type->atomic);
    domain->turn = random_below(&domain->random, TURNS);
    if (type->item)
        HEAP_ADD(domain->parts, domain_of(shared, type->item, name));
    LIST_EACH (member, type->members)
        HEAP_ADD(domain->parts, domain_of(shared, *member, name));

    add_samples(domain);
    table_put(&shared->by_place, heap_text(key), domain);
    return domain;
}

struct domain *domain_fixed(struct domains *shared, const struct xsd_type *type,
                            const struct xsd_literal *literal)
{
    struct domain *domain = new_domain(shared, type, "value");
    const struct xsd_value *value = domain_adopt(domain, literal);

    domain->is_closed = true;
    domain->is_fixed = true;
    add_variant(domain, value);
    add_sample(domain, SAMPLE_TYPICAL, value, NULL);
    return domain;
}

struct domain *domain_supplied(const struct domain *domain, const struct xsd_value *const *values,
                               size_t count, bool keeps_samples)
{
    struct domain *copy = new_domain(domain->shared, domain->type, domain->name);

    copy->words = domain->words;
    copy->parts = domain->parts;
    copy->is_closed = domain->type->facets.enumeration;

    for (size_t i = 0; i < count; i++)
        add_listed(copy, values[i]);
    copy->supplied_count = copy->samples.count;

    LIST_EACH (sample, domain->samples) {
        if (sample->kind == SAMPLE_LISTED)
            add_variant(copy, sample->value);
        if (keeps_samples && sample->kind != SAMPLE_TYPICAL)
            add_sample(copy, sample->kind, sample->value, sample->label);
    }
    return copy;
}
