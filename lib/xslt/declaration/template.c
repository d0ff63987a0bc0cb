#include "xslt/declaration/template.h"

#include "xdm/stack.h"
#include "xslt/declaration/declarations.h"
#include "xslt/declaration/mode.h"

/* In a parameter's slot, in place of a default that has to be computed. */
#define NOT_PASSED ((struct value){.type = TYPE_EMPTY, .flags = 1})

/* The value in a slot, or else its operand. */
struct passed {
    struct expr expr;
    unsigned slot;
};

/* A tail call, between the return of its caller and the start of its callee. */
static struct {
    struct template *template;
    const struct invoker *invoker;
    struct context context;
    struct host_state host;
    LIST(struct argument) arguments;
} pending;

const struct parameter *template_parameter(const struct template *template, const struct name *name)
{
    LIST_EACH (parameter, template->parameters) {
        if (name_equal(parameter->name, name))
            return parameter;
    }
    return NULL;
}

static void declare_parameter(struct template *template, const struct element *element)
{
    struct parameter parameter = {element_declared_name(element)->expanded, element_type(element),
                                  element};

    check_flag_is_off(element, "static");
    parameter.is_tunnel = element_flag(element, "tunnel", false);
    parameter.is_required = element_flag(element, "required", false);
    parameter.is_mandatory =
        parameter_is_mandatory(element, parameter.type) && !element_is_abstract(element->parent);
    HEAP_ADD(template->parameters, parameter);
}

static void check_attributes(const struct element *element, const struct name *name)
{
    bool has_match = element_property(element, "match");

    if (!name && !has_match)
        element_fail(element, "XTSE0500", "a template needs a name or a match");
    if (!has_match && (element_property(element, "mode") || element_property(element, "priority")))
        element_fail(element, "XTSE0500", "a template without match can have no mode or priority");
    if (!name && element_property(element, "visibility"))
        element_fail(element, "XTSE0500", "a template without a name can have no visibility");
    if (element_is_abstract(element) && (has_match || element_content(element)))
        element_fail(element, "XTSE0010", "an abstract template can have no match and no body");
    if (name && !name_is(name, URI_XSLT, "initial-template"))
        element_check_name(element, name);
}

void template_declare(struct element *element)
{
    const struct name *name = element_name(element, "name");
    struct template *template =
        name ? component_declare(element, COMPONENT_TEMPLATE, name, 0, sizeof(*template))
             : heap_alloc(sizeof(*template));

    check_attributes(element, name);
    check_distinct_names(element, XSL_PARAM, "XTSE0580");
    element->product = template;
    template->element = element;
    template->type = element_type(element);

    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_PARAM)
            declare_parameter(template, child);
        else if (child->kind == XSL_CONTEXT_ITEM)
            template->item = item_declaration_of(child);
    }

    template->checks_item = template->item.use != ITEM_OPTIONAL || template->item.type;
    if (!name && element->first && element->first->kind == XSL_CONTEXT_ITEM &&
        element_property(element->first, "use") && template->item.use != ITEM_REQUIRED)
        element_fail(element, "XTSE0020", "a template without a name always has a context item");
}

static struct value passed_value(const struct expr *expr, const struct context *context)
{
    struct value value = context->slots[((const struct passed *)expr)->slot];

    return value_is_empty(value) && value.flags ? expr_value(expr->operands[0], context) : value;
}

static const struct expr_class passed_class = {
    "xsl:param", {passed_value}, USES_LOCALS | USES_HOST};

/* A constant default goes straight into the slot. Any other is a variable's, and so lazy. */
static struct expr *compile_from_parameter(struct template *template, size_t index,
                                           struct compiler compiler)
{
    const struct element *element = template->element;

    stack_check();
    if (index == template->parameters.count && element_is_abstract(element))
        return expr_failure(element_site(element), "XTDE3052", "this template is abstract");
    if (index == template->parameters.count)
        return compile_content(element, compiler);

    struct parameter *parameter = &template->parameters.items[index];
    struct expr *fallback = parameter->is_mandatory
                                ? compile_nothing(element)
                                : compile_binding(parameter->element, compiler, "XTTE0600");
    struct variable *variable = compiler_declare(&compiler, parameter->name);
    struct shape shape = parameter->type ? shape_of_type(parameter->type) : ANY_SHAPE;

    if (expr_constant(fallback)) {
        parameter->slot = variable->slot;
        parameter->fallback = *expr_constant(fallback);
        variable->shape = shape;
        return compile_from_parameter(template, index + 1, compiler);
    }

    struct passed *passed = INSTRUCTION(struct passed, &passed_class, parameter->element, fallback);
    passed->slot = parameter->slot = variable_new(compiler.frame, NULL, NULL)->slot;
    passed->expr.shape = shape;
    parameter->fallback = NOT_PASSED;

    /* Content may call a template that makes a result document, which has to be refused. */
    variable->is_eager = parameter->element->first && !element_is_backwards(element);
    variable->references = variable->is_eager;
    return expr_binding(&let_class, passed->expr.site, variable, &passed->expr,
                        compile_from_parameter(template, index + 1, compiler));
}

void template_compile(struct element *element)
{
    struct template *template = element->product;
    struct compiler compiler = compiler_with(body_compiler(&template->body),
                                             template->item.use == ITEM_ABSENT ? LOSES_RULE : 0);

    if (element_property(element, "match"))
        modes_add_rules(element);
    if (template->is_streamable)
        compiler.changes |= KEEPS_GROUP_LOCAL;

    body_set(&template->body, compile_from_parameter(template, 0, compiler), XSLT_TEMPLATE_BODY,
             element);
    body_note_size(&template->body, element_package(element)->stylesheet);
}

unsigned dependencies_of_call(const struct stylesheet *stylesheet)
{
    return USES_ITEM | USES_POSITION | (stylesheet->templates_use_size ? USES_SIZE : 0) | USES_RUN |
           USES_HOST | CREATES_NODES;
}

static void mark_tail_call(struct expr *expr, bool is_whole, void *owner)
{
    if (expr_is_invoker(expr)) {
        ((struct invoker *)expr)->tail_of = owner;
        ((struct invoker *)expr)->is_whole = is_whole;
    }
}

static void template_prepare(struct template *template)
{
    struct text match = element_token(template->element, "match");

    template->title = template->component.name
                          ? component_title(&template->component)
                          : heap_printf("template match=\"%.*s\"", TEXT_ARG(match));
    body_prepare(&template->body);
    template->checks_result =
        template->type && !shape_fits(template->body.expr->shape, template->type);
    body_visit_tails(&template->body, mark_tail_call, template);
}

struct arguments arguments_add(struct arguments arguments, struct argument added)
{
    struct argument *items = HEAP_ARRAY(struct argument, arguments.count + 1);
    size_t count = 0;

    items[count++] = added;
    for (size_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].name != added.name)
            items[count++] = arguments.items[i];
    }
    return (struct arguments){items, count};
}

static struct value convert_argument(const struct parameter *parameter, struct value value)
{
    const struct sequence_type *type = parameter->type;

    if (!type->item.signature && value_matches(value, type))
        return value;
    return value_convert(value, type,
                         &(struct purpose){"XTTE0590", "the parameter $%s", parameter->name->local,
                                           .covers_casts = true});
}

static inline struct value parameter_value(const struct parameter *parameter,
                                           struct arguments arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].name == parameter->name)
            return parameter->type ? convert_argument(parameter, arguments.items[i].value)
                                   : arguments.items[i].value;
    }

    if (parameter->is_mandatory)
        element_fail(parameter->element, "XTDE0700", "no value is passed for the parameter $%s",
                     name_display(parameter->name));
    return parameter->fallback;
}

static void check_item(const struct template *template, struct context *context)
{
    const struct item_declaration *declared = &template->item;

    if (declared->use == ITEM_ABSENT)
        context->item = VALUE_EMPTY;
    if (declared->use == ITEM_REQUIRED && value_is_empty(context->item))
        element_fail(template->element, "XTTE3090", "the template needs a context item");
    if (declared->type && !value_is_empty(context->item) &&
        !value_matches(context->item, declared->type)) {
        element_fail(template->element, "XTTE0590", "the context item must be %.*s, but is %s",
                     TEXT_ARG(declared->type->text), value_describe(context->item));
    }
}

static void run_body(const struct template *template, const struct invocation *invocation,
                     struct output *output, unsigned tail_depth)
{
    const struct site *site = invocation->invoker ? &invocation->invoker->expr.site : NULL;
    struct activation running = {{error_calls, template->title, site}, tail_depth};
    struct context context = *invocation->context;

    error_site = site;
    error_calls = &running.call;
    stack_check();
    context.slots = FRAME_SLOTS(&template->body.frame);

    if (template->checks_item)
        check_item(template, &context);
    LIST_EACH (parameter, template->parameters)
        context.slots[parameter->slot] = parameter_value(
            parameter, parameter->is_tunnel ? context.host->tunnel : invocation->arguments);

    expr_push(template->body.expr, &context, output);
    error_calls = running.call.caller;
}

static void invoke_at(struct template *template, const struct invocation *invocation,
                      unsigned tail_depth);

/* Runs a chain of jumps. The caller converts their result to `checked`, unless that is NULL. */
static __attribute__((noinline)) void run_pending(const struct sequence_type *checked,
                                                  struct output *output)
{
    for (size_t count = 1; pending.template; count++) {
        struct template *template = pending.template;
        struct host_state host = pending.host;
        struct context context = pending.context;
        struct invocation invocation = {
            pending.invoker, &context, {pending.arguments.items, pending.arguments.count}, output};

        pending.template = NULL;
        context.host = &host;
        tail_calls_check(count);

        if (template->body.state == BODY_BUILT)
            template_prepare(template);
        if (template->checks_result && !(checked && types_are_identical(checked, template->type)))
            invoke_at(template, &invocation, DEEPEST_TAIL);
        else
            run_body(template, &invocation, output, DEEPEST_TAIL);
    }
}

static __attribute__((noinline)) void run_checked(const struct template *template,
                                                  const struct invocation *invocation,
                                                  unsigned tail_depth)
{
    struct purpose purpose = {"XTTE0505", "the result of %s", template->title,
                              .covers_casts = true};
    struct output output;

    output_start_sequence(&output);
    output.keeps_raw_text = invocation->output->keeps_raw_text;
    run_body(template, invocation, &output, tail_depth);
    if (pending.template)
        run_pending(template->type, &output);

    expr_blame(template->body.expr);
    output_value(invocation->output, value_convert(output.items, template->type, &purpose));
}

static void invoke_at(struct template *template, const struct invocation *invocation,
                      unsigned tail_depth)
{
    if (template->body.state == BODY_BUILT)
        template_prepare(template);
    if (template->checks_result) {
        run_checked(template, invocation, tail_depth);
        return;
    }

    run_body(template, invocation, invocation->output, tail_depth);
    if (pending.template)
        run_pending(NULL, invocation->output);
}

void template_invoke(struct template *template, const struct invocation *invocation)
{
    invoke_at(template, invocation, 0);
}

/* A template with a type jumps only to one with the same: one check then serves all the turns. */
static bool may_jump(const struct invoker *invoker, const struct template *target)
{
    const struct sequence_type *type = invoker->tail_of->type;

    return !type || ((invoker->is_whole || type->occurrence == ANY_NUMBER) &&
                     types_are_identical(type, target->type));
}

void template_invoke_last(struct template *template, const struct invocation *invocation)
{
    const struct invoker *invoker = invocation->invoker;
    unsigned tail_depth = invoker && invoker->tail_of ? next_tail_depth() : 0;

    if (tail_depth < DEEPEST_TAIL || !may_jump(invoker, template)) {
        invoke_at(template, invocation, tail_depth);
        return;
    }

    pending.template = template;
    pending.invoker = invocation->invoker;
    pending.context = *invocation->context;
    pending.host = *invocation->context->host;
    pending.arguments.count = 0;
    for (size_t i = 0; i < invocation->arguments.count; i++)
        HEAP_ADD(pending.arguments, invocation->arguments.items[i]);
}
