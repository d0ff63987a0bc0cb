#include "suite/code.h"

#include "suite/reading.h"

enum {
    DEEPEST_INDENT = 40
};

static void gather_bindings(struct code *code, const struct tree *tree, struct table *seen)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        if (stored_kind(&tree->nodes[i]) != NODE_ELEMENT)
            continue;

        const struct scope *scope = scope_by_id(tree->nodes[i].scope);
        struct table_entry *entry =
            table_enter(seen, (struct text){(const char *)&scope->id, sizeof(scope->id)});

        for (uint32_t k = 0; !entry->value && k < scope->count; k++)
            HEAP_ADD(code->bindings, scope->bindings[k]);
        entry->value = seen;
    }
}

bool code_suite_declares(const struct code *code, const char *uri)
{
    LIST_EACH (binding, code->bindings) {
        if (binding->uri == uri)
            return true;
    }
    return false;
}

static bool is_taken(const struct code *code, const char *prefix, const char *uri)
{
    LIST_EACH (binding, code->bindings) {
        if (binding->prefix == prefix && binding->uri != uri)
            return true;
    }
    return false;
}

static const char *free_prefix(const struct code *code, const char *wanted, const char *uri)
{
    const char *prefix = intern(text_of(wanted));

    for (unsigned number = 1; is_taken(code, prefix, uri); number++)
        prefix = intern(text_of(heap_printf("%s%u", wanted, number)));
    return prefix;
}

struct code *code_start(struct value roots)
{
    struct code *code = HEAP_NEW(struct code, .text = HEAP_BUFFER, .line = 1, .files = HEAP_TABLE);
    struct table seen = HEAP_TABLE;

    VALUE_EACH (root, roots)
        gather_bindings(code, root.tree, &seen);

    code->xslt_prefix = free_prefix(code, "xsl", URI_XSLT);
    code->own_prefix = free_prefix(code, "xtc", URI_SUITE);
    code->xml = xml_writer_to_buffer(&code->text, XML_WRITE_DECLARATION);
    HEAP_ADD(code->levels, (struct code_level){&EMPTY_SCOPE, .is_verbatim = true});
    return code;
}

struct text code_finish(struct code *code)
{
    xml_writer_finish(code->xml);
    return buffer_text(&code->text);
}

static const char *with_prefixes(const struct code *code, const char *format)
{
    struct buffer out = HEAP_BUFFER;
    struct text rest = text_of(format);

    if (strcmp(code->xslt_prefix, "xsl") == 0 && strcmp(code->own_prefix, "xtc") == 0)
        return format;

    while (rest.length) {
        bool own = text_starts_with(rest, TEXT("xtc:"));

        if (own || text_starts_with(rest, TEXT("xsl:"))) {
            buffer_add_string(&out, own ? code->own_prefix : code->xslt_prefix);
            rest = text_after(rest, strlen("xtc"));
        }
        buffer_add_char(&out, rest.data[0]);
        rest = text_after(rest, 1);
    }
    return buffer_string(&out);
}

static char *format_with(const struct code *code, const char *format, va_list arguments)
{
    struct buffer out = HEAP_BUFFER;

    buffer_vprintf(&out, with_prefixes(code, format), arguments);
    return buffer_string(&out);
}

const char *code_format(const struct code *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *formatted = format_with(code, format, arguments);
    va_end(arguments);
    return formatted;
}

static void break_line(struct code *code)
{
    char space[1 + 2 * DEEPEST_INDENT];
    size_t depth = code->levels.count - 1;

    memset(space, ' ', sizeof(space));
    space[0] = '\n';
    xml_write_raw(code->xml,
                  (struct text){space, 1 + 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT)});
}

static void start_line(struct code *code)
{
    if (LIST_LAST(code->levels).is_verbatim)
        return;

    LIST_LAST(code->levels).has_lines = true;
    break_line(code);
}

static void open_element(struct code *code, const char *name)
{
    start_line(code);
    xml_write_start(code->xml, name);
    HEAP_ADD(code->levels, (struct code_level){LIST_LAST(code->levels).scope});
}

void code_open(struct code *code, const char *name)
{
    open_element(code, with_prefixes(code, name));
}

void code_close(struct code *code)
{
    struct code_level closed = code->levels.items[--code->levels.count];

    if (closed.has_lines && !closed.is_verbatim)
        break_line(code);
    xml_write_end(code->xml);
}

static void bind(struct code *code, const char *prefix, const char *uri)
{
    struct code_level *level = &LIST_LAST(code->levels);

    if (scope_lookup(level->scope, prefix) == uri)
        return;

    xml_write_attribute(code->xml, prefix[0] ? heap_printf("xmlns:%s", prefix) : "xmlns", uri);
    level->scope = scope_bind(level->scope, prefix, uri);
}

void code_declare(struct code *code, const struct scope *scope)
{
    bind(code, NO_NAME, scope_lookup(scope, NO_NAME));
    for (uint32_t i = 0; i < scope->count; i++)
        bind(code, scope->bindings[i].prefix, scope->bindings[i].uri);
}

static void declare_if_used(struct code *code, struct text expression, struct text use,
                            const struct name *name)
{
    if (text_find(expression, use) && !scope_lookup(LIST_LAST(code->levels).scope, name->prefix))
        bind(code, name->prefix, name->uri);
}

void code_declare_for(struct code *code, struct text expression)
{
    declare_if_used(code, expression, TEXT("xs:"), NAME("xs", URI_XS, "string"));
    if (code->offers_test_prefix)
        declare_if_used(code, expression, TEXT("$test:result"),
                        NAME("test", NAMESPACE_XTC, "result"));
}

unsigned code_file_number(struct code *code, struct value node)
{
    const char *uri = suite_file_uri(node);
    const struct table_entry *entry = table_enter(&code->files, text_of(uri ? uri : ""));

    return (unsigned)(entry - code->files.items) + 1;
}

static unsigned current_line(struct code *code)
{
    xml_writer_flush(code->xml);

    for (; code->counted < code->text.length; code->counted++)
        code->line += code->text.data[code->counted] == '\n';
    return code->line;
}

void code_locate(struct code *code, struct value origin)
{
    unsigned source_line = node_position(origin).line;

    if (!source_line)
        return;

    struct code_line entry = {current_line(code), code_file_number(code, origin), source_line};

    if (!code->lines.count || LIST_LAST(code->lines).file != entry.file ||
        LIST_LAST(code->lines).source_line != entry.source_line)
        HEAP_ADD(code->lines, entry);
}

void code_place(struct code *code, struct value origin, const struct scope *scope)
{
    code_locate(code, origin);
    code_declare(code, scope);
}

void code_open_copy(struct code *code, struct value element)
{
    open_element(code, node_name(element)->lexical.data);
    code_place(code, element, node_scope(element));
}

void code_attribute(struct code *code, const char *name, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    code_expression(code, with_prefixes(code, name), text_of(format_with(code, format, arguments)));
    va_end(arguments);
}

void code_expression(struct code *code, const char *name, struct text expression)
{
    if (!expression.data)
        return;

    code_declare_for(code, expression);
    xml_write_attribute_text(code->xml, name, expression);
}

void code_text(struct code *code, struct text text)
{
    LIST_LAST(code->levels).is_verbatim = true;
    xml_write_text(code->xml, text);
}

void code_comment(struct code *code, const char *comment)
{
    xml_write_raw(code->xml, TEXT("\n"));
    start_line(code);
    xml_write_comment(code->xml, text_of(heap_printf(" %s ", comment)));
}

void code_copy_attributes(struct code *code, struct value element)
{
    ATTRIBUTE_EACH (attribute, element)
        code_expression(code, node_name(attribute)->lexical.data, node_string(attribute));
}

void code_copy_content(struct code *code, struct value element)
{
    bool is_test = node_is_element(element, URI_XTC, "test");

    LIST_LAST(code->levels).is_verbatim = !is_test;

    CHILD_EACH (child, element) {
        if (node_kind(child) == NODE_TEXT)
            code_declare_for(code, node_string(child));
    }

    CHILD_EACH (child, element) {
        if (node_kind(child) == NODE_ELEMENT && !(is_test && is_element_in(child, URI_XTC))) {
            code_copy_element(code, child);
        } else if (node_kind(child) == NODE_TEXT && !is_test) {
            code_text(code, node_string(child));
        } else if (node_kind(child) == NODE_TEXT && !text_is_blank(node_string(child))) {
            code_open(code, "xsl:text");
            code_text(code, node_string(child));
            code_close(code);
        }
    }
}

void code_copy_element(struct code *code, struct value element)
{
    code_open_copy(code, element);
    code_copy_attributes(code, element);
    code_copy_content(code, element);
    code_close(code);
}

const char *code_name(const struct code *code, const struct name *name)
{
    const struct scope *scope = LIST_LAST(code->levels).scope;

    if (name->uri == NO_NAME)
        return name->local;
    if (name->prefix[0] && scope_lookup(scope, name->prefix) == name->uri)
        return name->lexical.data;

    for (uint32_t i = 0; i < scope->count; i++) {
        if (scope->bindings[i].uri == name->uri && scope->bindings[i].prefix[0])
            return heap_printf("%s:%s", scope->bindings[i].prefix, name->local);
    }
    return heap_printf("Q{%s}%s", name->uri, name->local);
}

const char *code_literal(struct text text)
{
    struct buffer out = HEAP_BUFFER;

    buffer_add_char(&out, '\'');
    for (size_t i = 0; i < text.length; i++)
        buffer_add_repeated(&out, text.data[i], text.data[i] == '\'' ? 2 : 1);
    buffer_add_char(&out, '\'');
    return buffer_string(&out);
}
