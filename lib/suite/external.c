/* Calls of a module that the suite does not import. Their options are those of fn:transform. */
#include "base/uri.h"
#include "suite/host.h"
#include "suite/libxslt.h"
#include "suite/libxslt_call.h"
#include "suite/reading.h"
#include "xdm/array.h"
#include "xdm/atomic.h"
#include "xdm/deep_equal.h"
#include "xdm/map.h"

struct compilation {
    const struct suite_program *program;
    struct external_module *module;
};

static struct value option(struct value options, const char *key)
{
    const struct value *found = map_get(options, value_string(text_of(key)));

    return found ? *found : VALUE_EMPTY;
}

static void add_parameters(struct xslt_parameters *parameters, struct value map, bool tunnel)
{
    const struct map_entry *entry;

    for (size_t position = 0; map.type == TYPE_MAP && (entry = map_next(map, &position));) {
        if (entry->key.type == TYPE_QNAME)
            HEAP_ADD(*parameters, (struct xslt_parameter){entry->key.name, entry->value, tunnel});
    }
}

/* The command line's come last, and so win. */
static struct xslt_parameters with_command_line(struct value map, struct xslt_parameters given)
{
    struct xslt_parameters parameters = {0};

    add_parameters(&parameters, map, false);
    LIST_EACH (parameter, given)
        HEAP_ADD(parameters, *parameter);
    return parameters;
}

/* XSpec suites name their packages in $x:saxon-config. Nothing else is read from it. */
static void add_packages(struct xslt_options *options, struct value configuration)
{
    for (uint32_t i = 0; value_is_node(configuration) && i < configuration.tree->count; i++) {
        struct value node = tree_node(configuration.tree, i);

        if (node_kind(node) == NODE_ELEMENT && strcmp(node_name(node)->local, "package") == 0 &&
            has_attribute(node, "sourceLocation"))
            HEAP_ADD(options->libraries,
                     (struct xslt_library){markup_attribute(node, "name"),
                                           markup_attribute(node, "version"),
                                           {uri_attribute(node, "sourceLocation")}});
    }
}

static void compile(void *argument)
{
    const struct compilation *compilation = argument;
    const struct suite_program *program = compilation->program;
    struct external_module *module = compilation->module;
    struct xslt_options options = program->module_options;

    options.source = (struct xslt_source){program->module_uri};
    add_parameters(&options.static_parameters, module->static_parameters, false);
    engine_configure(program->engine, program->settings.parameters, &options);
    add_packages(&options, module->configuration);
    module->stylesheet = xslt_compile(&options);
}

/* Whether two maps, or empty sequences, hold the same single atomic values of the same types. */
static bool are_same_atomics(struct value left, struct value right)
{
    const struct map_entry *entry;

    if (value_is_empty(left) || value_is_empty(right))
        return left.type == right.type;

    for (size_t position = 0; (entry = map_next(left, &position));) {
        const struct value *other = map_get(right, entry->key);

        if (!other || !value_is_atomic(*other) || other->type != entry->value.type ||
            !atomic_same_key(*other, entry->value))
            return false;
    }
    return map_size(left) == map_size(right);
}

/* A scenario may catch what a static expression raises, but not that the module is broken. */
static const struct error *beyond_catching(const struct error *error)
{
    if (!error || error->code->uri != URI_ERR)
        return error;

    struct text code = text_of(error->code->local);
    struct error *copy = heap_copy(error, sizeof(*error));

    copy->fatal |= text_starts_with(code, TEXT("XTSE")) || text_starts_with(code, TEXT("XPST"));
    return copy;
}

static const struct external_module *module_for(struct suite_program *program,
                                                struct value static_parameters,
                                                struct value configuration)
{
    struct external_module module = {static_parameters, configuration};

    LIST_EACH (known, program->externals) {
        if (deep_equal(known->configuration, configuration, NULL) &&
            are_same_atomics(known->static_parameters, static_parameters))
            return known;
    }

    module.error = beyond_catching(error_catch(compile, &(struct compilation){program, &module}));
    HEAP_ADD(program->externals, module);
    return &LIST_LAST(program->externals);
}

void external_prepare(struct suite_program *program)
{
    module_for(program, VALUE_EMPTY, VALUE_EMPTY);
}

static struct value configuration_of(struct value options)
{
    struct value vendor = option(options, "vendor-options");
    size_t position = 0;

    return vendor.type == TYPE_MAP && map_size(vendor) ? map_next(vendor, &position)->value
                                                       : VALUE_EMPTY;
}

static struct xslt_invocation invocation_of(struct value options)
{
    struct value function = option(options, "initial-function");
    struct value template = option(options, "initial-template");
    struct value mode = option(options, "initial-mode");
    struct value arguments = option(options, "function-params");
    struct xslt_invocation invocation = {XSLT_APPLY_TEMPLATES};

    if (function.type == TYPE_QNAME && arguments.type == TYPE_ARRAY) {
        struct value *members = HEAP_ARRAY(struct value, arguments.size + 1);

        for (size_t i = 0; i < arguments.size; i++)
            members[i] = array_member(arguments, i);
        return (struct xslt_invocation){XSLT_CALL_FUNCTION, function.name, .arguments = members,
                                        .argument_count = arguments.size};
    }

    if (template.type == TYPE_QNAME)
        invocation = (struct xslt_invocation){XSLT_CALL_TEMPLATE, template.name};
    else if (mode.type == TYPE_QNAME)
        invocation.name = mode.name;

    add_parameters(&invocation.parameters, option(options, "template-params"), false);
    add_parameters(&invocation.parameters, option(options, "tunnel-params"), true);
    return invocation;
}

/* An xsl:result-document without an href makes the principal result. */
static struct value principal_result(const struct suite_program *program,
                                     const struct xslt_result *result)
{
    struct value documents = program->unit.judgement.result_documents;
    struct value key = host_document_key(program, program->settings.base_output_uri);
    const struct value *found = result->is_absent ? map_get(documents, key) : NULL;
    struct value children = VALUE_EMPTY;

    if (!found)
        return result->value;
    if (!value_is_node(*found) || node_kind(*found) != NODE_DOCUMENT)
        return *found;

    CHILD_EACH (child, *found)
        sequence_add(&children, child);
    return children;
}

static struct value call_ours(struct suite_program *program, struct value options,
                              struct xslt_invocation *invocation, struct xslt_settings *settings)
{
    const struct external_module *module =
        module_for(program, option(options, "static-params"), configuration_of(options));
    const struct stylesheet *stylesheet = module->stylesheet;
    struct xslt_result result = {XSLT_RAW};

    if (module->error)
        error_throw(module->error);

    if (value_is_node(invocation->selection))
        invocation->selection = xslt_strip(stylesheet, invocation->selection, false);

    if (invocation->entry != XSLT_APPLY_TEMPLATES)
        settings->global_item = invocation->selection;
    else if (value_is_node(invocation->selection))
        settings->global_item = node_root(invocation->selection);

    xslt_invoke(xslt_start(stylesheet, settings), invocation, &result);
    return principal_result(program, &result);
}

static struct value call_module(struct suite_program *program, struct value context,
                                struct value options)
{
    struct xslt_invocation invocation = invocation_of(options);
    struct xslt_settings settings = program->settings;

    invocation.selection = context;
    invocation.has_selection = invocation.entry == XSLT_APPLY_TEMPLATES;
    settings.parameters =
        with_command_line(option(options, "stylesheet-params"), program->settings.parameters);

    if (!program->foreign)
        return call_ours(program, options, &invocation, &settings);

    if (!value_is_empty(option(options, "static-params")))
        libxslt_refuse("XSLT 1.0 has no static parameters");
    return libxslt_module_call(program->foreign, &invocation, &settings);
}

static struct value apply(const struct value *arguments, struct builtin_call *call UNUSED,
                          const struct context *context)
{
    return call_module(xslt_user(context), arguments[0], arguments[1]);
}

/* Once for each context item, or once without any. */
static struct value call_each(const struct value *arguments, struct builtin_call *call UNUSED,
                              const struct context *context)
{
    struct value results = VALUE_EMPTY;

    if (value_is_empty(arguments[0]))
        return call_module(xslt_user(context), VALUE_EMPTY, arguments[1]);

    VALUE_EACH (item, arguments[0])
        sequence_add_all(&results, call_module(xslt_user(context), item, arguments[1]));
    return results;
}

const struct builtin external_functions[] = {
    {"xtc:apply(item()*, map(*)) as item()*", apply, HAS_EFFECTS | CREATES_NODES},
    {"xtc:call(item()*, map(*)) as item()*", call_each, HAS_EFFECTS | CREATES_NODES},
    {0},
};
