/* xsl:strip-space and xsl:preserve-space (XSLT 3.0, 4.4.2). */
#include "xdm/document.h"
#include "xslt/declaration/declarations.h"

enum {
    KNOWN_NAME_COUNT = 256
};

struct space_test {
    const struct package *package;
    const struct name *known_names[KNOWN_NAME_COUNT];
    bool known_answers[KNOWN_NAME_COUNT];
};

void space_declare(struct element *element)
{
    struct package *package = element_package(element);
    struct space_rule rule = {.precedence = element_precedence(element),
                              .strips = element->kind == XSL_STRIP_SPACE};
    struct text token;

    for (struct text rest = element_token(element, "elements"); text_next_word(&rest, &token);) {
        rule.test = element_name_test(element, token, element->statics->element_uri);
        LIST_EACH (other, package->space_rules) {
            if (other->test.local == rule.test.local && other->test.uri == rule.test.uri &&
                other->precedence == rule.precedence && other->strips != rule.strips)
                element_fail(element, "XTSE0270",
                             "the space in %.*s is both stripped and preserved", TEXT_ARG(token));
        }

        HEAP_ADD(package->space_rules, rule);
        package->strips_space |= rule.strips;
    }
}

static bool best_rule_strips(const struct package *package, const struct name *name)
{
    const struct space_rule *best = NULL;

    LIST_EACH (rule, package->space_rules) {
        if (name_test_passes(rule->test, name) &&
            (!best || rule->precedence > best->precedence ||
             name_test_precision(rule->test) >= name_test_precision(best->test)))
            best = rule;
    }
    return best && best->strips;
}

static bool strips(const struct name *name, void *user)
{
    struct space_test *test = user;
    size_t slot = name->id % KNOWN_NAME_COUNT;

    if (test->known_names[slot] != name) {
        test->known_names[slot] = name;
        test->known_answers[slot] = best_rule_strips(test->package, name);
    }
    return test->known_answers[slot];
}

struct value space_strip(const struct package *package, struct value node, bool in_place)
{
    if (!package->strips_space || !value_is_node(node))
        return node;
    return document_strip(node, strips, &(struct space_test){package}, in_place);
}
