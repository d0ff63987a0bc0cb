/* The parts of the XSpec reader; see xtc-xspec(5). */
#ifndef XTC_SUITE_XSPEC_H
#define XTC_SUITE_XSPEC_H

#include "suite/reading.h"

#define EXPECT_NAME NAME("x", NAMESPACE_XSPEC, "expect")

struct scenario;

/* A child of a scenario, once x:like and x:pending have been replaced by what they hold. */
struct scenario_part {
    struct value element;
    const char *pending; /* why, or NULL */
    const struct scenario *scenario;
};

struct scenario {
    struct value element;
    bool in_focus;
    bool catches;
    LIST(struct scenario_part) parts;
};

static inline bool is_xspec(struct value node, const char *local)
{
    return node_is_element(node, URI_XSPEC, local);
}

/* As written, which is how x:like compares it; NULL when there is none. */
const char *xspec_label(struct value element);

/* Whether the element's file says xslt-version="1.0". */
bool xspec_is_version_1(struct value element);

/* Warns of an attribute that XSpec does not know either, and ignores. */
void xspec_check_attributes(struct value element, const char *known);

/* Adds the groups and units of the scenarios among `top`'s parts. `focus` is why others wait. */
void xspec_add_scenarios(struct suite *suite, const struct scenario *top, const char *focus);

struct suite_value xspec_value(struct value element);

/* An x:variable or x:param. */
const struct suite_variable *xspec_variable(struct value element);

/* The merged value of nested x:context elements, outermost first. */
struct suite_value xspec_context(struct value contexts);

/* What nested x:context and x:call elements ask for together. One of them is not empty. */
struct suite_invocation *xspec_invocation(struct value contexts, struct value calls);

#endif
