#include "xml/pattern.h"

#include <libxml/xmlregexp.h>
#include <stdlib.h>

#include "xml/library.h"

struct xml_pattern {
    xmlRegexp *compiled;
};

static void ignore_error(UNUSED void *context, UNUSED xml_error error)
{
}

struct xml_pattern *xml_pattern_new(const char *source)
{
    struct xml_pattern *pattern = xmalloc(sizeof(*pattern));

    xml_library_start();

    xmlStructuredErrorFunc handler = xmlStructuredError;
    void *context = xmlStructuredErrorContext;

    xmlSetStructuredErrorFunc(NULL, ignore_error);
    pattern->compiled = xmlRegexpCompile((const xmlChar *)source);
    xmlSetStructuredErrorFunc(context, handler);
    return pattern;
}

void xml_pattern_free(struct xml_pattern *pattern)
{
    xmlRegFreeRegexp(pattern->compiled);
    free(pattern);
}

bool xml_pattern_rejects(struct xml_pattern *pattern, const char *string)
{
    int verdict = pattern->compiled ? xmlRegexpExec(pattern->compiled, (const xmlChar *)string) : 1;

    /* Giving up takes it long, and it would do so again. */
    if (verdict < 0) {
        xmlRegFreeRegexp(pattern->compiled);
        pattern->compiled = NULL;
    }
    return verdict != 1;
}
