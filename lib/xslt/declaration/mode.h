/* Modes: their template rules, and applying those to an item. */
#ifndef XTC_XSLT_DECLARATION_MODE_H
#define XTC_XSLT_DECLARATION_MODE_H

#include "xslt/declaration/accumulator.h"
#include "xslt/declaration/template.h"

/* A template, with one alternative of its pattern. */
struct rule {
    struct template *template;
    const struct matcher *matcher;
    const struct package *package;
    const struct import_level *level;
    double priority;
    size_t order; /* of declaration */
};

/* What on-no-match says. */
enum built_in_rule {
    TEXT_ONLY_COPY,
    DEEP_COPY,
    SHALLOW_COPY,
    DEEP_SKIP,
    SHALLOW_SKIP,
    NO_MATCH_FAILS
};

struct mode {
    struct component component;
    enum built_in_rule built_in;
    bool fails_on_multiple;
    bool warns_on_multiple;
    bool warns_on_none;
    bool wants_typed;
    bool is_streamable;
    bool has_own_rules; /* beyond those for all modes */
    struct accumulator_list accumulators;

    LIST(struct rule) rules; /* the best first, once there is an index */
    struct rule_index *index;
};

/* The mode that an element refers to by a name, declared implicitly if need be. */
struct mode *mode_named(const struct element *element, const struct name *name);

/* An element's own default-mode is such a reference, even if nothing uses it. */
void mode_check_default(const struct element *element);

/* The package's unnamed mode, which always exists. */
struct mode *mode_unnamed(struct package *package);

/* Adds the rules of an xsl:template to its modes. */
void modes_add_rules(struct element *element);

/* Adds the rules for all modes, once the package's modes are known. */
void modes_complete(struct package *package);

/* The rules that may be chosen: those after `after` or, with `imported`, those that it imports. */
struct rule_range {
    const struct rule *after;
    bool imported;
};

/* rule_index.c: the best rule for the context item, or NULL. */
const struct rule *mode_find_rule(struct mode *mode, const struct context *context,
                                  struct rule_range range);

/*
 * apply.c: applies the best rule of `host->mode`, or else the built-in one, to the context item.
 * `host` is that of the invocation's context, and gets the rule.
 */
void rules_apply(const struct invocation *invocation, struct host_state *host,
                 struct rule_range range, bool is_last);

/* The same to each item of a sequence, or to each child of the context item. */
void rules_apply_to_each(const struct invocation *outer, struct host_state *host,
                         struct value items, bool is_last);
void rules_apply_to_children(const struct invocation *invocation, struct host_state *host);

#endif
