/* Access to what lies outside (F&O 3.1, 14.6), and to the static context (15). */
#include <stdlib.h>
#include <unistd.h>

#include "base/scan.h"
#include "base/utf8.h"
#include "xpath/library/tables.h"
#include "xpath/resources.h"
#include "xpath/text_file.h"

struct resolution {
    struct text reference;
    const char *uri;
};

static const char *resolve(struct value reference, struct builtin_call *call, const char *code)
{
    const struct resolution *last = call->cache;

    if (!last || !text_equal(last->reference, value_text(reference))) {
        last = call->cache =
            HEAP_NEW(struct resolution, value_text(reference),
                     resources_resolve(value_text(reference), call->statics->base_uri, code));
    }
    return last->uri;
}

static struct value fn_doc(const struct value *arguments, struct builtin_call *call,
                           const struct context *context)
{
    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    return resources_document(context->run, call->statics, resolve(arguments[0], call, "FODC0005"));
}

static struct value fn_unparsed_text(const struct value *arguments, struct builtin_call *call,
                                     const struct context *context)
{
    const char *encoding = call->expr.count > 1 ? heap_string(value_text(arguments[1])) : NULL;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;
    return value_string(
        resources_text(context->run, resolve(arguments[0], call, "FOUT1170"), encoding));
}

/* The variant is 1 for unparsed-text-available. */
static struct value fn_available(const struct value *arguments, struct builtin_call *call,
                                 const struct context *context)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct value resource =
            (call->builtin->variant ? fn_unparsed_text : fn_doc)(arguments, call, context);

        error_untrap(&trap);
        return value_boolean(!value_is_empty(resource));
    }

    if (trap.error->fatal)
        error_throw(trap.error);
    return value_boolean(false);
}

static inline byte_flags ends_line(byte_block bytes)
{
    return (bytes == '\n') | (bytes == '\r');
}

static struct value fn_unparsed_text_lines(const struct value *arguments, struct builtin_call *call,
                                           const struct context *context)
{
    struct text rest = value_text(fn_unparsed_text(arguments, call, context));
    struct value lines = VALUE_EMPTY;

    while (rest.length) {
        size_t length = text_scan(rest, ends_line);

        sequence_add(&lines, value_string((struct text){rest.data, length}));
        rest = text_after(rest, length);
        if (rest.length)
            rest = text_after(rest, text_starts_with(rest, TEXT("\r\n")) ? 2 : 1);
    }
    return lines;
}

/* The variant is 1 for uri-collection. */
static struct value fn_collection(const struct value *arguments, struct builtin_call *call,
                                  const struct context *context)
{
    bool is_default = !call->expr.count || value_is_empty(arguments[0]);
    const char *uri = is_default ? NULL : resolve(arguments[0], call, "FODC0004");

    return call->builtin->variant ? resources_collection_uris(context->run, uri)
                                  : resources_collection(context->run, call->statics, uri);
}

/* The environment holds bytes. What is not text in it is passed over. */
static bool is_text(struct text text)
{
    return utf8_is_valid(text) && xml_characters_length(text) == text.length;
}

static struct value fn_environment_variable(const struct value *arguments,
                                            struct builtin_call *call UNUSED,
                                            const struct context *context UNUSED)
{
    const char *name = heap_string(value_text(arguments[0]));
    const char *value = strchr(name, '=') ? NULL : getenv(name);

    return value && is_text(text_of(value)) ? value_string(heap_text(text_of(value))) : VALUE_EMPTY;
}

static struct value fn_environment_names(const struct value *arguments UNUSED,
                                         struct builtin_call *call UNUSED,
                                         const struct context *context UNUSED)
{
    struct value names = VALUE_EMPTY;

    for (char **setting = environ; *setting; setting++) {
        const char *end = strchr(*setting, '=');

        if (end && is_text(text_of(*setting)))
            sequence_add(&names, value_string(heap_text(text_between(*setting, end))));
    }
    return names;
}

static struct value fn_static_base_uri(const struct value *arguments UNUSED,
                                       struct builtin_call *call,
                                       const struct context *context UNUSED)
{
    const char *uri = call->statics->base_uri;

    return uri ? value_textual(TYPE_ANY_URI, text_of(uri)) : VALUE_EMPTY;
}

static struct value fn_default_collation(const struct value *arguments UNUSED,
                                         struct builtin_call *call,
                                         const struct context *context UNUSED)
{
    return value_string(text_of(collation_uri(call->statics->collation)));
}

static struct value fn_load_xquery_module(const struct value *arguments UNUSED,
                                          struct builtin_call *call UNUSED,
                                          const struct context *context UNUSED)
{
    error_raise("FOQM0006", "there is no XQuery processor");
}

const struct builtin resource_functions[] = {
    {"fn:doc(xs:string?) as document-node()?", fn_doc, USES_RUN},
    {"fn:doc-available(xs:string?) as xs:boolean", fn_available, USES_RUN},
    {"fn:collection([xs:string?]) as item()*", fn_collection, USES_RUN},
    {"fn:uri-collection([xs:string?]) as xs:anyURI*", fn_collection, USES_RUN, 1},
    {"fn:unparsed-text(xs:string?[, xs:string]) as xs:string?", fn_unparsed_text, USES_RUN},
    {"fn:unparsed-text-lines(xs:string?[, xs:string]) as xs:string*", fn_unparsed_text_lines,
     USES_RUN},
    {"fn:unparsed-text-available(xs:string?[, xs:string]) as xs:boolean", fn_available, USES_RUN,
     1},
    {"fn:environment-variable(xs:string) as xs:string?", fn_environment_variable, USES_RUN},
    {"fn:available-environment-variables() as xs:string*", fn_environment_names, USES_RUN},
    {"fn:static-base-uri() as xs:anyURI?", fn_static_base_uri},
    {"fn:default-collation() as xs:string", fn_default_collation},
    {"fn:load-xquery-module(xs:string[, map(*)]) as map(*)", fn_load_xquery_module, USES_RUN},
    {NULL},
};
