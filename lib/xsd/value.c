#include "xsd/value.h"

#include "base/uri.h"
#include "base/utf8.h"
#include "regex/regex.h"
#include "xdm/stack.h"
#include "xsd/order.h"

enum {
    QUOTED_BYTES = 60,
    QUOTED_CHOICES = 8
};

/* A value while it is checked. */
struct reading {
    struct text normal; /* after white space is dealt with */
    struct value atoms;
    bool is_list;
};

static unsigned read_value(const struct xsd_type *type, struct text text, const struct scope *scope,
                           struct reading *reading);

static bool is_normal(struct text text, enum xsd_space space)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != ' ' && char_is_space(text.data[i]))
            return false;
        if (text.data[i] == ' ' && space == SPACE_COLLAPSE &&
            (!i || i + 1 == text.length || text.data[i + 1] == ' '))
            return false;
    }
    return true;
}

static struct text normalize(struct text text, enum xsd_space space)
{
    if (space == SPACE_PRESERVE || is_normal(text, space))
        return text;

    struct buffer normal = HEAP_BUFFER;

    if (space == SPACE_COLLAPSE)
        text = text_trim(text);
    for (size_t i = 0; i < text.length; i++) {
        if (!char_is_space(text.data[i]))
            buffer_add_char(&normal, text.data[i]);
        else if (space == SPACE_REPLACE || !char_is_space(text.data[i - 1]))
            buffer_add_char(&normal, ' ');
    }
    return buffer_text(&normal);
}

/* RFC 2396 allows brackets only around a host and after a `?` or `#`, and no bare scheme. */
static bool is_uri(struct text text)
{
    struct uri_parts parts = uri_split(text);

    if (!uri_is_valid(text) || text_find(parts.path, TEXT("[")) || text_find(parts.path, TEXT("]")))
        return false;
    return !parts.scheme.data || parts.authority.data || parts.path.length || parts.query.data;
}

static bool read_atomic(enum type type, const struct scope *scope, struct reading *reading)
{
    struct lexical_rules rules = {true, scope ? scope : &EMPTY_SCOPE};

    if (type == TYPE_ANY_URI && !is_uri(reading->normal))
        return false;
    if (atomic_parse(reading->normal, type == TYPE_NOTATION ? TYPE_QNAME : type, &rules,
                     &reading->atoms))
        return false;

    if (type == TYPE_NOTATION)
        reading->atoms.type = TYPE_NOTATION;
    return true;
}

static bool read_list(const struct xsd_type *type, const struct scope *scope,
                      struct reading *reading)
{
    struct text rest = reading->normal;
    struct text word;

    reading->is_list = true;
    while (text_next_word(&rest, &word)) {
        struct reading item;

        if (read_value(type->item, word, scope, &item))
            return false;
        sequence_add_all(&reading->atoms, item.atoms);
    }
    return true;
}

static bool read_union(const struct xsd_type *type, struct text text, const struct scope *scope,
                       struct reading *reading)
{
    stack_check();
    LIST_EACH (member, type->members) {
        if (!read_value(*member, text, scope, reading))
            return true;
    }
    return false;
}

static struct text key_of(const struct reading *reading)
{
    struct buffer key = HEAP_BUFFER;

    if (reading->is_list)
        buffer_add_char(&key, '\0');

    VALUE_EACH (atom, reading->atoms) {
        buffer_add_char(
            &key, (char)(atom.type == TYPE_UNTYPED ? TYPE_STRING : type_primitive(atom.type)));
        buffer_add(&key, xsd_canonical(atom));
        buffer_add_char(&key, '\0');
    }
    return buffer_text(&key);
}

/* The digits of a decimal that count: none that leads, and no zero that ends a fraction. */
static size_t count_digits(struct text text, bool fraction_only)
{
    const char *end = text_end(text);
    const char *point = text_find(text, TEXT("."));
    const char *first = text.data;
    size_t fraction = 0;

    if (point) {
        while (end[-1] == '0')
            end--;
        fraction = (size_t)(end - point - 1);
        end = point;
    }
    while (first < end && (*first == '0' || !char_is_digit(*first)))
        first++;
    return fraction + (fraction_only ? 0 : (size_t)(end - first));
}

static bool keeps_length(const struct reading *reading, enum xsd_facet facet, size_t limit)
{
    enum type type = reading->atoms.type;
    size_t length;

    if (reading->is_list)
        length = value_count(reading->atoms);
    else if (xsd_type_is_binary(type))
        length = reading->atoms.size;
    else if (type_is_textual(type))
        length = utf8_length(reading->normal);
    else
        return true;

    return length == limit || facet == (length < limit ? FACET_MAX_LENGTH : FACET_MIN_LENGTH);
}

static bool keeps_limit(const struct reading *reading, enum xsd_facet facet,
                        const struct xsd_limit *limit)
{
    if (facet <= FACET_MAX_LENGTH)
        return keeps_length(reading, facet, limit->count);
    if (facet <= FACET_FRACTION_DIGITS)
        return count_digits(reading->normal, facet == FACET_FRACTION_DIGITS) <= limit->count;

    enum order order = xsd_compare(reading->atoms, limit->value);

    if (order == ORDER_EQUAL)
        return facet == FACET_MIN_INCLUSIVE || facet == FACET_MAX_INCLUSIVE;
    return order == (facet <= FACET_MIN_EXCLUSIVE ? ORDER_GREATER : ORDER_LESS);
}

static const struct xsd_pattern *broken_pattern(const struct xsd_pattern *pattern, struct text text)
{
    struct diag diag = {0};

    while (pattern && regex_test(pattern->regex, text, &diag) == REGEX_MATCH)
        pattern = pattern->inherited;
    diag_free(&diag);
    return pattern;
}

static unsigned check_facets(const struct xsd_facets *facets, const struct reading *reading)
{
    unsigned broken = 0;

    for (enum xsd_facet facet = FACET_LENGTH; facet < FACET_PATTERN; facet++) {
        if (facets->limits[facet] && !keeps_limit(reading, facet, facets->limits[facet]))
            broken |= 1U << facet;
    }
    if (facets->pattern && broken_pattern(facets->pattern, reading->normal))
        broken |= 1U << FACET_PATTERN;
    if (facets->enumeration && !table_get(&facets->enumeration->keys, key_of(reading)))
        broken |= 1U << FACET_ENUMERATION;
    return broken;
}

static unsigned read_value(const struct xsd_type *type, struct text text, const struct scope *scope,
                           struct reading *reading)
{
    bool is_read;

    *reading = (struct reading){.normal = normalize(text, type->facets.space)};
    if (type->variety == XSD_LIST)
        is_read = read_list(type, scope, reading);
    else if (type->variety == XSD_UNION)
        is_read = read_union(type, text, scope, reading);
    else
        is_read = read_atomic(type->atomic, scope, reading);

    return is_read ? check_facets(&type->facets, reading) : 1U << FACET_TYPE;
}

const struct xsd_value *xsd_value_check(const struct xsd_type *type, struct text text,
                                        const struct scope *scope)
{
    struct reading reading;
    struct xsd_value *value = HEAP_NEW(struct xsd_value, type, text.data ? text : TEXT(""));

    value->broken = read_value(type, value->text, scope, &reading);
    if (!(value->broken & 1U << FACET_TYPE)) {
        value->key = key_of(&reading);
        value->atoms = reading.atoms;
    }
    return value;
}

enum xsd_facet xsd_value_fault(const struct xsd_value *value)
{
    return (enum xsd_facet)__builtin_ctz(value->broken);
}

static void add_quoted(struct buffer *out, struct text text)
{
    size_t length =
        text.length < QUOTED_BYTES ? text.length : utf8_character_start(text, QUOTED_BYTES);
    struct text shown = normalize((struct text){text.data, length}, SPACE_REPLACE);

    buffer_printf(out, "'%.*s%s'", TEXT_ARG(shown), length < text.length ? "..." : "");
}

static void add_choices(struct buffer *out, const struct xsd_enumeration *enumeration)
{
    for (size_t i = 0; i < enumeration->literals.count && i < QUOTED_CHOICES; i++) {
        buffer_add_string(out, i ? ", " : " is not one of ");
        add_quoted(out, enumeration->literals.items[i].text);
    }
    if (enumeration->literals.count > QUOTED_CHOICES)
        buffer_printf(out, " and %zu more", enumeration->literals.count - QUOTED_CHOICES);
}

const char *xsd_value_complaint(const struct xsd_value *value)
{
    const struct xsd_facets *facets = &value->type->facets;
    enum xsd_facet facet = xsd_value_fault(value);
    struct buffer out = HEAP_BUFFER;

    add_quoted(&out, value->text);
    if (facet == FACET_TYPE) {
        buffer_printf(&out, " is not a valid %s", xsd_type_label(value->type));
    } else if (facet == FACET_ENUMERATION) {
        add_choices(&out, facets->enumeration);
    } else if (facet == FACET_PATTERN) {
        const struct xsd_pattern *pattern =
            broken_pattern(facets->pattern, normalize(value->text, facets->space));

        buffer_printf(&out, " does not match the pattern %.*s",
                      TEXT_ARG((pattern ? pattern : facets->pattern)->source));
    } else {
        buffer_printf(&out, " breaks %s %.*s", xsd_facet_names[facet],
                      TEXT_ARG(facets->limits[facet]->literal.text));
    }
    return buffer_string(&out);
}
