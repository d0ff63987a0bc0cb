/*
 * Patterns. One is an expression that tests its context item: a tree of matchers, which read from
 * right to left, with the predicates as its operands.
 */
#ifndef XTC_XSLT_PATTERN_PATTERN_H
#define XTC_XSLT_PATTERN_PATTERN_H

#include "xslt/compiler.h"

enum matcher_kind {
    MATCH_STEP,   /* on `axis` from a node that `upper` matches, and passes the operands */
    MATCH_FILTER, /* matches `left`, if there is one, and passes operands that need no position */
    MATCH_MEMBER, /* is in the value of the operand, as for $v, key() or id() */
    MATCH_SELECTION, /* the operand selects it, from an ancestor that `upper` matches */
    MATCH_EITHER,
    MATCH_BOTH, /* `left` and `right` select it from one node, which `upper` matches */
    MATCH_ONLY_LEFT,
    MATCH_ANCHOR /* is that node */
};

struct matcher {
    enum matcher_kind kind;
    enum axis axis;
    struct item_type test;       /* all that it matches passes this */
    const struct matcher *upper; /* NULL for any node, or for none above a parentless one */
    const struct matcher *left;
    const struct matcher *right;
    uint32_t first_operand;
    uint32_t operand_count;
    double priority; /* by default */
};

/* A reference to a local variable from outside the pattern. */
struct outer_use {
    const struct variable *variable;
    bool is_atomized;
};

struct pattern {
    struct expr expr;
    const struct matcher *matcher;
    unsigned first_own_slot;
    LIST(struct outer_use) outer_uses; /* known once it is prepared */
    bool has_warned;
};

extern const struct expr_class pattern_class;

/* An attribute as a pattern; NULL when it is absent. */
struct expr *compile_pattern(const struct element *element, const char *attribute,
                             struct compiler compiler);

/* The `match` of a declaration. */
void pattern_compile_body(struct body *body, const struct element *element);

/* Whether an item matches such a pattern, or only one of its matchers. */
bool pattern_body_matches(struct body *body, const struct matcher *matcher, struct value item,
                          struct run *run);

static inline const struct matcher *pattern_matcher(const struct expr *pattern)
{
    return ((const struct pattern *)pattern)->matcher;
}

struct alternative {
    const struct matcher *matcher;
    double priority;
};

struct alternatives {
    struct alternative *items;
    size_t count;
    size_t capacity;
};

/* The parts of a union or, unless it `splits`, the whole pattern. */
struct alternatives pattern_alternatives(const struct expr *pattern, bool splits);

enum outlook {
    NEVER_MATCHES,
    MAY_MATCH,
    ALWAYS_MATCHES
};

/* For all nodes of this one's kind and name, or for all items that are not nodes. */
enum outlook matcher_outlook(const struct matcher *matcher, struct value item);

#endif
