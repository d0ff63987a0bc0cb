/* XSpec's values and calls. Nested x:context and x:call elements merge attribute by attribute. */
#include "suite/inline_data.h"
#include "suite/xspec.h"
#include "xdm/atomic.h"

enum {
    LARGEST_POSITION = 1000
};

struct suite_value xspec_value(struct value element)
{
    struct suite_value value = {
        .origin = element,
        .scope = node_scope(element),
        .as = node_attribute_text(element, "as"),
        .select = node_attribute_text(element, "select"),
        .href = uri_attribute(element, "href"),
    };

    if (inline_data_exists(element))
        value.content = element;
    return value;
}

static struct suite_variable *read_variable(struct value element, const struct name *name)
{
    xspec_check_attributes(element, "name as select href expand-text static tunnel position");

    return HEAP_NEW(struct suite_variable, name, xspec_value(element), is_xspec(element, "param"),
                    boolean_attribute(element, LOCAL_NAME("static")),
                    boolean_attribute(element, LOCAL_NAME("tunnel")));
}

const struct suite_variable *xspec_variable(struct value element)
{
    required_attribute(element, "name");

    const struct name *name = name_attribute(element, "name");
    if (name->uri == URI_XSPEC && markup_lists("result context", text_of(name->local)))
        suite_mistake(element, "the name %s is reserved", name_display(name));
    return read_variable(element, name);
}

struct suite_value xspec_context(struct value contexts)
{
    struct suite_value merged = {.scope = &EMPTY_SCOPE};

    VALUE_EACH (context, contexts) {
        struct suite_value own = xspec_value(context);

        merged.origin = context;
        merged.scope = scope_merge(merged.scope, own.scope);
        merged.as = own.as.data ? own.as : merged.as;
        merged.select = own.select.data ? own.select : merged.select;
        merged.href = own.href ? own.href : merged.href;
        merged.content = value_is_empty(own.content) ? merged.content : own.content;
    }

    if (merged.href && !value_is_empty(merged.content))
        suite_mistake(merged.origin,
                      "the context has both 'href' and content, its own or inherited");
    return merged;
}

/* The innermost of the elements that has the attribute, or the empty sequence. */
static struct value innermost_with(struct value elements, const char *attribute)
{
    struct value found = VALUE_EMPTY;

    VALUE_EACH (element, elements) {
        if (has_attribute(element, attribute))
            found = element;
    }
    return found;
}

static void merge_by_name(struct suite_variables *arguments, struct value element)
{
    const struct suite_variable *argument = xspec_variable(element);

    LIST_EACH (earlier, *arguments) {
        if (!name_equal((*earlier)->name, argument->name))
            continue;
        if (node_same(node_parent((*earlier)->value.origin), node_parent(element)))
            suite_mistake(element, "two parameters are named %s", name_display(argument->name));

        *earlier = argument;
        return;
    }
    HEAP_ADD(*arguments, argument);
}

static size_t read_position(struct value element, size_t implicit)
{
    struct text text = node_attribute_text(element, "position");
    struct value position;

    if (!text.data)
        return implicit;
    if (atomic_parse(text, TYPE_UNSIGNED_INT, NULL, &position) || position.integer < 1 ||
        position.integer > LARGEST_POSITION)
        suite_mistake(element, "position=\"%.*s\" is not a number from 1 to %d", TEXT_ARG(text),
                      LARGEST_POSITION);
    return (size_t)position.integer;
}

static void merge_by_position(struct suite_variables *arguments, struct value element,
                              size_t implicit)
{
    size_t position = read_position(element, implicit);

    while (arguments->count < position)
        HEAP_ADD(*arguments, NULL);

    const struct suite_variable *earlier = arguments->items[position - 1];
    if (earlier && node_same(node_parent(earlier->value.origin), node_parent(element)))
        suite_mistake(element, "two parameters have the position %zu", position);
    arguments->items[position - 1] = read_variable(element, NULL);
}

static void merge_arguments(struct suite_invocation *invocation, struct value holders)
{
    bool named = invocation->kind == INVOKE_RULES || invocation->kind == INVOKE_TEMPLATE;

    VALUE_EACH (holder, holders) {
        size_t count = 0;

        CHILD_EACH (child, holder) {
            if (is_xspec(child, "param") && named)
                merge_by_name(&invocation->arguments, child);
            else if (is_xspec(child, "param"))
                merge_by_position(&invocation->arguments, child, ++count);
            else if (node_kind(child) == NODE_ELEMENT && is_xspec(holder, "call"))
                suite_misplaced(child, "param");
        }
    }

    for (size_t i = 0; i < invocation->arguments.count; i++) {
        if (!invocation->arguments.items[i])
            suite_mistake(invocation->origin, "no parameter has the position %zu", i + 1);
    }
}

static const struct name *read_mode(struct value contexts)
{
    struct value holder = innermost_with(contexts, "mode");

    if (value_is_empty(holder) ||
        markup_lists("#default #unnamed", text_trim(node_attribute_text(holder, "mode"))))
        return NULL;
    return name_attribute(holder, "mode");
}

static enum invocation_kind kind_of_function(const struct name *name, struct value calls)
{
    const char *const standard[] = {NO_NAME, URI_FN, URI_XS, URI_MATH, URI_MAP, URI_ARRAY};
    struct value holder = innermost_with(calls, "call-as");

    if (!value_is_empty(holder) &&
        text_is(text_trim(node_attribute_text(holder, "call-as")), "variable"))
        return INVOKE_VARIABLE;

    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        if (name->uri == standard[i])
            return INVOKE_STANDARD_FUNCTION;
    }
    return INVOKE_FUNCTION;
}

static void read_call(struct suite_invocation *invocation, struct value calls)
{
    struct value template = innermost_with(calls, "template");
    struct value function = innermost_with(calls, "function");

    if (!value_is_empty(innermost_with(calls, "step")))
        suite_mistake(invocation->origin, "XProc suites are not supported, only those for XSLT");
    if (value_is_empty(template) == value_is_empty(function))
        suite_mistake(invocation->origin,
                      "the call needs either 'template' or 'function', its own or inherited");

    if (value_is_empty(function)) {
        invocation->kind = INVOKE_TEMPLATE;
        invocation->name = name_attribute(template, "template");
    } else {
        invocation->name = name_attribute(function, "function");
        invocation->kind = kind_of_function(invocation->name, calls);
    }
}

struct suite_invocation *xspec_invocation(struct value contexts, struct value calls)
{
    struct value holders = value_is_empty(calls) ? contexts : calls;
    struct suite_invocation *invocation =
        HEAP_NEW(struct suite_invocation, INVOKE_RULES, value_at(holders, value_count(holders) - 1),
                 .has_context = !value_is_empty(contexts));

    if (value_is_empty(calls))
        invocation->name = read_mode(contexts);
    else
        read_call(invocation, calls);

    merge_arguments(invocation, holders);
    return invocation;
}
