#include "suite/program.h"

#include "base/path.h"
#include "base/uri.h"
#include "suite/host.h"
#include "suite/libxslt_call.h"
#include "xdm/map.h"
#include "xpath/resources.h"

static void keep_message(void *user, const struct xslt_message *message)
{
    struct suite_program *program = user;

    sequence_add(&program->unit.judgement.messages, message->document);
}

static void keep_result_document(void *user, const struct xslt_result *result)
{
    struct suite_program *program = user;
    struct value *documents = &program->unit.judgement.result_documents;

    *documents = map_put(value_is_empty(*documents) ? map_empty() : *documents,
                         host_document_key(program, result->uri), result->value);
}

static bool keeps_final_output(void *user UNUSED, struct value variable)
{
    return !value_is_empty(node_attribute(variable, SUITE_NAME("output")));
}

static const char *error_text(const struct suite_program *program, const struct error *error)
{
    struct buffer text = HEAP_BUFFER;
    struct diag diag = {0};

    compiled_error_to_diag(program->suite, error, &diag);
    diag_format(&diag, &text);
    diag_free(&diag);
    return buffer_string(&text);
}

/* The suite could look this up itself, but fn:doc would read the module as data, not as code. */
static struct value default_mode(const struct suite_program *program)
{
    if (!program->suite->takes_default_mode || program->foreign)
        return value_string(TEXT("#unnamed"));

    struct value top = engine_top_element(program->module_uri);
    const struct name *mode;

    if (scope_resolve_eqname(node_scope(top), node_attribute_text(top, "default-mode"), NO_NAME,
                             &mode) != NAME_RESOLVED)
        return value_string(TEXT("#unnamed"));
    return value_string(text_of(heap_printf("Q{%s}%s", mode->uri, mode->local)));
}

static void compile_suite(void *argument)
{
    struct suite_program *program = argument;
    const struct compiled_suite *suite = program->suite;
    struct xslt_options options = program->module_options;
    const struct xslt_parameter settings[] = {
        {SUITE_NAME("module"), value_string(text_of(program->module_uri))},
        {SUITE_NAME("hosted"), value_boolean(true)},
        {SUITE_NAME("imported"), value_boolean(!suite->is_external && !program->foreign)},
        {SUITE_NAME("default-mode"), default_mode(program)},
    };

    options.source = (struct xslt_source){suite->uri, suite->document};
    if (program->units)
        options.source.node = compiled_excerpt(suite, *program->units);
    options.functions = &host_functions;
    options.keeps_final_output = keeps_final_output;
    engine_configure(program->engine, program->settings.parameters, &options);
    options.checks_assertions |= suite->has_assertions;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        HEAP_ADD(options.static_parameters, settings[i]);

    program->transformation = xslt_start(xslt_compile(&options), &program->settings);
    resources_add_document(xslt_run(program->transformation), suite->uri, suite->document, true);
}

static void announce_to_libxslt(struct suite_program *program, const struct compiled_unit *unit)
{
    bool applies = strcmp(unit->invokes, "rules") == 0;
    struct xslt_invocation invocation = {applies ? XSLT_APPLY_TEMPLATES : XSLT_CALL_TEMPLATE,
                                         unit->name};

    if (strcmp(unit->invokes, "function") == 0)
        program->refusals[unit->number] = "on libxslt: XSLT 1.0 has no functions to call";
    if (strcmp(unit->invokes, "code") == 0)
        program->refusals[unit->number] =
            "on libxslt: a test is one xsl:apply-templates or xsl:call-template, with its "
            "parameters and with variables before it";
    if (!applies && strcmp(unit->invokes, "template") != 0)
        return;

    VALUE_EACH (name, unit->parameters)
        HEAP_ADD(invocation.parameters, (struct xslt_parameter){name.name});
    libxslt_module_expect(program->foreign, &invocation);
}

static const struct compiled_units *units_not_refused(const struct suite_program *program)
{
    struct compiled_units *units = heap_alloc(sizeof(*units));

    LIST_EACH (unit, program->suite->units) {
        if (unit->number && !program->refusals[unit->number])
            HEAP_ADD(*units, unit);
    }
    return units;
}

/* On our side the module is absent, so a unit that names a part of it does not compile. */
static void refuse_if_incomplete(struct suite_program *program, const struct compiled_unit *unit)
{
    program->units = &(struct compiled_units){&unit, 1};

    const struct error *error = error_catch(compile_suite, program);

    program->units = NULL;
    if (!error)
        return;
    if (!error_is(error, "XPST0008") && !error_is(error, "XPST0017") &&
        !error_is(error, "XTSE0650"))
        error_throw(error);

    program->refusals[unit->number] =
        heap_printf("%s\nOn libxslt only the call sees the module's variables and templates.",
                    error_text(program, error));
}

static void compile_for_libxslt(struct suite_program *program)
{
    program->foreign = libxslt_module_new(program->module_uri);
    LIST_EACH (unit, program->suite->units) {
        if (unit->number)
            announce_to_libxslt(program, unit);
    }
    libxslt_module_compile(program->foreign);

    const struct compiled_units *candidates = units_not_refused(program);

    program->units = candidates;
    if (!error_catch(compile_suite, program))
        return;

    /* If the fault lies in no unit, the last compilation raises it. */
    LIST_EACH (unit, *candidates)
        refuse_if_incomplete(program, *unit);
    program->units = units_not_refused(program);
    compile_suite(program);
}

static void compile(void *argument)
{
    struct suite_program *program = argument;

    program->settings.parameters = engine_parameters(program->engine, program->module_uri);
    if (program->engine->uses_libxslt) {
        compile_for_libxslt(program);
        return;
    }

    compile_suite(program);
    if (program->suite->is_external)
        external_prepare(program);
}

/* Whether the suite came through a pipe, and its module is not where that led us to look. */
static bool lacks_base(const struct compiled_suite *suite)
{
    const char *path = heap_adopt(uri_to_path(suite->module_uri));

    return !suite->path && path && !path_is_file(path) &&
           !heap_adopt(xml_catalog_path(NULL, suite->module_uri));
}

struct suite_program *program_compile(const struct compiled_suite *suite,
                                      const struct program_options *options, struct diag *diag)
{
    const char *module_uri = options->module_uri ? options->module_uri : suite->module_uri;
    struct suite_program *program =
        HEAP_NEW(struct suite_program, suite, options->engine, module_uri, .units = options->units,
                 .refusals = HEAP_ARRAY(const char *, suite->highest_number + 1));

    if (!module_uri) {
        diag_set(diag, FILE_PLACE(suite->path),
                 "the suite names no stylesheet: give one, as in `xsl-run STYLESHEET`");
        return NULL;
    }

    if (!options->module_uri && lacks_base(suite)) {
        diag_set(
            diag, FILE_PLACE(heap_adopt(uri_for_display(module_uri))),
            "there is no such stylesheet; for a piped suite, `xtc-gen --base` says where it is");
        return NULL;
    }

    if (options->hooks)
        program->module_options = *options->hooks;
    program->settings = (struct xslt_settings){
        .base_output_uri = heap_printf("%sprincipal-result", suite->folder_uri),
        .handlers = {program, keep_message, NULL, keep_result_document},
    };

    const struct error *error = error_catch(compile, program);
    if (error)
        compiled_error_to_diag(suite, error, diag);
    return error ? NULL : program;
}

bool program_lacks_module(const struct suite_program *program)
{
    return program->externals.count && program->externals.items[0].error;
}

struct unit_call {
    struct suite_program *program;
    const struct compiled_unit *unit;
};

static void call_unit(void *argument)
{
    const struct unit_call *call = argument;
    struct xslt_invocation invocation = {
        XSLT_CALL_TEMPLATE,
        name_of("xtc", NAMESPACE_SUITE, heap_printf("unit-%zu", call->unit->number)),
    };

    HEAP_ADD(invocation.parameters,
             (struct xslt_parameter){SUITE_NAME("tests"), call->program->unit.wanted});
    xslt_invoke(call->program->transformation, &invocation, &(struct xslt_result){XSLT_RAW});
}

static void fail_all(struct suite_program *program, const char *message)
{
    while (!value_is_empty(program->unit.wanted))
        host_judge(program, STATUS_ERROR, message);
}

/* An error outside any test concerns all that are left. */
static void judge_error(struct suite_program *program, const struct error *error)
{
    struct unit_state *unit = &program->unit;
    const char *message = error_text(program, error);

    /* An error may be copied on its way here, but its message is not. */
    LIST_EACH (module, program->externals)
        unit->judgement.is_trouble |= module->error && module->error->message == error->message;
    if (unit->lacks_focus && error_is(error, "XPDY0002"))
        message =
            heap_printf("%s\nThe result is neither nodes nor one item, so use $x:result.", message);

    if (unit->in_test)
        host_judge(program, STATUS_ERROR, message);
    else
        fail_all(program, message);
}

void program_run_unit(struct suite_program *program, const struct compiled_unit *unit,
                      struct value wanted, const struct unit_observer *observer)
{
    program->unit = (struct unit_state){observer, wanted};
    if (program->refusals[unit->number])
        fail_all(program, program->refusals[unit->number]);

    /* An error in a test ends the template, which then runs again for the others. */
    while (!value_is_empty(program->unit.wanted)) {
        program->unit = (struct unit_state){observer, program->unit.wanted};

        const struct error *error = error_catch(call_unit, &(struct unit_call){program, unit});
        if (error)
            judge_error(program, error);
        else
            fail_all(program, "the test was never judged");
    }
}
