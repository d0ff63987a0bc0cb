/* The functions that ask what the processor has. They work in static expressions too. */
#include "xdm/number.h"
#include "xslt/library/library.h"
#include "xslt/syntax/grammar.h"

static const char *const properties[][2] = {
    {"version", "3.0"},
    {"vendor", "xtc"},
    {"vendor-url", "https://xtc.invalid/"},
    {"product-name", "xtc"},
    {"product-version", XTC_VERSION},
    {"is-schema-aware", "no"},
    {"supports-serialization", "yes"},
    {"supports-backwards-compatibility", "yes"},
    {"supports-namespace-axis", "yes"},
    {"supports-streaming", "no"},
    {"supports-dynamic-evaluation", "yes"},
    {"supports-higher-order-functions", "yes"},
    {"xpath-version", "3.1"},
    {"xsd-version", "1.1"},
};

const struct name *argument_name(struct value argument, const struct builtin_call *call,
                                 const char *default_uri, const char *code)
{
    const struct name *name = NULL;
    enum name_problem problem =
        scope_resolve_eqname(call->statics->scope, value_text(argument), default_uri, &name);

    if (problem != NAME_RESOLVED) {
        error_raise(code,
                    problem == NAME_UNBOUND ? "the prefix of %.*s is not declared"
                                            : "'%.*s' is not a valid name",
                    TEXT_ARG(value_text(argument)));
    }
    return name;
}

const char *system_property(const struct name *name)
{
    if (follows_xsd_10 && name_is(name, URI_XSLT, "xsd-version"))
        return "1.0";

    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (name_is(name, URI_XSLT, properties[i][0]))
            return properties[i][1];
    }
    return "";
}

static struct value fn_system_property(const struct value *arguments, struct builtin_call *call,
                                       UNUSED const struct context *context)
{
    return value_string(
        text_of(system_property(argument_name(arguments[0], call, NO_NAME, "XTDE1390"))));
}

static struct value fn_available_system_properties(UNUSED const struct value *arguments,
                                                   UNUSED struct builtin_call *call,
                                                   UNUSED const struct context *context)
{
    struct value names = VALUE_EMPTY;

    for (size_t i = 0; i < COUNT_OF(properties); i++)
        sequence_add(&names, value_qname(name_of("xsl", URI_XSLT, properties[i][0])));
    return names;
}

static struct value fn_element_available(const struct value *arguments, struct builtin_call *call,
                                         UNUSED const struct context *context)
{
    const struct name *name =
        argument_name(arguments[0], call, scope_lookup(call->statics->scope, NO_NAME), "XTDE1440");
    enum element_kind kind =
        name->uri == URI_XSLT ? grammar_find(text_of(name->local)) : UNKNOWN_INSTRUCTION;

    return value_boolean(kind != UNKNOWN_INSTRUCTION && kind != XSL_IMPORT_SCHEMA);
}

static struct value fn_function_available(const struct value *arguments, struct builtin_call *call,
                                          UNUSED const struct context *context)
{
    const struct name *name = argument_name(arguments[0], call, URI_FN, "XTDE1400");
    bool has_arity = call->expr.count == 2;

    if (has_arity && number_sign(arguments[1]) < 0)
        return value_boolean(false);
    return value_boolean(callee_find(
        call->statics, name, has_arity ? (size_t)number_to_int64(arguments[1]) : ANY_ARITY));
}

static struct value fn_type_available(const struct value *arguments, struct builtin_call *call,
                                      UNUSED const struct context *context)
{
    const struct name *name =
        argument_name(arguments[0], call, scope_lookup(call->statics->scope, NO_NAME), "XTDE1428");

    return value_boolean(
        name->uri == URI_XS &&
        (cast_target_named(name, &(struct cast_target){0}) ||
         choice_index(text_of(name->local), "anyType|anySimpleType|untyped") >= 0));
}

const struct builtin xslt_inquiry_functions[] = {
    {"fn:system-property(xs:string) as xs:string", fn_system_property},
    {"fn:available-system-properties() as xs:QName*", fn_available_system_properties},
    {"fn:element-available(xs:string) as xs:boolean", fn_element_available},
    {"fn:function-available(xs:string[, xs:integer]) as xs:boolean", fn_function_available},
    {"fn:type-available(xs:string) as xs:boolean", fn_type_available},
    {0},
};
