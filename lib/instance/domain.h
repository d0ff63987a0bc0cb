/* The valid values that the generator has for a simple type at one kind of place. In the heap. */
#ifndef XTC_INSTANCE_DOMAIN_H
#define XTC_INSTANCE_DOMAIN_H

#include "instance/prefixes.h"
#include "instance/random.h"
#include "instance/speller.h"
#include "xsd/value.h"

enum {
    DOMAIN_LONGEST_BOUNDARY = 4096,
    DOMAIN_LONGEST_VALUE = 1000000,
    DOMAIN_MOST_DIGITS = 24 /* libxml2 2.9 rejects longer numbers */
};

#define ANY_LENGTH SIZE_MAX

enum sample_kind {
    SAMPLE_TYPICAL,
    SAMPLE_LISTED,   /* in an enumeration, or by the user */
    SAMPLE_BOUNDARY, /* of a facet, or a member of a union */
    SAMPLE_EDGE      /* of the built-in type; strategies that combine values leave these out */
};

struct sample {
    enum sample_kind kind;
    const struct xsd_value *value;
    const char *label; /* of a boundary */
};

/* What all domains of a run share. */
struct domains {
    const struct xsd_schema *schema;
    struct prefixes *prefixes;
    uint64_t seed;
    struct table by_place;
    struct table spellings; /* by type */
};

struct domain {
    struct domains *shared;
    const struct xsd_type *type;
    const char *name;            /* of the node */
    size_t turn;                 /* makes the typical values of two names, or two seeds, differ */
    const char *words;           /* from instance/words.h */
    LIST(struct domain *) parts; /* for the items of a list, or the members of a union */

    /* In the order of their kinds. There are none when no valid value was found. */
    LIST(struct sample) samples;
    struct table sample_texts; /* the index of each but the typical one, which is the first */
    size_t supplied_count;     /* the first samples, which the user gave */

    /* Values that all differ. They are made as they are asked for, unless the domain is closed. */
    LIST(const struct xsd_value *) variants;
    struct table variant_keys;
    size_t attempts;
    bool is_closed;
    bool is_fixed;
    struct random random;
};

/* domain.c */

struct domain *domain_of(struct domains *shared, const struct xsd_type *type, const char *name);

/* A domain with just that value. */
struct domain *domain_fixed(struct domains *shared, const struct xsd_type *type,
                            const struct xsd_literal *literal);

/*
 * A copy that starts with the given values. With `keeps_samples`, its enumeration and boundaries
 * stay as well.
 */
struct domain *domain_supplied(const struct domain *domain, const struct xsd_value *const *values,
                               size_t count, bool keeps_samples);

/* NULL when there are not that many. */
const struct xsd_value *domain_variant(struct domain *domain, size_t number);

/* The index of the first sample with that text, or SIZE_MAX. */
size_t domain_find_sample(const struct domain *domain, struct text text);

/* What the type makes of a text, valid or not. */
const struct xsd_value *domain_check(const struct domain *domain, struct text text);

/* The same for a text from elsewhere: any QNames in it get the prefixes of the documents. */
const struct xsd_value *domain_adopt(const struct domain *domain,
                                     const struct xsd_literal *literal);

/* Whether its values are, or are lists of, that built-in type. */
bool domain_holds(const struct domain *domain, enum type type);

/* invent.c */

/*
 * Looks for a value that breaks exactly the facets in `broken`, so 0 for a valid one. `number`
 * varies it, and `length` may fix its length. NULL when none was found.
 */
const struct xsd_value *domain_invent(struct domain *domain, size_t number, size_t length,
                                      unsigned broken);

/* The valid value next to a bound, or with `broken` the one just beyond it; or NULL. */
const struct xsd_value *domain_at_bound(struct domain *domain, enum xsd_facet bound,
                                        unsigned broken);

/* The value if it breaks just those facets and, if valid, libxml2 would agree; else NULL. */
const struct xsd_value *domain_try(struct domain *domain, struct text text, unsigned broken);

/* The least and the greatest length that the facets and patterns allow; at most ANY_LENGTH. */
size_t domain_shortest(const struct domain *domain);
size_t domain_longest(const struct domain *domain);

/* spoil.c */

/* A value that breaks that facet and no other, or NULL. */
const struct xsd_value *domain_spoil(struct domain *domain, enum xsd_facet facet);

#endif
