/* xsl:mode, and the modes and priorities of template rules (XSLT 3.0, 6.5 and 6.6). */
#include "xslt/declaration/mode.h"

#include "xslt/declaration/declarations.h"
#include "xslt/pattern/pattern.h"

void mode_declare(struct element *element)
{
    const struct name *name = element_declared_name(element);

    if (!name && element_property(element, "visibility") &&
        !element_says(element, "visibility", "private"))
        element_fail(element, "XTSE0020", "the unnamed mode is always private");
    component_declare(element, COMPONENT_MODE, name, 0, sizeof(struct mode));
}

static int mode_choice(const struct mode *mode, const char *attribute, const char *choices)
{
    const struct element *source = component_source(&mode->component, attribute, "XTSE0545");

    return source ? choice_index(element_token(source, attribute), choices) : -1;
}

static bool mode_flag(const struct mode *mode, const char *attribute)
{
    const struct element *source = component_source(&mode->component, attribute, "XTSE0545");

    return source && element_flag(source, attribute, false);
}

/* Two lists agree when they name the same accumulators, however they are written. */
static void set_accumulators(struct mode *mode)
{
    const struct element *source = NULL;

    for (size_t i = mode->component.declarations.count; i-- > 0;) {
        const struct element *element = mode->component.declarations.items[i];
        struct accumulator_list list = accumulators_listed(element);

        if (!element_property(element, "use-accumulators"))
            continue;
        if (!source) {
            source = element;
            mode->accumulators = list;
        } else if (element_precedence(element) == element_precedence(source) &&
                   !accumulators_agree(&list, &mode->accumulators)) {
            element_fail(source, "XTSE0545", "the %s has two values for use-accumulators",
                         component_title(&mode->component));
        }
    }
}

void mode_finish(struct component *component)
{
    struct mode *mode = (struct mode *)component;
    int built_in = mode_choice(mode, "on-no-match",
                               "text-only-copy|deep-copy|shallow-copy|deep-skip|shallow-skip|fail");

    mode->built_in = built_in < 0 ? TEXT_ONLY_COPY : built_in;
    mode->fails_on_multiple = mode_choice(mode, "on-multiple-match", "fail") == 0;
    mode->warns_on_multiple = mode_flag(mode, "warning-on-multiple-match");
    mode->warns_on_none = mode_flag(mode, "warning-on-no-match");
    mode->wants_typed = mode_choice(mode, "typed", "yes|true|1|strict|lax") >= 0;
    mode->is_streamable = mode_flag(mode, "streamable");
    component_source(component, "visibility", "XTSE0545"); /* only for its conflicts */
    set_accumulators(mode);
}

static struct mode *mode_or_implicit(struct package *package, const struct name *name)
{
    struct mode *mode = package_find(package, COMPONENT_MODE, name);

    if (!mode) {
        mode = HEAP_NEW(struct mode, {COMPONENT_MODE, name, 0, package});
        package_add_offer(package, (struct offer){&mode->component, VISIBILITY_PRIVATE});
    }
    return mode;
}

struct mode *mode_unnamed(struct package *package)
{
    return mode_or_implicit(package, xslt_unnamed_mode());
}

struct mode *mode_named(const struct element *element, const struct name *name)
{
    struct package *package = element_package(element);
    struct mode *mode = mode_or_implicit(package, name);

    if (name != xslt_unnamed_mode())
        element_check_name(element, name);
    if (mode->component.package == package && !mode->component.declarations.count &&
        package->root->kind == XSL_PACKAGE && element_flag(package->root, "declared-modes", true))
        element_fail(element, "XTSE3085", "the %s needs an xsl:mode declaration",
                     component_title(&mode->component));
    return mode;
}

void mode_check_default(const struct element *element)
{
    if (element_property(element, "default-mode"))
        mode_named(element, element->defaults->mode);
}

static void add_rules(struct mode *mode, const struct element *element)
{
    struct template *template = element->product;
    struct text priority = element_token(element, "priority");
    struct rule rule = {template, .package = element_package(element),
                        .level = element->defaults->level};

    if (priority.data && !parse_decimal(priority, &rule.priority))
        element_fail(element, "XTSE0530", "the priority '%.*s' is not a decimal number",
                     TEXT_ARG(priority));

    struct alternatives alternatives = pattern_alternatives(template->pattern.expr, !priority.data);
    LIST_EACH (alternative, alternatives) {
        rule.matcher = alternative->matcher;
        rule.priority = priority.data ? rule.priority : alternative->priority;
        rule.order = template->order + (size_t)(alternative - alternatives.items);
        HEAP_ADD(mode->rules, rule);
    }
}

static struct mode *overridden_mode(const struct element *element, const struct name *name)
{
    if (name == xslt_unnamed_mode())
        element_fail(element, "XTSE3440", "an overriding rule needs a named mode");

    const struct offer *offer =
        package_offer(element->parent->parent->product, COMPONENT_MODE, name, 0);
    if (!offer || offer->visibility != VISIBILITY_PUBLIC)
        element_fail(element, "XTSE3060", "the used package has no public mode %s",
                     name_display(name));
    return (struct mode *)offer->component;
}

static const struct name *name_in_list(const struct element *element, struct text token)
{
    const struct name *name = NULL;

    if (text_is(token, "#default"))
        return element->defaults->mode;
    if (text_is(token, "#unnamed"))
        return xslt_unnamed_mode();

    if (scope_resolve_eqname(element->statics->scope, token, NO_NAME, &name) == NAME_MALFORMED)
        element_fail(element, "XTSE0550", "'%.*s' cannot stand in this list of modes",
                     TEXT_ARG(token));
    return element_resolve(element, token);
}

static struct mode *mode_of_rule(const struct element *element, struct text token)
{
    const struct name *name = name_in_list(element, token);

    if (element_overrides(element))
        return overridden_mode(element, name);

    struct mode *mode = mode_named(element, name);
    if (mode->component.package != element_package(element))
        element_fail(element, "XTSE3050",
                     "rules for the mode %s of a used package belong in xsl:override",
                     name_display(name));
    return mode;
}

static void add_to_listed_modes(const struct element *element, struct text tokens)
{
    struct text token;

    if (!tokens.length)
        element_fail(element, "XTSE0550", "the list of modes is empty");

    while (text_next_word(&tokens, &token)) {
        struct text later;

        for (struct text rest = tokens; text_next_word(&rest, &later);) {
            if (text_equal(later, token))
                element_fail(element, "XTSE0550", "the mode %.*s is listed twice", TEXT_ARG(token));
        }

        struct mode *added = mode_of_rule(element, token);
        added->has_own_rules = true;
        ((struct template *)element->product)->is_streamable |= added->is_streamable;
        if (!added->rules.count || LIST_LAST(added->rules).template != element->product)
            add_rules(added, element);
    }
}

void modes_add_rules(struct element *element)
{
    struct package *package = element_package(element);
    struct template *template = element->product;
    struct text tokens = element_token(element, "mode");

    pattern_compile_body(&template->pattern, element);
    template->order = package->rule_count;
    package->rule_count += pattern_alternatives(template->pattern.expr, true).count;

    if (!text_is(tokens, "#all"))
        add_to_listed_modes(element, tokens.data ? tokens : TEXT("#default"));
    else if (element_overrides(element))
        element_fail(element, "XTSE3440", "an overriding rule cannot be for all modes");
    else
        HEAP_ADD(package->rules_for_all_modes, element);
}

void modes_complete(struct package *package)
{
    mode_unnamed(package);
    if (package->root->defaults->mode != xslt_unnamed_mode())
        mode_named(package->root, package->root->defaults->mode);

    TABLE_EACH (entry, package->offers) {
        struct component *component = ((struct offer *)entry->value)->component;

        if (component->kind != COMPONENT_MODE || component->package != package)
            continue;
        LIST_EACH (element, package->rules_for_all_modes)
            add_rules((struct mode *)component, *element);
    }
}
