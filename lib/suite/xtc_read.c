/* Reads an XTC suite; see xtc-suite(5). */
#include "suite/reading.h"
#include "xdm/stack.h"

#define OPERATORS "eq ne lt le gt ge = != < <= > >= is << >>"
#define TEST_NAME NAME("t", NAMESPACE_XTC, "test")

static void check_attributes(struct value element, const char *known)
{
    const char *problem = unknown_attribute(element, known);

    if (problem)
        suite_mistake(element, "%s", problem);
}

static bool is_blank_or_aside(struct value node)
{
    enum node_kind kind = node_kind(node);

    return kind == NODE_TEXT ? text_is_blank(node_string(node)) : kind != NODE_ELEMENT;
}

static bool has_content(struct value element)
{
    CHILD_EACH (child, element) {
        if (!is_blank_or_aside(child))
            return true;
    }
    return false;
}

/* The one child with this name, or the empty sequence. */
static struct value only_child(struct value parent, const char *local)
{
    struct value found = VALUE_EMPTY;

    CHILD_EACH (child, parent) {
        if (!node_is_element(child, URI_XTC, local))
            continue;
        if (!value_is_empty(found))
            suite_mistake(child, "%s has more than one %s", node_name(parent)->lexical.data,
                          node_name(child)->lexical.data);
        found = child;
    }
    return found;
}

static const char *read_title(struct value parent)
{
    struct value title = only_child(parent, "title");

    return value_is_empty(title) ? NULL : heap_string(node_string(title));
}

static struct suite_value read_value(struct value element)
{
    struct suite_value value = {
        .origin = element,
        .scope = node_scope(element),
        .as = node_attribute_text(element, "as"),
        .select = node_attribute_text(element, "select"),
        .content = has_content(element) ? element : VALUE_EMPTY,
        .is_code = true,
    };

    if (value.select.data && !value_is_empty(value.content))
        suite_mistake(element, "%s has both 'select' and content",
                      node_name(element)->lexical.data);
    return value;
}

static void read_predicate(struct suite_expectation *expectation)
{
    struct text predicate = node_attribute_text(expectation->origin, "pred");

    expectation->kind = EXPECT_DEEP_EQUAL;
    if (!predicate.data)
        return;

    expectation->predicate = text_trim(predicate);
    expectation->kind = EXPECT_OPERATOR;
    if (markup_lists(OPERATORS, expectation->predicate))
        return;

    name_attribute(expectation->origin, "pred");
    expectation->kind = EXPECT_FUNCTION;
}

static struct suite_expectation read_expectation(struct value element)
{
    struct suite_expectation expectation = {
        .origin = element,
        .expected = read_value(element),
        .test = node_attribute_text(element, "test"),
        .error = name_attribute(element, "error"),
    };
    bool has_value = has_content(element) || has_attribute(element, "select") ||
                     has_attribute(element, "as") || has_attribute(element, "pred");

    check_attributes(element, "select as pred test error");
    if (has_value + (expectation.test.data != NULL) + (expectation.error != NULL) > 1)
        suite_mistake(element,
                      "%s takes only one of: a value (with 'as' and 'pred'), 'test', 'error'",
                      node_name(element)->lexical.data);

    if (expectation.error)
        expectation.kind = EXPECT_ERROR;
    else if (expectation.test.data)
        expectation.kind = EXPECT_TRUTH;
    else
        read_predicate(&expectation);
    return expectation;
}

/* False when the instruction has more than parameters, such as xsl:sort. */
static bool read_arguments(struct suite_invocation *invocation, struct value instruction)
{
    CHILD_EACH (child, instruction) {
        if (is_blank_or_aside(child))
            continue;
        if (!node_is_element(child, URI_XSLT, "with-param") || !has_attribute(child, "name"))
            return false;

        HEAP_ADD(invocation->arguments,
                 HEAP_NEW(struct suite_variable, name_attribute(child, "name"), read_value(child),
                          .is_tunnel = boolean_attribute(child, LOCAL_NAME("tunnel"))));
    }
    return true;
}

/* Notes what the instruction calls, if another engine could make that call. */
static void read_call(struct suite_invocation *invocation, struct value instruction)
{
    bool applies = node_is_element(instruction, URI_XSLT, "apply-templates");
    bool calls = node_is_element(instruction, URI_XSLT, "call-template") &&
                 has_attribute(instruction, "name");

    if (!(applies || calls) || !read_arguments(invocation, instruction))
        return;

    struct text mode = text_trim(node_attribute_text(instruction, "mode"));
    struct text select = node_attribute_text(instruction, "select");

    invocation->kind = applies ? INVOKE_RULES : INVOKE_TEMPLATE;
    invocation->origin = instruction;
    if (!text_starts_with(mode, TEXT("#")))
        invocation->name = name_attribute(instruction, applies ? "mode" : "name");
    invocation->selection = (struct suite_value){
        instruction,
        node_scope(instruction),
        .select = select.data ? select : TEXT("node()"),
        .is_code = true,
    };
}

static const struct suite_invocation *read_body(struct value test, bool has_context)
{
    struct suite_invocation *invocation = HEAP_NEW(struct suite_invocation, INVOKE_CODE, test,
                                                   .has_context = has_context, .code = test);
    struct value last = VALUE_EMPTY;
    bool only_variables_before = true;

    CHILD_EACH (child, test) {
        if (is_element_in(child, URI_XTC)) {
            if (!markup_lists("title context expect", text_of(node_name(child)->local)))
                suite_misplaced(child, "title context expect");
        } else if (!is_blank_or_aside(child)) {
            if (!value_is_empty(last) && !node_is_element(last, URI_XSLT, "variable"))
                only_variables_before = false;
            last = child;
        }
    }

    if (value_is_empty(last))
        suite_mistake(test, "%s has no instruction to run", node_name(test)->lexical.data);
    if (only_variables_before)
        read_call(invocation, last);
    return invocation;
}

/* `contexts` and the parent's t:context, if it has one. */
static struct value add_context(struct value contexts, struct value parent)
{
    struct value context = only_child(parent, "context");

    if (!value_is_empty(context)) {
        check_attributes(context, "select as");
        sequence_add(&contexts, context);
    }
    return contexts;
}

static void read_test(struct suite *suite, struct suite_group *group, struct value element,
                      struct value set_contexts)
{
    struct value contexts = add_context(set_contexts, element);
    struct value expect = only_child(element, "expect");
    struct suite_unit *unit =
        HEAP_NEW(struct suite_unit, .invocation = read_body(element, !value_is_empty(contexts)),
                 .title = read_title(element), .setup = set_contexts);

    check_attributes(element, "id");
    if (value_is_empty(expect))
        suite_mistake(element, "%s expects nothing: add an 'expect' element",
                      node_name(element)->lexical.data);

    HEAP_ADD(unit->tests, (struct suite_test){element, markup_attribute(element, "id"), unit->title,
                                              NULL, read_expectation(expect)});

    VALUE_EACH (context, contexts) {
        const struct suite_variable *focus =
            HEAP_NEW(struct suite_variable, .value = read_value(context));

        HEAP_ADD(unit->steps, (struct suite_step){STEP_FOCUS, focus});
    }
    if (unit->tests.items[0].expectation.kind != EXPECT_ERROR)
        HEAP_ADD(unit->steps, (struct suite_step){STEP_INVOKE, .invocation = unit->invocation});
    HEAP_ADD(unit->steps, (struct suite_step){STEP_TEST, .invocation = unit->invocation});

    suite_add_unit(suite, group, unit);
}

static void read_set(struct suite *suite, struct suite_group *parent, struct value element,
                     struct value outer_contexts)
{
    struct suite_group *group = suite_add_group(parent, element);
    struct value contexts = add_context(outer_contexts, element);

    stack_check();
    check_attributes(element, "id");
    group->id = markup_attribute(element, "id");
    group->title = read_title(element);

    CHILD_EACH (child, element) {
        if (node_is_element(child, URI_XTC, "test"))
            read_test(suite, group, child, contexts);
        else if (node_is_element(child, URI_XTC, "tests"))
            read_set(suite, group, child, contexts);
        else if (node_kind(child) == NODE_ELEMENT && !node_is_element(child, URI_XTC, "title") &&
                 !node_is_element(child, URI_XTC, "context"))
            suite_misplaced(child, "title context test tests");
    }

    /* In a context a t:test may be data, but here it shows a misplaced end tag. */
    if (!group->members.count)
        suite_refuse_buried(element, TEST_NAME);
}

/* A suite's xsl:param also reaches a module that runs on another engine. */
static void read_declaration(struct suite *suite, struct value element)
{
    sequence_add(&suite->declarations, element);

    if (node_is_element(element, URI_XSLT, "param") && has_attribute(element, "name"))
        HEAP_ADD(suite->globals, HEAP_NEW(struct suite_variable, name_attribute(element, "name"),
                                          .is_parameter = true));
}

/* An element of another vocabulary is a note, so long as no test is lost with it. */
static void check_note(struct value element)
{
    if (strcmp(node_name(element)->local, "tests") == 0)
        suite_misplaced(element, "tests");
    suite_refuse_buried(element, TEST_NAME);
}

static bool uses_modes(struct value root)
{
    return !value_is_empty(first_element_named(root, NAME("xsl", URI_XSLT, "apply-templates"))) ||
           !value_is_empty(first_element_named(root, NAME("xsl", URI_XSLT, "template")));
}

void suite_read_xtc(struct suite *suite, struct value root)
{
    check_attributes(root, "script id version xpath-default-namespace default-collation "
                           "expand-text exclude-result-prefixes");

    suite->format = FORMAT_XTC;
    suite->module_uri = uri_attribute(root, "script");
    suite->base_uri = node_base_uri(root);
    suite->version = TEXT("3.0");
    suite->takes_default_mode = uses_modes(root);
    suite->roots = root;
    suite->top.title = read_title(root);

    CHILD_EACH (child, root) {
        if (is_element_in(child, URI_XSLT))
            read_declaration(suite, child);
        else if (node_is_element(child, URI_XTC, "tests"))
            read_set(suite, &suite->top, child, VALUE_EMPTY);
        else if (node_is_element(child, URI_XTC, "title"))
            continue;
        else if (is_element_in(child, URI_XTC) || is_element_in(child, NO_NAME))
            suite_misplaced(child, "title tests");
        else if (node_kind(child) == NODE_ELEMENT)
            check_note(child);
    }
}
