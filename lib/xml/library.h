/* Setting up libxml2, for the code that calls it or libxslt directly. */
#ifndef XTC_XML_LIBRARY_H
#define XTC_XML_LIBRARY_H

#include <libxml/parser.h>

#include "base/diag.h"

/* libxml2 2.12 made the argument of error callbacks const. */
#if LIBXML_VERSION >= 21200
typedef const xmlError *xml_error;
#else
typedef xmlError *xml_error;
#endif

enum {
    XML_ATTRIBUTE_FIELDS = 5 /* in SAX2: local name, prefix, URI, start and end of the value */
};

/*
 * Initialises libxml2 once, with an entity loader that keeps off the network. The main thread calls
 * it before another one parses.
 */
void xml_library_start(void);

/* What the entity loader needs to know of the parse that runs on its thread. */
struct xml_entity_policy {
    const char *document_uri;
    bool trusted;
    char *catalog_dtd_uri; /* set by the loader, and freed by the policy's owner */
    size_t bytes_read;     /* the loader adds a file's size here the first time, */
    size_t bytes_expanded; /* and here when it reads the file again */
    struct diag refusal;
};

/* Sets the calling thread's policy, and returns the one before. NULL trusts every local file. */
struct xml_entity_policy *xml_use_policy(struct xml_entity_policy *policy);

#endif
