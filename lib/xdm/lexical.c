/* Atomic values from text and back. */
#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/binary.h"
#include "xdm/date.h"
#include "xdm/exact.h"
#include "xdm/floating.h"
#include "xdm/strings.h"

static const char invalid[] = "FORG0001";

/* The whiteSpace facet's "replace". */
static struct text with_plain_spaces(struct text text)
{
    char *copy = heap_string(text);

    for (size_t i = 0; i < text.length; i++)
        copy[i] = char_is_space(copy[i]) ? ' ' : copy[i];
    return (struct text){copy, text.length};
}

/* [a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})* */
static bool is_language(struct text text)
{
    size_t run = 0;

    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        bool letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';

        if (c == '-' && run > 0)
            run = 0;
        else if (!(letter || (char_is_digit(c) && run < i)) || ++run > 8)
            return false;
    }
    return run > 0;
}

static bool is_name(struct text text, bool (*may_start)(int32_t))
{
    for (struct text rest = text; rest.length;) {
        bool first = rest.length == text.length;
        int32_t c = utf8_next(&rest);

        if (c != ':' && !(first ? may_start(c) : char_is_name(c)))
            return false;
    }
    return text.length > 0;
}

static bool is_valid_token(struct text text, enum type type, bool xsd_10)
{
    switch (type) {
    case TYPE_ANY_URI:
        return !xsd_10 || uri_is_valid(text);
    case TYPE_LANGUAGE:
        return is_language(text);
    case TYPE_NMTOKEN:
        return is_name(text, char_is_name);
    case TYPE_NAME:
        return is_name(text, char_is_name_start);
    default:
        return type < TYPE_NCNAME || utf8_is_ncname(text);
    }
}

static const char *parse_textual(struct text text, enum type type, bool xsd_10,
                                 struct value *result)
{
    if (type == TYPE_NORMALIZED_STRING)
        text = with_plain_spaces(text);
    else if (type != TYPE_STRING && type != TYPE_UNTYPED)
        text = string_normalize_space(text);

    *result = value_textual(type, text);
    return is_valid_token(text, type, xsd_10) ? NULL : invalid;
}

static const char *parse_number(struct text text, enum type type, bool xsd_10, struct value *result)
{
    if (type_is_floating(type)) {
        *result = (struct value){.type = type};
        if (xsd_10 && text_equal(text, TEXT("+INF")))
            return invalid;
        return floating_parse(text, type == TYPE_FLOAT, &result->number) ? NULL : invalid;
    }

    if (!exact_parse(text, type, result))
        return invalid;
    return type <= TYPE_INTEGER || exact_is_in_range(*result, type) ? NULL : invalid;
}

static const char *parse_boolean(struct text text, struct value *result)
{
    *result = value_boolean(text_is(text, "true") || text_is(text, "1"));
    return result->integer || text_is(text, "false") || text_is(text, "0") ? NULL : invalid;
}

static const char *parse_binary(struct text text, enum type type, struct value *result)
{
    struct text bytes;

    if (!(type == TYPE_HEX_BINARY ? binary_parse_hex : binary_parse_base64)(text, &bytes))
        return invalid;

    *result = value_textual(type, bytes);
    return NULL;
}

static const char *parse_qname(struct text text, enum type type, const struct scope *scope,
                               struct value *result)
{
    *result = (struct value){.type = type};
    switch (scope_resolve(scope, text, scope_lookup(scope, NO_NAME), &result->name)) {
    case NAME_RESOLVED:
        return NULL;
    case NAME_UNBOUND:
        return "FONS0004";
    default:
        return invalid;
    }
}

const char *atomic_parse(struct text text, enum type type, const struct lexical_rules *rules,
                         struct value *result)
{
    bool xsd_10 = follows_xsd_10 || (rules && rules->xsd_10);

    if (type_is_textual(type))
        return parse_textual(text, type, xsd_10, result);

    if (text.length && (char_is_space(text.data[0]) || char_is_space(text.data[text.length - 1])))
        text = text_trim(text);

    if (type_is_numeric(type))
        return parse_number(text, type, xsd_10, result);
    if (type_is_date(type))
        return date_parse(text, type, xsd_10, result);
    if (type_is_duration(type))
        return duration_parse(text, type, result);

    switch (type) {
    case TYPE_BOOLEAN:
        return parse_boolean(text, result);
    case TYPE_HEX_BINARY:
    case TYPE_BASE64_BINARY:
        return parse_binary(text, type, result);
    case TYPE_QNAME:
    case TYPE_NOTATION:
        return parse_qname(text, type, rules && rules->scope ? rules->scope : &EMPTY_SCOPE, result);
    case TYPE_NUMERIC:
        return parse_number(text, TYPE_DOUBLE, xsd_10, result);
    case TYPE_ANY_ATOMIC:
        return parse_textual(text, TYPE_UNTYPED, xsd_10, result);
    default:
        return invalid;
    }
}

void atomic_append(struct buffer *out, struct value atomic)
{
    if (type_is_floating(atomic.type))
        floating_format(atomic.number, atomic.type == TYPE_FLOAT, out);
    else if (type_is_numeric(atomic.type))
        exact_format(atomic, out);
    else if (type_is_date(atomic.type))
        date_format(atomic, out);
    else if (type_is_duration(atomic.type))
        duration_format(atomic, out);
    else if (atomic.type == TYPE_HEX_BINARY)
        binary_format_hex(value_text(atomic), out);
    else if (atomic.type == TYPE_BASE64_BINARY)
        binary_format_base64(value_text(atomic), out);
    else
        buffer_add(out, atomic_text(atomic));
}

struct text atomic_text(struct value atomic)
{
    if (atomic.type <= TYPE_ENTITY)
        return value_text(atomic);
    if (atomic.type == TYPE_BOOLEAN)
        return atomic.integer ? TEXT("true") : TEXT("false");
    if (atomic.type >= TYPE_QNAME)
        return atomic.name->lexical;

    size_t usual = type_is_integer(atomic.type) ? HEAP_GRANULE : 2 * HEAP_GRANULE;
    struct buffer out = {heap_bytes(usual), .capacity = usual, .allocate = heap_bytes};

    atomic_append(&out, atomic);
    return buffer_text(&out);
}
