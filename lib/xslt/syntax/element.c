#include "xslt/syntax/element.h"

#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/atomic.h"
#include "xpath/parse.h"
#include "xslt/syntax/grammar.h"

const char *element_title(const struct element *element)
{
    return element->kind == LITERAL_TEXT ? "text" : node_name(element->node)->lexical.data;
}

noreturn void element_fail(const struct element *element, const char *code, const char *format, ...)
{
    struct site site = element_site(element);
    va_list arguments;

    va_start(arguments, format);
    const char *message = heap_vprintf(format, arguments);
    va_end(arguments);
    error_raise_at(&site, code, "%s", message);
}

struct element *element_child(const struct element *element, enum element_kind kind)
{
    ELEMENT_EACH (child, element) {
        if (child->kind == kind)
            return child;
    }
    return NULL;
}

size_t element_count(const struct element *element, enum element_kind kind)
{
    size_t count = 0;

    ELEMENT_EACH (child, element)
        count += child->kind == kind;
    return count;
}

const struct element *element_content(const struct element *element)
{
    ELEMENT_EACH (child, element) {
        if (grammar_is_instruction(child->kind) && child->kind != XSL_FALLBACK)
            return child;
    }
    return NULL;
}

const struct source *element_property(const struct element *element, const char *name)
{
    for (uint32_t i = 0; i < element->property_count; i++) {
        const struct property *property = &element->properties[i];

        if (property->name[0] == name[0] && strcmp(property->name, name) == 0)
            return &property->source;
    }
    return NULL;
}

struct text element_token(const struct element *element, const char *name)
{
    const struct source *source = element_property(element, name);

    return source ? text_trim(source->text) : (struct text){0};
}

bool element_says(const struct element *element, const char *name, const char *token)
{
    return text_is(element_token(element, name), token);
}

bool element_flag(const struct element *element, const char *name, bool otherwise)
{
    const struct source *source = element_property(element, name);

    return source ? text_says_yes(source->text) : otherwise;
}

const struct name *element_resolve(const struct element *element, struct text lexical)
{
    const struct name *name = NULL;

    switch (scope_resolve_eqname(element->statics->scope, lexical, NO_NAME, &name)) {
    case NAME_MALFORMED:
        element_fail(element, "XTSE0020", "'%.*s' is not a valid name", TEXT_ARG(lexical));
    case NAME_UNBOUND:
        element_fail(element, "XTSE0280", "the prefix of %.*s is not declared", TEXT_ARG(lexical));
    default:
        return name;
    }
}

const struct name *element_name(const struct element *element, const char *name)
{
    const struct source *source = element_property(element, name);

    return source ? element_resolve(element, source->text) : NULL;
}

const struct name *element_check_name(const struct element *element, const struct name *name)
{
    if (name && uri_is_reserved(name->uri))
        element_fail(element, "XTSE0080", "%s is in a reserved namespace", name_display(name));
    return name;
}

const struct name *element_declared_name(const struct element *element)
{
    return element_check_name(element, element_name(element, "name"));
}

const struct sequence_type *element_type(const struct element *element)
{
    const struct source *source = element_property(element, "as");

    if (!source)
        return NULL;

    const struct sequence_type *type = xpath_parse_sequence_type(source, element->statics);
    const struct item_type *test = type->item.element ? type->item.element : &type->item;

    if (test->needs_schema)
        element_fail(element, "XTSE1660", "only a schema-aware processor has nodes of type xs:%s",
                     test->annotation);
    return type;
}

struct name_test element_name_test(const struct element *element, struct text token,
                                   const char *default_uri)
{
    if (text_is(token, "*"))
        return (struct name_test){0};
    if (text_starts_with(token, TEXT("*:")) && utf8_is_ncname(text_after(token, 2)))
        return (struct name_test){.local = intern(text_after(token, 2))};

    if (text_ends_with(token, TEXT(":*")) || text_ends_with(token, TEXT("}*"))) {
        const char *sample = heap_printf("%.*sany", (int)token.length - 1, token.data);

        return (struct name_test){.uri = element_resolve(element, text_of(sample))->uri};
    }

    const struct name *name = element_resolve(element, token);
    return (struct name_test){utf8_is_ncname(token) ? default_uri : name->uri, name->local};
}

bool uri_is_reserved(const char *uri)
{
    static const char *const reserved[] = {URI_XSLT, URI_FN, URI_MATH, URI_MAP, URI_ARRAY,
                                           URI_XML,  URI_XS, URI_XSI,  URI_ERR, URI_XMLNS};

    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (uri == reserved[i])
            return true;
    }
    return false;
}

bool uri_list_has(const struct uri_list *list, const char *uri)
{
    while (list && list->uri != uri)
        list = list->next;
    return list != NULL;
}

int choice_index(struct text text, const char *choices)
{
    text = text_trim(text);
    for (int index = 0;; index++) {
        const char *end = strchrnul(choices, '|');

        if (text_equal(text, text_between(choices, end)))
            return index;
        if (!*end)
            return -1;
        choices = end + 1;
    }
}

bool text_says_yes(struct text text)
{
    return choice_index(text, "yes|true|1") >= 0;
}

bool text_is_flag(struct text text)
{
    return text_says_yes(text) || choice_index(text, "no|false|0") >= 0;
}

bool parse_decimal(struct text text, double *number)
{
    struct value decimal;

    if (atomic_parse(text, TYPE_DECIMAL, NULL, &decimal))
        return false;
    *number = number_to_double(decimal);
    return true;
}

const char *resolve_uri(struct text reference, const char *base)
{
    return heap_adopt(uri_resolve(text_trim(reference), text_of(base ? base : "")));
}
