#include "xdm/name.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/command.h"
#include "base/utf8.h"
#include "xdm/heap.h"

const char NO_NAME[] = "";
const char PREFIX_XML[] = "xml";
const char URI_XML[] = "http://www.w3.org/XML/1998/namespace";
const char URI_XMLNS[] = "http://www.w3.org/2000/xmlns/";
const char URI_XS[] = "http://www.w3.org/2001/XMLSchema";
const char URI_XSI[] = "http://www.w3.org/2001/XMLSchema-instance";
const char URI_XSLT[] = "http://www.w3.org/1999/XSL/Transform";
const char URI_FN[] = "http://www.w3.org/2005/xpath-functions";
const char URI_MATH[] = "http://www.w3.org/2005/xpath-functions/math";
const char URI_MAP[] = "http://www.w3.org/2005/xpath-functions/map";
const char URI_ARRAY[] = "http://www.w3.org/2005/xpath-functions/array";
const char URI_ERR[] = "http://www.w3.org/2005/xqt-errors";

/* Allocated whole, so that it never moves under a reader. Untouched pages cost nothing. */
const struct name **name_table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct arena arena;
static struct table strings;
static struct table names; /* by the bytes of uri, local and prefix */

static void start(void)
{
    static const char *const known[] = {PREFIX_XML, URI_XML,   URI_XMLNS, URI_XS,
                                        URI_XSI,    URI_XSLT,  URI_FN,    URI_MATH,
                                        URI_MAP,    URI_ARRAY, URI_ERR};

    for (size_t i = 0; i < COUNT_OF(known); i++)
        table_put(&strings, text_of(known[i]), (void *)known[i]);
    name_table = xcalloc(NAME_LIMIT, sizeof(*name_table));
}

static const char *intern_locked(struct text text)
{
    if (!name_table)
        start();
    if (!text.length)
        return NO_NAME;

    struct table_entry *entry = table_enter(&strings, text);
    if (!entry->value)
        entry->key.data = entry->value = arena_string(&arena, text);
    return entry->value;
}

const char *intern(struct text text)
{
    pthread_mutex_lock(&lock);
    const char *string = intern_locked(text);
    pthread_mutex_unlock(&lock);
    return string;
}

static struct text lexical_form(const char *prefix, const char *local)
{
    if (prefix == NO_NAME)
        return text_of(local);

    char *lexical = arena_alloc(&arena, strlen(prefix) + strlen(local) + 2);
    text_copy(stpcpy(stpcpy(lexical, prefix), ":"), text_of(local));
    return text_of(lexical);
}

static struct text key_of(const struct name *name)
{
    return text_between((const char *)&name->uri, (const char *)(&name->prefix + 1));
}

static const struct name *name_locked(const char *prefix, const char *uri, const char *local)
{
    struct name wanted = {.uri = uri, .local = local, .prefix = prefix};
    struct name *name = table_get(&names, key_of(&wanted));

    if (name)
        return name;

    name = memcpy(arena_alloc(&arena, sizeof(*name)), &wanted, sizeof(*name));
    name->expanded = prefix == NO_NAME ? name : name_locked(NO_NAME, uri, local);
    name->lexical = lexical_form(prefix, local);
    name->id = (uint32_t)names.count + 1;
    if (name->id == NAME_LIMIT)
        command_die("there are more than %d different names", NAME_LIMIT);

    table_put(&names, key_of(name), name);
    name_table[name->id] = name;
    return name;
}

const struct name *name_intern(struct text prefix, struct text uri, struct text local)
{
    pthread_mutex_lock(&lock);
    const struct name *name =
        name_locked(intern_locked(prefix), intern_locked(uri), intern_locked(local));
    pthread_mutex_unlock(&lock);
    return name;
}

const struct name *name_of(const char *prefix, const char *uri, const char *local)
{
    return name_intern(text_of(prefix), text_of(uri), text_of(local));
}

const char *name_display(const struct name *name)
{
    if (name->prefix != NO_NAME || name->uri == NO_NAME)
        return name->lexical.data;
    return heap_printf("Q{%s}%s", name->uri, name->local);
}

bool name_split(struct text lexical, struct text *prefix, struct text *local)
{
    size_t length = utf8_ncname_length(lexical);
    bool has_prefix = length && length < lexical.length && lexical.data[length] == ':';

    *prefix = (struct text){lexical.data, has_prefix ? length : 0};
    *local = text_after(lexical, has_prefix ? length + 1 : 0);
    return has_prefix ? utf8_is_ncname(*local) : length && length == lexical.length;
}
