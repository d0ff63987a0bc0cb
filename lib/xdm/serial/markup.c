/* Declarations, tags, comments and instructions, for the XML, XHTML and HTML methods. */
#include "xdm/serial/serializer.h"

#include <strings.h>

#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/error.h"

static bool is_html(const struct serializer *serializer)
{
    return serializer->parameters.method == METHOD_HTML;
}

/* Whether two names are of one HTML element, which they are in any case of letters. */
static bool are_same_html(const struct serializer *serializer, const struct name *one,
                          const struct name *other)
{
    if (serializer->parameters.method == METHOD_XML ||
        (one->uri != NO_NAME && other->uri != NO_NAME))
        return false;

    const char *uri = one->uri == NO_NAME ? other->uri : one->uri;
    return (uri == NO_NAME || (serializer->is_html5 && uri_is_xhtml(uri))) &&
           strcasecmp(one->local, other->local) == 0;
}

bool serializer_lists(const struct serializer *serializer, struct value list,
                      const struct name *name)
{
    VALUE_EACH (listed, list) {
        if (name_equal(listed.name, name) || are_same_html(serializer, listed.name, name))
            return true;
    }
    return false;
}

static void add_declaration(struct serializer *serializer)
{
    const struct serialization *parameters = &serializer->parameters;
    struct buffer *out = &serializer->writer.pending;

    buffer_printf(out, "<?xml version=\"%s\" encoding=\"%s\"", parameters->version,
                  parameters->encoding);
    if (parameters->standalone != CHOICE_OMIT)
        buffer_printf(out, " standalone=\"%s\"",
                      parameters->standalone == CHOICE_YES ? "yes" : "no");
    buffer_add(out, TEXT("?>"));
}

void markup_start(struct serializer *serializer)
{
    enum escaping escaping = is_html(serializer) ? ESCAPE_HTML_TEXT : ESCAPE_XML_TEXT;

    HEAP_ADD(serializer->levels,
             (struct serial_level){.scope = &EMPTY_SCOPE, .escaping = escaping});
    if (!is_html(serializer) && serializer->parameters.omit_xml_declaration != CHOICE_YES)
        add_declaration(serializer);
}

static void add_identifier(struct buffer *out, const char *identifier)
{
    if (identifier)
        buffer_printf(out, strchr(identifier, '"') ? " '%s'" : " \"%s\"", identifier);
}

static void add_doctype(struct serializer *serializer, const struct name *root)
{
    const struct serialization *parameters = &serializer->parameters;
    struct buffer *out = &serializer->writer.pending;

    if (parameters->doctype_system || (parameters->doctype_public && is_html(serializer))) {
        if (!is_html(serializer) && parameters->indent != CHOICE_YES)
            buffer_add_char(out, '\n');
        buffer_printf(out, "<!DOCTYPE %s\n  %s", is_html(serializer) ? "html" : root->lexical.data,
                      parameters->doctype_public ? "PUBLIC" : "SYSTEM");
        add_identifier(out, parameters->doctype_public);
        add_identifier(out, parameters->doctype_system);
        buffer_add(out, TEXT(">\n"));
    } else if (serializer->is_html5 && !serializer->has_top_text &&
               html_element_of(serializer, root)->traits && strcasecmp(root->local, "html") == 0) {
        buffer_printf(out, "<!DOCTYPE %s>%s", is_html(serializer) ? "HTML" : root->local,
                      is_html(serializer) && parameters->indent != CHOICE_NO ? "\n" : "");
    }
}

static void refuse_fragment(const struct serializer *serializer)
{
    const struct serialization *parameters = &serializer->parameters;

    if (!is_html(serializer) &&
        (parameters->doctype_system || parameters->standalone != CHOICE_OMIT)) {
        error_raise("SEPM0004", "with doctype-system or standalone, the result must be one element "
                                "with no text around it");
    }
}

static void begin_top_element(struct serializer *serializer, const struct name *name)
{
    if (serializer->has_element)
        refuse_fragment(serializer);
    else
        add_doctype(serializer, name);
    serializer->has_element = true;
}

static inline void end_start_tag(struct serializer *serializer)
{
    if (serializer->tag_is_open) {
        writer_add_char(&serializer->writer, '>');
        serializer->tag_is_open = false;
    }
}

void markup_end_start_tag(struct serializer *serializer)
{
    end_start_tag(serializer);
}

static inline void add_between(struct writer *writer, struct text before, struct text name,
                               struct text after)
{
    size_t length = before.length + name.length + after.length;

    text_copy(text_copy(text_copy(buffer_reserve(&writer->pending, length), before), name), after);
    writer->pending.length += length;
}

/* `count` is of those that the tag has so far. */
static inline void begin_attribute(struct serializer *serializer, size_t *count)
{
    if ((*count)++ && serializer->attribute_columns)
        writer_new_line(&serializer->writer, serializer->attribute_columns - 1);
}

static void add_namespace(struct serializer *serializer, const char *prefix, const char *uri,
                          size_t *count)
{
    struct writer *writer = &serializer->writer;

    begin_attribute(serializer, count);
    writer_add(writer, prefix == NO_NAME ? TEXT(" xmlns") : TEXT(" xmlns:"));
    add_between(writer, TEXT(""), text_of(prefix), TEXT("=\""));
    writer_escape(writer, text_of(uri), ESCAPE_XML_ATTRIBUTE);
    writer_add_char(writer, '"');
}

static void add_namespaces(struct serializer *serializer, const struct scope *scope,
                           const struct scope *outer, size_t *count)
{
    if (scope_lookup(scope, NO_NAME) == NO_NAME && scope_lookup(outer, NO_NAME) != NO_NAME)
        add_namespace(serializer, NO_NAME, NO_NAME, count);

    for (uint32_t i = 0; i < scope->count; i++) {
        const struct binding *binding = &scope->bindings[i];

        if (scope_lookup(outer, binding->prefix) != binding->uri)
            add_namespace(serializer, binding->prefix, binding->uri, count);
    }

    bool undeclares =
        serializer->parameters.undeclare_prefixes == CHOICE_YES && !is_html(serializer);
    for (uint32_t i = 0; undeclares && i < outer->count; i++) {
        if (!scope_lookup(scope, outer->bindings[i].prefix))
            add_namespace(serializer, outer->bindings[i].prefix, NO_NAME, count);
    }
}

/* What a parser would have in scope: unless it is undeclared, a prefix stays bound. */
static const struct scope *declared_scope(const struct serializer *serializer,
                                          const struct scope *scope, const struct scope *outer)
{
    if (scope == outer || serializer->parameters.undeclare_prefixes == CHOICE_YES)
        return scope;

    const struct scope *merged = scope_merge(outer, scope);
    return merged == scope ? scope : scope_bind(merged, NO_NAME, scope_lookup(scope, NO_NAME));
}

static void add_uri(struct writer *writer, struct text uri, enum escaping escaping)
{
    struct buffer escaped = HEAP_BUFFER;
    size_t plain = 0;

    while (plain < uri.length && (unsigned char)(uri.data[plain] - ' ') <= '~' - ' ')
        plain++;

    if (plain < uri.length) {
        uri_escape(&escaped, string_normalize_unicode(uri, NORMAL_FORM_NFC), URI_PRINTABLE);
        uri = buffer_text(&escaped);
    }
    writer_escape(writer, uri, escaping);
}

/* A character map may put quotes into a value. Then apostrophes delimit it, if they can. */
static void add_mapped_value(struct writer *writer, struct text value, enum escaping escaping)
{
    struct writer aside = *writer;

    aside.pending = HEAP_BUFFER;
    aside.stream = NULL;
    writer_expand(&aside, value, escaping);

    struct text mapped = buffer_text(&aside.pending);
    bool has_only_quotes = text_find(mapped, TEXT("\"")) && !text_find(mapped, TEXT("'"));
    struct text quote = has_only_quotes ? TEXT("'") : TEXT("\"");
    add_between(writer, quote, mapped, quote);
}

static inline void add_attribute(struct writer *writer, const struct attribute *attribute,
                                 enum escaping escaping)
{
    if (writer->starts_mapped) {
        add_between(writer, TEXT(" "), attribute->name->lexical, TEXT("="));
        add_mapped_value(writer, attribute->value, escaping);
        return;
    }

    add_between(writer, TEXT(" "), attribute->name->lexical, TEXT("=\""));
    writer_expand(writer, attribute->value, escaping);
    writer_add_char(writer, '"');
}

static bool is_minimized(const struct html_element *element, const struct attribute *attribute)
{
    const struct name *name = attribute->name;

    return element->traits && attribute->value.length == name->lexical.length &&
           strncasecmp(attribute->value.data, name->lexical.data, name->lexical.length) == 0 &&
           (html_lists(element->boolean_attributes, name) || html_lists("hidden", name));
}

static void add_html_attribute(struct serializer *serializer, const struct html_element *element,
                               const struct attribute *attribute, bool in_script)
{
    struct writer *writer = &serializer->writer;
    enum escaping escaping = is_html(serializer) ? ESCAPE_HTML_ATTRIBUTE : ESCAPE_XML_ATTRIBUTE;

    if (is_html(serializer) && is_minimized(element, attribute)) {
        add_between(writer, TEXT(" "), attribute->name->lexical, TEXT(""));
    } else if (serializer->parameters.escape_uri_attributes != CHOICE_NO &&
               html_lists(element->uri_attributes, attribute->name)) {
        add_between(writer, TEXT(" "), attribute->name->lexical, TEXT("=\""));
        add_uri(writer, attribute->value, escaping);
        writer_add_char(writer, '"');
    } else {
        add_attribute(writer, attribute, in_script ? ESCAPE_NOTHING : escaping);
    }
}

static enum escaping text_escaping(const struct serializer *serializer, const struct name *name,
                                   unsigned traits)
{
    bool is_cdata = false;

    VALUE_EACH (listed, serializer->parameters.cdata_section_elements)
        is_cdata |= name_equal(listed.name, name);

    if (!is_html(serializer))
        return is_cdata ? ESCAPE_CDATA : ESCAPE_XML_TEXT;
    if (traits & TRAIT_SCRIPT || LIST_LAST(serializer->levels).escaping == ESCAPE_NOTHING)
        return ESCAPE_NOTHING;
    return is_cdata && !traits ? ESCAPE_CDATA : ESCAPE_HTML_TEXT;
}

void markup_open(struct sink *sink, const struct tag *tag)
{
    struct serializer *serializer = (struct serializer *)sink;
    const struct serial_level *outer = &LIST_LAST(serializer->levels);
    const struct html_element *element =
        serializer->parameters.method == METHOD_XML ? NULL : html_element_of(serializer, tag->name);
    size_t count = 0;

    end_start_tag(serializer);
    if (!outer->name)
        begin_top_element(serializer, tag->name);
    add_between(&serializer->writer, TEXT("<"), tag->name->lexical, TEXT(""));
    if (tag->scope != outer->scope)
        add_namespaces(serializer, tag->scope, outer->scope, &count);

    for (size_t i = 0; i < tag->attribute_count; i++) {
        const struct attribute *attribute = &tag->attributes[i];

        begin_attribute(serializer, &count);
        if (element)
            add_html_attribute(serializer, element, attribute, outer->escaping == ESCAPE_NOTHING);
        else
            add_attribute(&serializer->writer, attribute, ESCAPE_XML_ATTRIBUTE);
    }

    unsigned traits = element ? element->traits : 0;
    serializer->tag_is_open = true;
    HEAP_ADD(serializer->levels,
             (struct serial_level){tag->name, declared_scope(serializer, tag->scope, outer->scope),
                                   traits, text_escaping(serializer, tag->name, traits)});
}

/* What ends an element without content in one tag; NULL data when it needs an end tag. */
static struct text empty_tag_end(const struct serializer *serializer, unsigned traits)
{
    if (serializer->parameters.method == METHOD_XML || (is_html(serializer) && !traits))
        return TEXT("/>");

    if (is_html(serializer))
        return traits & (TRAIT_EMPTY_IN_4 | TRAIT_VOID_IN_5) ? TEXT(">") : (struct text){0};
    if (serializer->is_html5)
        return traits & TRAIT_VOID_IN_5 ? TEXT("/>") : (struct text){0};
    return traits & TRAIT_EMPTY_IN_4 ? TEXT(" />") : (struct text){0};
}

void markup_close(struct sink *sink)
{
    struct serializer *serializer = (struct serializer *)sink;
    const struct serial_level *level = &serializer->levels.items[--serializer->levels.count];
    struct text end =
        serializer->tag_is_open ? empty_tag_end(serializer, level->traits) : (struct text){0};

    if (end.data) {
        writer_add(&serializer->writer, end);
        serializer->tag_is_open = false;
    } else if (!is_html(serializer) || !(level->traits & (TRAIT_EMPTY_IN_4 | TRAIT_VOID_IN_5))) {
        end_start_tag(serializer);
        add_between(&serializer->writer, TEXT("</"), level->name->lexical, TEXT(">"));
    }
    writer_relieve(&serializer->writer);
}

void markup_text(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;
    const struct serial_level *level = &LIST_LAST(serializer->levels);

    end_start_tag(serializer);
    if (!level->name && !text_is_blank(text)) {
        refuse_fragment(serializer);
        serializer->has_top_text = true;
    }

    if (level->escaping == ESCAPE_CDATA)
        writer_normalize(&serializer->writer, text, ESCAPE_CDATA);
    else
        writer_expand(&serializer->writer, text, level->escaping);
}

void markup_raw_text(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;

    end_start_tag(serializer);
    writer_normalize(&serializer->writer, text, ESCAPE_UNENCODABLE);
}

/* For the places where there are no character references. */
static void add_literally(struct serializer *serializer, struct text text)
{
    struct writer *writer = &serializer->writer;
    bool refuses_more =
        writer->refuses_controls || (writer->allows_controls && !is_html(serializer));

    for (struct text rest = text; rest.length;) {
        int32_t character = utf8_next(&rest);
        bool is_high_control = character >= 0x7F && character <= 0x9F && character != 0x85;

        if (!char_is_xml(character) || (is_high_control && refuses_more)) {
            error_raise(writer->refuses_controls ? "SERE0014" : "SERE0006",
                        "the character U+%04X cannot be written in a comment or instruction",
                        (unsigned)character);
        }
    }
    writer_escape(writer, text, ESCAPE_NOTHING);
}

void markup_comment(struct sink *sink, struct text text)
{
    struct serializer *serializer = (struct serializer *)sink;

    end_start_tag(serializer);
    writer_add(&serializer->writer, TEXT("<!--"));
    add_literally(serializer, text);
    writer_add(&serializer->writer, TEXT("-->"));
}

void markup_instruction(struct sink *sink, const struct name *target, struct text data)
{
    struct serializer *serializer = (struct serializer *)sink;

    if (is_html(serializer) && text_find(data, TEXT(">")))
        error_raise("SERE0015", "in HTML, a processing instruction cannot hold '>'");

    end_start_tag(serializer);
    add_between(&serializer->writer, TEXT("<?"), target->lexical,
                data.length || is_html(serializer) ? TEXT(" ") : TEXT(""));
    add_literally(serializer, data);
    writer_add(&serializer->writer, is_html(serializer) ? TEXT(">") : TEXT("?>"));
}

const struct sink_methods markup_methods = {markup_open,     markup_close,   markup_text,
                                            markup_raw_text, markup_comment, markup_instruction};
