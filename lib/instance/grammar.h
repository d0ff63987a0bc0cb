/*
 * The documents of a schema as a graph of points, each a place where something is decided. An
 * element has one point for each name and type, which all its parents share. Every option of a
 * point is a goal that documents can cover. All lives in the heap.
 */
#ifndef XTC_INSTANCE_GRAMMAR_H
#define XTC_INSTANCE_GRAMMAR_H

#include "instance/supply.h"

enum {
    GRAMMAR_UNBOUNDED_OCCURS = 3,
    GRAMMAR_LARGEST_OCCURS = 100, /* a greater maxOccurs counts as unbounded */
    GRAMMAR_MOST_POINTS = 4000000,
    GRAMMAR_IMPOSSIBLE = 1000000, /* a cost in nodes; what costs that much is left out */
    GRAMMAR_VAST = 1 << 30
};

enum point_kind {
    POINT_ELEMENT,  /* its parts in turn: attributes, then content */
    POINT_SEQUENCE, /* its parts in turn; an all group has a second option, backwards */
    POINT_CHOICE,   /* an option for each part: of xs:choice, a substitution group or xsi:type */
    POINT_REPEAT,   /* its only part, `counts[option]` times: a particle or an attribute use */
    POINT_VALUE     /* an option for each sample: an attribute if it has a name, else text */
};

struct point {
    enum point_kind kind;
    uint32_t id;
    LIST(struct point *) parts;
    uint32_t option_count;
    const struct name *name; /* as it is written; a choice has one when it is among types */
    const void *component;   /* the particle, group, attribute use or type that it stands for */
    struct place place;

    const struct xsd_element *declaration; /* NULL for one that a wildcard allows */
    const struct xsd_type *type;
    const struct name *xsi_type;
    bool is_nil;
    bool is_distinct; /* a value that must differ from the others of its kind */
    bool is_unordered;
    bool is_forced; /* a choice of which only the cheapest part is wanted */
    struct domain *domain;
    uint32_t min;
    uint32_t max;
    uint32_t counts[2];
    struct string_list labels; /* of a choice's branches, also of those that were dropped */
    const double *label_weights;
    double *weights;      /* of its parts */
    const char *obstacle; /* why a choice has no parts at all */

    /* From the analysis, which also drops the parts that no document can hold. */
    uint32_t cost;        /* the nodes of its smallest instance */
    uint32_t cheapest;    /* the option for that */
    uint32_t size;        /* the points below it, unfolded; GRAMMAR_VAST where they recur */
    uint32_t depth;       /* the elements above it, at the least */
    struct point *parent; /* on that shortest way from the root */
    uint32_t first_goal;
};

/* Something in the schema that no document exercises. */
struct shortfall {
    struct place place;
    const char *message;
};

struct grammar {
    const struct xsd_schema *schema;
    struct prefixes prefixes;
    struct domains domains;
    struct point *root;
    LIST(struct point *) points;  /* by id */
    LIST(struct point *) reached; /* those that documents can hold, the shallowest first */
    uint32_t goal_count;
    bool has_identities; /* IDs, references or identity constraints */
    LIST(struct shortfall) shortfalls;
    struct table shortfall_keys;
    struct table routes;
};

struct grammar_options {
    const char *root;         /* a local name or {uri}local; NULL when there is but one */
    unsigned long max_occurs; /* 0 for the two defaults above */
    unsigned long seed;
    struct supply *supply;
};

/* NULL when the root is unclear, or has no valid document. */
struct grammar *grammar_build(const struct xsd_schema *schema,
                              const struct grammar_options *options, struct diag *diag);

/* root.c */

const struct xsd_element *grammar_find_root(const struct xsd_schema *schema, const char *wanted,
                                            struct diag *diag);

/* analysis.c */

bool grammar_analyse(struct grammar *grammar, struct diag *diag);

/* Records a shortfall, unless it has been already. */
void grammar_note(struct grammar *grammar, struct place place, const char *format, ...)
    PRINTF_LIKE(3);

/* describe.c: all results are in the heap. */

/* The element that it belongs to, or is; NULL for a choice among roots. */
const struct point *point_owner(const struct point *point);

/* The shortest path to the element or attribute that it belongs to. */
const char *point_path(const struct point *point);

/* A few words for what it makes, such as `item`, `@code` or `(card|cash)`. */
const char *point_label(const struct point *point);

/* The same for a part of a choice, which among types is that type or `nil`. */
const char *point_branch_label(const struct point *choice, const struct point *branch);

/* A few words for a goal, such as `order/item{3}` or `status=open`. */
const char *point_option_label(const struct point *point, uint32_t option);

#endif
