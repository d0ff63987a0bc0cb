/* Reports as one HTML page: render/view.h prepares them, and libxslt lays them out. */
#include <limits.h>
#include <stdlib.h>

#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>

#include "base/input.h"
#include "base/uri.h"
#include "render/view.h"
#include "xml/library.h"

static const char built_in_stylesheet[] = {
#include "html/report.xsl.inc"
    0};
static const char style[] = {
#include "html/report.css.inc"
    0};
static const char script[] = {
#include "html/report.js.inc"
    0};

struct html_state {
    FILE *stream;
    const char *stylesheet_path;
    xsltStylesheet *stylesheet;
    struct view *view;
};

static xmlDoc *parse(struct text xml, const char *uri, int options)
{
    if (xml.length > INT_MAX)
        return NULL;
    return xmlReadMemory(xml.data, (int)xml.length, uri, NULL, options | XML_PARSE_NONET);
}

/* libxslt has said why, on stderr. */
static xsltStylesheet *compile(struct text source, const char *path, struct diag *diag)
{
    char *uri = path ? uri_from_path(path) : NULL;
    xmlDoc *document = parse(source, uri, XSLT_PARSE_OPTIONS);
    xsltStylesheet *stylesheet = document ? xsltParseStylesheetDoc(document) : NULL;

    free(uri);
    if (stylesheet && !stylesheet->errors)
        return stylesheet;

    if (stylesheet)
        xsltFreeStylesheet(stylesheet);
    else
        xmlFreeDoc(document);
    diag_set(diag, FILE_PLACE(path), "this is no XSLT 1.0 stylesheet that libxslt can compile");
    return NULL;
}

static xsltStylesheet *load_stylesheet(const char *path, struct diag *diag)
{
    struct buffer source = {0};
    xsltStylesheet *stylesheet = NULL;

    xml_library_start();
    if (!path)
        return compile(text_of(built_in_stylesheet), NULL, diag);

    if (input_read_file(path, &source, diag))
        stylesheet = compile(buffer_text(&source), path, diag);
    buffer_free(&source);
    return stylesheet;
}

static void *start(FILE *stream, const struct render_settings *settings, struct diag *diag)
{
    xsltStylesheet *stylesheet = load_stylesheet(settings->stylesheet, diag);

    if (!stylesheet)
        return NULL;

    struct html_state *state = xmalloc(sizeof(*state));
    *state = (struct html_state){stream, settings->stylesheet, stylesheet, view_start(settings)};
    return state;
}

static void add(void *context, const struct report_event *event)
{
    view_add(((struct html_state *)context)->view, event);
}

/* By way of memory: libxml2 would print its own message about a stream that fails. */
static bool write_page(const struct html_state *state, xmlDoc *page)
{
    xmlChar *bytes;
    int size;

    if (xsltSaveResultToString(&bytes, &size, page, state->stylesheet) != 0)
        return false;

    if (size > 0)
        fwrite(bytes, 1, (size_t)size, state->stream);
    xmlFree(bytes);
    return true;
}

static bool transform(const struct html_state *state, xmlDoc *view)
{
    const char *parameters[] = {"style", style, "script", script, NULL};
    xsltTransformContext *context = xsltNewTransformContext(state->stylesheet, view);
    xsltSecurityPrefs *preferences = xsltNewSecurityPrefs();

    if (!context || !preferences)
        memory_exhausted();

    xsltSetSecurityPrefs(preferences, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
    xsltSetCtxtSecurityPrefs(preferences, context);
    xsltQuoteUserParams(context, parameters);
    xmlDoc *page = xsltApplyStylesheetUser(state->stylesheet, view, NULL, NULL, NULL, context);
    bool transformed = page && context->state == XSLT_STATE_OK && write_page(state, page);

    xmlFreeDoc(page);
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(preferences);
    return transformed;
}

static bool finish(void *context, const struct verdict *verdict, struct diag *diag)
{
    struct html_state *state = context;
    struct buffer xml = view_finish(state->view, verdict);
    xmlDoc *view = parse(buffer_text(&xml), NULL, XML_PARSE_HUGE | XML_PARSE_COMPACT);

    buffer_free(&xml);
    bool written = view && transform(state, view);

    if (!view)
        diag_set(diag, NO_PLACE, "the reports are too large for one page");
    else if (!written)
        diag_set(diag, FILE_PLACE(state->stylesheet_path), "the stylesheet failed");

    xmlFreeDoc(view);
    xsltFreeStylesheet(state->stylesheet);
    free(state);
    return written;
}

const struct renderer html_renderer = {start, add, finish};
