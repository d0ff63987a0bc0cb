/* The xsl:sort and xsl:merge-key children of an instruction, which become some of its operands. */
#ifndef XTC_XSLT_INSTRUCTION_SORT_H
#define XTC_XSLT_INSTRUCTION_SORT_H

#include "xdm/sort.h"
#include "xslt/compiler.h"

struct sorting {
    size_t first_operand;
    struct element_list keys;
};

struct sorting sorting_compile(const struct element *element, struct operand_list *operands,
                               struct compiler compiler);

/* The role of an operand; 0 for one that is not the sorting's. */
unsigned sorting_role(const struct sorting *sorting, size_t operand);

enum key_type {
    KEY_AS_IT_IS,
    KEY_AS_TEXT,
    KEY_AS_NUMBER
};

/* A sorting whose value templates have been evaluated. */
struct sorter {
    const struct sorting *sorting;
    const struct expr *expr;
    struct sort_plan plan;
    enum key_type *types;
};

struct sorter sorter_start(const struct sorting *sorting, const struct expr *expr,
                           const struct context *context);

/* Computes the keys of the context item. */
void sorter_fill_row(const struct sorter *sorter, const struct context *context, struct value *row);

/* Whether two have the same attributes, as the sources of a merge must. */
bool sorters_agree(const struct sorter *left, const struct sorter *right,
                   const struct context *context);

/* The items in the order of the element's xsl:sort children, if it has any. */
struct expr *compile_sorted(const struct element *element, struct expr *items,
                            struct compiler compiler);

/* The collation that a value template names, or the default one; raises `code` for no such one. */
const struct collation *avt_collation(const struct expr *avt, const struct context *context,
                                      const struct statics *statics, const char *code);

#endif
