/* Static expressions and static variables (XSLT 3.0, 9.6 and 9.7). */
#include "xslt/compiler.h"
#include "xslt/syntax/read.h"

static struct surroundings static_surroundings(const struct element *element, struct body *body)
{
    struct statics *statics = heap_copy(element->statics, sizeof(*statics));

    statics->host = &static_expression_host;
    statics->compatible = false;
    statics->collation = NULL;
    statics->decimal_formats = NULL;
    return (struct surroundings){statics, &body->frame};
}

static struct value evaluate(const struct element *element, struct body *body)
{
    return body_evaluate(body, element_package(element)->stylesheet->static_run, VALUE_EMPTY);
}

struct value static_evaluate(const struct element *element, const struct source *source)
{
    struct body *body = HEAP_NEW(struct body, 0);

    body->expr = compile_source(source, static_surroundings(element, body));
    return evaluate(element, body);
}

struct text static_evaluate_template(const struct element *element, const struct source *source)
{
    struct body *body = HEAP_NEW(struct body, 0);

    body->expr = compile_value_template(source, static_surroundings(element, body));
    return avt_text(expr_literal(element_site(element), evaluate(element, body)), NULL);
}

static struct value initial_value(const struct element *element, const struct name *name)
{
    const struct xslt_options *options = &element_package(element)->stylesheet->options;
    const struct source *select = element_property(element, "select");
    const struct sequence_type *type = element_type(element);
    bool is_parameter = element->kind == XSL_PARAM;
    bool is_mandatory = is_parameter && parameter_is_mandatory(element, type);
    const struct value *supplied =
        is_parameter ? parameters_find(&options->static_parameters, name) : NULL;

    if (!supplied && is_mandatory)
        element_fail(element, missing_parameter_code(element),
                     "the static parameter $%s needs a value", name_display(name));

    struct value value = type ? VALUE_EMPTY : value_string(TEXT(""));
    if (supplied || select)
        value = supplied ? *supplied : static_evaluate(element, select);

    struct purpose purpose = {is_parameter ? "XTTE0590" : "XTTE0570", "$%s", name_display(name),
                              .covers_casts = true};
    element_blame(element);
    return type ? value_convert(value, type, &purpose) : value;
}

static bool are_identical(struct value left, struct value right)
{
    if (value_count(left) != value_count(right))
        return false;

    for (size_t i = 0; i < value_count(left); i++) {
        struct value one = value_at(left, i);
        struct value other = value_at(right, i);

        if (one.type != other.type || value_is_callable(one))
            return false;
        if (value_is_node(one) ? !node_same(one, other) : !atomic_same_key(one, other))
            return false;
    }
    return true;
}

void static_declare(struct element *element)
{
    const struct name *name = element_declared_name(element);

    if (element->first || (element->kind == XSL_VARIABLE && !element_property(element, "select")))
        element_fail(element, "XTSE0010", "a static variable takes its value from select alone");
    if (element_says(element, "visibility", "public") ||
        element_says(element, "visibility", "final") || element_is_abstract(element))
        element_fail(element, "XTSE0020", "a static variable is always private");

    struct static_variable *variable =
        HEAP_NEW(struct static_variable, element, initial_value(element, name));
    struct table_entry *entry =
        table_enter(&element_package(element)->static_variables, name_key(name));
    const struct static_variable *earlier = entry->value;

    /* A level gets its precedence once it is read, and is then below all that follows. */
    bool outranks = earlier && element_precedence(earlier->element);
    if (outranks && (earlier->element->kind != element->kind ||
                     !are_identical(earlier->value, variable->value)))
        element_fail(element, "XTSE3450", "the static $%s differs from the imported one before it",
                     name_display(name));

    element->product = variable;
    if (!earlier || outranks || earlier->element->defaults->level == element->defaults->level)
        entry->value = variable;
}
