/* Comparing strings and finding one in another, by a collation (F&O 3.1, 5.3 and 5.5). */
#include "xpath/library/tables.h"

static struct value fn_compare(const struct value *arguments, struct builtin_call *call,
                               const struct context *context UNUSED)
{
    const struct collation *collation = builtin_collation(arguments, call, 2);

    if (value_is_empty(arguments[0]) || value_is_empty(arguments[1]))
        return VALUE_EMPTY;

    int order = collation_compare(collation, value_text(arguments[0]), value_text(arguments[1]));

    return value_integer((order > 0) - (order < 0));
}

static struct value fn_codepoint_equal(const struct value *arguments,
                                       struct builtin_call *call UNUSED,
                                       const struct context *context UNUSED)
{
    if (value_is_empty(arguments[0]) || value_is_empty(arguments[1]))
        return VALUE_EMPTY;
    return value_boolean(text_equal(value_text(arguments[0]), value_text(arguments[1])));
}

static struct value fn_collation_key(const struct value *arguments, struct builtin_call *call,
                                     const struct context *context UNUSED)
{
    return value_textual(TYPE_BASE64_BINARY, collation_key(builtin_collation(arguments, call, 1),
                                                           value_text(arguments[0])));
}

static struct value fn_contains_token(const struct value *arguments, struct builtin_call *call,
                                      const struct context *context UNUSED)
{
    const struct collation *collation = builtin_collation(arguments, call, 2);
    struct text token = text_trim(value_text(arguments[1]));
    struct text word;

    VALUE_EACH (item, token.length ? arguments[0] : VALUE_EMPTY) {
        for (struct text rest = value_text(item); text_next_word(&rest, &word);) {
            if (collation ? collation_compare(collation, word, token) == 0
                          : text_equal(word, token))
                return value_boolean(true);
        }
    }
    return value_boolean(false);
}

static bool search(const struct value *arguments, const struct builtin_call *call,
                   enum collation_anchor anchor, struct text *match)
{
    return collation_search(builtin_collation(arguments, call, 2), value_text(arguments[0]),
                            value_text(arguments[1]), anchor, match);
}

/* The variant is the anchor. */
static struct value fn_contains(const struct value *arguments, struct builtin_call *call,
                                const struct context *context UNUSED)
{
    struct text match;

    return value_boolean(search(arguments, call, call->builtin->variant, &match));
}

static struct value fn_substring_before(const struct value *arguments, struct builtin_call *call,
                                        const struct context *context UNUSED)
{
    struct text match;

    if (!search(arguments, call, COLLATION_ANYWHERE, &match))
        return value_string(TEXT(""));
    return value_string(text_between(arguments[0].bytes, match.data));
}

static struct value fn_substring_after(const struct value *arguments, struct builtin_call *call,
                                       const struct context *context UNUSED)
{
    struct text match;

    if (!search(arguments, call, COLLATION_ANYWHERE, &match))
        return value_string(TEXT(""));
    return value_string(text_between(text_end(match), text_end(value_text(arguments[0]))));
}

#define TWO_STRINGS "(xs:string?, xs:string?[, xs:string])"

const struct builtin collated_functions[] = {
    {"fn:compare" TWO_STRINGS " as xs:integer?", fn_compare},
    {"fn:codepoint-equal(xs:string?, xs:string?) as xs:boolean?", fn_codepoint_equal},
    {"fn:collation-key(xs:string[, xs:string]) as xs:base64Binary", fn_collation_key},
    {"fn:contains-token(xs:string*, xs:string[, xs:string]) as xs:boolean", fn_contains_token},
    {"fn:contains" TWO_STRINGS " as xs:boolean", fn_contains, 0, COLLATION_ANYWHERE},
    {"fn:starts-with" TWO_STRINGS " as xs:boolean", fn_contains, 0, COLLATION_AT_START},
    {"fn:ends-with" TWO_STRINGS " as xs:boolean", fn_contains, 0, COLLATION_AT_END},
    {"fn:substring-before" TWO_STRINGS " as xs:string", fn_substring_before},
    {"fn:substring-after" TWO_STRINGS " as xs:string", fn_substring_after},
    {0},
};
