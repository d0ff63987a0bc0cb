/* The types that every schema has, and the attributes of the xml: namespace. */
#include "xsd/reader.h"

const char builtin_xml_schema[] =
    "<schema xmlns='http://www.w3.org/2001/XMLSchema'"
    " targetNamespace='http://www.w3.org/XML/1998/namespace'>"
    "<attribute name='lang'><simpleType><union memberTypes='language'>"
    "<simpleType><restriction base='string'><enumeration value=''/></restriction></simpleType>"
    "</union></simpleType></attribute>"
    "<attribute name='space'><simpleType><restriction base='NCName'>"
    "<enumeration value='default'/><enumeration value='preserve'/>"
    "</restriction></simpleType></attribute>"
    "<attribute name='base' type='anyURI'/>"
    "<attribute name='id' type='ID'/>"
    "<attributeGroup name='specialAttrs'><attribute ref='xml:base'/><attribute ref='xml:lang'/>"
    "<attribute ref='xml:space'/><attribute ref='xml:id'/></attributeGroup>"
    "</schema>";

static const struct {
    const char *name;
    enum type item;
} list_types[] = {{"NMTOKENS", TYPE_NMTOKEN}, {"IDREFS", TYPE_IDREF}, {"ENTITIES", TYPE_ENTITY}};

static struct xsd_type *add_type(struct xsd_schema *schema, const char *local,
                                 const struct xsd_type *base, enum xsd_variety variety)
{
    struct xsd_type *type =
        HEAP_NEW(struct xsd_type, name_of(NO_NAME, URI_XS, local), base, XSD_RESTRICTION, variety);

    type->simple = variety == XSD_COMPLEX ? NULL : type;
    table_put(&schema->types, name_key(type->name), type);
    return type;
}

static const struct xsd_type *add_any_type(struct xsd_schema *schema)
{
    struct xsd_type *type = add_type(schema, "anyType", NULL, XSD_COMPLEX);
    const struct xsd_wildcard *anything =
        HEAP_NEW(struct xsd_wildcard, .excludes = true, .processing = PROCESS_LAX);

    type->is_mixed = true;
    type->particle = HEAP_NEW(struct xsd_particle, .max = XSD_UNBOUNDED, .wildcard = anything);
    type->attributes.wildcard = anything;
    return type;
}

static const struct xsd_type *atomic_type(struct xsd_schema *schema, enum type atomic)
{
    if (atomic == TYPE_ANY_ATOMIC)
        return schema->any_simple_type;

    const char *local = type_local_name(atomic);
    struct xsd_type *type = table_get(&schema->types, name_key(name_of(NO_NAME, URI_XS, local)));

    if (type)
        return type;

    type = add_type(schema, local, atomic_type(schema, type_parent(atomic)), XSD_ATOMIC);
    type->atomic = atomic;
    if (atomic != TYPE_STRING)
        type->facets.space = atomic == TYPE_NORMALIZED_STRING ? SPACE_REPLACE : SPACE_COLLAPSE;
    return type;
}

void builtin_add_types(struct xsd_schema *schema)
{
    static const struct xsd_limit one_item = {{{"1", 1}}, 1};

    schema->any_type = add_any_type(schema);

    struct xsd_type *simple = add_type(schema, "anySimpleType", schema->any_type, XSD_ATOMIC);

    simple->atomic = TYPE_UNTYPED;
    schema->any_simple_type = simple;

    for (enum type atomic = TYPE_ANY_URI; atomic <= TYPE_NOTATION; atomic++) {
        if (atomic != TYPE_YEAR_MONTH_DURATION && atomic != TYPE_DAY_TIME_DURATION &&
            atomic != TYPE_DATE_TIME_STAMP)
            atomic_type(schema, atomic);
    }

    for (size_t i = 0; i < COUNT_OF(list_types); i++) {
        struct xsd_type *list = add_type(schema, list_types[i].name, simple, XSD_LIST);

        list->item = atomic_type(schema, list_types[i].item);
        list->facets.space = SPACE_COLLAPSE;
        list->facets.limits[FACET_MIN_LENGTH] = &one_item;
    }
}
