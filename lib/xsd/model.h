/*
 * The components of an XML Schema 1.0, with all references resolved and all inheritance applied.
 * Everything lives in the heap, and names have no prefix, so `==` compares them.
 */
#ifndef XTC_XSD_MODEL_H
#define XTC_XSD_MODEL_H

#include "base/diag.h"
#include "xdm/atomic.h"

#define XSD_UNBOUNDED UINT32_MAX

/* Bits, for sets of them. */
enum xsd_derivation {
    XSD_EXTENSION = 1,
    XSD_RESTRICTION = 2,
    XSD_SUBSTITUTION = 4
};

enum xsd_facet {
    FACET_TYPE, /* not a facet: the lexical space of the built-in type */
    FACET_LENGTH,
    FACET_MIN_LENGTH,
    FACET_MAX_LENGTH,
    FACET_TOTAL_DIGITS,
    FACET_FRACTION_DIGITS,
    FACET_MIN_INCLUSIVE,
    FACET_MIN_EXCLUSIVE,
    FACET_MAX_INCLUSIVE,
    FACET_MAX_EXCLUSIVE,
    FACET_PATTERN,
    FACET_ENUMERATION,
    FACET_COUNT
};

extern const char *const xsd_facet_names[FACET_COUNT];

/* A facet's, default or fixed value, as the schema writes it. Absent when the data is NULL. */
struct xsd_literal {
    struct text text;
    const struct scope *scope;
    struct place place;
};

struct xsd_limit {
    struct xsd_literal literal;
    size_t count;       /* of a length or digits */
    struct value value; /* of a bound */
};

/* The patterns of one derivation step, as one expression. */
struct xsd_pattern {
    const struct xsd_pattern *inherited;
    struct text source;
    struct regex *regex;
};

struct xsd_enumeration {
    LIST(struct xsd_literal) literals;
    struct table keys; /* of the values, as xsd/value.h makes them */
};

enum xsd_space {
    SPACE_PRESERVE,
    SPACE_REPLACE,
    SPACE_COLLAPSE
};

/* Those in force, inherited ones included. */
struct xsd_facets {
    enum xsd_space space;
    const struct xsd_limit *limits[FACET_PATTERN];
    const struct xsd_pattern *pattern;
    const struct xsd_enumeration *enumeration;
};

enum xsd_processing {
    PROCESS_STRICT,
    PROCESS_LAX,
    PROCESS_SKIP
};

struct xsd_wildcard {
    bool excludes;           /* it allows all namespaces but those listed */
    struct string_list uris; /* interned */
    enum xsd_processing processing;
    struct place place;
};

/* A global declaration, or the use of an attribute by a type. */
struct xsd_attribute {
    const struct name *name;
    const struct xsd_type *type;
    struct xsd_literal preset; /* the default or fixed value */
    bool is_fixed;
    bool is_required;
    bool is_prohibited; /* only while the schema is read */
    struct place place;
};

struct xsd_attributes {
    LIST(const struct xsd_attribute *) uses;
    const struct xsd_wildcard *wildcard;
};

enum xsd_compositor {
    XSD_SEQUENCE,
    XSD_CHOICE,
    XSD_ALL
};

struct xsd_group {
    enum xsd_compositor compositor;
    LIST(struct xsd_particle *) particles; /* none has a maximum of 0 */
    bool is_emptiable;
    struct place place;
};

/* Its term is one of `element`, `wildcard` and `group`. */
struct xsd_particle {
    uint32_t min;
    uint32_t max;
    const struct xsd_element *element;
    const struct xsd_wildcard *wildcard;
    const struct xsd_group *group;
    const struct xsd_particle *following; /* in its sequence */
    struct place place;
};

enum xsd_variety {
    XSD_COMPLEX,
    XSD_ATOMIC, /* xs:anySimpleType too */
    XSD_LIST,
    XSD_UNION
};

struct xsd_type {
    const struct name *name;     /* NULL when it has none */
    const struct xsd_type *base; /* NULL for xs:anyType */
    enum xsd_derivation derivation;
    enum xsd_variety variety;
    LIST(const struct xsd_type *) derived; /* the named complex types, at any distance */
    struct place place;

    /* The type of its text: itself if it is simple; NULL if its content is not. */
    const struct xsd_type *simple;

    /* Of a simple type. */
    enum type atomic; /* the nearest built-in type; TYPE_UNTYPED for xs:anySimpleType */
    const struct xsd_type *item;
    LIST(const struct xsd_type *) members;
    struct xsd_facets facets;
    size_t step_count; /* of derivation, with those of each member: what a check may cost */

    /* Of a complex type. */
    bool is_abstract;
    bool is_mixed;
    unsigned blocked;
    const struct xsd_particle *particle; /* NULL when it allows no elements */
    struct xsd_attributes attributes;
    struct xsd_state *first_state; /* belongs to xsd/content.h */
};

/* A name test; NULL matches anything. */
struct xsd_step {
    const char *uri;
    const char *local;
    bool is_attribute;
};

struct xsd_path {
    bool is_descendant; /* it starts with .// */
    LIST(struct xsd_step) steps;
};

/* A selector or field: a union of paths. */
struct xsd_paths {
    struct xsd_path *items;
    size_t count;
    size_t capacity;
};

enum xsd_identity_kind {
    XSD_UNIQUE,
    XSD_KEY,
    XSD_KEYREF
};

extern const char *const xsd_identity_names[XSD_KEYREF + 1];

struct xsd_identity {
    enum xsd_identity_kind kind;
    const struct name *name;
    struct xsd_paths selector;
    LIST(struct xsd_paths) fields;
    const struct xsd_identity *key; /* what a keyref refers to */
    struct place place;
};

struct xsd_element {
    const struct name *name;
    const struct xsd_type *type;
    struct xsd_literal preset; /* the default or fixed value */
    bool is_fixed;
    bool is_nillable;
    bool is_abstract;
    bool is_referenced; /* a content model refers to it */
    unsigned blocked;
    struct xsd_element *head;
    LIST(const struct xsd_element *) substitutes; /* all others that may stand in its place */
    LIST(const struct xsd_identity *) identities;
    struct place place;
};

/* The tables hold the global components under name_key(), in the order of the documents. */
struct xsd_schema {
    const char *file;      /* for messages */
    const char *path;      /* absolute; NULL when it came from a pipe */
    const char *namespace; /* of the first document */
    struct table elements;
    struct table attributes;
    struct table types; /* the built-in ones too */
    struct table notations;
    struct table identities;
    struct table prefixes; /* by namespace: the first one that its documents bind */
    const struct xsd_type *any_type;
    const struct xsd_type *any_simple_type;
};

/*
 * Reads a schema document, or all in a WSDL document, with what they include and import. NULL or
 * `-` is stdin. A catalog.xml beside the file is used. Gives NULL and sets `diag` on a mistake.
 */
const struct xsd_schema *xsd_schema_read(const char *operand, struct diag *diag);

/* Frees the expression, which may be NULL, once its owner in the heap is collected. */
void xsd_keep_regex(void *owner, struct regex *regex);

bool xsd_wildcard_allows(const struct xsd_wildcard *wildcard, const char *uri);

/* Both take NULL for no wildcard, and keep the processing of `own`. */
const struct xsd_wildcard *xsd_wildcard_union(const struct xsd_wildcard *own,
                                              const struct xsd_wildcard *other);
const struct xsd_wildcard *xsd_wildcard_intersection(const struct xsd_wildcard *own,
                                                     const struct xsd_wildcard *other);

/* Whether `type` is `ancestor`, or derives from it by none of the blocked methods. */
bool xsd_type_derives(const struct xsd_type *type, const struct xsd_type *ancestor,
                      unsigned blocked);

/* Whether xsi:type may name `type` on such an element. */
bool xsd_element_allows_type(const struct xsd_element *element, const struct xsd_type *type);

/* The name of the type, or of its nearest base that has one; and for messages, its local part. */
const struct name *xsd_type_name(const struct xsd_type *type);
const char *xsd_type_label(const struct xsd_type *type);

const struct xsd_attribute *xsd_attribute_use(const struct xsd_attributes *attributes,
                                              const struct name *name);

static inline bool xsd_particle_is_emptiable(const struct xsd_particle *particle)
{
    return !particle->min || (particle->group && particle->group->is_emptiable);
}

static inline bool xsd_step_matches(const struct xsd_step *step, const struct name *name)
{
    return (!step->uri || step->uri == name->uri) && (!step->local || step->local == name->local);
}

#endif
