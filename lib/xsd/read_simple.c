/* Simple types and their facets. */
#include "regex/regex.h"
#include "xsd/order.h"
#include "xsd/reader.h"
#include "xsd/value.h"

enum {
    MOST_STEPS = 5000
};

static void count_steps(struct origin origin, struct xsd_type *type, const struct xsd_type *part)
{
    type->step_count += part->step_count + 1;
    if (type->step_count > MOST_STEPS)
        origin_fail(origin, "this type is built from more than %d others", MOST_STEPS);
}

static const struct xsd_type *find_simple_type(struct origin origin, struct text lexical)
{
    const struct xsd_type *type = origin_find(origin, SYMBOL_TYPE, lexical);

    if (type->variety == XSD_COMPLEX)
        origin_fail(origin, "%.*s is not a simple type", TEXT_ARG(lexical));
    return type;
}

const struct xsd_type *read_simple_reference(struct origin origin, const char *attribute)
{
    struct text lexical = origin_text(origin, attribute);
    struct origin first = origin_first(origin);

    if (lexical.data)
        return find_simple_type(origin, lexical);
    return origin_is(first, "simpleType") ? read_simple_type(first) : NULL;
}

static const struct xsd_type *read_needed_reference(struct origin origin, const char *attribute)
{
    const struct xsd_type *type = read_simple_reference(origin, attribute);

    return type ? type : find_simple_type(origin, origin_required(origin, attribute));
}

static struct regex *compile_pattern(struct origin origin, struct text source)
{
    struct diag diag = {0};
    struct regex *regex = regex_compile(source, REGEX_XSD, 0, &diag);

    if (!regex) {
        const char *message = heap_string(text_of(diag.message));

        diag_free(&diag);
        origin_fail(origin, "%s", message);
    }
    return regex;
}

/* The patterns of one step are alternatives. */
static void read_patterns(struct origin origin, struct xsd_facets *facets)
{
    struct buffer joined = HEAP_BUFFER;
    struct regex *regex = NULL;
    size_t count = 0;

    ORIGIN_EACH (part, origin) {
        if (origin_is(part, "pattern")) {
            struct text source = origin_literal(part, "value").text;

            regex_free(regex);
            regex = compile_pattern(part, source);
            buffer_printf(&joined, "%s%.*s", count++ ? "|" : "", TEXT_ARG(source));
        }
    }
    if (count > 1) {
        regex_free(regex);
        regex = compile_pattern(origin, buffer_text(&joined));
    }
    if (!regex)
        return;

    struct xsd_pattern *pattern =
        HEAP_NEW(struct xsd_pattern, facets->pattern, buffer_text(&joined), regex);

    xsd_keep_regex(pattern, regex);
    facets->pattern = pattern;
}

static void read_enumeration(struct origin origin, struct xsd_type *type)
{
    struct xsd_enumeration *enumeration = NULL;

    ORIGIN_EACH (part, origin) {
        if (!origin_is(part, "enumeration"))
            continue;

        struct xsd_literal literal = origin_literal(part, "value");
        const struct xsd_value *value = xsd_value_check(type->base, literal.text, literal.scope);

        if (!enumeration)
            enumeration = HEAP_NEW(struct xsd_enumeration, .keys = HEAP_TABLE);
        HEAP_ADD(enumeration->literals, literal);
        if (!value->broken)
            table_put(&enumeration->keys, value->key, enumeration);
    }
    if (enumeration)
        type->facets.enumeration = enumeration;
}

/* Datatypes 4.1.5. A QName or NOTATION may have a length, though that limits nothing. */
static bool limit_applies(const struct xsd_type *type, enum xsd_facet facet)
{
    if (type->variety != XSD_ATOMIC)
        return type->variety == XSD_LIST && facet <= FACET_MAX_LENGTH;
    if (facet <= FACET_MAX_LENGTH)
        return xsd_type_has_length(type->atomic) ||
               type_between(type->atomic, TYPE_QNAME, TYPE_NOTATION);
    if (facet <= FACET_FRACTION_DIGITS)
        return type_primitive(type->atomic) == TYPE_DECIMAL;
    return xsd_type_is_ordered(type->atomic);
}

static void read_limit(struct origin origin, struct xsd_type *type, enum xsd_facet facet)
{
    struct xsd_limit *limit = HEAP_NEW(struct xsd_limit, origin_literal(origin, "value"));

    limit->literal.text = text_trim(limit->literal.text);
    type->facets.limits[facet] = limit;

    if (!limit_applies(type, facet))
        origin_fail(origin, "%s does not apply to %s", xsd_facet_names[facet],
                    xsd_type_label(type));

    if (facet < FACET_MIN_INCLUSIVE) {
        limit->count = origin_count(origin, "value", 0);
        return;
    }

    /* An exclusive bound may lie just outside a built-in range. */
    if (atomic_parse(limit->literal.text, type_primitive(type->atomic),
                     &(struct lexical_rules){.xsd_10 = true}, &limit->value))
        origin_fail(origin, "'%.*s' is not a value of xs:%s", TEXT_ARG(limit->literal.text),
                    type_local_name(type->atomic));
}

static enum xsd_space read_space(struct origin origin)
{
    static const char *const names[] = {"preserve", "replace", "collapse"};

    for (enum xsd_space space = 0; space < COUNT_OF(names); space++) {
        if (text_is(origin_text(origin, "value"), names[space]))
            return space;
    }
    origin_fail(origin, "whiteSpace is preserve, replace or collapse");
}

static bool is_about_attributes(struct origin origin)
{
    return origin_is(origin, "attribute") || origin_is(origin, "attributeGroup") ||
           origin_is(origin, "anyAttribute");
}

static void read_facet(struct origin origin, struct xsd_type *type)
{
    if (origin_is(origin, "simpleType") || is_about_attributes(origin))
        return;

    if (origin_is(origin, "whiteSpace")) {
        type->facets.space = read_space(origin);
        return;
    }

    for (enum xsd_facet facet = FACET_LENGTH; facet < FACET_COUNT; facet++) {
        if (origin_is(origin, xsd_facet_names[facet])) {
            origin_required(origin, "value");
            if (facet < FACET_PATTERN)
                read_limit(origin, type, facet);
            return;
        }
    }
    origin_unexpected(origin);
}

/* Of an inclusive and an exclusive bound, the newer is the tighter and the only one that counts. */
static void drop_replaced_bound(struct xsd_type *type, enum xsd_facet inclusive)
{
    const struct xsd_limit **own = &type->facets.limits[inclusive];
    const struct xsd_limit *const *inherited = &type->base->facets.limits[inclusive];
    bool is_inclusive_new = own[0] && own[0] != inherited[0];
    bool is_exclusive_new = own[1] && own[1] != inherited[1];

    if (is_inclusive_new != is_exclusive_new)
        own[is_inclusive_new ? 1 : 0] = NULL;
}

struct xsd_type *read_facets(struct origin origin, const struct xsd_type *base)
{
    struct xsd_type *type = heap_copy(base, sizeof(*base));

    type->name = NULL;
    type->base = base;
    type->simple = type;
    type->place = origin_place(origin);
    type->step_count = 0;
    count_steps(origin, type, base);

    ORIGIN_EACH (part, origin)
        read_facet(part, type);
    drop_replaced_bound(type, FACET_MIN_INCLUSIVE);
    drop_replaced_bound(type, FACET_MAX_INCLUSIVE);
    read_patterns(origin, &type->facets);
    read_enumeration(origin, type);
    return type;
}

static void read_members(struct origin origin, struct xsd_type *type)
{
    struct text rest = origin_text(origin, "memberTypes");
    struct text word;

    while (text_next_word(&rest, &word))
        HEAP_ADD(type->members, find_simple_type(origin, word));

    ORIGIN_EACH (part, origin) {
        if (!origin_is(part, "simpleType"))
            origin_unexpected(part);
        HEAP_ADD(type->members, read_simple_type(part));
    }

    LIST_EACH (member, type->members)
        count_steps(origin, type, *member);
}

/* Of a simple type, where that of simple content may also have attributes and a type of its own. */
static struct xsd_type *read_restriction(struct origin origin)
{
    ORIGIN_EACH (part, origin) {
        if (is_about_attributes(part) ||
            (origin_is(part, "simpleType") && origin_text(origin, "base").data))
            origin_unexpected(part);
    }
    return read_facets(origin, read_needed_reference(origin, "base"));
}

struct xsd_type *read_simple_type(struct origin origin)
{
    struct origin method = origin_first(origin);

    if (origin_is(method, "restriction"))
        return read_restriction(method);

    struct xsd_type *type =
        HEAP_NEW(struct xsd_type, .base = origin.reader->schema->any_simple_type,
                 .derivation = XSD_RESTRICTION, .place = origin_place(origin));

    type->simple = type;
    if (origin_is(method, "list")) {
        type->variety = XSD_LIST;
        type->item = read_needed_reference(method, "itemType");
        count_steps(method, type, type->item);
        type->facets.space = SPACE_COLLAPSE;
    } else if (origin_is(method, "union")) {
        type->variety = XSD_UNION;
        read_members(method, type);
    } else {
        origin_fail(origin, "a simple type needs a restriction, a list or a union");
    }
    return type;
}
