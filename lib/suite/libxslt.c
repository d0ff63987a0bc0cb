#include "suite/libxslt.h"

#include <stdlib.h>

#include <libexslt/exslt.h>
#include <libxslt/documents.h>
#include <libxslt/extra.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>

#include "base/command.h"
#include "base/dynamic.h"
#include "base/outfile.h"
#include "base/uri.h"
#include "suite/content.h"
#include "suite/libxslt_parse.h"
#include "suite/names.h"
#include "xdm/error.h"
#include "xml/library.h"

enum {
    MOST_COMPLAINT_BYTES = 4000
};

/* What libxslt and libxml2 have said since the last result. */
static struct buffer complaints;

/* Why a file could not be read or written whole. That ends the run, where xsltproc would go on. */
static struct diag refusal;

static void load_library(void)
{
    struct diag diag = {0};

    if (!dynamic_load("libexslt.so.0", &diag))
        command_die("%s", diag.message);
}

const char *libxslt_name(void)
{
    load_library();
    int version = *DYNAMIC(xsltLibxsltVersion);

    return heap_printf("libxslt %d.%d.%d", version / 10000, version / 100 % 100, version % 100);
}

void libxslt_refuse(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = heap_vprintf(format, arguments);
    va_end(arguments);

    struct error *error = error_new(SUITE_NAME("libxslt"), heap_printf("on libxslt: %s", message));
    error->fatal = true;
    error_throw(error);
}

PRINTF_LIKE(2) static void take_complaint(void *unused UNUSED, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (complaints.length < MOST_COMPLAINT_BYTES)
        buffer_vprintf(&complaints, format, arguments);
    va_end(arguments);
}

static bool read_uri(const char *uri, struct buffer *content, struct diag *diag)
{
    char *path = xml_locate(uri, diag);
    bool read = path && input_read_file(path, content, diag);

    free(path);
    return read;
}

/* As for xsltproc, a missing document is a warning, and document() gives no nodes. */
static xmlDoc *load(const xmlChar *reference, xmlDict *dictionary, int options UNUSED,
                    void *context UNUSED, xsltLoadType type)
{
    const char *uri = (const char *)reference;
    struct buffer content = {0};
    struct diag diag = {0};
    xmlDoc *document = NULL;

    if (read_uri(uri, &content, &diag)) {
        char *base = xml_located_uri(uri);

        document = libxslt_parse(buffer_text(&content), base, type != XSLT_LOAD_DOCUMENT,
                                 dictionary, &refusal);
        free(base);
    } else {
        take_complaint(NULL, "%s: %s\n", diag.file ? diag.file : uri, diag.message);
    }

    diag_free(&diag);
    buffer_free(&content);
    return document;
}

static int write_to_file(void *file, const char *bytes, int length)
{
    /* The commit notices a failure. */
    fwrite(bytes, 1, (size_t)length, ((struct outfile *)file)->stream);
    return length;
}

static int commit_file(void *file)
{
    bool committed = outfile_commit(file, &refusal);

    free(file);
    return committed ? 0 : -1;
}

/* For exsl:document, whose file is then replaced whole or not at all. */
static xmlOutputBuffer *create_file(const char *uri, xmlCharEncodingHandler *encoder,
                                    int compression UNUSED)
{
    const char *path = heap_adopt(uri_to_path(uri));
    struct outfile *file = xmalloc(sizeof(*file));

    if (path && outfile_open(file, path, &refusal))
        return xmlOutputBufferCreateIO(write_to_file, commit_file, file, encoder);
    free(file);
    return NULL;
}

static void start_library(void)
{
    static bool started;

    complaints.length = 0;
    if (!started)
        load_library();
    xml_library_start();
    xmlSetGenericErrorFunc(NULL, take_complaint);
    DYNAMIC(xsltSetGenericErrorFunc)(NULL, take_complaint);
    if (started)
        return;

    started = true;
    DYNAMIC(exsltRegisterAll)();
    DYNAMIC(xsltRegisterAllExtras)();
    DYNAMIC(xsltSetLoaderFunc)(load);
    xmlOutputBufferCreateFilenameDefault(create_file);
}

static noreturn void raise_failure(const char *summary)
{
    struct text said = text_trim(buffer_text(&complaints));

    if (refusal.message)
        error_raise_diag("FODC0002", &refusal);

    const char *message = heap_printf("%s%s%.*s", summary, said.length ? ": " : "", TEXT_ARG(said));
    complaints.length = 0;
    error_throw(error_new(SUITE_NAME("libxslt"), message));
}

static void pass_on_warnings(void)
{
    if (complaints.length)
        diag_warn(NO_PLACE, "%.*s", TEXT_ARG(text_trim(buffer_text(&complaints))));
    complaints.length = 0;
}

static void release_stylesheet(void *compiled)
{
    DYNAMIC(xsltFreeStylesheet)(compiled);
}

struct libxslt_stylesheet *libxslt_compile(const char *uri, struct text text)
{
    start_library();

    xmlDoc *document = text.data ? libxslt_parse(text, uri, true, NULL, &refusal)
                                 : load((const xmlChar *)uri, NULL, 0, NULL, XSLT_LOAD_START);
    xsltStylesheet *compiled = document ? DYNAMIC(xsltParseStylesheetDoc)(document) : NULL;

    if (!compiled || compiled->errors) {
        if (compiled)
            DYNAMIC(xsltFreeStylesheet)(compiled);
        else
            xmlFreeDoc(document);
        raise_failure("libxslt cannot compile the stylesheet");
    }

    struct libxslt_stylesheet *stylesheet = HEAP_NEW(struct libxslt_stylesheet, compiled);
    heap_on_collect(stylesheet, release_stylesheet, compiled);
    pass_on_warnings();
    return stylesheet;
}

/* libxslt has one channel for messages and errors, but marks an error before it tells of it. */
PRINTF_LIKE(2) static void take_output(void *user, const char *format, ...)
{
    struct libxslt_run *run = user;
    va_list arguments;

    va_start(arguments, format);
    const char *text = heap_vprintf(format, arguments);
    va_end(arguments);

    if (run->context->state != XSLT_STATE_OK)
        take_complaint(NULL, "%s", text);
    else if (!run->handlers.message)
        fputs(text, stderr);
    else if (strcmp(format, "\n") != 0)
        sequence_add(&run->messages, value_string(text_of(text)));
}

static xsltSecurityPrefs *preferences(bool writes_files)
{
    static xsltSecurityPrefs *made[2];

    if (made[writes_files])
        return made[writes_files];

    xsltSecurityPrefs *fresh = made[writes_files] = DYNAMIC(xsltNewSecurityPrefs)();
    DYNAMIC(xsltSetSecurityPrefs)(fresh, XSLT_SECPREF_WRITE_NETWORK, DYNAMIC(xsltSecurityForbid));
    if (!writes_files) {
        DYNAMIC(xsltSetSecurityPrefs)(fresh, XSLT_SECPREF_WRITE_FILE, DYNAMIC(xsltSecurityForbid));
        DYNAMIC(xsltSetSecurityPrefs)
        (fresh, XSLT_SECPREF_CREATE_DIRECTORY, DYNAMIC(xsltSecurityForbid));
    }
    return fresh;
}

void libxslt_start(struct libxslt_run *run, const struct libxslt_stylesheet *stylesheet,
                   xmlDoc *source, const struct xslt_handlers *handlers)
{
    start_library();
    *run = (struct libxslt_run){DYNAMIC(xsltNewTransformContext)(stylesheet->compiled, source),
                                source, .handlers = *handlers};
    if (!run->context)
        memory_exhausted();

    DYNAMIC(xsltSetTransformErrorFunc)(run->context, run, take_output);
    DYNAMIC(xsltSetCtxtSecurityPrefs)(preferences(!handlers->result_document), run->context);
}

static const xmlChar *in_dictionary(const struct libxslt_run *run, const char *string)
{
    return *string ? xmlDictLookup(run->context->dict, (const xmlChar *)string, -1) : NULL;
}

/* libxslt refuses a parameter that is given twice, so the last one of a name is taken. */
static const char **parameter_list(struct libxslt_arguments arguments, bool expressions)
{
    struct table by_name = HEAP_TABLE;
    LIST(const char *) list = {0};

    LIST_EACH (argument, arguments)
        table_put(&by_name, name_key(argument->name), argument);

    TABLE_EACH (entry, by_name) {
        const struct libxslt_argument *argument = entry->value;
        const struct name *name = argument->name;

        if (argument->is_expression != expressions)
            continue;
        HEAP_ADD(list, name->uri[0] ? heap_printf("{%s}%s", name->uri, name->local) : name->local);
        HEAP_ADD(list, argument->value);
    }
    HEAP_ADD(list, NULL);
    return list.items;
}

void libxslt_apply(struct libxslt_run *run, const struct name *mode,
                   struct libxslt_arguments arguments, const char *output_uri)
{
    xsltTransformContext *context = run->context;

    if (mode) {
        context->mode = in_dictionary(run, mode->local);
        context->modeURI = in_dictionary(run, mode->uri);
    }

    /* libxslt takes an escaped path, and checks the right to write there even when it does not. */
    const char *output = output_uri && !run->handlers.result_document
                             ? heap_string(uri_split(text_of(output_uri)).path)
                             : NULL;

    DYNAMIC(xsltQuoteUserParams)(context, parameter_list(arguments, false));
    run->result = DYNAMIC(xsltApplyStylesheetUser)(
        context->style, run->source, parameter_list(arguments, true), output, NULL, context);

    if (context->state != XSLT_STATE_OK || refusal.message) {
        xmlFreeDoc(run->result);
        run->result = NULL;
    }
}

void libxslt_finish(struct libxslt_run *run)
{
    bool failed = !run->result;
    bool terminated = run->context->state == XSLT_STATE_STOPPED && !complaints.length;
    struct value last = VALUE_EMPTY;

    xmlFreeDoc(run->result);
    DYNAMIC(xsltFreeTransformContext)(run->context);
    xmlFreeDoc(run->source);

    VALUE_EACH (text, run->messages) {
        last = content_wrap(text, NULL);
        run->handlers.message(run->handlers.user,
                              &(struct xslt_message){last, NAME("err", URI_ERR, "XTMM9000")});
    }

    if (terminated && !refusal.message) {
        struct error *error =
            error_new(NAME("err", URI_ERR, "XTMM9000"), "xsl:message has ended the transformation");

        error->value = last;
        error_throw(error);
    }
    if (failed)
        raise_failure("the transformation failed on libxslt");
    pass_on_warnings();
}

static bool read_source(const struct xml_source *source, const char *uri, struct buffer *content)
{
    if (source->input)
        return input_read_all(source->input, content, &refusal);
    if (!source->text.data)
        return read_uri(uri, content, &refusal);

    buffer_add(content, source->text);
    return true;
}

void libxslt_transform(const struct libxslt_stylesheet *stylesheet, const struct name *mode,
                       struct libxslt_arguments arguments, const struct transformer_job *job)
{
    const char *uri = heap_adopt(xml_source_uri(job->source));
    struct buffer content = {0};
    struct libxslt_run run;
    xmlDoc *source = NULL;

    start_library();
    if (read_source(job->source, uri, &content))
        source = libxslt_parse(buffer_text(&content), uri, false, NULL, &refusal);
    buffer_free(&content);
    if (!source)
        raise_failure("the source cannot be read");

    libxslt_start(&run, stylesheet, source, &job->handlers);
    libxslt_apply(&run, mode, arguments, job->output_uri);
    if (run.result &&
        DYNAMIC(xsltSaveResultToFile)(job->stream, run.result, stylesheet->compiled) < 0 &&
        !ferror(job->stream)) {
        xmlFreeDoc(run.result);
        run.result = NULL;
    }
    libxslt_finish(&run);
}
