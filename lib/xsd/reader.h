/*
 * What the parts of the schema reader share. Loading collects the top-level definitions of all
 * documents; each becomes a component when it is first needed. The types of elements are read last,
 * since only through them may components refer to each other in a circle.
 */
#ifndef XTC_XSD_READER_H
#define XTC_XSD_READER_H

#include <setjmp.h>

#include "xdm/tree.h"
#include "xsd/model.h"

#define XSD_NEWER_VERSION "belongs to XSD 1.1; only XSD 1.0 is supported"

enum symbol_space {
    SYMBOL_TYPE,
    SYMBOL_ELEMENT,
    SYMBOL_ATTRIBUTE,
    SYMBOL_GROUP,
    SYMBOL_ATTRIBUTE_GROUP,
    SYMBOL_NOTATION,
    SYMBOL_SPACE_COUNT
};

/* An xs:schema element. */
struct schema_document {
    struct value root;
    const char *file;
    const char *namespace;
    bool is_chameleon; /* it took its namespace from the document that includes it */
};

/* An element of a schema document, and the top-level definition that holds it. */
struct origin {
    struct reader *reader;
    const struct schema_document *document;
    const struct definition *definition;
    struct value node;
};

struct definition {
    struct origin origin;
    enum symbol_space space;
    const struct name *name;
    struct definition *redefined;
    bool is_replaced;
    bool is_being_read;
    void *component;
};

struct untyped_element {
    struct origin origin;
    struct xsd_element *element;
};

struct unlinked_keyref {
    struct origin origin;
    struct xsd_identity *keyref;
};

struct reader {
    struct xsd_schema *schema;
    struct diag *diag;
    jmp_buf failure;

    struct table definitions[SYMBOL_SPACE_COUNT];
    struct table loaded;               /* namespace and path of each document */
    struct table namespaces;           /* those that have a document */
    LIST(struct origin) spare_imports; /* followed only when a name is missing */
    struct table unread;               /* by namespace: which document was left out, and why */
    LIST(struct untyped_element) untyped;
    LIST(struct unlinked_keyref) keyrefs;
};

/* reader.c */

noreturn void origin_fail(struct origin origin, const char *format, ...) PRINTF_LIKE(2);
noreturn void origin_unexpected(struct origin origin);
struct place origin_place(struct origin origin);

/* The schema elements in one, less annotations. After the last, `node` is empty. */
struct origin origin_first(struct origin parent);
struct origin origin_next(struct origin origin);

#define ORIGIN_EACH(part, parent)                                                                  \
    for (struct origin part = origin_first(parent); !value_is_empty((part).node);                  \
         (part) = origin_next(part))

bool origin_is(struct origin origin, const char *local);

/* Attributes, trimmed. An absent one has NULL data, but for origin_required() is a mistake. */
struct text origin_text(struct origin origin, const char *attribute);
struct text origin_required(struct origin origin, const char *attribute);
bool origin_flag(struct origin origin, const char *attribute);
struct xsd_literal origin_literal(struct origin origin, const char *attribute);

/* A whole number, held below XSD_UNBOUNDED. */
uint32_t origin_count(struct origin origin, const char *attribute, uint32_t absent);

/* The methods that `block`, or else the document's `blockDefault`, names. */
unsigned origin_blocked(struct origin origin);

/* The name that `name` declares. Without `form_default` it is always qualified. */
const struct name *origin_name(struct origin origin, const char *form_default);
const struct name *origin_resolve(struct origin origin, struct text lexical);

/* The component that a QName refers to. */
void *origin_find(struct origin origin, enum symbol_space space, struct text lexical);

/* load.c */

void load_main_document(struct reader *reader, const char *operand);

/* Loads one more document that may define names in `uri`. False when there is none. */
bool load_spare_import(struct reader *reader, const char *uri);

/* vet.c */

/* Fails on what belongs to XSD 1.1, and on what the reader would otherwise pass over. */
void vet_schema(struct origin origin);

/* builtin.c */

void builtin_add_types(struct xsd_schema *schema);

/* A schema document for the xml: namespace. */
extern const char builtin_xml_schema[];

/* read_simple.c */

struct xsd_type *read_simple_type(struct origin origin);

/* The simple type that `attribute` names or that is defined inside; NULL when there is none. */
const struct xsd_type *read_simple_reference(struct origin origin, const char *attribute);

/* A new type: `base` with the facets in an xs:restriction. */
struct xsd_type *read_facets(struct origin origin, const struct xsd_type *base);

/* read_complex.c */

struct xsd_type *read_complex_type(struct origin origin);
struct xsd_group *read_group_definition(struct origin origin);
struct xsd_attributes *read_attribute_group(struct origin origin);

/* read_declaration.c */

struct xsd_element *read_element(struct origin origin, bool is_global);
struct xsd_attribute *read_attribute(struct origin origin, bool is_global);
struct xsd_wildcard *read_wildcard(struct origin origin);

/* Gives an element its type, unless that is its head's. */
void read_element_type(struct untyped_element untyped);

/* read_identity.c */

/* NULL for anything but xs:unique, xs:key and xs:keyref. */
const struct xsd_identity *read_identity(struct origin origin);
void read_keyref_target(struct unlinked_keyref unlinked);

#endif
