/* Transforms whole documents. */
#include "suite/engine.h"
#include "suite/libxslt.h"
#include "xdm/error.h"
#include "xpath/resources.h"

struct transformer {
    const struct engine_options *options;
    const char *uri;
    struct libxslt_stylesheet *foreign;

    const struct stylesheet *stylesheet;
    struct xslt_parameters parameters;
    struct xslt_invocation invocation;
};

static struct xslt_invocation invocation_of(const struct engine_options *options, const char *uri)
{
    const char *mode = options->initial_mode;

    if (options->initial_template)
        return (struct xslt_invocation){XSLT_CALL_TEMPLATE,
                                        engine_resolve_name(options->initial_template, uri)};
    if (!mode || strcmp(mode, "#default") == 0)
        return (struct xslt_invocation){XSLT_APPLY_TEMPLATES};

    return (struct xslt_invocation){
        XSLT_APPLY_TEMPLATES,
        strcmp(mode, "#unnamed") == 0 ? xslt_unnamed_mode() : engine_resolve_name(mode, uri),
    };
}

const struct transformer *transformer_compile(const struct engine_options *options, const char *uri,
                                              const struct xslt_options *hooks)
{
    struct transformer *transformer =
        HEAP_NEW(struct transformer, options, uri, .invocation = invocation_of(options, uri));

    if (options->uses_libxslt) {
        if (options->initial_template)
            libxslt_refuse("XSLT 1.0 cannot start at a named template");
        transformer->foreign = libxslt_compile(uri, (struct text){0});
        return transformer;
    }

    struct xslt_options compiler = hooks ? *hooks : (struct xslt_options){0};

    transformer->parameters = engine_parameters(options, uri);
    compiler.source = (struct xslt_source){uri};
    engine_configure(options, transformer->parameters, &compiler);
    transformer->stylesheet = xslt_compile(&compiler);
    return transformer;
}

static struct value read_source(const struct transformer_job *job)
{
    struct diag diag = {0};
    struct value document =
        job->parsing ? document_wait(job->parsing, &diag) : document_parse(job->source, &diag);

    error_site = NULL;
    if (value_is_empty(document))
        error_raise_diag("FODC0002", &diag);
    return document;
}

static void run_ours(const struct transformer *transformer, const struct transformer_job *job)
{
    struct xslt_settings settings = {
        .parameters = transformer->parameters,
        .base_output_uri = job->output_uri,
        .handlers = job->handlers,
    };

    if (job->source)
        settings.global_item = xslt_strip(transformer->stylesheet, read_source(job), true);

    struct transformation *transformation = xslt_start(transformer->stylesheet, &settings);
    const char *source_uri = job->source ? node_document_uri(settings.global_item) : NULL;

    if (source_uri)
        resources_add_document(xslt_run(transformation), source_uri, settings.global_item, true);
    xslt_invoke(transformation, &transformer->invocation,
                &(struct xslt_result){XSLT_SERIALIZED, job->stream});
}

void transformer_run(const struct transformer *transformer, const struct transformer_job *job)
{
    if (!transformer->foreign) {
        run_ours(transformer, job);
        return;
    }

    const struct name *mode = transformer->invocation.name;
    struct libxslt_arguments arguments = {0};

    LIST_EACH (parameter, transformer->options->parameters)
        HEAP_ADD(arguments,
                 (struct libxslt_argument){engine_resolve_name(parameter->name, transformer->uri),
                                           parameter->value, parameter->is_expression});
    libxslt_transform(transformer->foreign, mode == xslt_unnamed_mode() ? NULL : mode, arguments,
                      job);
}
