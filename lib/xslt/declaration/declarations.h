/*
 * The declarations. A package first declares them all, which makes their components known, and then
 * compiles them. Components that several declarations make are finished in between.
 */
#ifndef XTC_XSLT_DECLARATION_DECLARATIONS_H
#define XTC_XSLT_DECLARATION_DECLARATIONS_H

#include "xslt/compiler.h"

typedef void declaration_step(struct element *element);
typedef void component_step(struct component *component);

declaration_step accumulator_declare, accumulator_compile;
declaration_step alias_declare;
declaration_step attribute_set_declare, attribute_set_compile;
declaration_step character_map_declare, character_map_compile;
declaration_step decimal_format_declare;
declaration_step function_declare, function_compile;
declaration_step global_declare, global_compile;
declaration_step global_item_declare;
declaration_step key_declare, key_compile;
declaration_step mode_declare;
declaration_step output_declare;
declaration_step space_declare;
declaration_step template_declare, template_compile;

component_step alias_finish, attribute_set_finish, decimal_format_finish, mode_finish,
    output_finish;

/* What xsl:context-item or xsl:global-context-item says. */
struct item_declaration item_declaration_of(const struct element *element);

/* The name that stands in the result for that of a literal element or attribute. */
const struct name *alias_apply(const struct package *package, const struct name *name);

/* The namespaces that a literal result element copies. */
const struct scope *alias_literal_scope(const struct element *element);

/* The instructions for an element's use-attribute-sets, added to a list. */
void attribute_sets_use(const struct element *element, struct compiler compiler,
                        struct operand_list *instructions);

/* The node after the package's xsl:strip-space. */
struct value space_strip(const struct package *package, struct value node, bool in_place);

#endif
