/* Declarations of elements and attributes, and wildcards. */
#include "xsd/reader.h"

/* Leaves both as they are when there is neither a default nor a fixed value. */
static void read_preset(struct origin origin, struct xsd_literal *preset, bool *is_fixed)
{
    struct xsd_literal fixed = origin_literal(origin, "fixed");
    struct xsd_literal fallback = origin_literal(origin, "default");

    if (fixed.text.data && fallback.text.data)
        origin_fail(origin, "a value cannot be both default and fixed");

    if (fixed.text.data || fallback.text.data) {
        *is_fixed = fixed.text.data;
        *preset = *is_fixed ? fixed : fallback;
    }
}

struct xsd_element *read_element(struct origin origin, bool is_global)
{
    struct xsd_element *element =
        HEAP_NEW(struct xsd_element, origin_name(origin, is_global ? NULL : "elementFormDefault"),
                 .is_nillable = origin_flag(origin, "nillable"),
                 .is_abstract = origin_flag(origin, "abstract"), .blocked = origin_blocked(origin),
                 .place = origin_place(origin));

    read_preset(origin, &element->preset, &element->is_fixed);
    HEAP_ADD(origin.reader->untyped, (struct untyped_element){origin, element});
    return element;
}

static void read_head(struct origin origin, struct xsd_element *element)
{
    struct text rest = origin_text(origin, "substitutionGroup");
    struct text head;

    if (!text_next_word(&rest, &head))
        return;
    if (rest.length)
        origin_fail(origin, "an element in several substitution groups " XSD_NEWER_VERSION);
    element->head = origin_find(origin, SYMBOL_ELEMENT, head);
}

void read_element_type(struct untyped_element untyped)
{
    struct origin origin = untyped.origin;
    struct xsd_element *element = untyped.element;
    struct text reference = origin_text(origin, "type");

    read_head(origin, element);
    if (reference.data)
        element->type = origin_find(origin, SYMBOL_TYPE, reference);

    ORIGIN_EACH (part, origin) {
        const struct xsd_identity *identity = read_identity(part);

        if (identity)
            HEAP_ADD(element->identities, identity);
        else if (origin_is(part, "complexType") && !element->type)
            element->type = read_complex_type(part);
        else if (origin_is(part, "simpleType") && !element->type)
            element->type = read_simple_type(part);
        else
            origin_unexpected(part);
    }

    if (!element->type && !element->head)
        element->type = origin.reader->schema->any_type;
}

struct xsd_attribute *read_attribute(struct origin origin, bool is_global)
{
    struct text reference = origin_text(origin, "ref");
    struct xsd_attribute *attribute = heap_alloc(sizeof(*attribute));

    ORIGIN_EACH (part, origin) {
        if (!origin_is(part, "simpleType"))
            origin_unexpected(part);
    }

    if (reference.data && !is_global) {
        *attribute = *(struct xsd_attribute *)origin_find(origin, SYMBOL_ATTRIBUTE, reference);
    } else {
        attribute->name = origin_name(origin, is_global ? NULL : "attributeFormDefault");
        attribute->type = read_simple_reference(origin, "type");
        if (!attribute->type)
            attribute->type = origin.reader->schema->any_simple_type;
    }

    read_preset(origin, &attribute->preset, &attribute->is_fixed);
    attribute->is_required = text_is(origin_text(origin, "use"), "required");
    attribute->is_prohibited = text_is(origin_text(origin, "use"), "prohibited");
    attribute->place = origin_place(origin);
    return attribute;
}

struct xsd_wildcard *read_wildcard(struct origin origin)
{
    struct xsd_wildcard *wildcard = HEAP_NEW(struct xsd_wildcard, .place = origin_place(origin));
    struct text processing = origin_text(origin, "processContents");
    struct text rest = origin_text(origin, "namespace");
    struct text word;

    if (text_is(processing, "lax"))
        wildcard->processing = PROCESS_LAX;
    else if (text_is(processing, "skip"))
        wildcard->processing = PROCESS_SKIP;

    wildcard->excludes = !rest.data || text_is(rest, "##any") || text_is(rest, "##other");
    while (text_next_word(&rest, &word)) {
        if (text_is(word, "##other") || text_is(word, "##targetNamespace"))
            HEAP_ADD(wildcard->uris, origin.document->namespace);
        if (text_is(word, "##other") || text_is(word, "##local"))
            HEAP_ADD(wildcard->uris, NO_NAME);
        if (!text_starts_with(word, TEXT("##")))
            HEAP_ADD(wildcard->uris, intern(word));
    }
    return wildcard;
}
