/*
 * Where instructions send what they make. It applies the rules for constructing complex content
 * (XSLT 3.0, 5.7.1) and is the one place that does namespace fix-up. It lives on the stack.
 */
#ifndef XTC_XDM_OUTPUT_H
#define XTC_XDM_OUTPUT_H

#include "xdm/builder.h"

enum {
    OUTPUT_INLINE_COUNT = 6
};

/* An open element or document. */
struct output_level {
    const struct scope *inherited; /* what its children inherit */
    bool is_element;
};

struct output {
    struct sink *sink;
    struct value items; /* those at the top level of a sequence */
    bool after_atomic;

    /* Else raw text becomes plain. A sequence has it only on its way to an output that has. */
    bool keeps_raw_text;

    /* The element whose attributes may still come; its name is NULL when there is none. */
    const struct name *pending_name;
    const struct scope *pending_scope;
    bool pending_inherits;
    LIST(struct attribute) attributes;

    LIST(struct output_level) levels;
    struct builder builder;
    struct attribute inline_attributes[OUTPUT_INLINE_COUNT];
    struct output_level inline_levels[OUTPUT_INLINE_COUNT];
};

/* Collects a sequence in `items`. Each element or document at its top level is a new tree. */
void output_start_sequence(struct output *output);

/* What follows is the content of a document, and goes to the sink. There is nothing to finish. */
void output_start_sink(struct output *output, struct sink *sink);

/* Whether the next node has no parent. Only then do the `base_uri` arguments matter. */
static inline bool output_is_top(const struct output *output)
{
    return !output->levels.count;
}

/* `scope` has the element's own namespace nodes; with `inherits` its children get them too. */
void output_open_element(struct output *output, const struct name *name, const struct scope *scope,
                         bool inherits, const char *base_uri);
void output_open_document(struct output *output, const char *base_uri);
void output_close(struct output *output);

/* The texts are kept, not copied, as value_textual() keeps them. `flags` are attribute flags. */
void output_attribute(struct output *output, const struct name *name, struct text value,
                      unsigned flags);
void output_namespace(struct output *output, const char *prefix, const char *uri);
void output_text(struct output *output, struct text text);
void output_raw_text(struct output *output, struct text text);
void output_comment(struct output *output, struct text text);
void output_instruction(struct output *output, const struct name *target, struct text data,
                        const char *base_uri);

/* Raises the error that adding this item would, if it is an attribute that cannot come next. */
void output_check_next(const struct output *output, struct value item);

/* Adds items as xsl:sequence does: at the top level they keep their identity. */
void output_item(struct output *output, struct value item);
void output_value(struct output *output, struct value value);

/* A deep copy, as by xsl:copy-of in an instruction with this base URI. */
void output_copy(struct output *output, struct value node, bool with_namespaces,
                 const char *base_uri);

/* Gives the copy of a document, which has just been closed, the unparsed entities too. */
void output_copy_entities(struct output *output, struct value document);

/* The base URI of a parentless copy of a node, made by an instruction with this one. */
const char *output_base_of_copy(struct value node, const char *base_uri);

#endif
