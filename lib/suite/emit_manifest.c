/* The manifest of a compiled suite: what a report says of each test before it has run. */
#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "report/ids.h"
#include "suite/emit.h"

enum {
    LONGEST_SOURCE = 8 * 1024
};

struct manifest_writer {
    struct code *code;
    struct report_ids ids;
    struct buffer source;
    size_t margin; /* the indentation of the element whose source is being written */
};

static void add_escaped(struct manifest_writer *writer, struct text text, char quote)
{
    size_t margin_left = 0;

    for (size_t i = 0; i < text.length && writer->source.length <= LONGEST_SOURCE; i++) {
        char c = text.data[i];

        if (margin_left && (c == ' ' || c == '\t')) {
            margin_left--;
            continue;
        }

        margin_left = c == '\n' ? writer->margin : 0;
        if (c == '&' || c == '<' || c == quote)
            buffer_add_string(&writer->source, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&quot;");
        else
            buffer_add_char(&writer->source, c);
    }
}

static void add_source(struct manifest_writer *writer, struct value node);

static void add_element_source(struct manifest_writer *writer, struct value element)
{
    struct buffer *out = &writer->source;

    buffer_add_char(out, '<');
    buffer_add(out, node_name(element)->lexical);
    ATTRIBUTE_EACH (attribute, element) {
        buffer_printf(out, " %s=\"", node_name(attribute)->lexical.data);
        add_escaped(writer, node_string(attribute), '"');
        buffer_add_char(out, '"');
    }

    if (value_is_empty(node_first_child(element))) {
        buffer_add_string(out, "/>");
        return;
    }

    buffer_add_char(out, '>');
    CHILD_EACH (child, element)
        add_source(writer, child);
    buffer_printf(out, "</%s>", node_name(element)->lexical.data);
}

/* As it was written, less namespace declarations. */
static void add_source(struct manifest_writer *writer, struct value node)
{
    if (writer->source.length > LONGEST_SOURCE)
        return;

    if (node_kind(node) == NODE_ELEMENT)
        add_element_source(writer, node);
    else if (node_kind(node) == NODE_TEXT)
        add_escaped(writer, node_string(node), '\0');
    else if (node_kind(node) == NODE_COMMENT)
        buffer_printf(&writer->source, "<!--%.*s-->", TEXT_ARG(node_string(node)));
    else
        buffer_printf(&writer->source, "<?%s %.*s?>", node_name(node)->local,
                      TEXT_ARG(node_string(node)));
}

static void write_source(struct manifest_writer *writer, struct value elements)
{
    struct buffer *source = &writer->source;

    source->length = 0;
    VALUE_EACH (element, elements) {
        unsigned column = node_position(element).column;

        writer->margin = column ? column - 1 : 0;
        if (source->length)
            buffer_add_char(source, '\n');
        add_source(writer, element);
    }

    if (source->length > LONGEST_SOURCE) {
        source->length = utf8_character_start(buffer_text(source), LONGEST_SOURCE);
        buffer_add_string(source, "\n[the rest is left out]");
    }
    code_text(writer->code, buffer_text(source));
}

static void write_heading(struct code *code, const char *id, const char *title, struct value origin)
{
    xml_write_attribute(code->xml, "id", id);
    xml_write_attribute(code->xml, "title", title);
    xml_write_attribute_format(code->xml, "file", "%u", code_file_number(code, origin));
    xml_write_attribute_format(code->xml, "line", "%u", node_position(origin).line);
}

static const char *expanded_name(const struct name *name)
{
    return heap_printf("Q{%s}%s", name->uri, name->local);
}

static void write_invocation(struct code *code, const struct suite_invocation *invocation)
{
    static const char *const kinds[] = {
        [INVOKE_RULES] = "rules",       [INVOKE_TEMPLATE] = "template",
        [INVOKE_FUNCTION] = "function", [INVOKE_STANDARD_FUNCTION] = "standard-function",
        [INVOKE_VARIABLE] = "variable", [INVOKE_CODE] = "code",
    };
    struct buffer names = HEAP_BUFFER;

    xml_write_attribute(code->xml, "invokes", kinds[invocation->kind]);
    if (invocation->name)
        xml_write_attribute(code->xml, "name", expanded_name(invocation->name));

    LIST_EACH (argument, invocation->arguments) {
        if ((*argument)->name)
            buffer_printf(&names, "%s%s", names.length ? " " : "",
                          expanded_name((*argument)->name));
    }
    if (names.length)
        xml_write_attribute(code->xml, "parameters", buffer_string(&names));
}

static void write_unit(struct manifest_writer *writer, const struct report_group *group,
                       const struct suite_unit *unit)
{
    struct code *code = writer->code;

    code_open(code, "xtc:unit");
    if (unit->number) {
        code_attribute(code, "number", "%zu", unit->number);
        write_invocation(code, unit->invocation);
    }

    if (!value_is_empty(unit->setup)) {
        code_open(code, "xtc:setup");
        write_source(writer, unit->setup);
        code_close(code);
    }

    LIST_EACH (test, unit->tests) {
        struct report_test named =
            report_ids_test(&writer->ids, group, test->id, test->title, NO_PLACE);

        code_open(code, "xtc:test");
        write_heading(code, named.id, named.title, test->origin);
        xml_write_attribute(code->xml, "skip", test->skip);
        write_source(writer, test->origin);
        code_close(code);
    }
    code_close(code);
}

static void write_members(struct manifest_writer *writer, const struct report_group *named,
                          const struct suite_group *group)
{
    LIST_EACH (member, group->members) {
        const struct suite_group *inner = member->group;

        if (!inner) {
            write_unit(writer, named, member->unit);
            continue;
        }

        const struct report_group *inner_named =
            report_ids_group(&writer->ids, named, inner->id, inner->title, NO_PLACE);
        code_open(writer->code, "xtc:group");
        write_heading(writer->code, inner_named->id, inner_named->title, inner->origin);
        write_members(writer, inner_named, inner);
        code_close(writer->code);
    }
}

static void write_files(struct code *code, const struct suite *suite)
{
    struct buffer lines = HEAP_BUFFER;

    VALUE_EACH (root, suite->roots)
        code_file_number(code, root);

    TABLE_EACH (file, code->files) {
        code_open(code, "xtc:file");
        xml_write_attribute_text(code->xml, "href", file->key);
        code_close(code);
    }

    LIST_EACH (line, code->lines)
        buffer_printf(&lines, "%s%u:%u:%u", lines.length ? " " : "", line->line, line->file,
                      line->source_line);
    code_open(code, "xtc:lines");
    code_text(code, buffer_text(&lines));
    code_close(code);
}

void emit_manifest(struct code *code, const struct suite *suite)
{
    struct manifest_writer writer = {code, .source = HEAP_BUFFER};
    const char *path = suite->uri ? heap_adopt(uri_to_path(suite->uri)) : NULL;

    code_open(code, "xtc:manifest");
    xml_write_attribute(code->xml, "version", COMPILED_VERSION);
    xml_write_attribute(code->xml, "format", suite->format == FORMAT_XSPEC ? "xspec" : "xtc");
    xml_write_attribute(code->xml, "suite", suite->uri);
    xml_write_attribute(code->xml, "id", path ? heap_adopt(path_relative(path, ".")) : "stdin");
    xml_write_attribute(code->xml, "title", suite->top.title);
    xml_write_attribute(code->xml, "module", suite->module_uri);
    xml_write_attribute(code->xml, "base", suite->base_uri);
    xml_write_attribute(code->xml, "external", suite->is_external ? "true" : NULL);
    xml_write_attribute(code->xml, "takes-default-mode", suite->takes_default_mode ? "true" : NULL);
    xml_write_attribute(code->xml, "focused", suite->is_narrowed ? "true" : NULL);

    write_members(&writer, report_ids_suite(&writer.ids, NULL, NULL), &suite->top);
    write_files(code, suite);
    code_close(code);
    report_ids_free(&writer.ids);
}
