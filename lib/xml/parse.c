/*
 * libxml2's own SAX2 handlers keep the DTD, which it needs for entities and defaults; ours take the
 * content. The content of an entity is parsed in a context of its own, which shares `_private`.
 */
#include "xml/parse.h"

#include <stdlib.h>
#include <sys/param.h>

#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>

#include "base/list.h"
#include "base/path.h"
#include "base/uri.h"
#include "xml/library.h"
#include "xml/limit.h"
#include "xml/position.h"
#include "xml/resolve.h"

enum {
    READ_AHEAD = 64 * 1024
};

struct parser {
    const struct xml_source *source;
    const struct xml_handler *handler;
    void *user;
    struct diag *diag;
    bool failed;

    xmlParserCtxt *context; /* the outermost */
    const char *name;
    struct xml_entity_policy policy;

    struct text unread;
    char *read_ahead;

    unsigned depth;
    bool declares_ids;
    LIST(struct xml_attribute) attributes;
    LIST(const xmlElement *) declarations; /* of the open elements, when there is a DTD */
};

static struct parser *parser_of(void *context)
{
    return ((xmlParserCtxt *)context)->_private;
}

static void stop(xmlParserCtxt *context)
{
    parser_of(context)->failed = true;
    xmlStopParser(context);
}

/* Where the outermost document is being read. */
static struct place place_of(const struct parser *parser)
{
    const xmlParserCtxt *context = parser->context;
    const xmlParserInput *input = context->inputNr ? context->inputTab[0] : NULL;

    if (!input)
        return FILE_PLACE(parser->name);
    return (struct place){parser->name, (unsigned)input->line, (unsigned)input->col};
}

static void refuse(xmlParserCtxt *context, const char *reason)
{
    struct parser *parser = parser_of(context);

    if (!parser->failed)
        diag_set(parser->diag, place_of(parser), "%s", reason);
    stop(context);
}

/* Whether events are still wanted. An outer context learns here that an inner one has stopped. */
static bool goes_on(xmlParserCtxt *context)
{
    if (!parser_of(context)->failed)
        return true;

    xmlStopParser(context);
    return false;
}

static bool is_trouble(xml_error error)
{
    switch (error->code) {
    case XML_WAR_UNDECLARED_ENTITY:
    case XML_ERR_UNDECLARED_ENTITY:
        return !strstr(error->message, "PEReference");
    case XML_WAR_NS_URI:
    case XML_WAR_NS_URI_RELATIVE:
    case XML_DTD_XMLID_VALUE:
    case XML_ERR_INVALID_URI:
        return false;
    default:
        return error->level >= XML_ERR_ERROR && error->domain != XML_FROM_VALID &&
               error->domain != XML_FROM_DTD;
    }
}

static void on_error(void *user, xml_error error)
{
    struct parser *parser = user;

    if (parser->failed || parser->policy.refusal.message || !error->message || !is_trouble(error))
        return;

    bool elsewhere = error->file && strcmp(error->file, parser->policy.document_uri) != 0;
    char *file = elsewhere ? uri_for_display(error->file) : NULL;
    struct place place = place_of(parser);
    struct text rest = text_of(error->message);
    struct text line = TEXT("not well-formed");

    if (file)
        place = (struct place){file, (unsigned)error->line, (unsigned)error->int2};
    text_next_line(&rest, &line);
    diag_set(parser->diag, place, "%.*s", TEXT_ARG(line));
    parser->failed = true;
    free(file);
}

static const xmlElement *element_declaration(const xmlDoc *document, const struct xml_name *name)
{
    const xmlChar *local = (const xmlChar *)name->local;
    const xmlChar *prefix = (const xmlChar *)name->prefix;
    const xmlElement *found = xmlGetDtdQElementDesc(document->intSubset, local, prefix);

    if (found && found->etype != XML_ELEMENT_TYPE_UNDEFINED)
        return found;
    return xmlGetDtdQElementDesc(document->extSubset, local, prefix);
}

static void mark_ids(struct parser *parser, const struct xml_name *owner)
{
    const xmlDoc *document = parser->context->myDoc;
    char *element = owner->prefix ? xasprintf("%s:%s", owner->prefix, owner->local) : NULL;
    const xmlChar *name = (const xmlChar *)(element ? element : owner->local);

    LIST_EACH (attribute, parser->attributes) {
        const xmlChar *local = (const xmlChar *)attribute->name.local;
        const xmlChar *prefix = (const xmlChar *)attribute->name.prefix;
        const xmlAttribute *found = xmlGetDtdQAttrDesc(document->intSubset, name, local, prefix);

        if (!found)
            found = xmlGetDtdQAttrDesc(document->extSubset, name, local, prefix);
        if (!found)
            continue;

        attribute->is_id = found->atype == XML_ATTRIBUTE_ID;
        attribute->is_idref =
            found->atype == XML_ATTRIBUTE_IDREF || found->atype == XML_ATTRIBUTE_IDREFS;
    }
    free(element);
}

static void gather_attributes(struct parser *parser, const char **fields, int count)
{
    parser->attributes.count = 0;
    for (int i = 0; i < count; i++, fields += XML_ATTRIBUTE_FIELDS) {
        LIST_ADD(parser->attributes, (struct xml_attribute){{fields[0], fields[1], fields[2]},
                                                            text_between(fields[3], fields[4])});
    }
}

static const char *entity_uri(const xmlParserCtxt *context)
{
    const char *uri = context->input->filename;
    const char *document = parser_of((void *)context)->context->inputTab[0]->filename;

    return uri != document ? uri : NULL;
}

static bool follows_declarations(const struct parser *parser)
{
    const xmlDoc *document = parser->context->myDoc;

    return parser->handler->drops_element_content_space && document && document->intSubset;
}

static void on_open(void *user, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted_count, const xmlChar **attributes)
{
    xmlParserCtxt *context = user;
    struct parser *parser = parser_of(context);
    const char *excess =
        xml_limit_tag(&parser->policy, context, attribute_count, defaulted_count, attributes);

    if (++parser->depth > XML_DEEPEST_NESTING)
        excess = "elements are nested more than 10,000 deep";
    if (excess)
        refuse(context, excess);
    if (!goes_on(context) || !parser->handler->open)
        return;

    gather_attributes(parser, (const char **)attributes, attribute_count);
    struct xml_element element = {
        .name = {(const char *)local, (const char *)prefix, (const char *)uri},
        .attributes = parser->attributes.items,
        .attribute_count = parser->attributes.count,
        .namespaces = (const struct xml_namespace *)namespaces,
        .namespace_count = (size_t)namespace_count,
        .position = {(unsigned)context->input->line, 0},
        .entity_uri = entity_uri(context),
    };

    if (parser->declares_ids)
        mark_ids(parser, &element.name);
    if (follows_declarations(parser))
        LIST_ADD(parser->declarations, element_declaration(parser->context->myDoc, &element.name));
    if (parser->source->places) {
        element.position =
            xml_locate_tag(context->input, parser->attributes.items, parser->attributes.count);
    }

    if (!parser->handler->open(parser->user, &element))
        stop(context);
}

static void on_close(void *context, const xmlChar *local UNUSED, const xmlChar *prefix UNUSED,
                     const xmlChar *uri UNUSED)
{
    struct parser *parser = parser_of(context);

    parser->depth--;
    parser->declarations.count -= parser->declarations.count > 0;
    if (goes_on(context) && parser->handler->close && !parser->handler->close(parser->user))
        stop(context);
}

static bool is_element_content_space(const struct parser *parser, struct text text)
{
    const xmlElement *declared =
        parser->declarations.count ? LIST_LAST(parser->declarations) : NULL;

    return declared && declared->etype == XML_ELEMENT_TYPE_ELEMENT && text_is_blank(text);
}

static void on_text(void *context, const xmlChar *bytes, int length)
{
    struct parser *parser = parser_of(context);
    struct text text = {(const char *)bytes, (size_t)length};

    if (!goes_on(context) || !parser->handler->text || is_element_content_space(parser, text))
        return;
    if (!parser->handler->text(parser->user, text))
        stop(context);
}

static void on_comment(void *user, const xmlChar *text)
{
    xmlParserCtxt *context = user;
    struct parser *parser = parser_of(context);

    if (!goes_on(context) || context->inSubset || !parser->handler->comment)
        return;
    if (!parser->handler->comment(parser->user, text_of(text ? (const char *)text : "")))
        stop(context);
}

static void on_instruction(void *user, const xmlChar *target, const xmlChar *data)
{
    xmlParserCtxt *context = user;
    struct parser *parser = parser_of(context);
    struct text text = text_of(data ? (const char *)data : "");

    if (!goes_on(context) || context->inSubset || !parser->handler->instruction)
        return;
    if (!parser->handler->instruction(parser->user, (const char *)target, text,
                                      entity_uri(context)))
        stop(context);
}

static void on_attribute_declaration(void *context, const xmlChar *element, const xmlChar *name,
                                     int type, int kind_of_default, const xmlChar *default_value,
                                     xmlEnumeration *values)
{
    if (type == XML_ATTRIBUTE_ID || type == XML_ATTRIBUTE_IDREF || type == XML_ATTRIBUTE_IDREFS)
        parser_of(context)->declares_ids = true;
    xmlSAX2AttributeDecl(context, element, name, type, kind_of_default, default_value, values);
}

/* A system identifier may hold spaces and accents, which libxml2 cannot resolve unescaped. */
static char *absolute_system_id(const xmlParserCtxt *context, const xmlChar *system_id)
{
    const char *base = context->input->filename;
    struct buffer escaped = {0};

    if (!system_id)
        return NULL;
    if (!base)
        base = parser_of((void *)context)->policy.document_uri;

    uri_escape(&escaped, text_of((const char *)system_id), "/-._~!$&'()*+,;=:@%?#\\");
    char *uri = uri_resolve(buffer_text(&escaped), text_of(base));
    buffer_free(&escaped);
    return uri;
}

static void on_entity_declaration(void *context, const xmlChar *name, int type,
                                  const xmlChar *public_id, const xmlChar *system_id,
                                  xmlChar *content)
{
    const char *excess = content ? xml_limit_entity_text(text_of((const char *)content)) : NULL;
    char *uri = absolute_system_id(context, system_id);

    xmlSAX2EntityDecl(context, name, type, public_id, (const xmlChar *)uri, content);
    free(uri);
    if (excess)
        refuse(context, excess);
}

static void on_external_subset(void *context, const xmlChar *name, const xmlChar *public_id,
                               const xmlChar *system_id)
{
    char *uri = absolute_system_id(context, system_id);

    if (!parser_of(context)->source->skips_dtd)
        xmlSAX2ExternalSubset(context, name, public_id, (const xmlChar *)uri);
    free(uri);
}

static void on_unparsed_entity(void *context, const xmlChar *name, const xmlChar *public_id,
                               const xmlChar *system_id, const xmlChar *notation)
{
    struct parser *parser = parser_of(context);
    char *uri = absolute_system_id(context, system_id);

    xmlSAX2UnparsedEntityDecl(context, name, public_id, (const xmlChar *)uri, notation);
    if (parser->handler->unparsed_entity &&
        !parser->handler->unparsed_entity(parser->user, (const char *)name, uri,
                                          (const char *)public_id))
        stop(context);
    free(uri);
}

/* XML_PARSE_HUGE lifts libxml2's limit on expansion along with those on size, so count it here. */
static xmlEntity *count_expansion(xmlParserCtxt *context, xmlEntity *entity)
{
    const char *excess = xml_limit_entity(&parser_of(context)->policy, entity);

    if (excess)
        refuse(context, excess);
    return goes_on(context) ? entity : NULL;
}

static xmlEntity *on_entity(void *context, const xmlChar *name)
{
    return count_expansion(context, xmlSAX2GetEntity(context, name));
}

static xmlEntity *on_parameter_entity(void *context, const xmlChar *name)
{
    return count_expansion(context, xmlSAX2GetParameterEntity(context, name));
}

static void on_context_error(void *context, xml_error error)
{
    if (context && parser_of(context))
        on_error(parser_of(context), error);
}

/* Only the document itself may have been decoded: an external entity declares its own encoding. */
static void on_document(void *context)
{
    ((xmlParserCtxt *)context)->options &= ~XML_PARSE_IGNORE_ENC;
    xmlSAX2StartDocument(context);
}

static xmlSAXHandler our_handlers(void)
{
    xmlSAXHandler sax = {0};

    xmlSAXVersion(&sax, 2);
    sax.startDocument = on_document;
    sax.startElementNs = on_open;
    sax.endElementNs = on_close;
    sax.characters = on_text;
    sax.ignorableWhitespace = on_text;
    sax.cdataBlock = on_text;
    sax.comment = on_comment;
    sax.processingInstruction = on_instruction;
    sax.attributeDecl = on_attribute_declaration;
    sax.entityDecl = on_entity_declaration;
    sax.unparsedEntityDecl = on_unparsed_entity;
    sax.externalSubset = on_external_subset;
    sax.getEntity = on_entity;
    sax.getParameterEntity = on_parameter_entity;
    sax.reference = NULL;
    sax.serror = on_context_error;
    return sax;
}

static bool read_ahead(struct parser *parser)
{
    const struct xml_source *source = parser->source;

    if (!parser->read_ahead)
        parser->read_ahead = xmalloc(READ_AHEAD);

    ssize_t count = source->read
                        ? source->read(source->reader, parser->read_ahead, READ_AHEAD, parser->diag)
                        : input_read(source->input, parser->read_ahead, READ_AHEAD, parser->diag);

    parser->unread = (struct text){parser->read_ahead, count > 0 ? (size_t)count : 0};
    parser->failed |= count < 0;
    return count >= 0;
}

static int on_read(void *user, char *bytes, int size)
{
    struct parser *parser = user;
    bool streams = parser->source->read || parser->source->input;
    const char *excess = parser->context ? xml_limit_unfinished_tag(parser->context) : NULL;

    if (excess && !parser->failed)
        parser->failed = !diag_set(parser->diag, place_of(parser), "%s", excess);
    if (parser->failed || (streams && !parser->unread.length && !read_ahead(parser)))
        return -1;

    struct text piece = {parser->unread.data, MIN(parser->unread.length, (size_t)size)};
    text_copy(bytes, piece);
    parser->unread = text_after(parser->unread, piece.length);
    parser->policy.bytes_read += piece.length;
    return (int)piece.length;
}

static void report_refusal(struct parser *parser)
{
    const struct diag *refusal = &parser->policy.refusal;

    diag_set(parser->diag, FILE_PLACE(parser->name), "cannot use an external entity: %s%s%s",
             refusal->file ? refusal->file : "", refusal->file ? ": " : "", refusal->message);
    parser->failed = true;
}

static void run(struct parser *parser)
{
    xmlSAXHandler sax = our_handlers();
    xmlParserCtxt *context =
        xmlCreateIOParserCtxt(&sax, NULL, on_read, NULL, parser, XML_CHAR_ENCODING_NONE);

    if (!context)
        memory_exhausted();
    parser->context = context;
    context->_private = parser;
    context->input->filename =
        (const char *)xmlStrdup((const xmlChar *)parser->policy.document_uri);
    xmlCtxtUseOptions(context, XML_PARSE_NOENT | XML_PARSE_DTDLOAD | XML_PARSE_DTDATTR |
                                   XML_PARSE_NONET | XML_PARSE_HUGE |
                                   (parser->source->decoded ? XML_PARSE_IGNORE_ENC : 0));

    /* Faults of encoding and reading are reported without a context. */
    xmlStructuredErrorFunc outer_handler = xmlStructuredError;
    void *outer_user = xmlStructuredErrorContext;
    struct xml_entity_policy *outer_policy = xml_use_policy(&parser->policy);

    xmlSetStructuredErrorFunc(parser, on_error);
    xmlParseDocument(context);
    xmlSetStructuredErrorFunc(outer_user, outer_handler);
    xml_use_policy(outer_policy);

    if (!parser->failed && parser->policy.refusal.message)
        report_refusal(parser);
    if (!parser->failed && !context->wellFormed)
        refuse(context, "not well-formed");

    xmlFreeDoc(context->myDoc);
    xmlFreeParserCtxt(context);
}

char *xml_source_uri(const struct xml_source *source)
{
    if (source->uri && !source->read && !source->input && !source->text.data)
        return xml_located_uri(source->uri);
    if (source->uri)
        return xstrdup(source->uri);
    return uri_from_path(source->input && source->input->has_path ? source->input->name : "./");
}

static bool parse_bytes(const struct xml_source *source, const struct xml_handler *handler,
                        void *user, struct diag *diag)
{
    char *uri = xml_source_uri(source);
    char *shown = source->name || source->input ? NULL : uri_for_display(uri);
    struct parser parser = {
        .source = source,
        .handler = handler,
        .user = user,
        .diag = diag,
        .name = source->name    ? source->name
                : source->input ? source->input->name
                                : shown,
        .policy = {.document_uri = uri, .trusted = source->trusted},
        .unread = source->text,
    };

    xml_library_start();
    run(&parser);

    diag_free(&parser.policy.refusal);
    free(parser.policy.catalog_dtd_uri);
    free(parser.declarations.items);
    free(parser.attributes.items);
    free(parser.read_ahead);
    free(shown);
    free(uri);
    return !parser.failed;
}

bool xml_parse(const struct xml_source *source, const struct xml_handler *handler, void *user,
               struct diag *diag)
{
    if (source->read || source->input || source->text.data)
        return parse_bytes(source, handler, user, diag);

    char *path = xml_locate(source->uri, diag);
    char *shown = path ? path_for_display(path) : NULL;
    struct input input;
    struct xml_source opened = *source;
    bool parsed = shown && input_open(&input, strcmp(shown, "-") == 0 ? path : shown, diag);

    if (parsed) {
        char *base = xml_source_uri(source);

        opened.input = &input;
        opened.uri = base;
        parsed = parse_bytes(&opened, handler, user, diag);
        free(base);
        input_close(&input);
    }

    free(shown);
    free(path);
    return parsed;
}

struct text xml_attribute_value(const struct xml_element *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++) {
        const struct xml_attribute *attribute = &element->attributes[i];

        if (!attribute->name.uri && strcmp(attribute->name.local, name) == 0)
            return attribute->value;
    }
    return (struct text){0};
}
