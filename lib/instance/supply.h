/*
 * The values and weights that the user gives, by path or by type name. A path is made of local
 * names; one that does not start with a slash matches at any depth. All lives in the heap.
 */
#ifndef XTC_INSTANCE_SUPPLY_H
#define XTC_INSTANCE_SUPPLY_H

#include "instance/domain.h"

struct supplied_value {
    struct xsd_literal literal;
    bool is_used;
    const char *complaint; /* why a place that it was offered to could not take it */
};

/* For the choice whose branches have these labels. */
struct weighting {
    struct string_list labels;
    LIST(double) weights;
    struct place place;
    bool is_used;
};

struct rule {
    const char *key;
    LIST(struct supplied_value) values;
    LIST(struct weighting) weightings;
    bool is_sampled;
    bool is_heading; /* it may be the heading of a table, and so match nothing */
};

struct supply {
    struct table stated;  /* rules from plans and tables */
    struct table sampled; /* rules from documents, which count only where no other does */
    struct table starts;  /* every path that a rule starts with */
    struct table domains;
};

struct supply *supply_new(void) RETURNS_NONNULL;

/* How a key names that type. */
const char *supply_type_key(const struct name *type);

/* The rule for a path or type name, made if need be. Prefixes in the key are ignored. */
struct rule *supply_rule(struct supply *supply, struct text key, bool is_sampled) RETURNS_NONNULL;

/*
 * A context is as much of a path as any rule cares about, as an interned string. This gives that of
 * a child or attribute; the root's parent has the context NULL.
 */
const char *supply_enter(const struct supply *supply, const char *context, const char *local,
                         bool is_attribute);

/* The domain with the values for that context or type, or else the domain itself. */
struct domain *supply_domain(struct supply *supply, const char *context,
                             const struct xsd_type *type, struct domain *domain);

/* A weight for each label, or NULL. */
const double *supply_weights(struct supply *supply, const char *context,
                             const struct string_list *labels);

/* Once the grammar is built: fails on a value or weighting that fitted nowhere. */
bool supply_check(const struct supply *supply, struct diag *diag);

/* Adds the values in an XML document, or in the rows `key,value...` of a CSV file. */
bool supply_read_values(struct supply *supply, const struct xsd_schema *schema, const char *path,
                        struct diag *diag);

#endif
