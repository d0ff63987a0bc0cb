#include "xpath/resources.h"

#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/document.h"
#include "xml/resolve.h"
#include "xpath/collection.h"
#include "xpath/text_file.h"

/* One result for a URI: a document for one preparation, or a text in one encoding. */
struct reading {
    struct reading *next;
    const void *variant;
    struct value value;
    const struct error *error; /* a failure stays one, too */
};

struct resource {
    const char *path; /* these four are what a host has said of it */
    const char *encoding;
    struct value document;
    bool is_prepared;

    struct reading *documents;
    struct reading *texts;
    struct reading *collections;

    const struct value *items; /* of a collection that a host has defined */
    const struct collection *collection;
};

struct resources {
    struct table by_uri;
};

const char *resources_resolve(struct text reference, const char *base_uri, const char *code)
{
    if (!uri_is_valid(reference))
        error_raise(code, "\"%.*s\" is not a valid URI", TEXT_ARG(reference));
    return heap_adopt(uri_resolve(reference, text_of(base_uri ? base_uri : "")));
}

/* One spelling for all URIs of a file. */
static const char *canonical(const char *uri)
{
    struct uri_parts parts = uri_split(text_of(uri));
    bool is_plain = parts.scheme.data && !parts.query.data && !parts.fragment.data;
    const char *path = is_plain ? heap_adopt(uri_to_path(uri)) : NULL;

    return path ? heap_adopt(uri_from_path(path)) : uri;
}

/* A NULL URI has a resource too, for the default collection. */
static struct resource *resource_at(struct run *run, const char *uri)
{
    struct text key = uri ? text_of(uri) : TEXT("\n");

    if (!run->resources)
        run->resources = HEAP_NEW(struct resources, HEAP_TABLE);

    struct table *table = &run->resources->by_uri;
    struct resource *resource = table_get(table, key);
    if (resource)
        return resource;

    struct table_entry *entry = table_enter(table, heap_text(uri ? text_of(canonical(uri)) : key));
    if (!entry->value)
        entry->value = heap_alloc(sizeof(*resource));
    resource = entry->value;
    table_put(table, heap_text(key), resource);
    return resource;
}

struct request {
    struct run *run;
    const struct statics *statics;
    const char *uri;
    const char *encoding;
    struct resource *resource;
    bool is_json;
    struct value result;
};

/* The remembered outcome of `read`, which is called for the first request of each variant. */
static struct value read_once(struct reading **readings, const void *variant,
                              void (*read)(void *request), struct request *request)
{
    struct reading *reading = *readings;

    while (reading && reading->variant != variant)
        reading = reading->next;

    if (!reading) {
        const struct error *error = error_catch(read, request);

        reading = *readings = HEAP_NEW(struct reading, *readings, variant, request->result, error);
        if (error && error->fatal)
            error_throw(error);
    }

    if (reading->error)
        error_throw(error_new(reading->error->code, reading->error->message));
    return reading->value;
}

static const char *locate(const struct request *request, const char *code)
{
    struct diag diag = {0};

    if (request->resource->path)
        return request->resource->path;
    if (!uri_split(text_of(request->uri)).scheme.data)
        error_raise(code, "there is no base URI to resolve \"%s\" against", request->uri);

    const char *path = heap_adopt(xml_locate(request->uri, &diag));
    if (!path)
        error_raise_diag(code, &diag);
    return path;
}

static struct value parse_file(const char *path, const char *uri)
{
    struct value document = VALUE_EMPTY;
    struct diag diag = {0};
    struct input input;

    if (input_open(&input, path, &diag)) {
        struct xml_source source = {
            .input = &input, .uri = uri, .name = heap_adopt(path_for_display(path))};

        document = document_parse(&source, &diag);
        input_close(&input);
    }

    if (value_is_empty(document))
        error_raise_diag("FODC0002", &diag);
    return document;
}

static void read_document(void *argument)
{
    struct request *request = argument;
    const struct resource *resource = request->resource;
    struct run *run = request->run;
    bool is_fresh = value_is_empty(resource->document);

    request->result = resource->document;
    if (is_fresh) {
        const char *path = locate(request, "FODC0002");
        const char *uri = resource->path ? request->uri : heap_adopt(uri_from_path(path));

        /* A file that a catalog leads to is one document under both URIs. */
        if (resource_at(run, uri) != resource) {
            request->result = resources_document(run, request->statics, uri);
            return;
        }
        request->result = parse_file(path, uri);
    }

    if (run->prepare_document && !resource->is_prepared)
        request->result = run->prepare_document(run, request->statics, request->result, is_fresh);
}

static const void *preparation(const struct run *run, const struct statics *statics)
{
    return run->preparation_of ? run->preparation_of(statics) : NULL;
}

struct value resources_document(struct run *run, const struct statics *statics, const char *uri)
{
    const char *fragment = strchr(uri, '#');

    if (fragment)
        uri = heap_string(text_between(uri, fragment));

    struct request request = {run, statics, uri, .resource = resource_at(run, uri)};
    return read_once(&request.resource->documents, preparation(run, statics), read_document,
                     &request);
}

static void read_text(void *argument)
{
    struct request *request = argument;
    struct buffer bytes = HEAP_BUFFER;
    struct diag diag = {0};

    if (strchr(request->uri, '#'))
        error_raise("FOUT1170", "the URI of a text cannot have a fragment: %s", request->uri);

    const char *path = heap_adopt(path_for_display(locate(request, "FOUT1170")));
    if (!input_read_file(path, &bytes, &diag))
        error_raise_diag("FOUT1170", &diag);

    struct text_hints hints = {path, request->resource->encoding, request->encoding,
                               request->is_json};
    struct text text = text_decode(buffer_text(&bytes), &hints);
    struct text rest = request->is_json ? TEXT("") : text_after(text, xml_characters_length(text));
    if (rest.length) {
        error_raise("FOUT1190", "%s holds the character U+%04X, which XML does not allow", path,
                    (unsigned)utf8_next(&rest));
    }
    request->result = value_string(text);
}

struct text resources_json_text(struct run *run, const char *uri)
{
    static const char as_json;
    struct request request = {run, NULL, uri, NULL, resource_at(run, uri), true};

    return value_text(read_once(&request.resource->texts, &as_json, read_text, &request));
}

struct text resources_text(struct run *run, const char *uri, const char *encoding)
{
    struct request request = {run, NULL, uri, encoding, resource_at(run, uri)};
    const char *variant = encoding ? intern(text_of(encoding)) : NULL;

    return value_text(read_once(&request.resource->texts, variant, read_text, &request));
}

static const struct collection *collection_at(struct run *run, const char *uri)
{
    struct resource *resource = resource_at(run, uri);

    if (!resource->collection && !uri)
        error_raise("FODC0002", "there is no default collection");
    if (!resource->collection)
        resource->collection = collection_list(uri);
    return resource->collection;
}

/* A host's documents are prepared like any other. */
static struct value prepare_items(const struct request *request, struct value items)
{
    struct value prepared = VALUE_EMPTY;

    VALUE_EACH (item, items) {
        const char *uri = value_is_node(item) ? node_document_uri(item) : NULL;

        if (uri && node_same(resource_at(request->run, uri)->document, item))
            item = resources_document(request->run, request->statics, uri);
        sequence_add(&prepared, item);
    }
    return prepared;
}

static void read_collection(void *argument)
{
    struct request *request = argument;
    const struct collection *collection = collection_at(request->run, request->uri);
    const struct value *items = request->resource->items;

    request->result = items ? prepare_items(request, *items)
                            : collection_read(collection, request->run, request->statics);
}

struct value resources_collection(struct run *run, const struct statics *statics, const char *uri)
{
    struct request request = {run, statics, uri, .resource = resource_at(run, uri)};

    return read_once(&request.resource->collections, preparation(run, statics), read_collection,
                     &request);
}

struct value resources_collection_uris(struct run *run, const char *uri)
{
    return collection_at(run, uri)->uris;
}

static bool has_succeeded(const struct reading *reading)
{
    while (reading && reading->error)
        reading = reading->next;
    return reading;
}

bool resources_were_read(struct run *run, const char *uri)
{
    return has_succeeded(resource_at(run, uri)->documents);
}

void resources_add_document(struct run *run, const char *uri, struct value document,
                            bool is_prepared)
{
    struct resource *resource = resource_at(run, uri);

    resource->document = document;
    resource->is_prepared = is_prepared;
    resource->documents = NULL;
}

void resources_add_file(struct run *run, const char *uri, const char *path, const char *encoding)
{
    struct resource *resource = resource_at(run, uri);

    resource->path = heap_string(text_of(path));
    resource->encoding = encoding ? heap_string(text_of(encoding)) : NULL;
}

const char *resources_added_file(struct run *run, const char *uri)
{
    return resource_at(run, uri)->path;
}

void resources_add_collection(struct run *run, const char *uri, struct value items,
                              struct value uris)
{
    struct resource *resource = resource_at(run, uri);

    resource->items = heap_copy(&items, sizeof(items));
    resource->collection = HEAP_NEW(struct collection, uris);
}
