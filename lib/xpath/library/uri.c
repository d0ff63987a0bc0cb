/* Functions on URIs (F&O 3.1, 6). */
#include "base/uri.h"

#include "xpath/library/tables.h"

enum {
    KEEP_UNRESERVED,
    KEEP_URI,
    KEEP_PRINTABLE
};

static struct value fn_escape(const struct value *arguments, struct builtin_call *call,
                              const struct context *context UNUSED)
{
    static const char *const kept[] = {
        [KEEP_UNRESERVED] = URI_UNRESERVED,
        [KEEP_URI] = URI_PUNCTUATION,
        [KEEP_PRINTABLE] = URI_PRINTABLE,
    };
    struct buffer escaped = HEAP_BUFFER;

    uri_escape(&escaped, value_text(arguments[0]), kept[call->builtin->variant]);
    return value_string(buffer_text(&escaped));
}

static struct text base_of(const struct value *arguments, const struct builtin_call *call)
{
    if (call->expr.count == 1 && !call->statics->base_uri)
        error_raise("FONS0005", "there is no static base URI to resolve against");

    struct text base =
        call->expr.count > 1 ? value_text(arguments[1]) : text_of(call->statics->base_uri);
    struct uri_parts parts = uri_split(base);

    if (!uri_is_valid(base) || !parts.scheme.data ||
        (!parts.authority.data && !text_find(parts.path, TEXT("/"))))
        error_raise("FORG0002", "the base \"%.*s\" is not an absolute, hierarchical URI",
                    TEXT_ARG(base));
    if (parts.fragment.data)
        error_raise("FORG0002", "the base \"%.*s\" has a fragment", TEXT_ARG(base));
    return base;
}

static struct value fn_resolve_uri(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context UNUSED)
{
    struct text reference = value_text(arguments[0]);

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    if (!uri_is_valid(reference))
        error_raise("FORG0002", "\"%.*s\" is not a valid URI reference", TEXT_ARG(reference));

    if (!uri_split(reference).scheme.data)
        reference = text_of(heap_adopt(uri_resolve(reference, base_of(arguments, call))));
    return value_textual(TYPE_ANY_URI, reference);
}

const struct builtin uri_functions[] = {
    {"fn:resolve-uri(xs:string?[, xs:string]) as xs:anyURI?", fn_resolve_uri},
    {"fn:encode-for-uri(xs:string?) as xs:string", fn_escape, 0, KEEP_UNRESERVED},
    {"fn:iri-to-uri(xs:string?) as xs:string", fn_escape, 0, KEEP_URI},
    {"fn:escape-html-uri(xs:string?) as xs:string", fn_escape, 0, KEEP_PRINTABLE},
    {0},
};
