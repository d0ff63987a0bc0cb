#include "xpath/collection.h"

#include <fnmatch.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/document.h"
#include "xdm/stack.h"
#include "xml/resolve.h"
#include "xpath/library/json.h"
#include "xpath/resources.h"

struct listing {
    struct collection collection;
    const char *pattern;
    bool recurses;
};

/* Alternatives are written `(a|b)`, for which fnmatch wants `@(a|b)`. */
static const char *pattern_of(const char *select)
{
    struct buffer pattern = HEAP_BUFFER;

    for (; *select; select++) {
        if (*select == '(')
            buffer_add_char(&pattern, '@');
        buffer_add_char(&pattern, *select);
    }
    return buffer_string(&pattern);
}

static bool set_query_parameter(struct listing *listing, struct text name, const char *value)
{
    static const char *const harmless[] = {"stable=yes",    "stable=no",        "recurse=no",
                                           "on-error=fail", "validation=strip", "xinclude=no"};
    struct text setting = text_of(heap_printf("%.*s=%s", TEXT_ARG(name), value));

    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (text_is(setting, harmless[i]))
            return true;
    }

    if (text_is(name, "select"))
        listing->pattern = pattern_of(value);
    else if (text_is(name, "content-type"))
        listing->collection.content_type = value;
    else if (text_is(setting, "recurse=yes"))
        listing->recurses = true;
    else if (text_is(setting, "on-error=warning") || text_is(setting, "on-error=warn"))
        listing->collection.on_error = FAILURE_WARNS;
    else if (text_is(setting, "on-error=ignore"))
        listing->collection.on_error = FAILURE_IS_IGNORED;
    else
        return false;
    return true;
}

static void read_query(struct listing *listing, struct text query)
{
    char *rest = heap_string(query);

    for (char *setting; (setting = strtok_r(rest, ";&", &rest));) {
        const char *equals = strchr(setting, '=');
        struct buffer value = HEAP_BUFFER;

        if (equals)
            uri_unescape(&value, text_of(equals + 1));
        if (!equals ||
            !set_query_parameter(listing, text_between(setting, equals), buffer_string(&value)))
            error_raise("FODC0002", "a collection's query cannot have '%s'", setting);
    }
}

static void add_uri(struct listing *listing, const char *uri)
{
    sequence_add(&listing->collection.uris, value_textual(TYPE_ANY_URI, text_of(uri)));
}

/* Links to folders are not followed, since they may form a cycle. */
static void list_folder(struct listing *listing, const char *folder)
{
    struct string_list names = {0};
    struct string_list paths = {0};
    struct diag diag = {0};

    stack_check();
    bool is_listed = path_list(folder, &names, &diag);
    LIST_EACH (name, names)
        HEAP_ADD(paths, heap_adopt(path_join(folder, *name)));
    path_list_free(&names);
    if (!is_listed)
        error_raise_diag("FODC0002", &diag);

    LIST_EACH (path, paths) {
        struct stat status;

        if (listing->recurses && lstat(*path, &status) == 0 && S_ISDIR(status.st_mode))
            list_folder(listing, *path);
        else if (fnmatch(listing->pattern, path_name(*path), FNM_EXTMATCH) == 0 &&
                 path_is_file(*path))
            add_uri(listing, heap_adopt(uri_from_path(*path)));
    }
}

static void list_catalog(struct listing *listing, const char *uri)
{
    struct diag diag = {0};
    struct value document = document_parse(&(struct xml_source){.uri = uri}, &diag);

    if (value_is_empty(document))
        error_raise_diag("FODC0002", &diag);

    struct value root = node_first_element(document);
    if (!node_is_element(root, NO_NAME, "collection"))
        error_raise("FODC0002", "%s is neither a folder nor a <collection> catalog", uri);

    CHILD_EACH (child, root) {
        if (node_kind(child) != NODE_ELEMENT)
            continue;

        struct text href = node_attribute_text(child, "href");
        if (!node_is_element(child, NO_NAME, "doc") || !href.data)
            error_raise("FODC0002", "the catalog %s can hold only <doc href=\"...\"/>", uri);
        add_uri(listing, resources_resolve(href, node_base_uri(child), "FODC0002"));
    }
}

const struct collection *collection_list(const char *uri)
{
    struct listing *listing = HEAP_NEW(struct listing, .pattern = "*");
    struct uri_parts parts = uri_split(text_of(uri));
    const char *place = heap_string(text_between(uri, parts.path.data + parts.path.length));
    const char *path = heap_adopt(uri_to_path(place));

    if (!parts.scheme.data)
        error_raise("FODC0002", "there is no base URI to resolve \"%s\" against", uri);

    read_query(listing, parts.query);
    if (path && path_is_folder(path))
        list_folder(listing, path);
    else
        list_catalog(listing, place);
    return &listing->collection;
}

struct member {
    const struct collection *collection;
    struct run *run;
    const struct statics *statics;
    const char *uri;
    struct value item;
};

/* Whether the name ends in one of the words. */
static bool has_ending(const char *name, const char *endings)
{
    for (struct text rest = text_of(endings), ending; text_next_word(&rest, &ending);) {
        if (strlen(name) >= ending.length &&
            strncasecmp(name + strlen(name) - ending.length, ending.data, ending.length) == 0)
            return true;
    }
    return false;
}

static struct value read_unknown(const struct member *member)
{
    struct buffer bytes = HEAP_BUFFER;
    struct diag diag = {0};
    const char *path = heap_adopt(xml_locate(member->uri, &diag));

    if (!path || !input_read_file(path, &bytes, &diag))
        error_raise_diag("FODC0002", &diag);

    struct text start = text_trim(utf8_skip_bom(buffer_text(&bytes)));
    if (!member->collection->content_type && text_starts_with(start, TEXT("<")))
        return resources_document(member->run, member->statics, member->uri);
    return value_textual(TYPE_BASE64_BINARY, buffer_text(&bytes));
}

static void read_member(void *argument)
{
    struct member *member = argument;
    const char *type = member->collection->content_type;
    const char *name = type ? type : member->uri;

    if (has_ending(name, type ? "xml" : ".xml .xsl .xslt .xsd .xhtml .svg")) {
        member->item = resources_document(member->run, member->statics, member->uri);
    } else if (has_ending(name, type ? "json" : ".json")) {
        member->item = json_parse(resources_json_text(member->run, member->uri),
                                  heap_adopt(uri_for_display(member->uri)));
    } else if (type ? text_starts_with(text_of(type), TEXT("text/"))
                    : has_ending(name, ".txt .csv")) {
        member->item = value_string(resources_text(member->run, member->uri, NULL));
    } else {
        member->item = read_unknown(member);
    }
}

struct value collection_read(const struct collection *collection, struct run *run,
                             const struct statics *statics)
{
    struct value items = VALUE_EMPTY;

    VALUE_EACH (uri, collection->uris) {
        struct member member = {collection, run, statics, heap_string(value_text(uri))};
        const struct error *error = error_catch(read_member, &member);

        if (error && (error->fatal || collection->on_error == FAILURE_RAISES))
            error_throw(error);
        if (error && collection->on_error == FAILURE_WARNS)
            diag_warn(NO_PLACE, "left out of the collection: %s", error->message);
        sequence_add_all(&items, member.item);
    }
    return items;
}
