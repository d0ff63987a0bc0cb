#include "suite/libxslt_parse.h"

#include <stdlib.h>
#include <sys/param.h>

#include <libxml/SAX2.h>
#include <libxslt/xslt.h>

#include "base/uri.h"
#include "xml/limit.h"

/* The `_private` of the parser, and of those that it starts for entities. */
struct parsing {
    struct xml_entity_policy policy;
    xmlParserCtxt *parser;
    struct text unread;
    struct diag *diag;
};

static void refuse(struct parsing *parsing, const char *uri, int line, int column, const char *why)
{
    if (parsing->diag->message)
        return;

    char *file = uri ? uri_for_display(uri) : NULL;

    diag_set(parsing->diag, (struct place){file, (unsigned)line, (unsigned)column}, "%.*s",
             TEXT_ARG(text_trim(text_of(why))));
    free(file);
}

static void on_error(void *parsing, xml_error error)
{
    bool loses_text = error->code == XML_WAR_UNDECLARED_ENTITY;

    if (error->level == XML_ERR_FATAL || loses_text)
        refuse(parsing, error->file, error->line, error->int2,
               error->message ? error->message : "not well-formed");
}

/* `excess` is what a check of xml/limit.h has found. */
static bool is_sound(struct parsing *parsing, const char *excess)
{
    if (excess)
        refuse(parsing, parsing->policy.document_uri, 0, 0, excess);
    return !parsing->diag->message;
}

/* libxml2's own limits miss some kinds of expansion, and it goes on after a fatal error. */
static bool goes_on(xmlParserCtxt *parser, const char *excess)
{
    if (is_sound(parser->_private, excess))
        return true;

    xmlStopParser(parser);
    return false;
}

static xmlEntity *count_entity(xmlParserCtxt *parser, xmlEntity *entity)
{
    struct parsing *parsing = parser->_private;

    return goes_on(parser, xml_limit_entity(&parsing->policy, entity)) ? entity : NULL;
}

static xmlEntity *on_entity(void *parser, const xmlChar *name)
{
    return count_entity(parser, xmlSAX2GetEntity(parser, name));
}

static xmlEntity *on_parameter_entity(void *parser, const xmlChar *name)
{
    return count_entity(parser, xmlSAX2GetParameterEntity(parser, name));
}

static void on_open(void *user, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted_count, const xmlChar **attributes)
{
    xmlParserCtxt *parser = user;
    struct parsing *parsing = parser->_private;

    if (goes_on(parser, xml_limit_tag(&parsing->policy, parser, attribute_count, defaulted_count,
                                      attributes)))
        xmlSAX2StartElementNs(parser, local, prefix, uri, namespace_count, namespaces,
                              attribute_count, defaulted_count, attributes);
}

/* The text goes in piece by piece, so that an endless tag can be stopped before its end. */
static int on_read(void *user, char *bytes, int size)
{
    struct parsing *parsing = user;
    struct text piece = {parsing->unread.data, MIN(parsing->unread.length, (size_t)size)};

    if (!is_sound(parsing, xml_limit_unfinished_tag(parsing->parser)))
        return -1;

    text_copy(bytes, piece);
    parsing->unread = text_after(parsing->unread, piece.length);
    return (int)piece.length;
}

static xmlParserCtxt *new_parser(struct parsing *parsing, xmlDict *dictionary)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();

    if (!parser)
        memory_exhausted();
    if (dictionary) {
        xmlDictFree(parser->dict);
        xmlDictReference(dictionary);
        parser->dict = dictionary;
    }

    parser->_private = parsing;
    parser->sax->getEntity = on_entity;
    parser->sax->getParameterEntity = on_parameter_entity;
    parser->sax->startElementNs = on_open;
    return parser;
}

xmlDoc *libxslt_parse(struct text text, const char *uri, bool trusted, xmlDict *dictionary,
                      struct diag *diag)
{
    struct parsing parsing = {{uri, trusted, .bytes_read = text.length}, NULL, text, diag};
    struct xml_entity_policy *outer = xml_use_policy(&parsing.policy);

    parsing.parser = new_parser(&parsing, dictionary);
    xmlSetStructuredErrorFunc(&parsing, on_error);
    xmlDoc *document = xmlCtxtReadIO(parsing.parser, on_read, NULL, &parsing, uri, NULL,
                                     XSLT_PARSE_OPTIONS | XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parsing.parser);
    xml_use_policy(outer);
    free(parsing.policy.catalog_dtd_uri);

    if (parsing.policy.refusal.message) {
        diag_free(diag);
        *diag = parsing.policy.refusal;
    } else if (!document) {
        refuse(&parsing, uri, 0, 0, "not well-formed");
    }

    if (!diag->message)
        return document;
    xmlFreeDoc(document);
    return NULL;
}
