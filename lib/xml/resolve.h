/*
 * From URIs to local files: XML catalogs, and what a document that is data may read.
 * The settings are the process's, and are made before anything is parsed.
 */
#ifndef XTC_XML_RESOLVE_H
#define XTC_XML_RESOLVE_H

#include "base/command.h"

/* Adds a catalog, ahead of XML_CATALOG_FILES or the system's. */
bool xml_add_catalog(const char *path, struct diag *diag);

/* Lets documents that are data read external entities below `folder`. */
bool xml_allow_read(const char *folder, struct diag *diag);

/* Rows for a command's table of options. */
const char *xml_catalog_option(const char *argument, void *unused);
const char *xml_allow_read_option(const char *argument, void *unused);
#define XML_OPTIONS                                                                                \
    {0, "catalog", "FILE", "resolve URIs through this XML catalog", .parse = xml_catalog_option},  \
    {                                                                                              \
        0, "allow-read", "DIR", "let documents read external entities below DIR",                  \
            .parse = xml_allow_read_option                                                         \
    }

/*
 * The path of the file that an absolute URI stands for: itself if it is a local file that exists,
 * else what the catalogs map it to. The caller frees it. Gives NULL and sets `diag` for a remote
 * URI that no catalog maps.
 */
char *xml_locate(const char *uri, struct diag *diag);

/* The base URI of what is read from `uri`: its own, or that of the file a catalog maps it to. */
char *xml_located_uri(const char *uri);

/* The path that the catalogs give for an external identifier, or NULL. The caller frees it. */
char *xml_catalog_path(const char *public_id, const char *uri);

/* Whether data at `document_uri` may read the file at `path`. */
bool xml_may_read(const char *path, const char *document_uri);

/* The absolute path of every file that was located or read as an entity, for dependency files. */
const struct string_list *xml_files_read(void);

/* Returns whether the file is new to that list. */
bool xml_note_file_read(const char *path);

#endif
