/*
 * The rules of the schema for schemas that reading does not enforce by itself. A misspelt attribute
 * or a misplaced declaration would be dropped, and invalid documents would then pass.
 */
#include "base/suggestion.h"
#include "xdm/markup.h"
#include "xdm/stack.h"
#include "xsd/reader.h"

#define OCCURS " minOccurs maxOccurs"
#define ANY_NUMBER SIZE_MAX

struct construct {
    const char *name;
    const char *attributes; /* beside `id`, which all have */
    size_t most_parts;      /* beside annotations */
};

static const struct construct constructs[] = {
    {"element",
     "name ref type form default fixed nillable abstract substitutionGroup block final" OCCURS,
     ANY_NUMBER},
    {"attribute", "name ref type form default fixed use", 1},
    {"enumeration", "value", 0},
    {"complexType", "name mixed abstract block final", ANY_NUMBER},
    {"simpleType", "name final", 1},
    {"complexContent", "mixed", 1},
    {"simpleContent", "", 1},
    {"restriction", "base", ANY_NUMBER},
    {"extension", "base", ANY_NUMBER},
    {"list", "itemType", 1},
    {"union", "memberTypes", ANY_NUMBER},
    {"sequence", OCCURS, ANY_NUMBER},
    {"choice", OCCURS, ANY_NUMBER},
    {"all", OCCURS, ANY_NUMBER},
    {"group", "name ref" OCCURS, 1},
    {"attributeGroup", "name ref", ANY_NUMBER},
    {"any", "namespace processContents" OCCURS, 0},
    {"anyAttribute", "namespace processContents", 0},
    {"unique", "name", ANY_NUMBER},
    {"key", "name", ANY_NUMBER},
    {"keyref", "name refer", ANY_NUMBER},
    {"selector", "xpath", 0},
    {"field", "xpath", 0},
    {"notation", "name public system", 0},
    {"import", "namespace schemaLocation", 0},
    {"include", "schemaLocation", 0},
    {"redefine", "schemaLocation", ANY_NUMBER},
    {"schema",
     "targetNamespace version elementFormDefault attributeFormDefault blockDefault finalDefault",
     ANY_NUMBER},
};

static const struct construct facet = {NULL, "value fixed", 0};

static const struct {
    const char *attribute;
    const char *words;
} keywords[] = {
    {"use", "optional required prohibited"},
    {"processContents", "strict lax skip"},
    {"form", "qualified unqualified"},
    {"elementFormDefault", "qualified unqualified"},
    {"attributeFormDefault", "qualified unqualified"},
    {"block", "extension restriction substitution #all"},
    {"blockDefault", "extension restriction substitution #all"},
};

static const char newer_elements[] =
    "assert assertion alternative openContent defaultOpenContent override explicitTimezone";

/* The DTD for schemas supplies some of these, with the value that changes nothing. */
static const struct {
    const char *name;
    const char *neutral;
} newer_attributes[] = {{"notNamespace", ""},
                        {"notQName", ""},
                        {"defaultAttributes", ""},
                        {"defaultAttributesApply", "true"},
                        {"xpathDefaultNamespace", "##local"},
                        {"inheritable", "false"},
                        {"targetNamespace", ""}};

static const char *lexical_name(struct origin origin)
{
    return node_name(origin.node)->lexical.data;
}

/* NULL for an element that XSD 1.0 does not have. */
static const struct construct *construct_of(struct origin origin)
{
    for (size_t i = 0; i < COUNT_OF(constructs); i++) {
        if (origin_is(origin, constructs[i].name))
            return &constructs[i];
    }
    for (enum xsd_facet kind = FACET_LENGTH; kind < FACET_COUNT; kind++) {
        if (origin_is(origin, xsd_facet_names[kind]))
            return &facet;
    }
    return origin_is(origin, "whiteSpace") ? &facet : NULL;
}

static void vet_keywords(struct origin origin, const char *attribute)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcmp(attribute, keywords[i].attribute) != 0)
            continue;

        struct text rest = origin_text(origin, attribute);
        struct text word;

        while (text_next_word(&rest, &word)) {
            if (!markup_lists(keywords[i].words, word))
                origin_fail(origin, "%s cannot be '%.*s'; its values are: %s", attribute,
                            TEXT_ARG(word), keywords[i].words);
        }
    }
}

static void vet_unlisted_attribute(struct origin origin, const struct construct *construct,
                                   const char *name)
{
    struct suggestion suggestion = {text_of(name)};
    struct text rest = text_of(construct->attributes);
    struct text word;

    for (size_t i = 0; i < COUNT_OF(newer_attributes); i++) {
        if (strcmp(name, newer_attributes[i].name) != 0)
            continue;
        if (!text_is(origin_text(origin, name), newer_attributes[i].neutral))
            origin_fail(origin, "%s on <%s> " XSD_NEWER_VERSION, name, lexical_name(origin));
        return;
    }

    while (text_next_word(&rest, &word))
        suggestion_offer(&suggestion, heap_string(word));
    origin_fail(origin, "<%s> takes no attribute %s%s", lexical_name(origin), name,
                suggestion.best ? heap_printf("; did you mean %s?", suggestion.best) : "");
}

static void vet_attributes(struct origin origin, const struct construct *construct)
{
    bool is_reference = origin_text(origin, "ref").data;
    const char *declared_only = origin_is(origin, "element") ? "type default fixed" : "type";

    ATTRIBUTE_EACH (attribute, origin.node) {
        const struct name *name = node_name(attribute);

        if (name->uri != NO_NAME || strcmp(name->local, "id") == 0)
            continue;

        if (markup_lists(construct->attributes, text_of(name->local)))
            vet_keywords(origin, name->local);
        else
            vet_unlisted_attribute(origin, construct, name->local);

        if (is_reference && markup_lists(declared_only, text_of(name->local)))
            origin_fail(origin, "%s cannot go with ref", name->local);
    }
}

static size_t most_parts(struct origin origin, const struct construct *construct)
{
    struct origin first = origin_first(origin);

    if (origin_text(origin, "ref").data)
        return 0;
    if (origin_is(first, "simpleType") &&
        (origin_text(origin, "type").data || origin_text(origin, "itemType").data))
        return 0;
    if (origin_is(first, "simpleContent") || origin_is(first, "complexContent"))
        return 1;
    return construct->most_parts;
}

void vet_schema(struct origin origin)
{
    const struct name *name = node_name(origin.node);
    const struct construct *construct = construct_of(origin);
    size_t count = 0;

    if (!construct && name->uri == URI_XS && markup_lists(newer_elements, text_of(name->local)))
        origin_fail(origin, "<%s> " XSD_NEWER_VERSION, lexical_name(origin));
    if (!construct)
        origin_unexpected(origin);

    size_t most = most_parts(origin, construct);

    stack_check();
    vet_attributes(origin, construct);
    ORIGIN_EACH (part, origin) {
        vet_schema(part);
        if (++count > most)
            origin_unexpected(part);
    }
}
