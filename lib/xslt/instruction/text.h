/* Simple content (XSLT 3.0, 5.7.2). */
#ifndef XTC_XSLT_INSTRUCTION_TEXT_H
#define XTC_XSLT_INSTRUCTION_TEXT_H

#include "xslt/compiler.h"

/* The xs:string that a value makes. A NULL separator is a space. */
struct expr *expr_simple_content(struct expr *value, struct expr *separator);

/* That of an instruction's select or content, with the separator that it has or implies. */
struct expr *compile_simple_content(const struct element *element, struct compiler compiler);

/* The first of the atomized items, which is all that XSLT 1.0 uses. */
struct expr *expr_first_atom(struct expr *value);

/* A text node with an xs:string. */
struct expr *expr_text(const struct element *element, struct expr *string);

/* For rewrites: the string value of a document with this content, if that is only text, or NULL. */
struct expr *expr_text_of_content(struct expr *content);

#endif
