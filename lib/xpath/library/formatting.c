/* The functions that format numbers and dates. Each call keeps the last picture that it parsed. */
#include <math.h>

#include "xdm/error.h"
#include "xpath/format/date.h"
#include "xpath/format/integer.h"
#include "xpath/format/number.h"
#include "xpath/library/tables.h"

enum {
    MOST_ARGUMENTS = 5
};

struct parsed_picture {
    struct value arguments[MOST_ARGUMENTS]; /* from the second on, empty when absent */
    const void *picture;
};

typedef const void *picture_parser(const struct value *arguments, const struct builtin_call *call);

static bool is_same_string(struct value left, struct value right)
{
    return left.type == right.type && left.size == right.size &&
           (left.bytes == right.bytes || text_equal(value_text(left), value_text(right)));
}

static const void *picture_for(const struct value *arguments, struct builtin_call *call,
                               picture_parser *parse)
{
    struct parsed_picture *parsed = call->cache;
    bool is_same = parsed;

    for (size_t i = 1; is_same && i < call->expr.count; i++)
        is_same = is_same_string(parsed->arguments[i], arguments[i]);
    if (is_same)
        return parsed->picture;

    parsed = heap_alloc(sizeof(*parsed));
    memcpy(parsed->arguments + 1, arguments + 1, (call->expr.count - 1) * sizeof(*arguments));
    parsed->picture = parse(parsed->arguments, call);
    call->cache = parsed;
    return parsed->picture;
}

static const void *parse_integer_picture(const struct value *arguments,
                                         const struct builtin_call *call UNUSED)
{
    struct integer_format *format = heap_alloc(sizeof(*format));

    integer_format_parse(format, value_text(arguments[1]));
    format->language = text_trim(value_text(arguments[2]));
    return format;
}

static struct value fn_format_integer(const struct value *arguments, struct builtin_call *call,
                                      const struct context *context UNUSED)
{
    struct buffer out = HEAP_BUFFER;

    if (!value_is_empty(arguments[0]))
        integer_format_write(picture_for(arguments, call, parse_integer_picture), arguments[0],
                             &out);
    return value_string(buffer_text(&out));
}

static const struct symbols *find_symbols(const struct statics *statics, struct value lexical)
{
    const struct table *formats = statics->decimal_formats;
    const struct symbols *symbols = NULL;
    const struct name *name;

    if (value_is_empty(lexical)) {
        symbols = formats ? table_get(formats, TEXT("")) : NULL;
        return symbols ? symbols : &DEFAULT_SYMBOLS;
    }

    if (formats &&
        scope_resolve_eqname(statics->scope, value_text(lexical), NO_NAME, &name) == NAME_RESOLVED)
        symbols = table_get(formats, name_key(name));
    if (!symbols)
        error_raise("FODF1280", "there is no decimal format named \"%.*s\"",
                    TEXT_ARG(value_text(lexical)));
    return symbols;
}

static const void *parse_number_picture(const struct value *arguments,
                                        const struct builtin_call *call)
{
    return number_picture_parse(value_text(arguments[1]),
                                find_symbols(call->statics, arguments[2]));
}

static struct value fn_format_number(const struct value *arguments, struct builtin_call *call,
                                     const struct context *context UNUSED)
{
    struct value number = value_is_empty(arguments[0]) ? value_double(NAN) : arguments[0];
    struct buffer out = HEAP_BUFFER;

    number_picture_write(picture_for(arguments, call, parse_number_picture), number, &out);
    return value_string(buffer_text(&out));
}

/* The designator of a standard calendar, or the URI of any other. */
static struct text find_calendar(const struct statics *statics, struct value lexical)
{
    static const char designators[] = " AD AH AME AM AP AS BE CB CE CL CS EE FE ISO JE KE KY ME MS"
                                      " NS OS RS SE SH SS TE VE VS ";
    const struct name *name;

    if (value_is_empty(lexical))
        return TEXT("");

    if (scope_resolve_eqname(statics->scope, value_text(lexical), NO_NAME, &name) !=
            NAME_RESOLVED ||
        (name->uri == NO_NAME && !strstr(designators, heap_printf(" %s ", name->local))))
        error_raise("FOFD1340", "there is no calendar named \"%.*s\"",
                    TEXT_ARG(value_text(lexical)));
    return text_of(name->uri == NO_NAME ? name->local : name->uri);
}

static const void *parse_date_picture(const struct value *arguments,
                                      const struct builtin_call *call)
{
    struct date_conventions conventions = {
        .type = call->builtin->variant,
        .language = text_trim(value_text(arguments[2])),
        .calendar = find_calendar(call->statics, arguments[3]),
        .place = text_trim(value_text(arguments[4])),
    };

    return date_picture_parse(value_text(arguments[1]), conventions);
}

static struct value fn_format_date(const struct value *arguments, struct builtin_call *call,
                                   const struct context *context UNUSED)
{
    struct buffer out = HEAP_BUFFER;

    if (value_is_empty(arguments[0]))
        return VALUE_EMPTY;

    date_picture_write(picture_for(arguments, call, parse_date_picture), arguments[0], &out);
    return value_string(buffer_text(&out));
}

static struct value fn_default_language(const struct value *arguments UNUSED,
                                        struct builtin_call *call UNUSED,
                                        const struct context *context UNUSED)
{
    return value_textual(TYPE_LANGUAGE, TEXT("en"));
}

#define CONVENTIONS "xs:string?, xs:string?, xs:string?"

const struct builtin formatting_functions[] = {
    {"fn:format-integer(xs:integer?, xs:string[, xs:string?]) as xs:string", fn_format_integer},
    {"fn:format-number(xs:numeric?, xs:string[, xs:string?]) as xs:string", fn_format_number},
    {"fn:format-dateTime(xs:dateTime?, xs:string) as xs:string?", fn_format_date, 0,
     TYPE_DATE_TIME},
    {"fn:format-date(xs:date?, xs:string) as xs:string?", fn_format_date, 0, TYPE_DATE},
    {"fn:format-time(xs:time?, xs:string) as xs:string?", fn_format_date, 0, TYPE_TIME},
    {"fn:format-dateTime(xs:dateTime?, xs:string, " CONVENTIONS ") as xs:string?", fn_format_date,
     0, TYPE_DATE_TIME},
    {"fn:format-date(xs:date?, xs:string, " CONVENTIONS ") as xs:string?", fn_format_date, 0,
     TYPE_DATE},
    {"fn:format-time(xs:time?, xs:string, " CONVENTIONS ") as xs:string?", fn_format_date, 0,
     TYPE_TIME},
    {"fn:default-language() as xs:language", fn_default_language},
    {NULL},
};
