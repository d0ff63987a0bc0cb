/* Output definitions and character maps (XSLT 3.0, 26). */
#ifndef XTC_XSLT_DECLARATION_OUTPUT_H
#define XTC_XSLT_DECLARATION_OUTPUT_H

#include "xdm/serialize.h"
#include "xslt/compiler.h"

/* A copy can be changed without affecting the original. */
struct output_format {
    struct serialization parameters;
    enum choice build_tree;
};

/* That of a named definition or, for a NULL name, of the unnamed one. NULL when there is none. */
const struct output_format *output_format_named(const struct package *package,
                                                const struct name *name);

/* Whether an attribute of xsl:output or xsl:result-document is a parameter of its own. */
bool output_is_parameter(const struct element *element, const char *attribute);

/* Sets it from its effective value. Raises `code` when that is invalid. */
void output_format_set(struct output_format *format, const struct element *element,
                       const char *attribute, struct text value, const char *code);

/* Adds the element's use-character-maps. */
void output_format_add_maps(struct output_format *format, const struct element *element);

/* Adds what a parameter document says, if there is one at that place. */
void output_format_add_document(struct output_format *format, const struct element *element,
                                struct text href, struct run *run);

#endif
