/* A case of the XSLT suite. */
#include "base/uri.h"
#include "environment.h"
#include "outcome.h"
#include "xslt/xslt.h"

struct trial {
    struct value environment;
    struct value document;
    struct xslt_options options;
    struct xslt_settings settings;
    struct xslt_invocation invocation;
    struct xslt_result result;
    const struct stylesheet *stylesheet;
    struct transformation *transformation;
};

static struct value output_of(const struct test_case *test)
{
    struct value output = catalog_child(catalog_child(test->element, "test"), "output");

    return value_is_empty(output) ? catalog_child(case_environment(test), "output") : output;
}

bool case_serializes(const struct test_case *test)
{
    return catalog_flag(output_of(test), "serialize");
}

static struct xslt_parameter parameter_of(struct value element)
{
    return (struct xslt_parameter){catalog_name(element, "name"), parameter_value(element),
                                   catalog_flag(element, "tunnel")};
}

/* From the environment or the test. The test comes second, and so overrides. */
static void add_parts(struct trial *trial, struct value holder)
{
    bool has_principal = false;

    CATALOG_EACH (part, holder, NULL) {
        bool is_secondary = catalog_says(part, "role", "secondary");
        struct xslt_source source = {catalog_uri(part, "file")};

        if (catalog_is(part, "param") && catalog_flag(part, "static")) {
            HEAP_ADD(trial->options.static_parameters, parameter_of(part));
        } else if (catalog_is(part, "param")) {
            HEAP_ADD(trial->settings.parameters, parameter_of(part));
        } else if (catalog_is(part, "package") && is_secondary) {
            /* A package knows its name and version better than the catalog does. */
            HEAP_ADD(trial->options.libraries, (struct xslt_library){.source = source});
        } else if (catalog_is(part, "package") || catalog_is(part, "stylesheet")) {
            if (!is_secondary && !has_principal)
                trial->options.source = source;
            has_principal |= !is_secondary;
        } else if (catalog_is(part, "posture-and-sweep") || catalog_flag(part, "default")) {
            error_raise("FOER0000", "this %s is not supported", node_name(part)->local);
        }
    }
}

/* The stylesheet that a document's xml-stylesheet instruction names. */
static struct xslt_source associated_stylesheet(struct value source, struct value document)
{
    struct value found = catalog_evaluate(
        source,
        TEXT("let $href := replace(processing-instruction('xml-stylesheet')[1],"
             "                     '^.*href=.([^\"'']*).*$', '$1', 's')"
             "return if (starts-with($href, '#')) then (//*[@id = substring($href, 2)])[1]"
             "       else resolve-uri($href, base-uri())"),
        document);

    if (value_is_node(found))
        return (struct xslt_source){.node = found};
    return (struct xslt_source){heap_string(value_text(found))};
}

static void choose_mode(struct xslt_invocation *invocation, struct value mode)
{
    const char *select = catalog_attribute(mode, "select");

    if (catalog_says(mode, "name", "#unnamed"))
        invocation->name = xslt_unnamed_mode();
    else if (!catalog_says(mode, "name", "#default"))
        invocation->name = catalog_name(mode, "name");

    invocation->has_selection = select;
    if (select)
        invocation->selection = catalog_evaluate(mode, text_of(select), VALUE_EMPTY);
}

static struct xslt_invocation invocation_of(struct value test, bool has_source)
{
    struct value template = catalog_child(test, "initial-template");
    struct value function = catalog_child(test, "initial-function");
    struct value mode = catalog_child(test, "initial-mode");
    struct xslt_invocation invocation = {XSLT_APPLY_TEMPLATES};
    LIST(struct value) arguments = {0};

    if (!value_is_empty(function)) {
        CATALOG_EACH (argument, function, "param")
            HEAP_ADD(arguments, parameter_value(argument));
        return (struct xslt_invocation){XSLT_CALL_FUNCTION, catalog_name(function, "name"),
                                        .arguments = arguments.items,
                                        .argument_count = arguments.count};
    }

    if (!value_is_empty(template) || (value_is_empty(mode) && !has_source))
        invocation = (struct xslt_invocation){XSLT_CALL_TEMPLATE, catalog_name(template, "name")};
    else
        choose_mode(&invocation, mode);

    CATALOG_EACH (parameter, value_is_empty(template) ? mode : template, "param")
        HEAP_ADD(invocation.parameters, parameter_of(parameter));
    return invocation;
}

static void keep_message(void *user, const struct xslt_message *message)
{
    struct outcome *outcome = user;

    HEAP_ADD(outcome->messages, HEAP_NEW(struct outcome, .value = message->document));
}

static void note_warning(void *user, const struct site *site UNUSED, const char *text UNUSED)
{
    ((struct outcome *)user)->has_warning = true;
}

static void take_result(struct outcome *outcome, const struct xslt_result *result)
{
    outcome->value = result->value;
    outcome->bytes = result->bytes;
    if (result->delivery == XSLT_SERIALIZED && result->serialization)
        outcome->serialization = heap_copy(result->serialization, sizeof(*result->serialization));
}

static void keep_document(void *user, const struct xslt_result *result)
{
    struct outcome *outcome = user;
    struct outcome *document = HEAP_NEW(struct outcome, .uri = heap_string(text_of(result->uri)));

    take_result(document, result);
    HEAP_ADD(outcome->documents, document);
}

static void direct_output(struct trial *trial, const struct test_case *test, bool serializes,
                          struct outcome *outcome)
{
    struct value output = output_of(test);
    enum xslt_delivery delivery = serializes ? XSLT_SERIALIZED : XSLT_AS_DECLARED;

    outcome->uri = catalog_uri(output, "file");
    if (!outcome->uri)
        outcome->uri = heap_adopt(
            uri_resolve(TEXT("results/output.xml"), text_of(node_base_uri(test->element))));

    trial->settings.base_output_uri = catalog_says(output, "file", "#absent") ? NULL : outcome->uri;
    trial->settings.handlers =
        (struct xslt_handlers){outcome, keep_message, note_warning, keep_document, delivery};

    if (!serializes && catalog_attribute(output, "tree"))
        delivery = catalog_flag(output, "tree") ? XSLT_TREE : XSLT_RAW;
    trial->result.delivery = delivery;
}

static void compile(void *argument)
{
    struct trial *trial = argument;

    trial->stylesheet = xslt_compile(&trial->options);
    if (value_is_node(trial->document))
        trial->document = xslt_strip(trial->stylesheet, trial->document, false);
}

static void start(void *argument)
{
    struct trial *trial = argument;

    trial->transformation = xslt_start(trial->stylesheet, &trial->settings);
}

static void invoke(void *argument)
{
    struct trial *trial = argument;

    xslt_invoke(trial->transformation, &trial->invocation, &trial->result);
}

static const struct error *transform(struct trial *trial)
{
    const struct error *error = error_catch(compile, trial);

    if (error)
        return error;

    trial->settings.global_item = environment_context_item(trial->environment, trial->document);
    error = error_catch(start, trial);
    if (error)
        return error;

    struct run *run = xslt_run(trial->transformation);

    environment_fill_run(trial->environment, run);
    source_register(environment_main_source(trial->environment), trial->document, run);
    return error_catch(invoke, trial);
}

const struct outcome *outcome_of_xslt(const struct test_case *test, bool serializes)
{
    struct value environment = case_environment(test);
    struct value source = environment_main_source(environment);
    struct value body = catalog_child(test->element, "test");
    bool has_source =
        !value_is_empty(source) || !value_is_empty(catalog_child(environment, "context-item"));
    struct outcome *outcome = heap_alloc(sizeof(*outcome));
    struct trial trial = {environment, source_parse(source),
                          .invocation = invocation_of(body, has_source)};

    add_parts(&trial, environment);
    add_parts(&trial, body);
    if (catalog_flag(source, "defines-stylesheet"))
        trial.options.source = associated_stylesheet(source, trial.document);
    if (!trial.options.source.uri && value_is_empty(trial.options.source.node))
        error_raise("FOER0000", "the case names no stylesheet");
    trial.options.checks_assertions = case_depends_on(test, "enable_assertions", NULL);
    direct_output(&trial, test, serializes, outcome);

    outcome->error = transform(&trial);
    if (!outcome->error)
        take_result(outcome, &trial.result);
    return outcome;
}
