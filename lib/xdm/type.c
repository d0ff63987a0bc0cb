/* The hierarchy of the built-in atomic types. */
#include "xdm/atomic.h"

static const struct {
    const char *name;
    enum type parent;
} types[TYPE_COUNT] = {
    [TYPE_UNTYPED] = {"untypedAtomic", TYPE_ANY_ATOMIC},
    [TYPE_ANY_URI] = {"anyURI", TYPE_ANY_ATOMIC},
    [TYPE_STRING] = {"string", TYPE_ANY_ATOMIC},
    [TYPE_NORMALIZED_STRING] = {"normalizedString", TYPE_STRING},
    [TYPE_TOKEN] = {"token", TYPE_NORMALIZED_STRING},
    [TYPE_LANGUAGE] = {"language", TYPE_TOKEN},
    [TYPE_NMTOKEN] = {"NMTOKEN", TYPE_TOKEN},
    [TYPE_NAME] = {"Name", TYPE_TOKEN},
    [TYPE_NCNAME] = {"NCName", TYPE_NAME},
    [TYPE_ID] = {"ID", TYPE_NCNAME},
    [TYPE_IDREF] = {"IDREF", TYPE_NCNAME},
    [TYPE_ENTITY] = {"ENTITY", TYPE_NCNAME},
    [TYPE_DOUBLE] = {"double", TYPE_ANY_ATOMIC},
    [TYPE_FLOAT] = {"float", TYPE_ANY_ATOMIC},
    [TYPE_DECIMAL] = {"decimal", TYPE_ANY_ATOMIC},
    [TYPE_INTEGER] = {"integer", TYPE_DECIMAL},
    [TYPE_NON_POSITIVE_INTEGER] = {"nonPositiveInteger", TYPE_INTEGER},
    [TYPE_NEGATIVE_INTEGER] = {"negativeInteger", TYPE_NON_POSITIVE_INTEGER},
    [TYPE_LONG] = {"long", TYPE_INTEGER},
    [TYPE_INT] = {"int", TYPE_LONG},
    [TYPE_SHORT] = {"short", TYPE_INT},
    [TYPE_BYTE] = {"byte", TYPE_SHORT},
    [TYPE_NON_NEGATIVE_INTEGER] = {"nonNegativeInteger", TYPE_INTEGER},
    [TYPE_POSITIVE_INTEGER] = {"positiveInteger", TYPE_NON_NEGATIVE_INTEGER},
    [TYPE_UNSIGNED_LONG] = {"unsignedLong", TYPE_NON_NEGATIVE_INTEGER},
    [TYPE_UNSIGNED_INT] = {"unsignedInt", TYPE_UNSIGNED_LONG},
    [TYPE_UNSIGNED_SHORT] = {"unsignedShort", TYPE_UNSIGNED_INT},
    [TYPE_UNSIGNED_BYTE] = {"unsignedByte", TYPE_UNSIGNED_SHORT},
    [TYPE_DURATION] = {"duration", TYPE_ANY_ATOMIC},
    [TYPE_YEAR_MONTH_DURATION] = {"yearMonthDuration", TYPE_DURATION},
    [TYPE_DAY_TIME_DURATION] = {"dayTimeDuration", TYPE_DURATION},
    [TYPE_DATE_TIME] = {"dateTime", TYPE_ANY_ATOMIC},
    [TYPE_DATE_TIME_STAMP] = {"dateTimeStamp", TYPE_DATE_TIME},
    [TYPE_DATE] = {"date", TYPE_ANY_ATOMIC},
    [TYPE_TIME] = {"time", TYPE_ANY_ATOMIC},
    [TYPE_G_YEAR_MONTH] = {"gYearMonth", TYPE_ANY_ATOMIC},
    [TYPE_G_YEAR] = {"gYear", TYPE_ANY_ATOMIC},
    [TYPE_G_MONTH_DAY] = {"gMonthDay", TYPE_ANY_ATOMIC},
    [TYPE_G_DAY] = {"gDay", TYPE_ANY_ATOMIC},
    [TYPE_G_MONTH] = {"gMonth", TYPE_ANY_ATOMIC},
    [TYPE_BOOLEAN] = {"boolean", TYPE_ANY_ATOMIC},
    [TYPE_HEX_BINARY] = {"hexBinary", TYPE_ANY_ATOMIC},
    [TYPE_BASE64_BINARY] = {"base64Binary", TYPE_ANY_ATOMIC},
    [TYPE_QNAME] = {"QName", TYPE_ANY_ATOMIC},
    [TYPE_NOTATION] = {"NOTATION", TYPE_ANY_ATOMIC},
    [TYPE_ANY_ATOMIC] = {"anyAtomicType", TYPE_EMPTY},
    [TYPE_NUMERIC] = {"numeric", TYPE_ANY_ATOMIC},
    [TYPE_ERROR] = {"error", TYPE_ANY_ATOMIC},
};

bool follows_xsd_10;

enum type type_named(const char *local)
{
    for (enum type type = TYPE_UNTYPED; type < TYPE_COUNT; type++) {
        if (strcmp(types[type].name, local) == 0)
            return follows_xsd_10 && type == TYPE_DATE_TIME_STAMP ? TYPE_EMPTY : type;
    }
    return TYPE_EMPTY;
}

const char *type_local_name(enum type type)
{
    return types[type].name;
}

enum type type_parent(enum type type)
{
    return types[type].parent;
}

enum type type_primitive(enum type type)
{
    while (types[type].parent != TYPE_ANY_ATOMIC && types[type].parent != TYPE_EMPTY)
        type = types[type].parent;
    return type;
}

bool type_derives(enum type type, enum type ancestor)
{
    /* xs:error has no values. */
    if (type == TYPE_ERROR || (ancestor == TYPE_NUMERIC && type_is_numeric(type)))
        return true;

    for (; type != TYPE_EMPTY; type = types[type].parent) {
        if (type == ancestor)
            return true;
    }
    return false;
}
