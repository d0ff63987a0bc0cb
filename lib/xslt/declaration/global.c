#include "xslt/declaration/global.h"

#include "xslt/declaration/declarations.h"
#include "xslt/syntax/read.h"

struct global_reference {
    struct expr expr;
    struct link link;
    struct global *global;
    size_t index;
};

const struct value *parameters_find(const struct xslt_parameters *parameters,
                                    const struct name *name)
{
    for (size_t i = parameters->count; i-- > 0;) {
        if (name_equal(parameters->items[i].name, name))
            return &parameters->items[i].value;
    }
    return NULL;
}

void global_declare(struct element *element)
{
    struct stylesheet *stylesheet = element_package(element)->stylesheet;
    const struct static_variable *known = element->product;
    struct global *global = component_declare(element, COMPONENT_VARIABLE,
                                              element_declared_name(element), 0, sizeof(*global));

    check_flag_is_off(element, "tunnel");
    if (!known)
        check_flag_is_off(element, "static");
    if (element_is_abstract(element) && (element->first || element_property(element, "select")))
        element_fail(element, "XTSE0010", "an abstract variable cannot have a value");

    global->type = element_type(element);
    global->index = stylesheet->global_count++;
    global->is_parameter = element->kind == XSL_PARAM && !known;
    if (known)
        global->body.expr = expr_literal(element_site(element), known->value);
    global->is_mandatory = global->is_parameter && parameter_is_mandatory(element, global->type);

    /* Stylesheets in use leave a parameter unset that only its type makes mandatory, and unused. */
    if (global->is_mandatory && element_flag(element, "required", false))
        HEAP_ADD(stylesheet->required_parameters, &global->component);
}

void global_compile(struct element *element)
{
    struct global *global = element->product;
    struct expr *value = global->body.expr;

    if (element_is_abstract(element))
        value = expr_failure(element_site(element), "XTDE3052", "this variable is abstract");
    if (!value)
        value = compile_binding(element, body_compiler(&global->body),
                                global->is_parameter ? "XTTE0590" : "XTTE0570");
    body_set(&global->body, value, XSLT_GLOBAL_BODY, element);
}

static noreturn void lack_value(const struct component *parameter)
{
    element_fail(component_element(parameter), missing_parameter_code(component_element(parameter)),
                 "the parameter $%s needs a value", name_display(parameter->name));
}

static struct value compute(struct global *global, const struct transformation *transformation)
{
    const struct package *package = global->component.package;
    const struct name *name = global->component.name;
    const struct value *supplied =
        global->is_parameter ? parameters_find(&transformation->settings.parameters, name) : NULL;

    if (!supplied && global->is_mandatory)
        lack_value(&global->component);
    if (!supplied)
        return body_evaluate(&global->body, transformation->run,
                             package->user ? VALUE_EMPTY : transformation->global_item);
    if (!global->type)
        return *supplied;

    element_blame(component_element(&global->component));
    return value_convert(*supplied, global->type,
                         &(struct purpose){"XTTE0590", "the parameter $%s", name_display(name),
                                           .covers_casts = true});
}

static struct value evaluate(const struct global_reference *reference,
                             struct transformation *transformation)
{
    struct global *global = reference->global;
    struct global_state *state = &transformation->globals[global->index];
    struct error_trap trap;

    if (!global->title)
        global->title = component_title(&global->component);
    if (state->status == GLOBAL_RUNNING)
        error_raise_at(&reference->expr.site, "XTDE0640", "the %s depends on itself",
                       global->title);
    if (state->status == GLOBAL_FAILED)
        error_throw_unrecoverable(state->error);

    ERROR_TRY (&trap) {
        struct call call = {error_calls, global->title, &reference->expr.site};

        error_calls = &call;
        state->status = GLOBAL_RUNNING;
        state->value = compute(global, transformation);
        state->status = GLOBAL_SET;
        error_calls = call.caller;
        error_untrap(&trap);
        return state->value;
    }

    /* A limit may have been reached only because of where the variable was first used. */
    state->status = trap.error->fatal ? GLOBAL_UNSET : GLOBAL_FAILED;
    state->error = trap.error;
    error_throw_unrecoverable(trap.error);
}

static struct value reference_value(const struct expr *expr, const struct context *context)
{
    const struct global_reference *reference = (const struct global_reference *)expr;
    struct transformation *transformation = transformation_of(context);
    const struct global_state *state = &transformation->globals[reference->index];

    return state->status == GLOBAL_SET ? state->value : evaluate(reference, transformation);
}

/* What the variable's value comes from, where that is known and is not being prepared. */
static const struct expr *known_value(struct global *global)
{
    if (global->is_parameter)
        return NULL;

    body_ready(&global->body);
    return global->body.state == BODY_PREPARED ? global->body.expr : NULL;
}

static void reference_infer(struct expr *expr)
{
    struct global_reference *reference = (struct global_reference *)expr;
    struct global *global = link_follow(reference->link);
    const struct expr *value = known_value(global);

    reference->global = global;
    reference->index = global->index;
    if (value) {
        expr->shape = value->shape;
        expr->ordering = value->ordering & ~IS_IN_SUBTREE;
    } else if (global->type) {
        expr->shape = shape_of_type(global->type);
    }
}

static struct expr *reference_rewrite(struct expr *expr)
{
    const struct expr *value = known_value(((struct global_reference *)expr)->global);
    const struct value *constant = value ? expr_constant(value) : NULL;

    return constant ? expr_finish(expr_literal(expr->site, *constant)) : expr;
}

const struct expr_class global_class = {
    "global variable",
    {reference_value},
    USES_RUN,
    .infer = reference_infer,
    .rewrite = reference_rewrite,
};

struct expr *expr_global(struct site site, struct link link)
{
    struct global_reference *reference = EXPR_NEW(struct global_reference, &global_class, site, 0);

    reference->link = link;
    return &reference->expr;
}

struct item_declaration item_declaration_of(const struct element *element)
{
    struct item_declaration declaration = {ITEM_OPTIONAL, element_type(element)};

    if (element_property(element, "use"))
        declaration.use = choice_index(element_token(element, "use"), "optional|required|absent");
    if (declaration.type && declaration.use == ITEM_ABSENT)
        element_fail(element, element->kind == XSL_CONTEXT_ITEM ? "XTSE3088" : "XTSE3089",
                     "an absent context item cannot have a type");
    if (declaration.type && declaration.type->occurrence != EXACTLY_ONE)
        element_fail(element, "XTSE0020", "the type of a context item has no occurrence indicator");
    return declaration;
}

void global_item_declare(struct element *element)
{
    struct package *package = element_package(element);
    const struct element *earlier = package->global_item_element;
    const struct sequence_type *any_item = SEQUENCE_TYPE("item()");
    struct item_declaration item = item_declaration_of(element);

    if (!item.type)
        item.type = any_item;
    if (earlier && (earlier->parent == element->parent || item.use != package->global_item.use ||
                    !types_are_identical(item.type, package->global_item.type)))
        element_fail(element, "XTSE3087", "the global context item is already declared");
    if (package->user && item.use == ITEM_REQUIRED)
        element_fail(element, "XTTE0590", "a library package has no global context item");

    package->global_item_element = element;
    package->global_item = item;
}

static struct value convert_global_item(const struct package *package, struct value item)
{
    const struct item_declaration *declared = &package->global_item;

    if (value_is_empty(item) && declared->use == ITEM_REQUIRED)
        element_fail(package->global_item_element, "XTDE3086",
                     "the stylesheet needs a global context item");
    if (value_is_empty(item) || declared->use == ITEM_ABSENT)
        return VALUE_EMPTY;
    if (!declared->type)
        return item;

    element_blame(package->global_item_element);
    return value_convert(
        item, declared->type,
        &(struct purpose){"XTTE0590", "the global context item", .covers_casts = true});
}

void globals_check(struct transformation *transformation)
{
    transformation->global_item =
        convert_global_item(transformation->stylesheet->top, transformation->settings.global_item);

    LIST_EACH (parameter, transformation->stylesheet->required_parameters) {
        const struct component *component = *parameter;

        if (component->replacement ||
            package_find(component->package, COMPONENT_VARIABLE, component->name) != component)
            continue;
        if (!parameters_find(&transformation->settings.parameters, component->name))
            lack_value(component);
    }
}
