#include "base/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/path.h"

static bool is_scheme(struct text text)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];

        if (!isalpha(c) && !(i && (isdigit(c) || strchr("+-.", c))))
            return false;
    }
    return text.length > 0;
}

struct uri_parts uri_split(struct text uri)
{
    struct uri_parts parts = {0};
    struct text rest = uri;
    struct text first = text_take_until(&rest, ":/?#");

    if (is_scheme(first) && text_take(&rest, ":"))
        parts.scheme = first;
    else
        rest = uri;

    if (text_take(&rest, "//"))
        parts.authority = text_take_until(&rest, "/?#");
    parts.path = text_take_until(&rest, "?#");
    if (text_take(&rest, "?"))
        parts.query = text_take_until(&rest, "#");
    if (text_take(&rest, "#"))
        parts.fragment = rest;
    return parts;
}

static bool is_escape(struct text text, size_t at)
{
    return text.data[at] == '%' && at + 2 < text.length &&
           isxdigit((unsigned char)text.data[at + 1]) && isxdigit((unsigned char)text.data[at + 2]);
}

bool uri_is_valid(struct text uri)
{
    for (size_t i = 0; i < uri.length; i++) {
        if (uri.data[i] == '%' && !is_escape(uri, i))
            return false;
    }

    struct uri_parts parts = uri_split(uri);
    if (text_find(parts.fragment, TEXT("#")))
        return false;
    return parts.scheme.data || !text_find(text_take_until(&parts.path, "/"), TEXT(":"));
}

/* Section 5.2.4. */
static void add_without_dots(struct buffer *out, struct text path)
{
    if (text_take(&path, "/"))
        buffer_add_char(out, '/');

    size_t root = out->length;
    while (path.length) {
        struct text segment = text_take_until(&path, "/");
        bool more = text_take(&path, "/");

        if (text_is(segment, "..")) {
            out->length -= out->length > root;
            while (out->length > root && out->data[out->length - 1] != '/')
                out->length--;
        } else if (!text_is(segment, ".")) {
            buffer_add(out, (struct text){segment.data, segment.length + more});
        }
    }
}

/* Section 5.2.3. */
static struct text merge_paths(struct buffer *merged, struct uri_parts base, struct text path)
{
    while (base.path.length && base.path.data[base.path.length - 1] != '/')
        base.path.length--;

    buffer_add(merged, base.authority.data && !base.path.length ? TEXT("/") : base.path);
    buffer_add(merged, path);
    return buffer_text(merged);
}

static void add_part(struct buffer *out, const char *before, struct text part, const char *after)
{
    if (part.data)
        buffer_printf(out, "%s%.*s%s", before, TEXT_ARG(part), after);
}

char *uri_resolve(struct text reference, struct text base)
{
    if (!base.length)
        return xstrndup(reference.data, reference.length);

    struct uri_parts target = uri_split(reference);
    struct uri_parts from = uri_split(base);
    struct buffer merged = {0};
    struct buffer out = {0};

    if (!target.scheme.data && !target.authority.data) {
        target.authority = from.authority;
        if (!target.path.length && !target.query.data)
            target.query = from.query;
        if (!target.path.length)
            target.path = from.path;
        else if (target.path.data[0] != '/')
            target.path = merge_paths(&merged, from, target.path);
    }

    add_part(&out, "", target.scheme.data ? target.scheme : from.scheme, ":");
    add_part(&out, "//", target.authority, "");
    add_without_dots(&out, target.path);
    add_part(&out, "?", target.query, "");
    add_part(&out, "#", target.fragment, "");

    buffer_free(&merged);
    return buffer_detach(&out);
}

char *uri_from_path(const char *path)
{
    char *absolute = path_absolute(path);
    struct buffer uri = {0};

    buffer_add_string(&uri, "file:");
    uri_escape(&uri, text_of(absolute), "/-._~!$&'()*+,;=:@");
    if (text_ends_with(text_of(path), TEXT("/")) && absolute[1])
        buffer_add_char(&uri, '/');

    free(absolute);
    return buffer_detach(&uri);
}

char *uri_from_place(const char *path)
{
    char *place = xasprintf("%s%s", path, path_is_folder(path) ? "/" : "");
    char *uri = uri_from_path(place);

    free(place);
    return uri;
}

char *uri_to_path(const char *uri)
{
    struct uri_parts parts = uri_split(text_of(uri));
    struct buffer path = {0};

    if (parts.scheme.data && strncasecmp(uri, "file:", 5) != 0)
        return NULL;
    if (parts.authority.length && !text_is(parts.authority, "localhost"))
        return NULL;
    if (text_find(parts.path, TEXT("%00")))
        return NULL;

    uri_unescape(&path, parts.path);
    return buffer_detach(&path);
}

char *uri_for_display(const char *uri)
{
    char *path = uri_split(text_of(uri)).scheme.data ? uri_to_path(uri) : NULL;
    char *shown = path ? path_for_display(path) : xstrdup(uri);

    free(path);
    return shown;
}

void uri_escape(struct buffer *out, struct text text, const char *kept)
{
    static const char digits[] = "0123456789ABCDEF";

    buffer_reserve(out, text.length);
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];

        if (c && c < 0x80 && (isalnum(c) || strchr(kept, c)))
            buffer_add_char(out, (char)c);
        else
            buffer_add(out, (struct text){(char[]){'%', digits[c >> 4], digits[c & 15]}, 3});
    }
}

void uri_unescape(struct buffer *out, struct text text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!is_escape(text, i)) {
            buffer_add_char(out, text.data[i]);
            continue;
        }

        char digits[] = {text.data[i + 1], text.data[i + 2], '\0'};
        buffer_add_char(out, (char)strtol(digits, NULL, 16));
        i += 2;
    }
}
