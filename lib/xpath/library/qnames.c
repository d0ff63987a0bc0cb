/* Functions on QNames and namespaces (F&O 3.1, 10). */
#include "xpath/library/tables.h"

enum qname_part {
    PART_PREFIX,
    PART_LOCAL,
    PART_URI
};

static noreturn void refuse_name(struct value lexical)
{
    error_raise("FOCA0002", "\"%.*s\" is not a valid QName", TEXT_ARG(value_text(lexical)));
}

static struct value fn_qname(const struct value *arguments, struct builtin_call *call UNUSED,
                             const struct context *context UNUSED)
{
    struct text uri = value_is_empty(arguments[0]) ? TEXT("") : value_text(arguments[0]);
    struct text prefix;
    struct text local;

    if (!name_split(value_text(arguments[1]), &prefix, &local))
        refuse_name(arguments[1]);
    if (prefix.length && !uri.length)
        error_raise("FOCA0002", "the prefix '%.*s' needs a namespace", TEXT_ARG(prefix));
    return value_qname(name_intern(prefix, uri, local));
}

static struct value fn_resolve_qname(const struct value *arguments,
                                     struct builtin_call *call UNUSED,
                                     const struct context *context UNUSED)
{
    const struct scope *scope = node_scope(arguments[1]);
    const struct name *name;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    enum name_problem problem =
        scope_resolve(scope, value_text(arguments[0]), scope_lookup(scope, NO_NAME), &name);
    if (problem == NAME_MALFORMED)
        refuse_name(arguments[0]);
    if (problem == NAME_UNBOUND) {
        error_raise("FONS0004", "the prefix of \"%.*s\" is not declared on the element",
                    TEXT_ARG(value_text(arguments[0])));
    }
    return value_qname(name);
}

static struct value fn_qname_part(const struct value *arguments, struct builtin_call *call,
                                  const struct context *context UNUSED)
{
    const struct name *name = arguments[0].name;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    if (call->builtin->variant == PART_URI)
        return value_textual(TYPE_ANY_URI, text_of(name->uri));
    if (call->builtin->variant == PART_LOCAL)
        return value_textual(TYPE_NCNAME, name->expanded->lexical);
    return name->prefix == NO_NAME ? VALUE_EMPTY
                                   : value_textual(TYPE_NCNAME, text_of(name->prefix));
}

static struct value fn_uri_for_prefix(const struct value *arguments,
                                      struct builtin_call *call UNUSED,
                                      const struct context *context UNUSED)
{
    const char *prefix = arguments[0].size ? intern(value_text(arguments[0])) : NO_NAME;
    const char *uri = scope_lookup(node_scope(arguments[1]), prefix);

    return uri && uri != NO_NAME ? value_textual(TYPE_ANY_URI, text_of(uri)) : VALUE_EMPTY;
}

static struct value fn_in_scope_prefixes(const struct value *arguments,
                                         struct builtin_call *call UNUSED,
                                         const struct context *context UNUSED)
{
    const struct scope *scope = node_scope(arguments[0]);
    struct value prefixes = VALUE_EMPTY;

    for (uint32_t i = 0; i < scope->count; i++)
        sequence_add(&prefixes, value_string(text_of(scope->bindings[i].prefix)));
    sequence_add(&prefixes, value_string(TEXT("xml")));
    return prefixes;
}

const struct builtin qname_functions[] = {
    {"fn:QName(xs:string?, xs:string) as xs:QName", fn_qname},
    {"fn:resolve-QName(xs:string?, element()) as xs:QName?", fn_resolve_qname},
    {"fn:prefix-from-QName(xs:QName?) as xs:NCName?", fn_qname_part, 0, PART_PREFIX},
    {"fn:local-name-from-QName(xs:QName?) as xs:NCName?", fn_qname_part, 0, PART_LOCAL},
    {"fn:namespace-uri-from-QName(xs:QName?) as xs:anyURI?", fn_qname_part, 0, PART_URI},
    {"fn:namespace-uri-for-prefix(xs:string?, element()) as xs:anyURI?", fn_uri_for_prefix},
    {"fn:in-scope-prefixes(element()) as xs:string*", fn_in_scope_prefixes},
    {NULL},
};
