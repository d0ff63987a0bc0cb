/* Starting a transformation, and its three kinds of invocation (XSLT 3.0, 2.3). */
#include "xdm/stack.h"
#include "xpath/xpath.h"
#include "xslt/declaration/declarations.h"
#include "xslt/declaration/function.h"
#include "xslt/declaration/global.h"
#include "xslt/declaration/mode.h"
#include "xslt/result.h"

enum {
    TAIL_CALLS_PER_MEGABYTE = 100000
};

struct entry {
    struct transformation *transformation;
    const struct xslt_invocation *invocation;
    struct component *component;
    struct value selection;
};

void tail_calls_check(size_t count)
{
    if (count % TAIL_CALLS_PER_MEGABYTE == 0 &&
        count / TAIL_CALLS_PER_MEGABYTE >= stack_megabytes())
        error_raise_fatal(
            "XPDY0130",
            "the recursion is still going after %zu calls; if it does end, raise --stack", count);
}

void transformation_warn(const struct context *context, const struct site *site, const char *text)
{
    const struct xslt_handlers *handlers = &transformation_of(context)->settings.handlers;

    if (handlers->warning)
        handlers->warning(handlers->user, site, text);
    else
        diag_warn(site_place(site), "%s", text);
}

struct transformation *transformation_attach(struct run *run)
{
    static const struct xslt_options no_options;

    if (!run->host_data)
        run->host_data = HEAP_NEW(struct transformation, .options = &no_options, .run = run,
                                  .compiled = HEAP_TABLE);
    return run->host_data;
}

static const void *preparation_of(const struct statics *statics)
{
    const struct package *package = statics ? statics->host_data : NULL;

    return package && package->strips_space ? package : NULL;
}

static struct value prepare_document(struct run *run, const struct statics *statics,
                                     struct value document, bool in_place)
{
    const struct package *package = preparation_of(statics);

    if (in_place && document.tree->base_uri)
        result_check_unwritten(run->host_data, document.tree->base_uri);
    return package ? space_strip(package, document, in_place) : document;
}

struct transformation *xslt_start(const struct stylesheet *stylesheet,
                                  const struct xslt_settings *settings)
{
    struct transformation *transformation = transformation_attach(run_new());

    transformation->run->prepare_document = prepare_document;
    transformation->run->preparation_of = preparation_of;
    transformation->stylesheet = stylesheet;
    transformation->options = &stylesheet->options;
    transformation->settings = *settings;
    transformation->result_user = settings->handlers.user;
    transformation->globals = HEAP_ARRAY(struct global_state, stylesheet->global_count + 1);
    transformation->memos = HEAP_ARRAY(struct table, stylesheet->memo_count + 1);
    return transformation;
}

struct run *xslt_run(struct transformation *transformation)
{
    return transformation->run;
}

void *xslt_user(const struct context *context)
{
    return transformation_of(context)->settings.handlers.user;
}

struct value xslt_strip(const struct stylesheet *stylesheet, struct value node, bool in_place)
{
    return space_strip(stylesheet->top, node, in_place);
}

static const struct name *template_name(const struct name *name)
{
    return name ? name : NAME("xsl", URI_XSLT, "initial-template");
}

bool xslt_has_template(const struct stylesheet *stylesheet, const struct name *name)
{
    return package_find(stylesheet->top, COMPONENT_TEMPLATE, template_name(name));
}

static bool is_public(const struct offer *offer)
{
    return offer->visibility == VISIBILITY_PUBLIC || offer->visibility == VISIBILITY_FINAL;
}

static struct component *find_callable(const struct package *top,
                                       const struct xslt_invocation *invocation)
{
    bool is_function = invocation->entry == XSLT_CALL_FUNCTION;
    struct component wanted = {is_function ? COMPONENT_FUNCTION : COMPONENT_TEMPLATE,
                               template_name(invocation->name),
                               is_function ? invocation->argument_count : 0};
    const struct offer *offer = package_offer(top, wanted.kind, wanted.name, wanted.arity);
    const char *code = is_function ? "XTDE0041" : "XTDE0040";

    if (!offer)
        error_raise(code, "the stylesheet has no %s", component_title(&wanted));
    if (!is_public(offer) && !invocation->ignores_visibility)
        error_raise(code, "the %s is private; give it visibility=\"public\"",
                    component_title(&wanted));
    return offer->component;
}

static struct component *find_mode(const struct package *top,
                                   const struct xslt_invocation *invocation)
{
    const struct name *default_name = top->root->defaults->mode;
    const struct name *name = invocation->name ? invocation->name : default_name;
    const struct offer *offer = package_offer(top, COMPONENT_MODE, name, 0);
    bool is_implicit = offer && !offer->component->declarations.count;

    if (offer && (name == xslt_unnamed_mode() || name_equal(name, default_name) ||
                  invocation->ignores_visibility))
        return offer->component;
    if (!offer || (is_implicit && !((const struct mode *)offer->component)->has_own_rules))
        error_raise("XTDE0045", "the stylesheet has no mode %s", name_display(name));
    if (!is_public(offer))
        error_raise("XTDE0045", "the mode %s is private", name_display(name));
    return offer->component;
}

static void push_function(const struct entry *entry, const struct context *context,
                          struct output *output)
{
    const struct callee *callee = function_callee((struct link){entry->component});
    struct value function =
        callee_item(callee, component_element(entry->component)->statics, context);

    output_value(output, callable_call(function, entry->invocation->arguments,
                                       entry->invocation->argument_count, context));
}

static void apply_initial_mode(const struct entry *entry, const struct invocation *invocation,
                               struct host_state *host)
{
    host->mode = (struct mode *)entry->component;
    VALUE_EACH (item, entry->selection) {
        if (value_is_node(item) && entry->transformation->stylesheet->has_accumulators)
            accumulators_restrict(item.tree, &host->mode->accumulators, entry->transformation->run);
    }
    rules_apply_to_each(invocation, host, entry->selection, false);
}

static void push_entry(void *state, const char *uri, struct output *output)
{
    const struct entry *entry = state;
    struct host_state host = {.output_uri = uri, .is_final = true};
    struct context context = {value_first(entry->selection), 1, 1,
                              .run = entry->transformation->run, .host = &host};
    struct invocation invocation = {NULL, &context, .output = output};

    LIST_EACH (parameter, entry->invocation->parameters) {
        struct arguments *arguments = parameter->tunnel ? &host.tunnel : &invocation.arguments;

        *arguments = arguments_add(*arguments,
                                   (struct argument){parameter->name->expanded, parameter->value});
    }

    if (entry->invocation->entry == XSLT_CALL_FUNCTION)
        push_function(entry, &context, output);
    else if (entry->invocation->entry == XSLT_CALL_TEMPLATE)
        template_invoke((struct template *)entry->component, &invocation);
    else
        apply_initial_mode(entry, &invocation, &host);
    error_site = NULL;
}

void xslt_invoke(struct transformation *transformation, const struct xslt_invocation *invocation,
                 struct xslt_result *result)
{
    const struct package *top = transformation->stylesheet->top;
    bool has_selection = invocation->has_selection || !value_is_empty(invocation->selection);
    bool applies = invocation->entry == XSLT_APPLY_TEMPLATES;
    struct entry entry = {transformation, invocation,
                          .selection = has_selection ? invocation->selection
                                                     : transformation->settings.global_item};
    struct producer producer = {push_entry, &entry};
    struct error_trap trap;

    error_site = NULL;
    entry.component = applies ? find_mode(top, invocation) : find_callable(top, invocation);

    globals_check(transformation);
    if (applies && !has_selection && value_is_empty(entry.selection))
        error_raise("XTDE0044", "there is no source document to apply templates to");

    ERROR_TRY (&trap) {
        result_make_principal(transformation, result, producer);
        error_untrap(&trap);
        return;
    }

    /* Only the stylesheet itself may not catch an error of its global variables: its caller may. */
    error_throw(error_is_recoverable(trap.error) ? trap.error
                                                 : heap_copy(trap.error, sizeof(struct error)));
}
