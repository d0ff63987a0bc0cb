/* Values and names as XSLT. */
#include "suite/emit.h"
#include "suite/inline_data.h"

const struct name *suite_result_name(const struct suite *suite)
{
    return suite->format == FORMAT_XSPEC ? NAME("x", NAMESPACE_XSPEC, "result")
                                         : NAME("t", NAMESPACE_XTC, "result");
}

const char *emit_qname(const struct name *name)
{
    return heap_printf("QName(%s, '%s')", code_literal(text_of(name->uri)), name->lexical.data);
}

void emit_open_at(struct code *code, const char *instruction, struct value origin)
{
    code_open(code, instruction);
    code_place(code, origin, node_scope(origin));
}

void emit_parameter(struct code *code, const char *name)
{
    code_open(code, "xsl:param");
    code_attribute(code, "name", "%s", name);
    code_close(code);
}

void emit_catch(struct code *code, const char *select)
{
    code_open(code, "xsl:catch");
    code_declare(code, scope_bind(&EMPTY_SCOPE, intern(TEXT("err")), URI_ERR));
    code_attribute(code, "select", "%s", select);
    code_close(code);
}

static bool has_inline_data(const struct suite_value *value)
{
    return !value->is_code && !value->href && !value_is_empty(value->content);
}

static const char *selection_from(const char *document, const struct suite_value *value)
{
    return value->select.data ? heap_printf("%s ! (%.*s)", document, TEXT_ARG(value->select))
                              : document;
}

void emit_open_variable(struct code *code, const char *element, const struct name *name,
                        const struct suite_value *value)
{
    code_open(code, element);
    code_place(code, value->origin, value->scope);
    code_attribute(code, "name", "%s", code_name(code, name));

    if (has_inline_data(value)) {
        code_expression(code, "as", value->as.data ? value->as : TEXT("item()*"));
        return;
    }

    code_expression(code, "as", value->as);
    if (value->href) {
        const char *document = heap_printf("doc(%s)", code_literal(text_of(value->href)));

        code_attribute(code, "select", "%s", selection_from(document, value));
    } else if (value->select.data) {
        code_expression(code, "select", value->select);
    } else if (!value->is_code) {
        code_attribute(code, "select", "()");
    }
}

/* Saxon 12.5 crashes on a path from a variable that holds only text and has no xsl:document. */
static void write_inline_data(struct code *code, const struct suite_value *value)
{
    const char *document = code_format(code, "$xtc:content");

    code_open(code, "xsl:variable");
    code_attribute(code, "name", "xtc:content");
    code_attribute(code, "as", "document-node()");
    code_open(code, "xsl:document");
    inline_data_write(code, value->content);
    code_close(code);
    code_close(code);

    code_open(code, "xsl:sequence");
    code_locate(code, value->origin);
    code_attribute(code, "select", "%s%s", selection_from(document, value),
                   value->select.data ? "" : "/node()");
    code_close(code);
}

void emit_close_variable(struct code *code, const struct suite_value *value)
{
    if (has_inline_data(value)) {
        write_inline_data(code, value);
    } else if (value->is_code && !value_is_empty(value->content)) {
        struct value space = node_attribute(value->content, NAME("xml", URI_XML, "space"));

        if (!value_is_empty(space))
            code_expression(code, "xml:space", node_string(space));
        code_copy_content(code, value->content);
    }
    code_close(code);
}

void emit_variable(struct code *code, const struct name *name, const struct suite_value *value)
{
    emit_open_variable(code, "xsl:variable", name, value);
    emit_close_variable(code, value);
}
