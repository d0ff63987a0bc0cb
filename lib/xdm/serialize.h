/* XSLT and XQuery Serialization 3.1. Errors are raised (see xdm/error.h). */
#ifndef XTC_XDM_SERIALIZE_H
#define XTC_XDM_SERIALIZE_H

#include <stdio.h>

#include "xdm/sink.h"
#include "xdm/value.h"

enum output_method {
    METHOD_UNSET, /* html or xhtml if the first element is named so (XSLT 3.0, 26), else xml */
    METHOD_XML,
    METHOD_XHTML,
    METHOD_HTML,
    METHOD_TEXT,
    METHOD_JSON,
    METHOD_ADAPTIVE
};

enum choice {
    CHOICE_UNSET,
    CHOICE_NO,
    CHOICE_YES,
    CHOICE_OMIT /* only for standalone */
};

/*
 * The serialization parameters. Zero is unset, which gives XSLT's default for the method. A copy
 * can be changed without affecting the original.
 */
struct serialization {
    enum output_method method;
    enum output_method json_node_output_method;

    enum choice allow_duplicate_names;
    enum choice byte_order_mark;
    enum choice escape_uri_attributes;
    enum choice include_content_type;
    enum choice indent;
    enum choice omit_xml_declaration;
    enum choice standalone;
    enum choice undeclare_prefixes;

    const char *doctype_public; /* an empty identifier is none */
    const char *doctype_system;
    const char *encoding;
    const char *html_version;
    const char *item_separator;
    const char *media_type;
    const char *normalization_form;
    const char *version;

    struct value cdata_section_elements; /* sequences of xs:QName */
    struct value suppress_indentation;
    struct value character_map; /* empty, or a map from characters to strings */

    /* These are not the specification's. */
    bool never_defaults_to_xhtml; /* for the principal result of an XSLT 1.0 stylesheet */
    bool yields_characters;       /* the result is UTF-8 without a BOM, whatever the encoding */
    bool escapes_anywhere; /* what the encoding lacks is a reference even in a name or comment */
};

enum parameter_problem {
    PARAMETER_SET,
    PARAMETER_UNKNOWN,
    PARAMETER_INVALID,
    PARAMETER_UNBOUND_PREFIX
};

/*
 * Sets the parameter with this name ("omit-xml-declaration") from its text, as xsl:output gives it.
 * Lists of element names are resolved in `scope`, and add to those set before. use-character-maps,
 * parameter-document and build-tree are the host's, and unknown here.
 */
enum parameter_problem serialization_set(struct serialization *parameters, const char *name,
                                         struct text value, const struct scope *scope);

/* Adds to the character map, in place of any earlier string for the character. */
void serialization_map_character(struct serialization *parameters, int32_t character,
                                 struct text string);

bool node_is_serialization_parameters(struct value node);

/* Sets those in an output:serialization-parameters element, or in a document that holds one. */
void serialization_set_from_node(struct serialization *parameters, struct value node);

/* Sets those in a map of the form that fn:serialize takes. (In xpath/library/serialize.c.) */
void serialization_set_from_map(struct serialization *parameters, struct value map);

/* Whether the result depends on the items of a sequence, not only on the tree made from them. */
bool serialization_needs_items(const struct serialization *parameters);

struct serializer;

/*
 * Starts one output, in the heap; the parameters are copied. With a NULL stream the bytes are kept
 * for serializer_finish(). Errors in writing stay in the stream, for ferror().
 */
struct serializer *serializer_new(const struct serialization *parameters,
                                  FILE *stream) RETURNS_NONNULL;

/* The content comes either through this sink, as that of one document, */
struct sink *serializer_sink(struct serializer *serializer) RETURNS_NONNULL;

/* or as one whole sequence. */
void serializer_write(struct serializer *serializer, struct value sequence);

/* Hands the rest to the stream and gives no text, or else gives all the bytes, in the heap. */
struct text serializer_finish(struct serializer *serializer);

/* All of the above: the bytes of a sequence, in the heap. */
struct text serialize(struct value sequence, const struct serialization *parameters);

#endif
