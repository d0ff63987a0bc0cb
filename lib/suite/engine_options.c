#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "suite/engine.h"
#include "suite/libxslt.h"
#include "xdm/error.h"
#include "xpath/xpath.h"

static const char *add_parameter(struct engine_options *options, const char *argument,
                                 bool is_expression)
{
    /* The URI in a name may hold an equals sign. */
    bool has_uri = argument[0] == '{' || text_starts_with(text_of(argument), TEXT("Q{"));
    const char *local = has_uri ? strchr(argument, '}') : argument;
    const char *equals = local ? strchr(local, '=') : NULL;

    if (!equals || equals == argument)
        return "expected NAME=VALUE";
    if (!utf8_is_valid(text_of(argument)))
        return "this is not UTF-8";

    char *name = xstrndup(argument, (size_t)(equals - argument));
    LIST_ADD(options->parameters, (struct engine_parameter){name, equals + 1, is_expression});
    return NULL;
}

const char *engine_parse_string(const char *argument, void *options)
{
    return add_parameter(options, argument, false);
}

const char *engine_parse_expression(const char *argument, void *options)
{
    return add_parameter(options, argument, true);
}

const char *engine_parse_name(const char *argument, void *options)
{
    struct engine_options *chosen = options;

    chosen->uses_libxslt = strcmp(argument, "libxslt") == 0;
    return chosen->uses_libxslt || strcmp(argument, "xtc") == 0 ? NULL : "expected xtc or libxslt";
}

const char *engine_name(const struct engine_options *options)
{
    return options->uses_libxslt ? libxslt_name() : "xtc " XTC_VERSION;
}

const char *engine_operand_uri(const char *operand)
{
    bool is_uri = uri_split(text_of(operand)).scheme.data && !path_is_file(operand);

    return is_uri ? heap_string(text_of(operand)) : heap_adopt(uri_from_path(operand));
}

struct value engine_top_element(const char *module_uri)
{
    struct diag diag = {0};
    struct value module =
        document_parse(&(struct xml_source){.uri = module_uri, .trusted = true}, &diag);

    if (value_is_empty(module))
        error_raise_diag("XTSE0165", &diag);
    return node_first_element(module);
}

const struct name *engine_resolve_name(const char *name, const char *module_uri)
{
    const struct scope *scope = scope_bind(&EMPTY_SCOPE, intern(TEXT("xsl")), URI_XSLT);
    struct text lexical = text_of(name[0] == '{' ? heap_printf("Q%s", name) : name);
    const struct name *resolved = NULL;
    enum name_problem problem = scope_resolve_eqname(scope, lexical, NO_NAME, &resolved);

    if (problem == NAME_UNBOUND)
        problem = scope_resolve_eqname(node_scope(engine_top_element(module_uri)), lexical, NO_NAME,
                                       &resolved);

    if (problem == NAME_UNBOUND)
        error_raise("XTSE0280", "the stylesheet does not declare the prefix of '%s'", name);
    if (problem != NAME_RESOLVED)
        error_raise("XTSE0020", "'%s' is not a name", name);
    return resolved;
}

static struct value parameter_value(const struct engine_parameter *parameter)
{
    /* Untyped, so that it becomes whatever type the parameter declares. */
    if (!parameter->is_expression)
        return value_textual(TYPE_UNTYPED, text_of(parameter->value));

    struct statics *statics = statics_new();
    statics->base_uri = heap_adopt(uri_from_path("./"));
    return xpath_evaluate(xpath_compile(text_of(parameter->value), statics, NULL, 0), run_new(),
                          VALUE_EMPTY, NULL);
}

static struct value value_or_advice(const struct engine_parameter *parameter)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct value value = parameter_value(parameter);

        error_untrap(&trap);
        return value;
    }

    struct error *error = HEAP_NEW(struct error, trap.error->code, .site = trap.error->site);
    error->message =
        heap_printf("in -P %s: %s (-p takes a plain string)", parameter->name, trap.error->message);
    error_throw(error);
}

struct xslt_parameters engine_parameters(const struct engine_options *options,
                                         const char *module_uri)
{
    struct xslt_parameters parameters = {0};

    LIST_EACH (parameter, options->parameters)
        HEAP_ADD(parameters,
                 (struct xslt_parameter){engine_resolve_name(parameter->name, module_uri),
                                         value_or_advice(parameter)});
    return parameters;
}

void engine_configure(const struct engine_options *options, struct xslt_parameters parameters,
                      struct xslt_options *compiler)
{
    compiler->checks_assertions = options->checks_assertions;

    LIST_EACH (parameter, parameters)
        HEAP_ADD(compiler->static_parameters, *parameter);
    LIST_EACH (package, options->packages)
        HEAP_ADD(compiler->libraries,
                 (struct xslt_library){.source = {engine_operand_uri(*package)}});
}
