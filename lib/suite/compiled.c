#include "suite/compiled.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/uri.h"
#include "suite/reading.h"
#include "xdm/document.h"
#include "xml/resolve.h"

struct manifest_reader {
    struct compiled_suite *suite;
    const char *suite_id;
    LIST(const char *) paths;     /* of the files, as a report gives them */
    LIST(struct value) templates; /* of the units, in the order of their numbers */
};

static size_t number_attribute(struct value element, const char *name)
{
    const char *digits = markup_attribute(element, name);

    return digits ? strtoul(digits, NULL, 10) : 0;
}

static const char *file_attribute(const struct manifest_reader *reader, struct value element)
{
    size_t index = number_attribute(element, "file") - 1;

    return index < reader->paths.count ? reader->paths.items[index] : NULL;
}

static const char *id_attribute(const struct manifest_reader *reader, struct value element)
{
    return heap_printf("%s::%.*s", reader->suite_id, TEXT_ARG(required_attribute(element, "id")));
}

static struct report_test read_test(const struct manifest_reader *reader,
                                    const struct report_group *group, struct value element)
{
    struct text skip = node_attribute_text(element, "skip");

    return (struct report_test){
        .group = group,
        .id = id_attribute(reader, element),
        .title = markup_attribute(element, "title"),
        .file = file_attribute(reader, element),
        .line = (unsigned)number_attribute(element, "line"),
        .status = skip.data ? STATUS_SKIP : STATUS_ERROR,
        .message = skip,
        .source = node_string(element),
    };
}

static void read_unit(struct manifest_reader *reader, const struct report_group *group,
                      struct value element)
{
    struct compiled_unit unit = {
        .number = number_attribute(element, "number"),
        .name = name_attribute(element, "name"),
    };
    struct text rest = node_attribute_text(element, "parameters");
    const struct name *name;
    struct text word;

    if (unit.number > reader->templates.count)
        suite_mistake(element, "this compiled suite is damaged: run xtc-gen again");
    if (unit.number) {
        unit.invokes = heap_string(required_attribute(element, "invokes"));
        unit.code = reader->templates.items[unit.number - 1];
    }

    while (text_next_word(&rest, &word)) {
        if (scope_resolve_eqname(&EMPTY_SCOPE, word, NO_NAME, &name) == NAME_RESOLVED)
            sequence_add(&unit.parameters, value_qname(name));
    }

    CHILD_EACH (child, element) {
        if (node_is_element(child, URI_SUITE, "setup"))
            unit.setup = node_string(child);
        else if (node_is_element(child, URI_SUITE, "test"))
            HEAP_ADD(unit.tests, read_test(reader, group, child));
    }
    HEAP_ADD(reader->suite->units, unit);
}

static void read_members(struct manifest_reader *reader, const struct report_group *group,
                         struct value parent)
{
    CHILD_EACH (child, parent) {
        if (node_is_element(child, URI_SUITE, "unit"))
            read_unit(reader, group, child);
        if (!node_is_element(child, URI_SUITE, "group"))
            continue;

        read_members(reader,
                     HEAP_NEW(struct report_group, group, id_attribute(reader, child),
                              markup_attribute(child, "title"), file_attribute(reader, child),
                              (unsigned)number_attribute(child, "line")),
                     child);
    }
}

/* Relative to the working directory; NULL for what is no file. */
static const char *path_of(const char *uri)
{
    const char *path = uri && *uri ? heap_adopt(uri_to_path(uri)) : NULL;

    return path ? heap_adopt(path_relative(path, ".")) : NULL;
}

/* The entries are LINE:FILE:LINE. */
static void read_lines(struct compiled_suite *suite, char *next)
{
    while (*next) {
        unsigned line = (unsigned)strtoul(next, &next, 10);
        size_t index = *next == ':' ? strtoul(next + 1, &next, 10) - 1 : SIZE_MAX;

        if (*next != ':' || index >= suite->files.count)
            return;

        const char *uri = suite->files.items[index];
        struct source origin = {*uri ? uri : NULL, (unsigned)strtoul(next + 1, &next, 10)};
        HEAP_ADD(suite->lines, (struct compiled_line){line, origin});
    }
}

static void read_files(struct manifest_reader *reader, struct value manifest)
{
    CHILD_EACH (child, manifest) {
        if (node_is_element(child, URI_SUITE, "lines"))
            read_lines(reader->suite, heap_string(node_string(child)));
        if (!node_is_element(child, URI_SUITE, "file"))
            continue;

        const char *uri = heap_string(required_attribute(child, "href"));
        const char *path = path_of(uri);

        HEAP_ADD(reader->suite->files, uri);
        HEAP_ADD(reader->paths, path);
        if (path && path_is_file(path))
            xml_note_file_read(path);
    }
}

static bool has_own_name(struct value declaration, const char *instruction, struct text start)
{
    const struct name *name;

    return node_is_element(declaration, URI_XSLT, instruction) &&
           scope_resolve_eqname(node_scope(declaration), node_attribute_text(declaration, "name"),
                                NO_NAME, &name) == NAME_RESOLVED &&
           name->uri == URI_SUITE && text_starts_with(text_of(name->local), start);
}

/* xtc:run-unit grows with the suite, and serves only other processors. */
static void sort_declarations(struct manifest_reader *reader, struct value root)
{
    CHILD_EACH (child, root) {
        if (has_own_name(child, "template", TEXT("unit-")))
            HEAP_ADD(reader->templates, child);
        else if (is_element_in(child, URI_XSLT) &&
                 !has_own_name(child, "function", TEXT("run-unit")))
            sequence_add(&reader->suite->declarations, child);
    }
    reader->suite->highest_number = reader->templates.count;
}

static void read_manifest(struct compiled_suite *suite, struct value manifest)
{
    struct manifest_reader reader = {suite};
    const char *base = heap_string(required_attribute(manifest, "base"));
    const char *own_uri = markup_attribute(manifest, "suite");
    bool is_xspec = text_is(required_attribute(manifest, "format"), "xspec");

    if (!text_is(required_attribute(manifest, "version"), COMPILED_VERSION))
        suite_mistake(manifest, "this suite was compiled for another version: run xtc-gen again");

    suite->uri = is_xspec ? base : heap_printf("%s-compiled.xsl", base);
    ((struct tree *)suite->document.tree)->base_uri = suite->uri;
    suite->path = path_of(own_uri);
    suite->module_uri = markup_attribute(manifest, "module");
    suite->folder_uri = heap_adopt(uri_resolve(is_xspec ? TEXT("../") : TEXT("./"), text_of(base)));
    suite->is_external = has_attribute(manifest, "external");
    suite->takes_default_mode = has_attribute(manifest, "takes-default-mode");
    suite->is_narrowed = has_attribute(manifest, "focused");
    suite->has_assertions =
        !value_is_empty(first_element_named(suite->document, NAME("xsl", URI_XSLT, "assert")));

    reader.suite_id = suite->path ? suite->path : "stdin";
    sort_declarations(&reader, node_parent(manifest));
    read_files(&reader, manifest);
    read_members(&reader,
                 HEAP_NEW(struct report_group, NULL, reader.suite_id,
                          markup_attribute(manifest, "title"), suite->path),
                 manifest);
}

static void read_stylesheet(void *argument)
{
    struct compiled_suite *suite = argument;
    struct value root = node_first_element(suite->document);

    if (is_element_in(root, URI_XTC) || is_element_in(root, URI_XSPEC))
        suite_mistake(root, "this suite is not compiled: run `xtc-gen SUITE | xsl-run`");

    CHILD_EACH (child, root) {
        if (is_element_in(root, URI_XSLT) && node_is_element(child, URI_SUITE, "manifest")) {
            read_manifest(suite, child);
            return;
        }
    }
    suite_mistake(root, "this is not a compiled suite; to transform it as a document, add `-`: "
                        "`xsl-run STYLESHEET -`");
}

static const struct compiled_suite *read_text(struct text text, const char *name, struct diag *diag)
{
    struct xml_source source = {.text = text, .name = name, .places = true, .skips_dtd = true};

    if (text_is_blank(text)) {
        diag_set(diag, FILE_PLACE(name),
                 "the input is empty: expected a compiled suite, as in `xtc-gen SUITE | xsl-run` "
                 "(if xtc-gen failed, it has said why)");
        return NULL;
    }

    struct compiled_suite *suite = HEAP_NEW(struct compiled_suite, document_parse(&source, diag));

    if (value_is_empty(suite->document)) {
        char *message = diag->message;

        diag->message = xasprintf("%s; expected a compiled suite, as in `xtc-gen SUITE | xsl-run`, "
                                  "or `-` after the stylesheet for a document",
                                  message);
        free(message);
        return NULL;
    }

    const struct error *error = error_catch(read_stylesheet, suite);
    if (error)
        diag_set(diag, FILE_PLACE(name), "%s", error->message);
    return error ? NULL : suite;
}

const struct compiled_suite *compiled_suite_of(struct text stylesheet, struct diag *diag)
{
    return read_text(stylesheet, "the compiled suite", diag);
}

const struct compiled_suite *compiled_suite_read(const char *operand, struct diag *diag)
{
    const struct compiled_suite *suite = NULL;
    struct buffer content = {0};
    struct input input;

    if (!input_open(&input, operand, diag))
        return NULL;

    if (input_read_all(&input, &content, diag))
        suite = read_text(buffer_text(&content), input.name, diag);
    buffer_free(&content);
    input_close(&input);
    return suite;
}
