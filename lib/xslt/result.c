#include "xslt/result.h"

#include "base/outfile.h"
#include "base/path.h"
#include "base/uri.h"
#include "xdm/array.h"
#include "xpath/resources.h"

struct results {
    struct xslt_result *principal;
    struct table uris; /* of the result documents; NULL again for one that has failed */
    bool has_explicit_principal;
};

/* A sink that starts the serializer when the first content comes, and then steps aside. */
struct starter {
    struct sink sink;
    struct output *output;
    const struct xslt_result *result;
    struct serializer *serializer;
};

struct making {
    struct xslt_result *result;
    const struct output_format *format;
    struct producer producer;
    const struct results *implicit_in; /* set for the result that no instruction has asked for */
};

static struct sink *start(struct sink *sink)
{
    struct starter *starter = (struct starter *)sink;

    starter->serializer = serializer_new(starter->result->serialization, starter->result->stream);
    return starter->output->sink = serializer_sink(starter->serializer);
}

static void start_with_tag(struct sink *sink, const struct tag *tag)
{
    sink = start(sink);
    sink->methods->open(sink, tag);
}

static void start_with_text(struct sink *sink, struct text text)
{
    sink = start(sink);
    sink->methods->text(sink, text);
}

static void start_with_raw_text(struct sink *sink, struct text text)
{
    sink = start(sink);
    sink->methods->raw_text(sink, text);
}

static void start_with_comment(struct sink *sink, struct text text)
{
    sink = start(sink);
    sink->methods->comment(sink, text);
}

static void start_with_instruction(struct sink *sink, const struct name *target, struct text data)
{
    sink = start(sink);
    sink->methods->instruction(sink, target, data);
}

/* Whether the result is still wanted, now that it is known whether it has content. */
static bool is_wanted(const struct making *making, bool has_content)
{
    const struct results *results = making->implicit_in;

    if (!results)
        return true;
    if (has_content && results->has_explicit_principal)
        error_raise("XTDE1490",
                    "the principal result is written both directly and by xsl:result-document");

    making->result->is_absent =
        !has_content && !results->has_explicit_principal && results->uris.count;
    return !results->has_explicit_principal;
}

static void finish_bytes(struct xslt_result *result, struct serializer *serializer)
{
    result->bytes = serializer_finish(serializer);
    if (result->delivery == XSLT_AS_STRING)
        result->value = value_string(result->bytes);
}

static void serialize_directly(const struct making *making, struct xslt_result *draft)
{
    static const struct sink_methods methods = {start_with_tag,     NULL,
                                                start_with_text,    start_with_raw_text,
                                                start_with_comment, start_with_instruction};
    struct output output;
    struct starter starter = {{&methods}, &output, draft};

    output_start_sink(&output, &starter.sink);
    making->producer.push(making->producer.state, draft->uri, &output);
    if (!is_wanted(making, starter.serializer) || making->result->is_absent)
        return;

    if (!starter.serializer)
        start(&starter.sink);
    finish_bytes(draft, starter.serializer);
    *making->result = *draft;
}

/* Sequence normalization. */
static struct value tree_of(struct value items, const char *separator, const char *uri)
{
    struct output output;
    size_t count = 0;

    output_start_sequence(&output);
    output_open_document(&output, uri);
    VALUE_EACH (item, array_flatten(items)) {
        if (separator && count++)
            output_text(&output, text_of(separator));
        output_item(&output, item);
    }
    output_close(&output);
    return output.items;
}

static struct value collect(const struct making *making, const struct xslt_result *draft,
                            bool as_tree)
{
    const char *separator = draft->serialization->item_separator;
    struct output output;

    output_start_sequence(&output);
    if (as_tree && !separator)
        output_open_document(&output, draft->uri);
    making->producer.push(making->producer.state, draft->uri, &output);

    if (as_tree && separator)
        return tree_of(output.items, separator, draft->uri);
    if (as_tree)
        output_close(&output);
    return output.items;
}

static const struct serialization *parameters_for(const struct making *making)
{
    struct serialization *parameters = heap_copy(&making->format->parameters, sizeof(*parameters));

    if (!value_is_empty(making->result->overrides))
        serialization_set_from_map(parameters, making->result->overrides);
    parameters->yields_characters = making->result->delivery == XSLT_AS_STRING;
    return parameters;
}

/* The result is made in a draft, since xsl:result-document may make the principal one meanwhile. */
static void make(void *argument)
{
    const struct making *making = argument;
    struct xslt_result draft = *making->result;
    bool serializes = draft.delivery >= XSLT_SERIALIZED;

    draft.serialization = making->result->serialization = parameters_for(making);
    if (serializes && !serialization_needs_items(draft.serialization)) {
        serialize_directly(making, &draft);
        return;
    }

    bool builds_tree = making->format->build_tree ? making->format->build_tree == CHOICE_YES
                                                  : draft.serialization->method < METHOD_JSON;
    bool as_tree = draft.delivery == XSLT_TREE || (draft.delivery != XSLT_RAW && builds_tree);

    draft.value = collect(making, &draft, as_tree);
    if (!is_wanted(making, !value_is_empty(as_tree ? node_first_child(draft.value) : draft.value)))
        return;

    draft.is_absent = making->result->is_absent;
    if (serializes && !draft.is_absent) {
        struct serializer *serializer = serializer_new(draft.serialization, draft.stream);

        serializer_write(serializer, draft.value);
        finish_bytes(&draft, serializer);
    }
    *making->result = draft;
}

void result_make_principal(struct transformation *transformation, struct xslt_result *result,
                           struct producer producer)
{
    const struct package *top = transformation->stylesheet->top;
    struct output_format format = *output_format_named(top, NULL);
    struct results *outer = transformation->results;
    struct results results = {result, HEAP_TABLE};

    *result = (struct xslt_result){result->delivery, result->stream, result->overrides,
                                   transformation->settings.base_output_uri};
    format.parameters.never_defaults_to_xhtml = element_is_backwards(top->root);

    transformation->results = &results;
    const struct error *error =
        error_catch(make, &(struct making){result, &format, producer, &results});
    transformation->results = outer;
    if (error)
        error_throw(error);
}

static void make_file(void *argument)
{
    struct making *making = argument;
    const char *path = heap_adopt(uri_to_path(making->result->uri));
    struct diag diag = {0};
    struct outfile file;

    if (!path)
        error_raise("FOER0000", "only files can be written, not %s", making->result->uri);
    if (!path_make_folders(heap_adopt(path_folder(path)), &diag) ||
        !outfile_open(&file, path, &diag))
        error_raise_diag("FOER0000", &diag);

    making->result->delivery = XSLT_SERIALIZED;
    making->result->stream = file.stream;

    const struct site *site = error_site;
    const struct error *error = error_catch(make, making);
    if (error) {
        outfile_abandon(&file);
        error_throw(error);
    }

    error_site = site;
    if (!outfile_commit(&file, &diag))
        error_raise_diag("FOER0000", &diag);
}

/* One spelling for all URIs of a file. */
static const char *identity_of(const char *uri)
{
    const char *path = heap_adopt(uri_to_path(uri));

    return path ? heap_adopt(path_absolute(path)) : uri;
}

static noreturn void fail_read_and_written(const char *uri)
{
    error_raise("XTDE1500", "%s is both read and written", heap_adopt(uri_for_display(uri)));
}

void result_check_unwritten(const struct transformation *transformation, const char *uri)
{
    const struct results *results = transformation->results;

    if (results && results->uris.count && !transformation->settings.handlers.result_document &&
        table_get(&results->uris, text_of(identity_of(uri))))
        fail_read_and_written(uri);
}

static void make_secondary(struct transformation *transformation, struct making *making)
{
    const struct xslt_handlers *handlers = &transformation->settings.handlers;
    struct table *uris = &transformation->results->uris;
    const char *uri = making->result->uri;
    struct text identity = text_of(identity_of(uri));

    if (table_get(uris, identity))
        error_raise("XTDE1490", "%s is written twice", heap_adopt(uri_for_display(uri)));
    if (resources_were_read(transformation->run, uri))
        fail_read_and_written(uri);

    table_put(uris, identity, (void *)uri);
    const struct error *error = error_catch(handlers->result_document ? make : make_file, making);
    if (error) {
        table_put(uris, identity, NULL);
        error_throw(error);
    }

    if (handlers->result_document)
        handlers->result_document(transformation->result_user, making->result);
}

void result_make_document(struct transformation *transformation, struct text href,
                          const struct output_format *format, struct producer producer)
{
    struct results *results = transformation->results;
    const char *base = transformation->settings.base_output_uri;

    if (!uri_is_valid(href))
        error_raise("XTDE0030", "'%.*s' is not a valid URI", TEXT_ARG(href));

    const char *uri = resolve_uri(href, base ? base : heap_adopt(uri_from_path("./")));
    if (href.length && !(base && strcmp(identity_of(uri), identity_of(base)) == 0)) {
        struct xslt_result result = {transformation->settings.handlers.delivery, .uri = uri};

        make_secondary(transformation, &(struct making){&result, format, producer});
        return;
    }

    if (results->has_explicit_principal)
        error_raise("XTDE1490", "the principal result is written twice");
    results->has_explicit_principal = true;
    make(&(struct making){results->principal, format, producer});
}
