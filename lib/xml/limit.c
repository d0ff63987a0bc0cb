#include "xml/limit.h"

enum {
    /* Entities may expand to this many bytes, plus the factor for each byte read. */
    EXPANSION_ALLOWANCE = 16 * 1024 * 1024,
    EXPANSION_FACTOR = 20,
    COST_OF_REFERENCE = 32,

    MOST_ATTRIBUTES = 10000,
    MOST_NAMESPACES = 5000
};

static bool expands_too_much(const struct xml_entity_policy *policy)
{
    return policy->bytes_expanded > EXPANSION_ALLOWANCE + EXPANSION_FACTOR * policy->bytes_read;
}

const char *xml_limit_entity(struct xml_entity_policy *policy, const xmlEntity *entity)
{
    if (entity)
        policy->bytes_expanded += (size_t)entity->length + COST_OF_REFERENCE;
    if (expands_too_much(policy))
        return "entities expand to more than 16 MB plus 20 times the document's size";
    return NULL;
}

static const char TOO_MANY_ATTRIBUTES[] = "an element has more than 10,000 attributes";

const char *xml_limit_entity_text(struct text text)
{
    size_t attribute_count = 0;
    bool in_tag = false;
    char quote = 0;

    for (const char *at = text.data; at < text_end(text); at++) {
        if (*at == '<') {
            in_tag = true;
            attribute_count = 0;
            quote = 0;
        } else if (quote) {
            if (*at == quote)
                quote = 0;
        } else if (in_tag && (*at == '"' || *at == '\'')) {
            quote = *at;
            if (++attribute_count > MOST_ATTRIBUTES + MOST_NAMESPACES)
                return TOO_MANY_ATTRIBUTES;
        } else if (*at == '>' || (at > text.data && at[-1] == '<' && (*at == '!' || *at == '?'))) {
            in_tag = false;
        }
    }
    return NULL;
}

static const char *limit_counts(const xmlParserCtxt *context, int attribute_count)
{
    if (attribute_count > MOST_ATTRIBUTES)
        return TOO_MANY_ATTRIBUTES;
    if (context->nsNr / 2 > MOST_NAMESPACES)
        return "an element and its ancestors have more than 5,000 namespace declarations";
    return NULL;
}

const char *xml_limit_tag(struct xml_entity_policy *policy, const xmlParserCtxt *context,
                          int attribute_count, int defaulted_count, const xmlChar **attributes)
{
    for (int i = attribute_count - defaulted_count; i < attribute_count; i++) {
        const xmlChar **fields = attributes + (ptrdiff_t)i * XML_ATTRIBUTE_FIELDS;

        policy->bytes_expanded += (size_t)(fields[4] - fields[3]) + 1;
        if (expands_too_much(policy))
            return "default attributes add more than 16 MB plus 20 times the document's size";
    }
    return limit_counts(context, attribute_count);
}

/* Only the room for attributes shows, which is little more than twice their number. */
const char *xml_limit_unfinished_tag(const xmlParserCtxt *context)
{
    return limit_counts(context, context->maxatts / XML_ATTRIBUTE_FIELDS / 3);
}
