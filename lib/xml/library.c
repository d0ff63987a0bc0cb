#include "xml/library.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include <libxml/parserInternals.h>

#include "base/input.h"
#include "base/table.h"
#include "base/uri.h"
#include "xml/limit.h"
#include "xml/resolve.h"

enum {
    IN_EXTERNAL_SUBSET = 2
};

static _Thread_local struct xml_entity_policy *current_policy;

struct xml_entity_policy *xml_use_policy(struct xml_entity_policy *policy)
{
    struct xml_entity_policy *before = current_policy;

    current_policy = policy;
    return before;
}

static xmlParserInput *input_from_text(xmlParserCtxt *context, struct text text, const char *path)
{
    xmlParserInputBuffer *buffer =
        xmlParserInputBufferCreateMem(text.data, (int)text.length, XML_CHAR_ENCODING_NONE);
    xmlParserInput *input =
        buffer ? xmlNewIOInputStream(context, buffer, XML_CHAR_ENCODING_NONE) : NULL;
    char *uri = uri_from_path(path);

    if (!input)
        memory_exhausted();
    input->filename = (const char *)xmlStrdup((const xmlChar *)uri);
    free(uri);
    return input;
}

static xmlParserInput *input_from_file(xmlParserCtxt *context, const char *path,
                                       struct xml_entity_policy *policy)
{
    struct buffer content = {0};
    xmlParserInput *input = NULL;
    bool is_new = xml_note_file_read(path);

    if (input_read_file(path, &content, &policy->refusal)) {
        const char *excess = xml_limit_entity_text(buffer_text(&content));

        if (excess)
            diag_set(&policy->refusal, FILE_PLACE(path), "%s", excess);
        else
            input = input_from_text(context, buffer_text(&content), path);
    }

    if (is_new)
        policy->bytes_read += content.length;
    else
        policy->bytes_expanded += content.length;
    buffer_free(&content);
    return input;
}

static void warn_once(const char *dtd_uri)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct table warned;

    pthread_mutex_lock(&lock);
    if (!table_get(&warned, text_of(dtd_uri))) {
        char *copy = xstrdup(dtd_uri);

        table_put(&warned, text_of(copy), copy);
        diag_warn(NO_PLACE, "the DTD %s is left out: no catalog maps it to a file", copy);
    }
    pthread_mutex_unlock(&lock);
}

static xmlParserInput *load_remote(xmlParserCtxt *context, const char *uri,
                                   struct xml_entity_policy *policy)
{
    if (context && context->inSubset) {
        warn_once(uri);
        return input_from_text(context, TEXT(" "), ".");
    }

    diag_set(&policy->refusal, NO_PLACE, "%s is not a local file; map it to one with --catalog",
             uri);
    return NULL;
}

/* The modules of a DTD that a catalog gave may lie beside it. */
static bool may_read(const struct xml_entity_policy *policy, const xmlParserCtxt *context,
                     const char *path)
{
    if (policy->trusted || xml_may_read(path, policy->document_uri))
        return true;
    return policy->catalog_dtd_uri && context && context->inSubset == IN_EXTERNAL_SUBSET &&
           xml_may_read(path, policy->catalog_dtd_uri);
}

static xmlParserInput *load_entity(const char *uri, const char *public_id, xmlParserCtxt *context)
{
    struct xml_entity_policy trusting = {.trusted = true};
    struct xml_entity_policy *policy = current_policy ? current_policy : &trusting;
    char *path = uri ? uri_to_path(uri) : NULL;
    bool exists = path && access(path, F_OK) == 0;
    bool allowed = exists && may_read(policy, context, path);
    char *mapped = allowed ? NULL : xml_catalog_path(public_id, uri);
    xmlParserInput *input = NULL;

    if (mapped) {
        if (!policy->trusted && !policy->catalog_dtd_uri)
            policy->catalog_dtd_uri = uri_from_path(mapped);
        input = input_from_file(context, mapped, policy);
    } else if (!path) {
        input = load_remote(context, uri ? uri : "with an invalid URI", policy);
    } else if (allowed || !exists) {
        input = input_from_file(context, path, policy);
    } else {
        diag_set(&policy->refusal, NO_PLACE,
                 "may not read %s, which is outside the document's folder and the working "
                 "directory; allow it with --allow-read",
                 path);
    }

    diag_free(&trusting.refusal);
    free(mapped);
    free(path);
    return input;
}

static void start_once(void)
{
    xmlInitParser();
    xmlSetExternalEntityLoader(load_entity);

    /* Catalogs are read without that loader, and one may name another by a URL. */
    xmlCleanupInputCallbacks();
    xmlRegisterInputCallbacks(xmlFileMatch, xmlFileOpen, xmlFileRead, xmlFileClose);
}

void xml_library_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, start_once);
}
