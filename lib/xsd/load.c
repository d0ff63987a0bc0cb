/* Finds the documents of a schema, and collects their top-level definitions. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "base/uri.h"
#include "xdm/document.h"
#include "xml/resolve.h"
#include "xsd/reader.h"

static const struct {
    const char *element;
    enum symbol_space space;
} definition_kinds[] = {{"element", SYMBOL_ELEMENT},  {"complexType", SYMBOL_TYPE},
                        {"simpleType", SYMBOL_TYPE},  {"attribute", SYMBOL_ATTRIBUTE},
                        {"group", SYMBOL_GROUP},      {"attributeGroup", SYMBOL_ATTRIBUTE_GROUP},
                        {"notation", SYMBOL_NOTATION}};

static void load_schema(struct origin origin);
static void load_description(struct reader *reader, struct value root);

static const char *namespace_in(struct origin origin, const char *attribute)
{
    struct text uri = origin_text(origin, attribute);

    return uri.length ? intern(uri) : NO_NAME;
}

static struct origin open_document(struct reader *reader, struct value root)
{
    struct schema_document *document = HEAP_NEW(struct schema_document, .root = root);
    struct origin origin = {reader, document, NULL, root};
    const char *file = node_place(root).file;

    document->file = file ? file : "<stdin>";
    document->namespace = namespace_in(origin, "targetNamespace");
    return origin;
}

/* Many schemas name the DTD for schemas, which is seldom shipped with them and which few need. */
static struct value parse_source(struct reader *reader, struct xml_source source)
{
    struct diag ignored = {0};

    source.trusted = source.places = true;

    struct value document = document_parse(&source, reader->diag);

    if (value_is_empty(document)) {
        source.skips_dtd = true;
        document = document_parse(&source, &ignored);
        diag_free(&ignored);
    }
    if (value_is_empty(document))
        longjmp(reader->failure, 1);

    diag_free(reader->diag);
    return node_first_element(document);
}

static struct value parse(struct reader *reader, const char *path)
{
    return parse_source(reader, (struct xml_source){.uri = heap_adopt(uri_from_path(path))});
}

/* Whether this is the first time that the file is wanted for that namespace. */
static bool claim(struct reader *reader, const char *namespace, const char *path)
{
    const char *real = heap_adopt(realpath(path, NULL));
    struct table_entry *entry =
        table_enter(&reader->loaded, text_of(heap_printf("%s %s", namespace, real ? real : path)));
    bool is_new = !entry->value;

    entry->value = reader;
    return is_new;
}

/* The path of the file that an attribute refers to. One that is missing is only warned of. */
static const char *locate(struct origin origin, const char *attribute, const char *namespace)
{
    const char *base = node_base_uri(origin.node);
    const char *uri =
        heap_adopt(uri_resolve(origin_required(origin, attribute), text_of(base ? base : "")));
    struct diag diag = {0};
    const char *path = heap_adopt(xml_locate(uri, &diag));

    if (path && access(path, R_OK) != 0) {
        diag_set(&diag, NO_PLACE, "%s", strerror(errno));
        path = NULL;
    }
    if (!path && namespace != URI_XML) {
        const char *why = heap_printf("%s: %s", heap_adopt(uri_for_display(uri)), diag.message);

        diag_warn(origin_place(origin), "left out %s", why);
        table_put(&origin.reader->unread, text_of(namespace), (void *)why);
    }
    diag_free(&diag);
    return path;
}

static void load_file(struct origin referrer, const char *path, const char *namespace)
{
    if (!path || !claim(referrer.reader, namespace, path))
        return;

    struct origin origin = open_document(referrer.reader, parse(referrer.reader, path));
    struct schema_document *document = (struct schema_document *)origin.document;

    if (!origin_is(origin, "schema"))
        origin_fail(referrer, "%s is not an XML Schema", document->file);

    if (document->namespace == NO_NAME && !origin_is(referrer, "import")) {
        document->is_chameleon = true;
        document->namespace = namespace;
    }
    if (document->namespace != namespace)
        origin_fail(referrer, "the target namespace of %s is '%s', not '%s'", document->file,
                    document->namespace, namespace);
    load_schema(origin);
}

static void load_included(struct origin origin)
{
    load_file(origin, locate(origin, "schemaLocation", origin.document->namespace),
              origin.document->namespace);
}

static void load_imported(struct origin origin)
{
    const char *namespace = namespace_in(origin, "namespace");

    if (origin_text(origin, "schemaLocation").length)
        load_file(origin, locate(origin, "schemaLocation", namespace), namespace);
    else
        load_file(origin, heap_adopt(xml_catalog_path(namespace, namespace)), namespace);
}

/* Like the common validators, this takes the first document that is named for a namespace. */
static void import(struct origin origin)
{
    const char *namespace = namespace_in(origin, "namespace");

    if (table_get(&origin.reader->namespaces, text_of(namespace)) || namespace == URI_XS ||
        !origin_text(origin, "schemaLocation").length)
        HEAP_ADD(origin.reader->spare_imports, origin);
    else
        load_imported(origin);
}

static struct definition *new_definition(struct origin origin)
{
    for (size_t i = 0; i < COUNT_OF(definition_kinds); i++) {
        if (origin_is(origin, definition_kinds[i].element)) {
            struct definition *definition = HEAP_NEW(
                struct definition, origin, definition_kinds[i].space, origin_name(origin, NULL));

            definition->origin.definition = definition;
            return definition;
        }
    }
    origin_unexpected(origin);
}

static void define(struct origin origin, bool redefines)
{
    struct definition *definition = new_definition(origin);
    struct table_entry *entry =
        table_enter(&origin.reader->definitions[definition->space], name_key(definition->name));
    struct definition *earlier = entry->value;

    if (redefines && !earlier)
        origin_fail(origin, "there is no %s to redefine", definition->name->local);

    if (redefines) {
        earlier->is_replaced = true;
        definition->redefined = earlier;
    } else if (earlier && earlier->origin.document == origin.document) {
        origin_fail(origin, "%s is already defined at line %u", definition->name->local,
                    origin_place(earlier->origin).line);
    } else if (earlier) {
        return;
    }
    entry->value = definition;
}

static void note_prefixes(struct origin origin)
{
    const struct scope *scope = node_scope(origin.node);
    struct table *prefixes = &origin.reader->schema->prefixes;

    for (size_t i = 0; i < scope->count; i++) {
        struct binding binding = scope->bindings[i];

        if (binding.prefix != NO_NAME && !table_get(prefixes, text_of(binding.uri)))
            table_put(prefixes, text_of(binding.uri), (void *)binding.prefix);
    }
}

static void load_schema(struct origin origin)
{
    vet_schema(origin);
    note_prefixes(origin);
    table_put(&origin.reader->namespaces, text_of(origin.document->namespace), origin.reader);

    ORIGIN_EACH (part, origin) {
        if (origin_is(part, "import")) {
            import(part);
        } else if (origin_is(part, "include")) {
            load_included(part);
        } else if (origin_is(part, "redefine")) {
            load_included(part);
            ORIGIN_EACH (redefinition, part)
                define(redefinition, true);
        } else {
            define(part, false);
        }
    }
}

static bool is_description(struct value node, const char *local)
{
    return node_is_element(node, intern(TEXT("http://schemas.xmlsoap.org/wsdl/")), local) ||
           node_is_element(node, intern(TEXT("http://www.w3.org/ns/wsdl")), local);
}

static void load_linked_description(struct origin origin)
{
    const char *path = locate(origin, "location", namespace_in(origin, "namespace"));

    if (!path || !claim(origin.reader, "WSDL", path))
        return;

    struct value root = parse(origin.reader, path);

    if (node_is_element(root, URI_XS, "schema"))
        load_schema(open_document(origin.reader, root));
    else
        load_description(origin.reader, root);
}

/* The schemas in a WSDL document import one another by namespace alone. */
static void load_embedded(struct origin types)
{
    struct reader *reader = types.reader;

    ORIGIN_EACH (part, types) {
        const char *namespace = namespace_in(part, "targetNamespace");

        if (origin_is(part, "schema"))
            table_put(&reader->namespaces, text_of(namespace), reader);
    }

    ORIGIN_EACH (part, types) {
        if (origin_is(part, "schema"))
            load_schema(open_document(reader, part.node));
        else if (origin_is(part, "import"))
            import(part);
    }
}

static void load_description(struct reader *reader, struct value root)
{
    ORIGIN_EACH (part, open_document(reader, root)) {
        if (is_description(part.node, "types"))
            load_embedded(part);
        else if ((is_description(part.node, "import") || is_description(part.node, "include")) &&
                 origin_text(part, "location").length)
            load_linked_description(part);
    }
}

static void use_catalog_beside(struct reader *reader, const char *path)
{
    const char *catalog = heap_adopt(path_join(heap_adopt(path_folder(path)), "catalog.xml"));
    struct diag ignored = {0};

    /* A file of that name need not be a catalog at all. */
    if (access(catalog, R_OK) == 0)
        xml_add_catalog(catalog, &ignored);
    diag_free(&ignored);
    reader->schema->path = heap_adopt(path_absolute(path));
}

static struct value parse_operand(struct reader *reader, const char *operand)
{
    struct buffer content = HEAP_BUFFER;
    struct input input;

    if (!input_open(&input, operand, reader->diag))
        longjmp(reader->failure, 1);
    if (input.has_path)
        use_catalog_beside(reader, input.name);

    bool is_read = input_read_all(&input, &content, reader->diag);
    struct xml_source source = {
        .text = buffer_text(&content),
        .uri = heap_adopt(xml_source_uri(&(struct xml_source){.input = &input})),
        .name = heap_string(text_of(input.name))};

    input_close(&input);
    if (!is_read)
        longjmp(reader->failure, 1);
    return parse_source(reader, source);
}

void load_main_document(struct reader *reader, const char *operand)
{
    struct origin origin = open_document(reader, parse_operand(reader, operand));

    reader->schema->file = origin.document->file;
    reader->schema->namespace = origin.document->namespace;
    if (reader->schema->path)
        claim(reader, origin.document->namespace, reader->schema->path);

    if (origin_is(origin, "schema"))
        load_schema(origin);
    else if (is_description(origin.node, "definitions") ||
             is_description(origin.node, "description"))
        load_description(reader, origin.node);
    else
        origin_fail(origin, "this is neither an XML Schema nor WSDL: its root is %s",
                    name_display(node_name(origin.node)));
}

bool load_spare_import(struct reader *reader, const char *uri)
{
    for (size_t i = 0; i < reader->spare_imports.count; i++) {
        struct origin origin = reader->spare_imports.items[i];

        if (origin.reader && namespace_in(origin, "namespace") == uri) {
            reader->spare_imports.items[i].reader = NULL;
            load_imported(origin);
            return true;
        }
    }

    if (uri != URI_XML || !claim(reader, uri, ""))
        return false;

    struct xml_source source = {.text = text_of(builtin_xml_schema), .name = "<xml namespace>"};

    load_schema(open_document(reader, parse_source(reader, source)));
    return true;
}
