/* fn:transform (Functions and Operators 3.1, 14.8.1). */
#include "base/uri.h"
#include "xdm/array.h"
#include "xdm/document.h"
#include "xdm/map.h"
#include "xdm/stack.h"
#include "xpath/library/options.h"
#include "xpath/resources.h"
#include "xslt/declaration/function.h"
#include "xslt/library/library.h"

#define STRING_OPTION(request, name)                                                               \
    option_value((request)->options, name, SEQUENCE_TYPE("xs:string"))

enum origin {
    FROM_LOCATION,
    FROM_NODE,
    FROM_TEXT,
    FROM_NAME
};

struct request {
    struct value options;
    const struct statics *statics;
    struct transformation *outer;
    struct value results; /* a map */
};

static bool has_option(const struct request *request, const char *name)
{
    return map_get(request->options, value_string(text_of(name)));
}

static const char *uri_option(const struct request *request, const char *name)
{
    struct value uri = STRING_OPTION(request, name);

    return value_is_empty(uri)
               ? NULL
               : resources_resolve(value_text(uri), request->statics->base_uri, "FOXT0002");
}

static const struct name *name_option(const struct request *request, const char *name)
{
    return option_value(request->options, name, SEQUENCE_TYPE("xs:QName")).name;
}

static void add_parameters(struct xslt_parameters *parameters, const struct request *request,
                           const char *name, bool tunnel)
{
    struct value map = option_value(request->options, name, SEQUENCE_TYPE("map(*)"));
    size_t position = 0;

    for (const struct map_entry *entry;
         !value_is_empty(map) && (entry = map_next(map, &position));) {
        if (entry->key.type != TYPE_QNAME)
            error_raise("FOXT0002", "the keys of %s must be QNames, not %s", name,
                        value_describe(entry->key));
        HEAP_ADD(*parameters, (struct xslt_parameter){entry->key.name, entry->value, tunnel});
    }
}

/* A property that is no flag and does not name the maker is taken as a wish. */
static bool can_offer(const struct name *name, struct text wanted)
{
    struct text actual = text_of(system_property(name));

    if (text_is_flag(actual))
        return text_is_flag(wanted) && text_says_yes(wanted) == text_says_yes(actual);
    if (name_is(name, URI_XSLT, "product-name") || name_is(name, URI_XSLT, "vendor"))
        return text_equal(wanted, actual);
    return true;
}

static void check_processor(const struct request *request)
{
    struct value version =
        option_value(request->options, "xslt-version", SEQUENCE_TYPE("xs:decimal"));
    struct xslt_parameters properties = {0};

    if (!value_is_empty(version) && number_to_double(version) > 3)
        error_raise("FOXT0001", "there is no processor for XSLT %.*s",
                    TEXT_ARG(atomic_text(version)));

    add_parameters(&properties, request, "requested-properties", false);
    LIST_EACH (property, properties) {
        if (!can_offer(property->name, item_string(value_first(property->value))))
            error_raise("FOXT0001", "the processor's %s is %s", name_display(property->name),
                        system_property(property->name));
    }
}

/* The one option that gives the stylesheet, and its value. */
static enum origin find_origin(const struct request *request, struct value *value)
{
    static const struct {
        const char *name;
        enum origin origin;
    } options[] = {
        {"stylesheet-location", FROM_LOCATION},
        {"stylesheet-node", FROM_NODE},
        {"stylesheet-text", FROM_TEXT},
        {"package-location", FROM_LOCATION},
        {"package-node", FROM_NODE},
        {"package-text", FROM_TEXT},
        {"package-name", FROM_NAME},
    };
    size_t count = 0;
    enum origin origin = FROM_LOCATION;

    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!has_option(request, options[i].name))
            continue;

        origin = options[i].origin;
        *value = option_value(request->options, options[i].name,
                              origin == FROM_NODE ? SEQUENCE_TYPE("node()")
                                                  : SEQUENCE_TYPE("xs:string"));
        count++;
    }

    if (count != 1)
        error_raise("FOXT0002", "transform() needs exactly one option that gives the stylesheet");
    return origin;
}

static struct value parse_stylesheet(const struct xml_source *source)
{
    struct diag diag = {0};
    struct value document = document_parse(source, &diag);

    if (value_is_empty(document))
        error_raise_diag("FOXT0002", &diag);
    return document;
}

static struct xslt_source package_named(const struct request *request, struct value name)
{
    struct stylesheet searcher = {*request->outer->options, .modules = HEAP_TABLE};
    struct value range = STRING_OPTION(request, "package-version");
    const struct xslt_library *library = library_find(
        &searcher, value_text(name), value_is_empty(range) ? TEXT("*") : value_text(range));

    if (!library)
        error_raise("FOXT0002", "no package %.*s of this version was given",
                    TEXT_ARG(value_text(name)));
    return library->source;
}

static struct xslt_source source_of(const struct request *request, enum origin origin,
                                    struct value value)
{
    const char *base = uri_option(request, "stylesheet-base-uri");

    if (origin == FROM_NAME)
        return package_named(request, value);
    if (origin == FROM_NODE)
        return (struct xslt_source){base, value};
    if (origin == FROM_LOCATION) {
        const char *uri =
            resources_resolve(value_text(value), request->statics->base_uri, "FOXT0002");
        const char *path = resources_added_file(xslt_run(request->outer), uri);
        struct xml_source file = {
            .uri = path ? heap_adopt(uri_from_path(path)) : uri, .trusted = true, .places = true};

        return (struct xslt_source){path ? uri : NULL, parse_stylesheet(&file)};
    }

    struct value document = parse_stylesheet(&(struct xml_source){.text = value_text(value),
                                                                  .uri = base,
                                                                  .name = "stylesheet-text",
                                                                  .decoded = true,
                                                                  .trusted = true});
    ((struct tree *)document.tree)->base_uri = base;
    return (struct xslt_source){.node = document};
}

/* A stylesheet is compiled once for each origin and set of static parameters. */
static const struct stylesheet *compile(const struct request *request)
{
    struct xslt_options options = *request->outer->options;
    struct value value = VALUE_EMPTY;
    enum origin origin = find_origin(request, &value);
    LIST(struct value) identity = {0};

    options.static_parameters = (struct xslt_parameters){0};
    options.see_module = NULL;
    options.checks_assertions = option_is_true(request->options, "enable-assertions");
    add_parameters(&options.static_parameters, request, "static-params", false);

    HEAP_ADD(identity, value);
    HEAP_ADD(identity, value_integer(origin));
    HEAP_ADD(identity, value_boolean(options.checks_assertions));
    HEAP_ADD(identity,
             value_string(text_of(request->statics->base_uri ? request->statics->base_uri : "")));
    HEAP_ADD(identity, STRING_OPTION(request, "stylesheet-base-uri"));
    HEAP_ADD(identity, STRING_OPTION(request, "package-version"));
    LIST_EACH (parameter, options.static_parameters) {
        HEAP_ADD(identity, value_qname(parameter->name));
        HEAP_ADD(identity, parameter->value);
    }

    bool keeps = !has_option(request, "cache") || option_is_true(request->options, "cache");
    const void **known = keeps
                             ? memo_find(&request->outer->compiled, identity.items, identity.count)
                             : &(const void *){NULL};
    if (!*known) {
        options.source = source_of(request, origin, value);
        *known = xslt_compile(&options);
    }
    return *known;
}

static struct xslt_invocation function_invocation(const struct request *request)
{
    struct value array =
        option_value(request->options, "function-params", SEQUENCE_TYPE("array(*)"));
    struct value *arguments = HEAP_ARRAY(struct value, array.size + 1);

    if (value_is_empty(array))
        error_raise("FOXT0002", "initial-function needs function-params");

    for (size_t i = 0; i < array.size; i++)
        arguments[i] = array_member(array, i);
    return (struct xslt_invocation){XSLT_CALL_FUNCTION, name_option(request, "initial-function"),
                                    .arguments = arguments, .argument_count = array.size};
}

static struct xslt_invocation invocation_of(const struct request *request, struct value source)
{
    struct xslt_invocation invocation = {XSLT_CALL_TEMPLATE,
                                         name_option(request, "initial-template")};
    bool has_selection = has_option(request, "initial-match-selection");
    bool has_mode = has_option(request, "initial-mode");
    bool has_function = has_option(request, "initial-function");
    int entry_count = has_mode + has_function + has_option(request, "initial-template");

    if (entry_count > 1 || (has_selection && !value_is_empty(source)))
        error_raise("FOXT0002", "the options of transform() name more than one way to start");
    if (has_function)
        return function_invocation(request);

    if (!invocation.name && (has_mode || has_selection || !value_is_empty(source))) {
        invocation = (struct xslt_invocation){
            XSLT_APPLY_TEMPLATES, name_option(request, "initial-mode"), source, has_selection};
        if (has_selection)
            invocation.selection =
                option_value(request->options, "initial-match-selection", &ANY_SEQUENCE);
    }
    add_parameters(&invocation.parameters, request, "template-params", false);
    add_parameters(&invocation.parameters, request, "tunnel-params", true);
    return invocation;
}

static enum xslt_delivery delivery_of(const struct request *request)
{
    static const enum xslt_delivery deliveries[] = {XSLT_TREE, XSLT_AS_STRING, XSLT_RAW};
    struct value format = STRING_OPTION(request, "delivery-format");
    int index = choice_index(value_text(format), "document|serialized|raw");

    if (!value_is_empty(format) && index < 0)
        error_raise("FOXT0002", "delivery-format must be document, serialized or raw");
    return index < 0 ? XSLT_AS_DECLARED : deliveries[index];
}

static void keep_result(void *request, const struct xslt_result *result)
{
    struct value *results = &((struct request *)request)->results;

    *results = map_put(*results, value_string(text_of(result->uri ? result->uri : "output")),
                       result->value);
}

static void drop_message(UNUSED void *user, UNUSED const struct xslt_message *message)
{
}

static struct value post_process(const struct request *request, const struct context *context)
{
    struct value function = option_value(request->options, "post-process",
                                         SEQUENCE_TYPE("function(xs:string, item()*) as item()*"));
    struct value results = request->results;
    size_t position = 0;

    for (const struct map_entry *entry;
         !value_is_empty(function) && (entry = map_next(request->results, &position));)
        results = map_put(
            results, entry->key,
            callable_call(function, (struct value[]){entry->key, entry->value}, 2, context));
    return results;
}

static struct transformation *start(struct request *request, const struct stylesheet *stylesheet,
                                    struct value source, const struct context *context)
{
    struct xslt_settings settings = {
        option_value(request->options, "global-context-item", SEQUENCE_TYPE("item()")),
        .base_output_uri = uri_option(request, "base-output-uri"),
        .handlers = request->outer->settings.handlers};

    if (value_is_empty(settings.global_item) && !value_is_empty(source))
        settings.global_item = node_root(source);
    if (has_option(request, "enable-messages") &&
        !option_is_true(request->options, "enable-messages"))
        settings.handlers.message = drop_message;
    add_parameters(&settings.parameters, request, "stylesheet-params", false);
    settings.handlers.delivery = delivery_of(request);
    settings.handlers.result_document = keep_result;

    struct transformation *transformation = xslt_start(stylesheet, &settings);
    transformation->result_user = request;
    transformation->run->now = context->run->now;
    transformation->run->trace = context->run->trace;
    return transformation;
}

static struct value fn_transform(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context)
{
    struct request request = {arguments[0], call->statics, transformation_attach(context->run),
                              map_empty()};
    struct call entry = {error_calls, "fn:transform", &call->expr.site};

    stack_check();
    check_processor(&request);
    const struct stylesheet *stylesheet = compile(&request);
    struct value source = xslt_strip(
        stylesheet, option_value(request.options, "source-node", SEQUENCE_TYPE("node()")), false);
    struct xslt_invocation invocation = invocation_of(&request, source);
    struct xslt_result result = {delivery_of(&request),
                                 .overrides = option_value(request.options, "serialization-params",
                                                           SEQUENCE_TYPE("map(*)"))};
    struct transformation *transformation = start(&request, stylesheet, source, context);

    error_calls = &entry;
    xslt_invoke(transformation, &invocation, &result);
    error_calls = entry.caller;

    if (!result.is_absent)
        keep_result(&request, &result);
    expr_blame(&call->expr);
    return post_process(&request, context);
}

const struct builtin xslt_transform_function[] = {
    {"fn:transform(map(*)) as map(*)", fn_transform, CALLS_FUNCTIONS},
    {0},
};

static const struct callee *find_transform(UNUSED const struct statics *statics,
                                           const struct name *name, size_t arity)
{
    return builtin_find(&transform_functions, name, arity);
}

void xslt_offer_transform(struct statics *statics)
{
    static const struct host host = {.function = find_transform};

    statics->host = &host;
}
