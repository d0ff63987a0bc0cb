/* Shallow copies, for xsl:copy, fn:snapshot and the built-in rules. */
#ifndef XTC_XSLT_INSTRUCTION_COPY_H
#define XTC_XSLT_INSTRUCTION_COPY_H

#include "xdm/output.h"

struct copy_settings {
    bool with_namespaces;
    bool inherits;
    const char *base_uri; /* of the instruction */
};

/* The content of the copy of a document or element goes between this and copy_close(). */
void copy_open(struct output *output, struct value node, struct copy_settings settings);

/* If the copy has no parent, an xml:base that it has been given is resolved against `base_uri`. */
void copy_close(struct output *output, struct value node, const char *base_uri);

#endif
