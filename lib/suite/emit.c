/* The top level of a compiled suite. */
#include "suite/emit.h"

#include "suite/reading.h"
#include "xdm/document.h"
#include "xdm/error.h"

static const char runtime_text[] = {
#include "runtime/suite.xsl.inc"
};

void emit_setting(struct code *code, const struct suite *suite, struct value declaration)
{
    bool is_copy = !value_is_empty(declaration);
    const struct name *base = NAME("xml", URI_XML, "base");

    if (!is_copy || value_is_empty(node_attribute(declaration, base)))
        xml_write_attribute(code->xml, "xml:base", suite->base_uri);

    if (suite->takes_default_mode && !(is_copy && has_attribute(declaration, "default-mode")))
        code_attribute(code, "_default-mode", "{$xtc:default-mode}");
}

/* What all the files bind alike, and our own two. */
static const struct scope *top_scope(const struct code *code, struct value roots)
{
    const struct scope *first = node_scope(value_first(roots));
    const struct scope *common = first;

    VALUE_EACH (root, roots) {
        for (uint32_t i = 0; i < first->count; i++) {
            if (scope_lookup(node_scope(root), first->bindings[i].prefix) != first->bindings[i].uri)
                common = scope_bind(common, first->bindings[i].prefix, NO_NAME);
        }
    }
    return scope_bind(scope_bind(common, code->xslt_prefix, URI_XSLT), code->own_prefix, URI_SUITE);
}

static void open_stylesheet(struct code *code, const struct suite *suite)
{
    static const char *const passed_on[] = {"xpath-default-namespace", "default-collation",
                                            "expand-text"};
    struct value root = value_first(suite->roots);
    bool is_xtc = suite->format == FORMAT_XTC;
    struct text excluded = node_attribute_text(root, "exclude-result-prefixes");

    code_open(code, "xsl:stylesheet");
    code_place(code, root, top_scope(code, suite->roots));
    code_expression(code, "version", suite->version);

    if (!is_xtc) {
        code_attribute(code, "exclude-result-prefixes", "%s", code->own_prefix);
        return;
    }

    if (text_find(excluded, TEXT("#all")))
        code_expression(code, "exclude-result-prefixes", excluded);
    else
        code_attribute(code, "exclude-result-prefixes", "%s %s %.*s", code->own_prefix,
                       node_name(root)->prefix[0] ? node_name(root)->prefix : "#default",
                       TEXT_ARG(excluded.data ? excluded : TEXT("")));
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        code_expression(code, passed_on[i], node_attribute_text(root, passed_on[i]));
}

static void write_static(struct code *code, const char *name, const char *select)
{
    code_open(code, "xsl:param");
    code_attribute(code, "name", "xtc:%s", name);
    code_attribute(code, "static", "yes");
    if (select)
        code_attribute(code, "select", "%s", select);
    else
        code_attribute(code, "required", "yes");
    code_close(code);
}

static void write_helper(struct code *code, struct value helper)
{
    if (has_attribute(helper, "stylesheet")) {
        code_open(code, "xsl:import");
        code_locate(code, helper);
        xml_write_attribute(code->xml, "href", uri_attribute(helper, "stylesheet"));
        code_close(code);
    } else if (has_attribute(helper, "package-name")) {
        code_open(code, "xsl:use-package");
        code_locate(code, helper);
        code_expression(code, "name", node_attribute_text(helper, "package-name"));
        code_expression(code, "package-version", node_attribute_text(helper, "package-version"));
        code_close(code);
    }
}

static void write_imports(struct code *code, const struct suite *suite)
{
    code_comment(code, "xsl-run sets these; another processor may set the module");
    write_static(code, "module",
                 suite->module_uri ? code_literal(text_of(suite->module_uri)) : NULL);
    write_static(code, "hosted", "false()");
    write_static(code, "imported", suite->is_external ? "false()" : "true()");

    code_comment(code, "The module under test");
    code_open(code, "xsl:import");
    code_attribute(code, "_href", "{$xtc:module}");
    code_attribute(code, "use-when", "$xtc:imported");
    code_close(code);

    VALUE_EACH (helper, suite->helpers)
        write_helper(code, helper);
}

/* The runtime's declarations stand on their own, whatever the suite's top level says. */
static void write_runtime_part(struct code *code, struct value declaration)
{
    code_open_copy(code, declaration);
    code_copy_attributes(code, declaration);

    if (!node_is_element(declaration, URI_XSLT, "output")) {
        code_attribute(code, "version", "3.0");
        code_attribute(code, "exclude-result-prefixes", "#all");
        xml_write_attribute(code->xml, "xpath-default-namespace", "");
    }
    code_copy_content(code, declaration);
    code_close(code);
}

static bool is_needed(const struct code *code, struct value declaration)
{
    const char *uri = name_attribute(declaration, "name")->uri;

    return uri == URI_SUITE || uri == URI_XSLT || code_suite_declares(code, uri);
}

static void write_runtime(struct code *code, struct value runtime, bool statics)
{
    CHILD_EACH (child, node_first_element(runtime)) {
        if (node_kind(child) == NODE_ELEMENT && has_attribute(child, "static") == statics &&
            is_needed(code, child))
            write_runtime_part(code, child);
    }
}

static void write_xspec_global(struct code *code, const char *local, const char *select)
{
    code_open(code, "xsl:variable");
    code_attribute(code, "name", "%s", code_name(code, name_of("x", NAMESPACE_XSPEC, local)));
    code_attribute(code, "select", "%s", select);
    code_close(code);
}

static void write_xspec_globals(struct code *code, const struct suite *suite)
{
    const char *to_uri = code_name(code, NAME("xs", URI_XS, "anyURI"));
    const char *own_uri = value_first(suite->roots).tree->base_uri;

    write_xspec_global(code, "xspec-uri",
                       heap_printf("%s(%s)", to_uri, code_literal(text_of(own_uri))));
    write_xspec_global(code, "stylesheet-uri", code_format(code, "%s($xtc:module)", to_uri));
    write_xspec_global(code, "is-external", suite->is_external ? "true()" : "false()");

    LIST_EACH (global, suite->globals) {
        emit_open_variable(code, (*global)->is_parameter ? "xsl:param" : "xsl:variable",
                           (*global)->name, &(*global)->value);
        emit_setting(code, suite, VALUE_EMPTY);
        emit_close_variable(code, &(*global)->value);
    }
}

static void write_xtc_declarations(struct code *code, const struct suite *suite)
{
    VALUE_EACH (declaration, suite->declarations) {
        code_open_copy(code, declaration);
        code_copy_attributes(code, declaration);
        emit_setting(code, suite, declaration);
        code_copy_content(code, declaration);
        code_close(code);
    }
}

/* How the runtime calls a unit by its number. An empty text keeps each call on one line. */
static void write_dispatch(struct code *code, const struct suite *suite)
{
    code_open(code, "xsl:function");
    code_attribute(code, "name", "xtc:run-unit");
    code_attribute(code, "use-when", "not($xtc:hosted)");
    emit_parameter(code, "number");
    emit_parameter(code, "tests");

    LIST_EACH (unit, suite->units) {
        code_open(code, "xsl:if");
        code_attribute(code, "test", "$number eq %zu", (*unit)->number);
        code_text(code, TEXT(""));
        code_open(code, "xsl:call-template");
        code_attribute(code, "name", "xtc:unit-%zu", (*unit)->number);
        code_text(code, TEXT(""));
        code_open(code, "xsl:with-param");
        code_attribute(code, "name", "xtc:tests");
        code_attribute(code, "select", "$tests");
        code_close(code);
        code_close(code);
        code_close(code);
    }
    code_close(code);
}

static struct value read_runtime(void)
{
    struct diag diag = {0};
    struct xml_source source = {.text = {runtime_text, sizeof(runtime_text)},
                                .name = "the runtime"};
    struct value runtime = document_parse(&source, &diag);

    if (value_is_empty(runtime))
        error_raise_diag("FODC0002", &diag);
    return runtime;
}

struct text suite_emit(const struct suite *suite)
{
    struct value runtime = read_runtime();
    struct code *code = code_start(suite->roots);

    code->offers_test_prefix = suite->format == FORMAT_XTC;
    open_stylesheet(code, suite);
    write_imports(code, suite);
    if (suite->takes_default_mode)
        write_runtime(code, runtime, true);

    code_comment(code, "The suite's declarations");
    if (suite->format == FORMAT_XSPEC)
        write_xspec_globals(code, suite);
    else
        write_xtc_declarations(code, suite);

    LIST_EACH (unit, suite->units) {
        const char *title = (*unit)->title;

        code_comment(code, title ? title : "An untitled test");
        emit_unit(code, suite, *unit);
    }

    code_comment(code, "The runtime. xsl-run has the parts that are not hosted built in");
    code_locate(code, value_first(suite->roots));
    write_runtime(code, runtime, false);
    write_dispatch(code, suite);

    code_comment(code, "What the report says of the tests");
    emit_manifest(code, suite);
    code_close(code);
    return code_finish(code);
}
