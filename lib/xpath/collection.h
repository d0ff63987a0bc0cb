/*
 * Collections on the disk. The URI names a catalog, `<collection><doc href="..."/></collection>`,
 * or a folder, perhaps with a query such as `?select=*.xml;recurse=yes;on-error=warning`.
 */
#ifndef XTC_XPATH_COLLECTION_H
#define XTC_XPATH_COLLECTION_H

#include "xpath/context.h"

enum member_failure {
    FAILURE_RAISES,
    FAILURE_WARNS,
    FAILURE_IS_IGNORED
};

struct collection {
    struct value uris;
    const char *content_type; /* NULL: each file's name or start tells */
    enum member_failure on_error;
};

/* Raises FODC0002. */
const struct collection *collection_list(const char *uri);

/* XML gives a document, JSON its value, a .txt file a string, and any other file its bytes. */
struct value collection_read(const struct collection *collection, struct run *run,
                             const struct statics *statics);

#endif
