/*
 * The call of the code under test, in up to two forms: as instructions, for a module that is
 * imported, and as the options of fn:transform, for one that is external or on another engine.
 */
#include "suite/emit.h"
#include "suite/reading.h"

/* The result of an XSpec scenario that catches an error. */
static const char caught_error[] =
    "map { 'err': map { 'code': $err:code, 'description': $err:description, "
    "'value': $err:value, 'module': $err:module, "
    "'line-number': $err:line-number, 'column-number': $err:column-number } }";

struct call_writer {
    struct code *code;
    const struct suite *suite;
    const struct suite_invocation *invocation;
};

static const struct name *argument_name(size_t index)
{
    return name_of("xtc", NAMESPACE_SUITE, heap_printf("argument-%zu", index + 1));
}

static const char *reference_to(const struct code *code, const struct name *name)
{
    return heap_printf("$%s", code_name(code, name));
}

static void write_arguments(const struct call_writer *writer)
{
    const struct suite_variables *arguments = &writer->invocation->arguments;

    for (size_t i = 0; i < arguments->count; i++)
        emit_variable(writer->code, argument_name(i), &arguments->items[i]->value);
}

static const char *argument_list(const struct call_writer *writer)
{
    struct buffer list = HEAP_BUFFER;

    for (size_t i = 0; i < writer->invocation->arguments.count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", reference_to(writer->code, argument_name(i)));
    return buffer_string(&list);
}

static void add_entry(struct buffer *map, const char *key, const char *value)
{
    buffer_printf(map, "%s%s: %s", map->length ? ", " : "", key, value);
}

static void add_map(struct buffer *options, const char *key, struct buffer *map)
{
    if (map->length)
        add_entry(options, key, heap_printf("map { %s }", buffer_string(map)));
}

/* A scenario's parameter replaces an outer one of the same name. */
static void add_global_parameters(const struct call_writer *writer, struct buffer *options)
{
    struct table by_name = HEAP_TABLE;
    struct buffer maps[2] = {HEAP_BUFFER, HEAP_BUFFER};

    LIST_EACH (global, writer->suite->globals) {
        if ((*global)->is_parameter)
            table_put(&by_name, name_key((*global)->name), (void *)*global);
    }
    LIST_EACH (parameter, writer->invocation->parameters)
        table_put(&by_name, name_key((*parameter)->name), (void *)*parameter);

    TABLE_EACH (entry, by_name) {
        const struct suite_variable *parameter = entry->value;

        add_entry(&maps[parameter->is_static], emit_qname(parameter->name),
                  reference_to(writer->code, parameter->name));
    }
    add_map(options, "'stylesheet-params'", &maps[false]);
    add_map(options, "'static-params'", &maps[true]);
}

/* XSpec's way to name packages. */
static void add_configuration(const struct call_writer *writer, struct buffer *options)
{
    LIST_EACH (global, writer->suite->globals) {
        if (!name_is((*global)->name, URI_XSPEC, "saxon-config"))
            continue;

        add_entry(options, "'cache'", "false()");
        add_entry(options, "'vendor-options'",
                  heap_printf("map { QName('http://saxon.sf.net/', 'configuration'): %s }",
                              reference_to(writer->code, (*global)->name)));
    }
}

static void add_template_parameters(const struct call_writer *writer, struct buffer *options)
{
    const struct suite_variables *arguments = &writer->invocation->arguments;
    struct buffer maps[2] = {HEAP_BUFFER, HEAP_BUFFER};

    for (size_t i = 0; i < arguments->count; i++)
        add_entry(&maps[arguments->items[i]->is_tunnel], emit_qname(arguments->items[i]->name),
                  reference_to(writer->code, argument_name(i)));

    add_map(options, "'template-params'", &maps[false]);
    add_map(options, "'tunnel-params'", &maps[true]);
}

/* `context` is an expression for the context items. */
static const char *external_call(const struct call_writer *writer, const char *context)
{
    const struct suite_invocation *invocation = writer->invocation;
    struct buffer options = HEAP_BUFFER;

    if (invocation->kind == INVOKE_FUNCTION) {
        add_entry(&options, "'initial-function'", emit_qname(invocation->name));
        add_entry(&options, "'function-params'", heap_printf("[%s]", argument_list(writer)));
    } else {
        if (invocation->name)
            add_entry(&options,
                      invocation->kind == INVOKE_RULES ? "'initial-mode'" : "'initial-template'",
                      emit_qname(invocation->name));
        add_template_parameters(writer, &options);
    }
    add_global_parameters(writer, &options);
    add_configuration(writer, &options);

    if (invocation->kind == INVOKE_RULES)
        return code_format(writer->code, "xtc:apply(%s, map { %s })", context,
                           buffer_string(&options));
    return code_format(writer->code, "xtc:call(%s, map { %s })",
                       invocation->has_context ? context : "()", buffer_string(&options));
}

static void write_template_arguments(const struct call_writer *writer)
{
    const struct suite_variables *arguments = &writer->invocation->arguments;
    struct code *code = writer->code;

    for (size_t i = 0; i < arguments->count; i++) {
        code_open(code, "xsl:with-param");
        code_locate(code, arguments->items[i]->value.origin);
        code_attribute(code, "name", "%s", code_name(code, arguments->items[i]->name));
        code_attribute(code, "select", "%s", reference_to(code, argument_name(i)));
        if (arguments->items[i]->is_tunnel)
            code_attribute(code, "tunnel", "yes");
        code_close(code);
    }
}

static void write_template_call(const struct call_writer *writer, const char *condition)
{
    const struct suite_invocation *invocation = writer->invocation;
    struct code *code = writer->code;
    bool applies = invocation->kind == INVOKE_RULES;

    if (invocation->has_context) {
        code_open(code, applies ? "xsl:apply-templates" : "xsl:for-each");
        code_attribute(code, "select", "%s", reference_to(code, CONTEXT_NAME));
    } else {
        code_open(code, "xsl:call-template");
    }
    code_locate(code, invocation->origin);
    code_attribute(code, "use-when", "%s", condition);

    if (invocation->has_context && !applies)
        code_open(code, "xsl:call-template");
    if (invocation->name)
        code_attribute(code, applies ? "mode" : "name", "%s", code_name(code, invocation->name));
    write_template_arguments(writer);

    if (invocation->has_context && !applies)
        code_close(code);
    code_close(code);
}

static void write_function_call(const struct call_writer *writer)
{
    const struct suite_invocation *invocation = writer->invocation;
    struct code *code = writer->code;

    emit_open_at(code, "xsl:sequence", invocation->origin);
    code_attribute(code, "select", "%s%s(%s)", invocation->kind == INVOKE_VARIABLE ? "$" : "",
                   code_name(code, invocation->name), argument_list(writer));
    code_close(code);
}

/* On another processor xsl:initial-template is the suite's, which hides the module's. */
static const char *import_condition(const struct call_writer *writer)
{
    const struct suite_invocation *invocation = writer->invocation;

    if (invocation->kind == INVOKE_TEMPLATE &&
        name_is(invocation->name, URI_XSLT, "initial-template"))
        return code_format(writer->code, "$xtc:imported and $xtc:hosted");
    return code_format(writer->code, "$xtc:imported");
}

static void write_xspec_call(const struct call_writer *writer)
{
    enum invocation_kind kind = writer->invocation->kind;
    bool is_external = writer->suite->is_external;
    struct code *code = writer->code;

    if (kind == INVOKE_STANDARD_FUNCTION || kind == INVOKE_VARIABLE ||
        (kind == INVOKE_FUNCTION && !is_external)) {
        write_function_call(writer);
        return;
    }

    if (!is_external)
        write_template_call(writer, import_condition(writer));

    code_open(code, "xsl:sequence");
    code_locate(code, writer->invocation->origin);
    if (!is_external)
        code_attribute(code, "use-when", "not(%s)", import_condition(writer));
    code_attribute(code, "select", "%s", external_call(writer, reference_to(code, CONTEXT_NAME)));
    code_close(code);
}

static void write_xtc_external_call(const struct call_writer *writer)
{
    const struct suite_invocation *invocation = writer->invocation;
    struct code *code = writer->code;
    const char *context = ".";

    code_open(code, "xsl:sequence");
    code_attribute(code, "use-when", "not(%s)", import_condition(writer));

    CHILD_EACH (child, invocation->code) {
        if (node_is_element(child, URI_XSLT, "variable"))
            code_copy_element(code, child);
    }
    write_arguments(writer);
    if (invocation->kind == INVOKE_RULES) {
        emit_variable(code, SUITE_NAME("selection"), &invocation->selection);
        context = code_format(code, "$xtc:selection");
    }

    code_open(code, "xsl:sequence");
    code_locate(code, invocation->origin);
    code_attribute(code, "select", "%s", external_call(writer, context));
    code_close(code);
    code_close(code);
}

static void write_xtc_body(const struct call_writer *writer)
{
    struct code *code = writer->code;

    code_attribute(code, "xtc:output", "final");
    if (writer->invocation->kind == INVOKE_CODE) {
        code_copy_content(code, writer->invocation->code);
        return;
    }

    code_open(code, "xsl:sequence");
    code_attribute(code, "use-when", "%s", import_condition(writer));
    code_copy_content(code, writer->invocation->code);
    code_close(code);
    write_xtc_external_call(writer);
}

void emit_invocation(struct code *code, const struct suite *suite,
                     const struct suite_invocation *invocation)
{
    struct call_writer writer = {code, suite, invocation};

    if (suite->format == FORMAT_XSPEC)
        write_arguments(&writer);

    code_open(code, "xsl:variable");
    if (suite->format == FORMAT_XTC)
        code_place(code, invocation->code, node_scope(invocation->code));
    code_attribute(code, "name", "%s", code_name(code, suite_result_name(suite)));
    code_attribute(code, "as", "item()*");

    if (suite->format == FORMAT_XTC) {
        write_xtc_body(&writer);
    } else if (invocation->catches) {
        code_open(code, "xsl:try");
        write_xspec_call(&writer);
        emit_catch(code, caught_error);
        code_close(code);
    } else {
        write_xspec_call(&writer);
    }
    code_close(code);
}
