/* Choosing the method and its stages, and sequence normalization. */
#include "xdm/serial/serializer.h"

#include <strings.h>

#include "xdm/array.h"
#include "xdm/atomic.h"
#include "xdm/error.h"
#include "xdm/output.h"

static void ignore_tag(struct sink *sink UNUSED, const struct tag *tag UNUSED)
{
}

static void ignore_end(struct sink *sink UNUSED)
{
}

static void ignore_comment(struct sink *sink UNUSED, struct text text UNUSED)
{
}

static void ignore_instruction(struct sink *sink UNUSED, const struct name *target UNUSED,
                               struct text data UNUSED)
{
}

static void add_plain_text(struct sink *sink, struct text text)
{
    writer_expand(&((struct serializer *)sink)->writer, text, ESCAPE_NOTHING);
}

static const struct sink_methods text_methods = {
    ignore_tag, ignore_end, add_plain_text, add_plain_text, ignore_comment, ignore_instruction};

/* Normalization and CDATA sections need whole text nodes. This sends one to the next stage. */
static const struct sink_methods *end_text(struct sink *sink)
{
    struct serializer *serializer = (struct serializer *)sink;

    if (serializer->joined_text.length)
        serializer->after_joining->text(sink, buffer_text(&serializer->joined_text));
    serializer->joined_text.length = 0;
    return serializer->after_joining;
}

static void open_after_text(struct sink *sink, const struct tag *tag)
{
    end_text(sink)->open(sink, tag);
}

static void close_after_text(struct sink *sink)
{
    end_text(sink)->close(sink);
}

static void join_text(struct sink *sink, struct text text)
{
    buffer_add(&((struct serializer *)sink)->joined_text, text);
}

static void raw_text_after_text(struct sink *sink, struct text text)
{
    end_text(sink)->raw_text(sink, text);
}

static void comment_after_text(struct sink *sink, struct text text)
{
    end_text(sink)->comment(sink, text);
}

static void instruction_after_text(struct sink *sink, const struct name *target, struct text data)
{
    end_text(sink)->instruction(sink, target, data);
}

static const struct sink_methods joining_methods = {open_after_text,    close_after_text,
                                                    join_text,          raw_text_after_text,
                                                    comment_after_text, instruction_after_text};

static void settle_html_version(struct serializer *serializer)
{
    const struct serialization *parameters = &serializer->parameters;
    bool is_html = parameters->method == METHOD_HTML;
    const char *version = parameters->html_version;

    if (!version && is_html)
        version = parameters->version ? parameters->version : "5";
    if (!version)
        return;

    double number = atomic_to_double(value_string(text_of(version)));
    if (!(number >= 1 && number <= 5))
        error_raise("SESU0013", "HTML version %s is not supported", version);

    serializer->is_html5 = number == 5;
    if (is_html) {
        serializer->writer.allows_controls = serializer->is_html5;
        serializer->writer.refuses_controls = !serializer->is_html5;
    }
}

static void settle_xml_version(struct serializer *serializer)
{
    struct serialization *parameters = &serializer->parameters;

    if (!parameters->version)
        parameters->version = "1.0";

    bool is_10 = strcmp(parameters->version, "1.0") == 0;
    if (!is_10 && strcmp(parameters->version, "1.1") != 0)
        error_raise("SESU0013", "XML version %s is not supported", parameters->version);
    if (is_10 && parameters->undeclare_prefixes == CHOICE_YES)
        error_raise("SEPM0010", "undeclare-prefixes needs XML version 1.1");
    if (parameters->omit_xml_declaration == CHOICE_YES &&
        (parameters->standalone != CHOICE_OMIT || (!is_10 && parameters->doctype_system)))
        error_raise("SEPM0009", "these parameters need the XML declaration, which is omitted");
    serializer->writer.allows_controls = !is_10;
}

static const struct sink_methods *start_markup(struct serializer *serializer)
{
    const struct serialization *parameters = &serializer->parameters;
    bool is_xml = parameters->method == METHOD_XML;

    if (parameters->method != METHOD_HTML)
        settle_xml_version(serializer);
    if (!is_xml)
        settle_html_version(serializer);
    markup_start(serializer);

    bool indents = parameters->indent ? parameters->indent == CHOICE_YES : !is_xml;
    if (is_xml) {
        serializer->indenter.after_end_tag =
            parameters->omit_xml_declaration != CHOICE_YES || parameters->doctype_system;
        return indents ? &xml_indent_methods : &markup_methods;
    }

    serializer->after_html = indents ? &html_indent_methods : &markup_methods;
    return &html_methods;
}

static void start_method(struct serializer *serializer, enum output_method method)
{
    struct sink *sink = &serializer->sink;

    serializer->parameters.method = method;
    sink->methods = method == METHOD_TEXT ? &text_methods : start_markup(serializer);
    if (serializer->writer.form || !value_is_empty(serializer->parameters.cdata_section_elements)) {
        serializer->after_joining = sink->methods;
        sink->methods = &joining_methods;
    }

    LIST_EACH (event, serializer->held) {
        if (event->kind == NODE_TEXT)
            sink->methods->text(sink, event->text);
        else if (event->kind == NODE_COMMENT)
            sink->methods->comment(sink, event->text);
        else
            sink->methods->instruction(sink, event->target, event->text);
    }
}

static void open_first(struct sink *sink, const struct tag *tag)
{
    struct serializer *serializer = (struct serializer *)sink;
    const struct name *name = tag->name;
    enum output_method method = METHOD_XML;

    if (name->uri == NO_NAME && strcasecmp(name->local, "html") == 0)
        method = METHOD_HTML;
    if (uri_is_xhtml(name->uri) && strcmp(name->local, "html") == 0 &&
        !serializer->parameters.never_defaults_to_xhtml)
        method = METHOD_XHTML;

    start_method(serializer, method);
    sink->methods->open(sink, tag);
}

static void hold(struct sink *sink, enum node_kind kind, const struct name *target,
                 struct text text)
{
    HEAP_ADD(((struct serializer *)sink)->held, (struct held_event){kind, target, heap_text(text)});
}

static void hold_text(struct sink *sink, struct text text)
{
    hold(sink, NODE_TEXT, NULL, text);
    if (!text_is_blank(text))
        start_method((struct serializer *)sink, METHOD_XML);
}

static void hold_raw_text(struct sink *sink, struct text text)
{
    if (text_is_blank(text)) {
        hold_text(sink, text);
    } else {
        start_method((struct serializer *)sink, METHOD_XML);
        sink->methods->raw_text(sink, text);
    }
}

static void hold_comment(struct sink *sink, struct text text)
{
    hold(sink, NODE_COMMENT, NULL, text);
}

static void hold_instruction(struct sink *sink, const struct name *target, struct text data)
{
    hold(sink, NODE_INSTRUCTION, target, data);
}

static const struct sink_methods undecided_methods = {
    open_first, ignore_end, hold_text, hold_raw_text, hold_comment, hold_instruction};

static bool writes_items(const struct serialization *parameters)
{
    return parameters->method == METHOD_JSON || parameters->method == METHOD_ADAPTIVE;
}

bool serialization_needs_items(const struct serialization *parameters)
{
    return writes_items(parameters) || parameters->item_separator;
}

static struct serialization with_defaults(struct serialization parameters)
{
    if (!parameters.encoding)
        parameters.encoding = "UTF-8";
    parameters.escapes_anywhere |= parameters.method == METHOD_ADAPTIVE;
    if (!parameters.standalone)
        parameters.standalone = CHOICE_OMIT;
    if (parameters.doctype_public && !*parameters.doctype_public)
        parameters.doctype_public = NULL;
    if (parameters.doctype_system && !*parameters.doctype_system)
        parameters.doctype_system = NULL;
    return parameters;
}

/* `serializer` is zeroed, but for any room that its buffer and levels start with. */
static void start(struct serializer *serializer, const struct serialization *parameters,
                  FILE *stream)
{
    serializer->parameters = with_defaults(*parameters);
    writer_start(&serializer->writer, &serializer->parameters, stream);
    serializer->joined_text = serializer->indenter.held_space = HEAP_BUFFER;
    serializer->sink.methods = &undecided_methods;
    if (parameters->method && !writes_items(parameters))
        start_method(serializer, parameters->method);
}

struct serializer *serializer_new(const struct serialization *parameters, FILE *stream)
{
    struct serializer *serializer = heap_alloc(sizeof(*serializer));

    start(serializer, parameters, stream);
    return serializer;
}

struct sink *serializer_sink(struct serializer *serializer)
{
    if (!writes_items(&serializer->parameters))
        return &serializer->sink;

    serializer->builder = heap_alloc(sizeof(*serializer->builder));
    builder_start(serializer->builder, NULL);
    builder_open_document(serializer->builder);
    return &serializer->builder->sink;
}

static void check_is_content(struct value item)
{
    enum node_kind kind = value_is_node(item) ? node_kind(item) : NODE_TEXT;

    if (value_is_callable(item)) {
        error_raise("SENR0001", "a %s needs the output method %sadaptive",
                    item.type == TYPE_MAP ? "map" : "function",
                    item.type == TYPE_MAP ? "json or " : "");
    }
    if (kind == NODE_ATTRIBUTE || kind == NODE_NAMESPACE) {
        error_raise("SENR0001", "%s node cannot be serialized without its element",
                    kind == NODE_ATTRIBUTE ? "an attribute" : "a namespace");
    }
}

void serializer_write(struct serializer *serializer, struct value sequence)
{
    const char *separator = serializer->parameters.item_separator;
    struct output output;
    size_t count = 0;

    if (serializer->parameters.method == METHOD_JSON) {
        json_write(serializer, sequence);
        return;
    }
    if (serializer->parameters.method == METHOD_ADAPTIVE) {
        adaptive_write(serializer, sequence);
        return;
    }

    output_start_sink(&output, &serializer->sink);
    VALUE_EACH (item, array_flatten(sequence)) {
        check_is_content(item);
        if (separator && count++)
            output_text(&output, text_of(separator));
        output_item(&output, item);
    }
}

struct text serializer_finish(struct serializer *serializer)
{
    const struct serialization *parameters = &serializer->parameters;

    if (serializer->builder)
        serializer_write(serializer, tree_node(builder_finish(serializer->builder), 0));
    if (!parameters->method)
        start_method(serializer, METHOD_XML);

    end_text(&serializer->sink);
    if (parameters->method == METHOD_XML && parameters->indent == CHOICE_YES)
        xml_indent_finish(serializer);
    return writer_finish(&serializer->writer);
}

/* A short result needs only one allocation. */
struct text serialize(struct value sequence, const struct serialization *parameters)
{
    struct serial_level levels[8];
    char bytes[1024];
    struct serializer serializer = {.writer.pending = {bytes, 0, sizeof(bytes)},
                                    .levels = {levels, 0, COUNT_OF(levels)}};

    start(&serializer, parameters, NULL);
    serializer_write(&serializer, sequence);

    struct text result = serializer_finish(&serializer);
    return result.data == bytes ? heap_text(result) : result;
}
