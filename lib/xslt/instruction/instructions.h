/* The instructions. A new one also needs a row in constructor.c, and one in syntax/table.c. */
#ifndef XTC_XSLT_INSTRUCTION_INSTRUCTIONS_H
#define XTC_XSLT_INSTRUCTION_INSTRUCTIONS_H

#include "xslt/runtime.h"

typedef struct expr *instruction_compiler(const struct element *element, struct compiler compiler);

instruction_compiler compile_analyze_string;
instruction_compiler compile_apply_templates, compile_call_template, compile_next_match;
instruction_compiler compile_choose, compile_if, compile_for_each, compile_fork, compile_unknown;
instruction_compiler compile_copy, compile_copy_of;
instruction_compiler compile_document, compile_element, compile_literal_element;
instruction_compiler compile_attribute, compile_comment, compile_namespace,
    compile_processing_instruction;
instruction_compiler compile_evaluate;
instruction_compiler compile_for_each_group;
instruction_compiler compile_iterate, compile_next_iteration, compile_break;
instruction_compiler compile_map, compile_map_entry;
instruction_compiler compile_merge;
instruction_compiler compile_message, compile_assert;
instruction_compiler compile_number;
instruction_compiler compile_where_populated;
instruction_compiler compile_result_document;
instruction_compiler compile_perform_sort;
instruction_compiler compile_source_document;
instruction_compiler compile_literal_text, compile_text, compile_value_of;
instruction_compiler compile_try;

/* A document node around some content, with the element's base URI. */
struct expr *expr_document(const struct element *element, struct expr *content);

/* The document at a URI, with the accumulators that the element lists. */
struct expr *expr_source_document(const struct element *element, struct expr *uri);

/* An attribute of a literal result element. */
struct expr *expr_attribute(const struct element *element, const struct name *name,
                            struct expr *value);

/* The xs:QName that the name and namespace of an xsl:element or xsl:attribute give. */
struct expr *compile_node_name(const struct element *element, struct compiler compiler);

/* A sequence constructor with xsl:on-empty or xsl:on-non-empty; `kinds` are those of the parts. */
struct expr *expr_conditional_content(const struct element *element, struct operand_list parts,
                                      const enum element_kind *kinds);

/* The value of content that is held back on its way to an output, which may be NULL. */
struct value expr_value_for(const struct expr *expr, const struct context *context,
                            const struct output *destination);

/* Whether nothing but xsl:fallback follows it in its sequence constructor. */
bool element_is_last_instruction(const struct element *element);

#endif
