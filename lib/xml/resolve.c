#include "xml/resolve.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include <libxml/catalog.h>

#include "base/path.h"
#include "base/table.h"
#include "base/uri.h"
#include "xml/library.h"
#include "xml/parse.h"

/* A look-up counts its depth in the catalog itself. */
static pthread_mutex_t catalogs_lock = PTHREAD_MUTEX_INITIALIZER;
static void *added_catalogs;

static struct string_list allowed_folders;

static pthread_mutex_t files_lock = PTHREAD_MUTEX_INITIALIZER;
static struct string_list files_read;
static struct table files_seen;

bool xml_add_catalog(const char *path, struct diag *diag)
{
    char *uri = uri_from_path(path);
    struct xml_source source = {.uri = uri, .trusted = true, .skips_dtd = true};

    /* libxml2 passes over a catalog that it cannot read, without a word. */
    bool readable = xml_parse(&source, &(struct xml_handler){0}, NULL, diag);
    if (readable)
        added_catalogs = xmlCatalogAddLocal(added_catalogs, (const xmlChar *)uri);

    free(uri);
    return readable;
}

bool xml_allow_read(const char *folder, struct diag *diag)
{
    char *real = realpath(folder, NULL);

    if (!real)
        return diag_set_errno(diag, folder, "find the folder");

    LIST_ADD(allowed_folders, real);
    return true;
}

static const char *apply_option(bool (*apply)(const char *, struct diag *), const char *argument)
{
    static struct diag diag;

    return apply(argument, &diag) ? NULL : diag.message;
}

const char *xml_catalog_option(const char *argument, void *unused UNUSED)
{
    return apply_option(xml_add_catalog, argument);
}

const char *xml_allow_read_option(const char *argument, void *unused UNUSED)
{
    return apply_option(xml_allow_read, argument);
}

char *xml_catalog_path(const char *public_id, const char *uri)
{
    const xmlChar *public = (const xmlChar *)public_id;
    const xmlChar *system = (const xmlChar *)uri;
    xmlChar *found = NULL;

    xml_library_start();
    pthread_mutex_lock(&catalogs_lock);
    if (added_catalogs)
        found = xmlCatalogLocalResolve(added_catalogs, public, system);
    if (added_catalogs && !found && uri)
        found = xmlCatalogLocalResolveURI(added_catalogs, system);
    if (!found)
        found = xmlCatalogResolve(public, system);
    if (!found && uri)
        found = xmlCatalogResolveURI(system);
    pthread_mutex_unlock(&catalogs_lock);

    char *path = found ? uri_to_path((const char *)found) : NULL;
    xmlFree(found);
    return path;
}

/* A local file that exists stands for itself. */
static char *mapped_path(const char *uri)
{
    char *path = uri_to_path(uri);
    bool exists = path && access(path, F_OK) == 0;

    free(path);
    return exists ? NULL : xml_catalog_path(NULL, uri);
}

char *xml_locate(const char *uri, struct diag *diag)
{
    char *mapped = mapped_path(uri);
    char *path = mapped ? mapped : uri_to_path(uri);

    if (path)
        xml_note_file_read(path);
    else
        diag_set(diag, FILE_PLACE(uri), "not a local file; map it to one with --catalog");
    return path;
}

char *xml_located_uri(const char *uri)
{
    char *mapped = mapped_path(uri);
    char *located = mapped ? uri_from_path(mapped) : xstrdup(uri);

    free(mapped);
    return located;
}

static bool lies_below(const char *real_path, const char *folder)
{
    char *real_folder = realpath(folder, NULL);
    bool below = real_folder && path_is_below(real_path, real_folder);

    free(real_folder);
    return below;
}

bool xml_may_read(const char *path, const char *document_uri)
{
    char *real = realpath(path, NULL);
    if (!real)
        return false;

    char *document = uri_to_path(document_uri);
    char *folder = path_folder(document ? document : ".");
    bool allowed = lies_below(real, folder) || lies_below(real, ".");

    LIST_EACH (other, allowed_folders)
        allowed = allowed || path_is_below(real, *other);

    free(folder);
    free(document);
    free(real);
    return allowed;
}

const struct string_list *xml_files_read(void)
{
    return &files_read;
}

bool xml_note_file_read(const char *path)
{
    char *absolute = path_absolute(path);

    pthread_mutex_lock(&files_lock);
    struct table_entry *entry = table_enter(&files_seen, text_of(absolute));
    bool is_new = !entry->value;
    if (is_new) {
        entry->value = absolute;
        LIST_ADD(files_read, absolute);
    }
    pthread_mutex_unlock(&files_lock);

    if (!is_new)
        free(absolute);
    return is_new;
}
