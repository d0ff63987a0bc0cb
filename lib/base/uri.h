/*
 * URI references (RFC 3986). As in XML, they may hold spaces and any Unicode character unescaped.
 * The caller frees every returned `char *`.
 */
#ifndef XTC_BASE_URI_H
#define XTC_BASE_URI_H

#include "base/buffer.h"

/* An absent part has NULL data. None includes its delimiter. */
struct uri_parts {
    struct text scheme;
    struct text authority;
    struct text path;
    struct text query;
    struct text fragment;
};

struct uri_parts uri_split(struct text uri);

/* False for a bad percent escape, a second `#`, or a colon that ends no valid scheme. */
bool uri_is_valid(struct text uri);

/* Section 5.2. An empty base leaves the reference as it is. */
char *uri_resolve(struct text reference, struct text base);

/*
 * The absolute URI of a path, as `file:/a/b`: the form that stylesheets from the Java world expect.
 * That of a folder ends in a slash when the path does.
 */
char *uri_from_path(const char *path);

/* The same as a base URI, for --base: that of a folder that exists always ends in a slash. */
char *uri_from_place(const char *path);

/* The path of a file: URI or a relative reference; NULL for any other URI. */
char *uri_to_path(const char *uri);

/* For messages: the path where there is one, as short as it can be, else the URI. */
char *uri_for_display(const char *uri);

/* Sets for `kept`: what never needs an escape, what a URI may hold, and all printable ASCII. */
#define URI_UNRESERVED "-_.~"
#define URI_PUNCTUATION URI_UNRESERVED "!#$%&'()*+,/:;=?@[]"
#define URI_PRINTABLE URI_PUNCTUATION " \"<>\\^`{|}"

/* Appends `text`, percent-encoding all bytes but ASCII letters, digits and those in `kept`. */
void uri_escape(struct buffer *out, struct text text, const char *kept);
void uri_unescape(struct buffer *out, struct text text);

#endif
