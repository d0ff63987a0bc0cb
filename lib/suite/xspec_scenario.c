/*
 * From nested scenarios to units that stand alone. A unit repeats the variables of the scenarios
 * around it, and their context or call only where such a variable needs it.
 */
#include "base/utf8.h"
#include "suite/xspec.h"
#include "xdm/stack.h"
#include "xdm/strings.h"

/* What a scenario has, together with those around it. */
struct setting {
    struct suite_steps steps;
    struct value contexts;
    struct value calls;
    struct suite_variables parameters;
};

/* A pass over one scenario's parts, which adds to a setting. */
struct walk {
    const struct scenario *scenario;
    struct setting setting;
    size_t setup_end; /* the parts before this come before the call */
    bool needs_context;
    bool has_context;
    const struct suite_invocation *invocation; /* once it has been made */
};

struct builder_state {
    struct suite *suite;
    const char *focus;
};

/* Whether a name in the XSpec namespace ends just before `end`, which is its `:` or `}`. */
static bool is_xspec_qualifier(struct text text, const char *end, const struct scope *scope)
{
    struct text before = text_between(text.data, end);

    if (*end == '}')
        return text_ends_with(before, TEXT(NAMESPACE_XSPEC));

    for (uint32_t i = 0; *end == ':' && i < scope->count; i++) {
        const struct binding *binding = &scope->bindings[i];

        if (binding->uri == URI_XSPEC && text_ends_with(before, text_of(binding->prefix)))
            return true;
    }
    return false;
}

static bool text_mentions(struct text text, struct text local, const struct scope *scope)
{
    struct text rest = text;
    const char *found;

    while ((found = text_find(rest, local))) {
        rest = text_between(found, text_end(text));
        if (found > text.data && utf8_ncname_length(rest) == local.length &&
            is_xspec_qualifier(text, found - 1, scope))
            return true;
        rest = text_after(rest, local.length);
    }
    return false;
}

/* Whether an element's expressions may refer to $x:context or $x:result. */
static bool mentions(struct value element, const char *local)
{
    for (uint32_t i = element.size; i < node_stored(element)->end; i++) {
        struct value node = tree_node(element.tree, i);

        if (node_kind(node) != NODE_ELEMENT &&
            text_mentions(node_string(node), text_of(local), node_scope(node)))
            return true;
    }
    return false;
}

static bool is_declaration(const struct scenario *scenario, const struct scenario_part *part)
{
    if (!is_xspec(part->element, "variable") && !is_xspec(part->element, "param"))
        return false;

    /* One directly inside x:pending is commented out. */
    return scenario->in_focus || !is_xspec(node_parent(part->element), "pending");
}

static struct walk start_walk(const struct scenario *scenario, const struct setting *outer)
{
    struct walk walk = {scenario, {.contexts = outer->contexts, .calls = outer->calls}};

    LIST_EACH (step, outer->steps)
        HEAP_ADD(walk.setting.steps, *step);
    LIST_EACH (parameter, outer->parameters)
        HEAP_ADD(walk.setting.parameters, *parameter);

    LIST_EACH (part, scenario->parts) {
        if (is_xspec(part->element, "context") || is_xspec(part->element, "call") ||
            is_xspec(part->element, "param"))
            walk.setup_end = (size_t)(part - scenario->parts.items) + 1;
        if (is_declaration(scenario, part) && mentions(part->element, "context"))
            walk.needs_context = true;
    }
    return walk;
}

static void add_context(struct walk *walk)
{
    if (walk->has_context || value_is_empty(walk->setting.contexts))
        return;

    const struct suite_variable *context =
        HEAP_NEW(struct suite_variable, .value = xspec_context(walk->setting.contexts));
    HEAP_ADD(walk->setting.steps, (struct suite_step){STEP_CONTEXT, context});
    walk->has_context = true;
}

static void add_invocation(struct walk *walk)
{
    struct setting *setting = &walk->setting;

    if (walk->invocation)
        return;
    if (value_is_empty(setting->contexts) && value_is_empty(setting->calls))
        suite_mistake(walk->scenario->element,
                      "the scenario has expectations, but neither a context nor a call");

    struct suite_invocation *invocation = xspec_invocation(setting->contexts, setting->calls);
    invocation->catches = walk->scenario->catches;
    invocation->parameters = setting->parameters;

    add_context(walk);
    HEAP_ADD(setting->steps, (struct suite_step){STEP_INVOKE, .invocation = invocation});
    walk->invocation = invocation;
}

static bool has_later_context(const struct scenario *scenario, size_t index)
{
    while (++index < scenario->parts.count) {
        if (is_xspec(scenario->parts.items[index].element, "context"))
            return true;
    }
    return false;
}

static void add_declaration(struct walk *walk, size_t index)
{
    struct value element = walk->scenario->parts.items[index].element;
    const struct suite_variable *variable = xspec_variable(element);

    if (mentions(element, "context"))
        add_context(walk);
    if (index >= walk->setup_end && mentions(element, "result"))
        add_invocation(walk);

    HEAP_ADD(walk->setting.steps, (struct suite_step){STEP_VARIABLE, variable});
    if (variable->is_parameter)
        HEAP_ADD(walk->setting.parameters, variable);
}

static void take_part(struct walk *walk, size_t index)
{
    const struct scenario_part *part = &walk->scenario->parts.items[index];

    if (is_xspec(part->element, "context")) {
        sequence_add(&walk->setting.contexts, part->element);
        walk->has_context = false;
        if (walk->needs_context && !has_later_context(walk->scenario, index))
            add_context(walk);
    } else if (is_xspec(part->element, "call")) {
        sequence_add(&walk->setting.calls, part->element);
    } else if (is_declaration(walk->scenario, part)) {
        add_declaration(walk, index);
    }
}

static struct suite_expectation read_expectation(struct value element)
{
    struct suite_expectation expectation = {
        .kind = EXPECT_MATCH,
        .origin = element,
        .expected = xspec_value(element),
        .test = node_attribute_text(element, "test"),
        .result_type = node_attribute_text(element, "result-type"),
        .is_version_1 = xspec_is_version_1(element),
    };
    const struct suite_value *expected = &expectation.expected;

    xspec_check_attributes(element, "label pending test result-type as select href expand-text");
    if (expectation.test.data && !expected->as.data && !expected->select.data && !expected->href &&
        value_is_empty(expected->content))
        expectation.kind = EXPECT_BOOLEAN;
    return expectation;
}

static const char *with_reason(const char *what, const char *reason)
{
    struct text words = string_normalize_space(text_of(reason));

    return words.length ? heap_printf("%s: %.*s", what, TEXT_ARG(words)) : what;
}

/* Focus beats pending, and makes all else wait. */
static const char *reason_to_skip(const struct builder_state *state,
                                  const struct scenario *scenario, const struct scenario_part *part)
{
    if (scenario->in_focus)
        return NULL;
    if (part->pending)
        return with_reason("pending", part->pending);
    if (!state->focus)
        return NULL;

    state->suite->is_narrowed = true;
    return with_reason("another scenario has the focus", state->focus);
}

static void add_steps(struct suite_unit *unit, const struct scenario *scenario,
                      const struct setting *outer, size_t last_live)
{
    struct walk walk = start_walk(scenario, outer);
    size_t test = 0;

    walk.needs_context = true;
    for (size_t i = 0; i < walk.setup_end; i++)
        take_part(&walk, i);
    add_invocation(&walk);

    for (size_t i = 0; test <= last_live; i++) {
        if (!is_xspec(scenario->parts.items[i].element, "expect")) {
            if (i >= walk.setup_end)
                take_part(&walk, i);
            continue;
        }

        struct suite_test *current = &unit->tests.items[test++];
        if (current->skip)
            continue;
        current->expectation = read_expectation(current->origin);
        HEAP_ADD(walk.setting.steps, (struct suite_step){STEP_TEST, .test = test - 1});
    }

    unit->steps = walk.setting.steps;
    unit->invocation = walk.invocation;
    unit->setup = walk.setting.contexts;
    sequence_add_all(&unit->setup, walk.setting.calls);
}

static void add_unit(const struct builder_state *state, struct suite_group *group,
                     const struct scenario *scenario, const struct setting *outer)
{
    struct suite_unit *unit = heap_alloc(sizeof(*unit));
    size_t live_end = 0;

    LIST_EACH (part, scenario->parts) {
        if (!is_xspec(part->element, "expect"))
            continue;

        HEAP_ADD(unit->tests, (struct suite_test){part->element, NULL, xspec_label(part->element),
                                                  reason_to_skip(state, scenario, part)});
        if (!LIST_LAST(unit->tests).skip)
            live_end = unit->tests.count;
    }

    if (live_end)
        add_steps(unit, scenario, outer, live_end - 1);
    if (unit->tests.count)
        suite_add_unit(state->suite, group, unit);
}

static bool has_live_test(const struct builder_state *state, const struct scenario *scenario)
{
    stack_check();

    LIST_EACH (part, scenario->parts) {
        if (part->scenario && has_live_test(state, part->scenario))
            return true;
        if (is_xspec(part->element, "expect") && !reason_to_skip(state, scenario, part))
            return true;
    }
    return false;
}

static void check_context(const struct suite *suite, struct value context)
{
    xspec_check_attributes(context, "mode as select href expand-text");
    if (suite->is_external && text_is(text_trim(node_attribute_text(context, "mode")), "#unnamed"))
        suite_mistake(context, "an external call cannot ask for the mode #unnamed");
}

/*
 * An x:expect may be data, but in a scenario that tests nothing it shows a misplaced end tag. XSpec
 * passes over that, and suites in use have it, so they must still run.
 */
static void check_for_lost_tests(const struct scenario *scenario)
{
    LIST_EACH (part, scenario->parts) {
        if (part->scenario || is_xspec(part->element, "expect"))
            return;
    }
    LIST_EACH (part, scenario->parts) {
        if (!part->pending)
            suite_warn_of_buried(part->element, EXPECT_NAME);
    }
}

static void check_parts(const struct suite *suite, const struct scenario *scenario)
{
    LIST_EACH (part, scenario->parts) {
        if (is_xspec(part->element, "context"))
            check_context(suite, part->element);
        else if (is_xspec(part->element, "call"))
            xspec_check_attributes(part->element, "function template step call-as expand-text");
        else if (is_xspec(part->element, "param") && !suite->is_external)
            suite_mistake(part->element, "a scenario's own parameter needs run-as=\"external\"");
    }
}

/* What only skipped tests would use is not read: it need not be right yet. */
static void add_scenario(const struct builder_state *state, struct suite_group *group,
                         const struct scenario *scenario, const struct setting *outer)
{
    struct walk walk = start_walk(scenario, outer);
    size_t taken = 0;

    stack_check();
    if (has_live_test(state, scenario))
        check_parts(state->suite, scenario);
    check_for_lost_tests(scenario);
    add_unit(state, group, scenario, outer);

    for (size_t i = 0; i < scenario->parts.count; i++) {
        const struct scenario *child = scenario->parts.items[i].scenario;

        if (!child)
            continue;
        if (has_live_test(state, child)) {
            for (; taken < i || taken < walk.setup_end; taken++)
                take_part(&walk, taken);
        }

        struct suite_group *inner = suite_add_group(group, child->element);
        inner->title = xspec_label(child->element);
        add_scenario(state, inner, child, &walk.setting);
    }
}

void xspec_add_scenarios(struct suite *suite, const struct scenario *top, const char *focus)
{
    add_scenario(&(struct builder_state){suite, focus}, &suite->top, top, &(struct setting){0});
}
