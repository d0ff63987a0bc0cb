/* The two functions of EXSLT's common module that XSLT 1.0 stylesheets cannot do without. */
#include "xslt/library/library.h"

#define EXSLT_PREFIX "http://exslt.org/"

const char *extension_advice(const struct name *name)
{
    return text_starts_with(text_of(name->uri), TEXT(EXSLT_PREFIX))
               ? "; for EXSLT, try --engine=libxslt"
               : "";
}

static struct value exsl_node_set(const struct value *arguments, UNUSED struct builtin_call *call,
                                  UNUSED const struct context *context)
{
    if (!value_is_atomic(arguments[0]))
        return arguments[0];

    struct text text = atomic_text(arguments[0]);
    return text.length ? node_first_child(document_of_text(text, NULL)) : VALUE_EMPTY;
}

static struct value exsl_object_type(const struct value *arguments,
                                     UNUSED struct builtin_call *call,
                                     UNUSED const struct context *context)
{
    struct value first = value_first(arguments[0]);

    if (value_is_empty(first) || value_is_node(first))
        return value_string(TEXT("node-set"));
    if (value_is_callable(first) || !value_is_item(arguments[0]))
        return value_string(TEXT("external"));
    return value_string(text_of(first.type == TYPE_BOOLEAN    ? "boolean"
                                : type_is_numeric(first.type) ? "number"
                                                              : "string"));
}

static const struct builtin functions[] = {
    {"exsl:node-set(item()*) as item()*", exsl_node_set},
    {"exsl:object-type(item()*) as xs:string", exsl_object_type},
    {0},
};

static const struct builtin *const tables[] = {functions, NULL};

struct builtin_set extension_functions = {tables, "exsl", EXSLT_PREFIX "common"};
