/* fn:error and fn:trace (F&O 3.1, 3). */
#include "xdm/serialize.h"
#include "xpath/library/options.h"
#include "xpath/library/tables.h"

static struct value fn_error(const struct value *arguments, struct builtin_call *call,
                             const struct context *context UNUSED)
{
    struct value code = optional_argument(arguments, call, 0);
    struct error *error = error_new(
        value_is_empty(code) ? NAME("err", URI_ERR, "FOER0000") : code.name,
        call->expr.count > 1 ? heap_string(value_text(arguments[1])) : "error() was called");

    error->value = optional_argument(arguments, call, 2);
    error_throw(error);
}

static struct value fn_trace(const struct value *arguments, struct builtin_call *call,
                             const struct context *context)
{
    struct serialization parameters = {.method = METHOD_ADAPTIVE,
                                       .omit_xml_declaration = CHOICE_YES,
                                       .item_separator = ", ",
                                       .version = "1.1"};
    struct buffer line = HEAP_BUFFER;

    if (call->expr.count > 1)
        buffer_printf(&line, "%.*s: ", TEXT_ARG(value_text(arguments[1])));
    buffer_add(&line,
               value_is_empty(arguments[0]) ? TEXT("()") : serialize(arguments[0], &parameters));

    if (context->run->trace)
        context->run->trace(context->run, buffer_text(&line));
    else
        fprintf(stderr, "%s\n", buffer_string(&line));
    return arguments[0];
}

const struct builtin diagnostic_functions[] = {
    {"fn:error([xs:QName?, xs:string, item()*]) as xs:error", fn_error, USES_RUN},
    {"fn:trace(item()*[, xs:string]) as item()*", fn_trace, HAS_EFFECTS | KEEPS_KINDS},
    {NULL},
};
