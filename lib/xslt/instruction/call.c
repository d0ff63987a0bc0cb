/* The instructions that invoke templates, and their parameters (XSLT 3.0, 6.3, 6.8 and 10.1). */
#include "xslt/declaration/mode.h"
#include "xslt/instruction/instructions.h"
#include "xslt/instruction/sort.h"

#define APPLIES_RULES (USES_RUN | USES_HOST | CREATES_NODES)
#define ARGUMENT_ROOM(expr) ((struct argument *)alloca((expr)->count * sizeof(struct argument)))

enum caller_kind {
    CALLS_BY_NAME,
    APPLIES_TO_ITEMS,
    APPLIES_TO_CHILDREN,
    APPLIES_AGAIN
};

struct passing {
    const struct name *name;
    bool is_tunnel;
};

/* The operands are the items to apply templates to, if any, and the values of the parameters. */
struct caller {
    struct invoker invoker;
    struct package *package;
    const struct passing *passings;
    unsigned changes;

    struct link link; /* xsl:call-template */
    struct template *template;
    struct mode *mode;  /* xsl:apply-templates; NULL for the current one */
    bool only_imported; /* xsl:apply-imports */
};

/* What the instruction hands on. It lives on the stack, and points into itself. */
struct outgoing {
    struct invocation invocation;
    struct context context;
    struct host_state host;
};

static inline void start_outgoing(struct outgoing *outgoing, const struct expr *expr,
                                  const struct context *context, struct output *output,
                                  struct argument *arguments)
{
    const struct caller *caller = (const struct caller *)expr;
    size_t count = 0;

    outgoing->host = host_for_call(context, caller->changes);
    outgoing->context = *context;
    outgoing->context.host = &outgoing->host;

    for (size_t i = 1; i < expr->count; i++) {
        struct argument argument = {caller->passings[i - 1].name,
                                    operand_value(expr->operands[i], context)};

        if (caller->passings[i - 1].is_tunnel)
            outgoing->host.tunnel = arguments_add(outgoing->host.tunnel, argument);
        else
            arguments[count++] = argument;
    }
    outgoing->invocation =
        (struct invocation){&caller->invoker, &outgoing->context, {arguments, count}, output};
}

static void call_push(const struct expr *expr, const struct context *context, struct output *output)
{
    struct argument *room = ARGUMENT_ROOM(expr);
    struct outgoing outgoing;

    start_outgoing(&outgoing, expr, context, output, room);
    template_invoke_last(((const struct caller *)expr)->template, &outgoing.invocation);
}

static inline void start_applying(struct outgoing *outgoing, const struct caller *caller)
{
    if (caller->mode)
        outgoing->host.mode = caller->mode;
    else if (!outgoing->host.mode)
        outgoing->host.mode = mode_unnamed(caller->package);
}

/* Applying templates to items as they come. The parameters wait until there is one. */
struct application {
    const struct expr *expr;
    const struct context *context;
    struct output *output;
    struct argument *room;
    size_t count;
    struct outgoing outgoing;
};

static bool apply_to_next(void *state, struct value item)
{
    struct application *application = state;
    struct outgoing *outgoing = &application->outgoing;

    if (!application->count) {
        start_outgoing(outgoing, application->expr, application->context, application->output,
                       application->room);
        start_applying(outgoing, (const struct caller *)application->expr);
    }

    outgoing->context.item = item;
    outgoing->context.position = ++application->count;
    rules_apply(&outgoing->invocation, &outgoing->host, (struct rule_range){0}, false);
    return true;
}

static void apply_to_stream(const struct expr *expr, const struct context *context,
                            struct output *output)
{
    struct application application;

    application.expr = expr;
    application.context = context;
    application.output = output;
    application.room = ARGUMENT_ROOM(expr);
    application.count = 0;
    expr_each(expr->operands[0], context, apply_to_next, &application);
}

static void apply_to_value(const struct expr *expr, const struct context *context,
                           struct output *output)
{
    struct value items = expr_value(expr->operands[0], context);
    struct argument *room = ARGUMENT_ROOM(expr);
    struct outgoing outgoing;

    if (value_is_empty(items))
        return;

    start_outgoing(&outgoing, expr, context, output, room);
    start_applying(&outgoing, (const struct caller *)expr);
    rules_apply_to_each(&outgoing.invocation, &outgoing.host, items, true);
}

/* Only a whole value has a size, and a last item that a tail call can take. */
static void apply_push(const struct expr *expr, const struct context *context,
                       struct output *output)
{
    const struct stylesheet *stylesheet = ((const struct caller *)expr)->package->stylesheet;
    bool is_tail = ((const struct invoker *)expr)->tail_of != NULL;

    if (expr_streams(expr->operands[0]) && !stylesheet->templates_use_size && !is_tail)
        apply_to_stream(expr, context, output);
    else
        apply_to_value(expr, context, output);
}

static struct value parent_value(const struct expr *expr, const struct context *context)
{
    if (value_is_node(context->item))
        return context->item;

    expr_blame(expr);
    error_raise("XTTE0510",
                "xsl:apply-templates without select needs a node, but the context item is %s",
                value_describe(context_item(context)));
}

static void apply_to_children_push(const struct expr *expr, const struct context *context,
                                   struct output *output)
{
    struct argument *room = ARGUMENT_ROOM(expr);
    struct outgoing outgoing;

    parent_value(expr, context);
    start_outgoing(&outgoing, expr, context, output, room);
    start_applying(&outgoing, (const struct caller *)expr);
    rules_apply_to_children(&outgoing.invocation, &outgoing.host);
}

static void next_match_push(const struct expr *expr, const struct context *context,
                            struct output *output)
{
    struct argument *room = ARGUMENT_ROOM(expr);
    struct outgoing outgoing;

    start_outgoing(&outgoing, expr, context, output, room);
    if (!outgoing.host.rule || !outgoing.host.mode || value_is_empty(context->item))
        error_raise_at(&expr->site, "XTDE0560", "there is no current template rule here");

    struct rule_range range = {outgoing.host.rule, ((const struct caller *)expr)->only_imported};
    rules_apply(&outgoing.invocation, &outgoing.host, range, true);
}

static void call_infer(struct expr *expr)
{
    struct caller *caller = (struct caller *)expr;

    expr->dependencies |= dependencies_of_call(caller->package->stylesheet);
    if (!caller->link.component)
        return;

    caller->template = link_follow(caller->link);
    if (caller->template->type)
        expr->shape = shape_of_type(caller->template->type);
}

static const struct expr_class classes[] = {
    [CALLS_BY_NAME] = {"xsl:call-template", {.push = call_push}, .infer = call_infer},
    [APPLIES_TO_ITEMS] = {"xsl:apply-templates", {.push = apply_push}, APPLIES_RULES},
    [APPLIES_TO_CHILDREN] = {"xsl:apply-templates",
                             {.push = apply_to_children_push},
                             APPLIES_RULES | USES_ITEM},
    [APPLIES_AGAIN] = {"xsl:next-match", {.push = next_match_push}, .infer = call_infer},
};

bool expr_is_invoker(const struct expr *expr)
{
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (expr->class == &classes[i])
            return true;
    }
    return false;
}

static struct caller *make_caller(enum caller_kind kind, const struct element *element,
                                  struct expr *items, struct compiler compiler)
{
    LIST(struct passing) passings = {0};
    struct operand_list operands = {0};

    check_distinct_names(element, XSL_WITH_PARAM, "XTSE0670");
    HEAP_ADD(operands, items);
    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_WITH_PARAM) {
            HEAP_ADD(passings, (struct passing){element_declared_name(child)->expanded,
                                                element_flag(child, "tunnel", false)});
            HEAP_ADD(operands, compile_binding(child, compiler, "XTTE0590"));
        }
    }

    struct caller *caller = INSTRUCTION_OF_LIST(struct caller, &classes[kind], element, operands);
    caller->package = element_package(element);
    caller->passings = passings.items;
    caller->changes = compiler.changes;
    return caller;
}

static bool passes(const struct caller *caller, const struct name *name)
{
    for (size_t i = 0; i + 1 < caller->invoker.expr.count; i++) {
        if (caller->passings[i].name == name && !caller->passings[i].is_tunnel)
            return true;
    }
    return false;
}

static void check_parameters(const struct element *element, const struct caller *caller,
                             const struct template *template)
{
    for (size_t i = 0; i + 1 < caller->invoker.expr.count && !element_is_backwards(element); i++) {
        const struct passing *passing = &caller->passings[i];
        const struct parameter *parameter = template_parameter(template, passing->name);

        if (!passing->is_tunnel && (!parameter || parameter->is_tunnel))
            element_fail(element, "XTSE0680", "the %s has no parameter $%s",
                         component_title(&template->component), name_display(passing->name));
    }

    LIST_EACH (parameter, template->parameters) {
        if (parameter->is_required && !parameter->is_tunnel && !passes(caller, parameter->name))
            element_fail(element, "XTSE0690", "the %s requires the parameter $%s",
                         component_title(&template->component), name_display(parameter->name));
    }
}

struct expr *compile_call_template(const struct element *element, struct compiler compiler)
{
    const struct name *name = element_name(element, "name");
    struct caller *caller = make_caller(CALLS_BY_NAME, element, NULL, compiler);

    caller->link = package_link(caller->package, COMPONENT_TEMPLATE, name, 0);
    if (!caller->link.component && !name_is(name, URI_XSLT, "initial-template"))
        element_check_name(element, name);
    if (!caller->link.component)
        element_fail(element, "XTSE0650", "there is no template named %s", name_display(name));
    check_parameters(element, caller, (const struct template *)caller->link.component);
    return &caller->invoker.expr;
}

/* child::node(), with the error that xsl:apply-templates has for an item that is no node. */
static struct expr *compile_children(const struct element *element)
{
    static const struct expr_class class = {"parent of children", {parent_value}, USES_ITEM};
    struct site site = element_site(element);

    return EXPR_WITH(&simple_map_class, site, expr_with(&class, site, 0, NULL),
                     expr_step(site, AXIS_CHILD, &(struct item_type){KINDS_NODE}));
}

static struct mode *mode_to_apply(const struct element *element)
{
    struct text token = element_token(element, "mode");

    if (text_is(token, "#current"))
        return NULL;
    if (!token.data || text_is(token, "#default"))
        return mode_named(element, element->defaults->mode);
    return mode_named(element, text_is(token, "#unnamed") ? xslt_unnamed_mode()
                                                          : element_resolve(element, token));
}

struct expr *compile_apply_templates(const struct element *element, struct compiler compiler)
{
    struct expr *items = compile_xpath(element, "select", compiler);

    if (element_child(element, XSL_SORT))
        items = compile_sorted(element, items ? items : compile_children(element), compiler);

    struct caller *caller =
        make_caller(items ? APPLIES_TO_ITEMS : APPLIES_TO_CHILDREN, element, items, compiler);
    caller->mode = mode_to_apply(element);
    return &caller->invoker.expr;
}

struct expr *compile_next_match(const struct element *element, struct compiler compiler)
{
    struct caller *caller = make_caller(APPLIES_AGAIN, element, NULL, compiler);

    caller->only_imported = element->kind == XSL_APPLY_IMPORTS;
    for (const struct element *outer = element; caller->only_imported && outer;
         outer = outer->parent) {
        if (outer->kind == XSL_OVERRIDE)
            element_fail(element, "XTSE3460", "use xsl:next-match to reach an overridden rule");
    }
    return &caller->invoker.expr;
}
