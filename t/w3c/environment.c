#include "environment.h"

#include <stdlib.h>

#include "base/uri.h"
#include "xdm/atomic.h"
#include "xdm/document.h"
#include "xpath/format/symbols.h"
#include "xpath/resources.h"

void environment_prepare_process(void)
{
    const struct collation *case_blind;

    collation_find(TEXT(HTML_COLLATION_URI), &case_blind);
    collation_define(TEXT("http://www.w3.org/2010/09/qt-fots-catalog/collation/caseblind"),
                     case_blind);
    collation_define(TEXT("http://www.w3.org/xslts/collation/caseblind"), case_blind);

    setenv("QTTEST", "42", true);
    setenv("QTTEST2", "other", true);
    setenv("QTTESTEMPTY", "", true);
}

static const char *required(struct value element, const char *attribute)
{
    const char *value = catalog_attribute(element, attribute);

    if (!value)
        error_raise("FOER0000", "%s lacks %s", node_name(element)->local, attribute);
    return value;
}

static const struct table *decimal_formats_of(struct value environment)
{
    struct table *formats = HEAP_NEW(struct table, .allocate = heap_alloc);

    CATALOG_EACH (format, environment, "decimal-format") {
        const struct name *name = catalog_name(format, "name");
        struct symbols *symbols = heap_copy(&DEFAULT_SYMBOLS, sizeof(*symbols));

        for (size_t i = 0; i < SYMBOL_COUNT; i++) {
            const char *symbol = catalog_attribute(format, symbol_names[i]);

            if (symbol)
                symbols->text[i] = text_of(symbol);
        }
        table_put(formats, name ? name_key(name) : TEXT(""), symbols);
    }
    return formats;
}

void environment_fill_statics(struct value environment, struct statics *statics)
{
    CATALOG_EACH (binding, environment, "namespace") {
        const char *prefix = intern(text_of(required(binding, "prefix")));
        const char *uri = intern(text_of(required(binding, "uri")));

        if (prefix == NO_NAME)
            statics->element_uri = uri;
        else
            statics->scope = scope_bind(statics->scope, prefix, uri);
    }

    CATALOG_EACH (base, environment, "static-base-uri")
        statics->base_uri =
            catalog_says(base, "uri", "#UNDEFINED") ? NULL : catalog_uri(base, "uri");

    CATALOG_EACH (collation, environment, "collation") {
        const char *uri = required(collation, "uri");

        if (catalog_flag(collation, "default") &&
            !collation_find(text_of(uri), &statics->collation))
            error_raise("FOCH0002", "there is no collation %s", uri);
    }

    statics->decimal_formats = decimal_formats_of(environment);
}

static struct value parse(struct xml_source source)
{
    struct diag diag = {0};
    struct value document = document_parse(&source, &diag);

    if (value_is_empty(document))
        error_raise_diag("FODC0002", &diag);
    return document;
}

/* The file may have a fragment, which is the ID of an element. */
static struct value parse_file(const char *uri)
{
    struct text id = uri_split(text_of(uri)).fragment;
    struct value document = parse((struct xml_source){
        .uri = id.data ? heap_string(text_between(uri, id.data - 1)) : uri, .trusted = true});

    return id.data ? tree_find_id(document.tree, id) : document;
}

struct value source_parse(struct value source)
{
    struct value content = catalog_child(source, "content");
    const char *file = catalog_uri(source, "file");
    const char *uri = catalog_uri(source, "uri");

    if (catalog_flag(source, "xinclude"))
        error_raise("FOER0000", "XInclude is not supported");
    if (value_is_empty(content) && !file)
        return VALUE_EMPTY;
    if (value_is_empty(content)) {
        struct value document = parse_file(file);

        if (uri && strncmp(uri, "file:", strlen("file:")) != 0)
            ((struct tree *)document.tree)->base_uri = uri;
        return document;
    }

    return parse((struct xml_source){.text = text_trim(node_string(content)),
                                     .uri = uri ? uri : node_base_uri(source),
                                     .decoded = true,
                                     .trusted = true});
}

void source_register(struct value source, struct value document, struct run *run)
{
    const char *uris[] = {catalog_uri(source, "uri"), catalog_uri(source, "file")};

    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        if (uris[i] && value_is_node(document))
            resources_add_document(run, uris[i], document, true);
    }
}

/* A file is read only when it is asked for, since it may be broken on purpose. */
static void add_resource(struct value resource, struct run *run)
{
    const char *uri = catalog_uri(resource, "uri");
    const char *file = catalog_uri(resource, "file");
    const char *path = file ? heap_adopt(uri_to_path(file)) : NULL;

    if (uri && path)
        resources_add_file(run, uri, path, catalog_attribute(resource, "encoding"));
    else if (uri && !file)
        resources_add_document(run, uri, source_parse(resource), false);
}

static void add_collection(struct value collection, struct run *run)
{
    const char *name = catalog_attribute(collection, "uri");
    struct value items = VALUE_EMPTY;
    struct value uris = VALUE_EMPTY;

    CATALOG_EACH (member, collection, NULL) {
        const char *uri = catalog_uri(member, catalog_attribute(member, "uri") ? "uri" : "file");

        if (catalog_is(member, "query")) {
            sequence_add_all(&items, catalog_evaluate(member, node_string(member), VALUE_EMPTY));
        } else if (catalog_is(member, "source")) {
            struct value node = source_parse(member);

            if (value_is_node(node) && node_kind(node) == NODE_DOCUMENT && uri)
                resources_add_document(run, uri, node, false);
            sequence_add_all(&items, node);
        } else if (uri) {
            add_resource(member, run);
            sequence_add(&items, value_string(catalog_content(member)));
        }
        if (uri)
            sequence_add(&uris, value_textual(TYPE_ANY_URI, text_of(uri)));
    }
    resources_add_collection(run, name && *name ? catalog_uri(collection, "uri") : NULL, items,
                             uris);
}

static void ignore_trace(struct run *run UNUSED, struct text line UNUSED)
{
}

void environment_fill_run(struct value environment, struct run *run)
{
    run->trace = ignore_trace;

    CATALOG_EACH (part, environment, NULL) {
        if (catalog_is(part, "function-library"))
            error_raise("FOER0000", "function libraries are not supported");
        if (catalog_is(part, "collection"))
            add_collection(part, run);
        if (catalog_is(part, "resource") ||
            (catalog_is(part, "source") &&
             (catalog_attribute(part, "file") || !catalog_attribute(part, "role"))))
            add_resource(part, run);
    }
}

struct value environment_main_source(struct value environment)
{
    CATALOG_EACH (source, environment, "source") {
        if (catalog_says(source, "role", "."))
            return source;
    }
    return VALUE_EMPTY;
}

struct value environment_context_item(struct value environment, struct value document)
{
    struct value chooser = catalog_child(environment, "context-item");

    if (value_is_empty(chooser))
        chooser = environment_main_source(environment);

    const char *select = catalog_attribute(chooser, "select");

    return select ? catalog_evaluate(chooser, text_of(select), document) : document;
}

struct value parameter_value(struct value parameter)
{
    const char *uri = catalog_uri(parameter, "source");
    const char *type = catalog_attribute(parameter, "as");

    if (uri)
        return parse_file(uri);

    struct value value =
        catalog_evaluate(parameter, text_of(required(parameter, "select")), VALUE_EMPTY);
    enum type declared = type && strncmp(type, "xs:", 3) == 0 ? type_named(type + 3) : TYPE_EMPTY;
    return declared && value_is_atomic(value) && !type_derives(value.type, declared)
               ? atomic_cast(value, declared, NULL)
               : value;
}
