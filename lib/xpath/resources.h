/*
 * The documents, texts and collections of a run. Each is read once and then stays the same. Files
 * are found through xml/resolve.h, so never on the network. URIs are absolute, unless said
 * otherwise, and all that is passed in is copied.
 */
#ifndef XTC_XPATH_RESOURCES_H
#define XTC_XPATH_RESOURCES_H

#include "xpath/context.h"

/* A reference resolved against a base, which may be NULL; in the heap. Raises `code` if invalid. */
const char *resources_resolve(struct text reference, const char *base_uri, const char *code);

/* What fn:doc gives, through run->prepare_document. Raises FODC0002. A fragment is ignored. */
struct value resources_document(struct run *run, const struct statics *statics, const char *uri);

/* What fn:unparsed-text gives; `encoding` may be NULL. Raises FOUT1170, FOUT1190 or FOUT1200. */
struct text resources_text(struct run *run, const char *uri, const char *encoding);

/* What fn:json-doc parses. It may hold characters that XML does not allow. */
struct text resources_json_text(struct run *run, const char *uri);

/* What fn:collection and fn:uri-collection give. A NULL URI is the default collection. */
struct value resources_collection(struct run *run, const struct statics *statics, const char *uri);
struct value resources_collection_uris(struct run *run, const char *uri);

/* Whether a document has been read from the URI. */
bool resources_were_read(struct run *run, const char *uri);

/* Makes fn:doc give this node. Unless it `is_prepared`, run->prepare_document sees it first. */
void resources_add_document(struct run *run, const char *uri, struct value document,
                            bool is_prepared);

/* Makes the URI stand for a file. `encoding` is its external encoding as a text, or NULL. */
void resources_add_file(struct run *run, const char *uri, const char *path, const char *encoding);

/* The path that was added for the URI, or NULL. */
const char *resources_added_file(struct run *run, const char *uri);

/* Defines a collection, or with a NULL URI the default one. `uris` is a sequence of xs:anyURI. */
void resources_add_collection(struct run *run, const char *uri, struct value items,
                              struct value uris);

#endif
