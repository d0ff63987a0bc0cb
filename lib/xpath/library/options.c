#include "xpath/library/options.h"

#include "xdm/map.h"

struct value option_value(struct value options, const char *name, const struct sequence_type *type)
{
    const struct value *given =
        value_is_empty(options) ? NULL : map_get(options, value_string(text_of(name)));

    if (!given)
        return VALUE_EMPTY;
    return value_convert(*given, type, &(struct purpose){"XPTY0004", "the option '%s'", name});
}

bool option_is_true(struct value options, const char *name)
{
    return option_value(options, name, SEQUENCE_TYPE("xs:boolean")).integer;
}

size_t option_choice(struct value options, const char *name, const char *const *choices)
{
    struct value given = option_value(options, name, SEQUENCE_TYPE("xs:string"));
    struct buffer allowed = HEAP_BUFFER;

    if (value_is_empty(given))
        return 0;

    for (size_t i = 0; choices[i]; i++) {
        if (text_is(value_text(given), choices[i]))
            return i;
    }

    for (size_t i = 0; choices[i]; i++)
        buffer_printf(&allowed, "%s'%s'", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    error_raise("FOJS0005", "the option '%s' can be %s, not '%.*s'", name, buffer_string(&allowed),
                TEXT_ARG(value_text(given)));
}
