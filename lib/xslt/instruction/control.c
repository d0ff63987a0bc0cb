/* The instructions that XPath's own forms stand for: conditions, xsl:for-each and fallback. */
#include "xslt/instruction/instructions.h"
#include "xslt/instruction/sort.h"
#include "xslt/library/library.h"

struct expr *compile_if(const struct element *element, struct compiler compiler)
{
    struct expr *test = compile_xpath(element, "test", compiler);

    return EXPR_WITH(&if_class, element_site(element), test, compile_content(element, compiler),
                     compile_nothing(element));
}

struct expr *compile_choose(const struct element *element, struct compiler compiler)
{
    struct operand_list operands = {0};

    ELEMENT_EACH (branch, element) {
        if (branch->kind == XSL_WHEN)
            HEAP_ADD(operands, compile_xpath(branch, "test", compiler));
        HEAP_ADD(operands, compile_branch(branch, compiler));
    }

    if (operands.count % 2 == 0)
        HEAP_ADD(operands, compile_nothing(element));
    return expr_with(&if_class, element_site(element), operands.count, operands.items);
}

struct expr *compile_for_each(const struct element *element, struct compiler compiler)
{
    struct expr *items =
        compile_sorted(element, compile_xpath(element, "select", compiler), compiler);

    return EXPR_WITH(&simple_map_class, element_site(element), items,
                     compile_content(element, compiler_with(compiler, LOSES_RULE)));
}

struct expr *compile_fork(const struct element *element, struct compiler compiler)
{
    size_t groupings = element_count(element, XSL_FOR_EACH_GROUP);

    if (groupings > 1 || (groupings && element_child(element, XSL_SEQUENCE)))
        element_fail(element, "XTSE0010", "an xsl:for-each-group stands alone in xsl:fork");
    return compile_content(element, compiler);
}

struct expr *compile_unknown(const struct element *element, struct compiler compiler)
{
    const struct name *name = node_name(element->node);
    struct operand_list fallbacks = {0};

    ELEMENT_EACH (fallback, element)
        HEAP_ADD(fallbacks, compile_branch(fallback, compiler));
    if (fallbacks.count)
        return expr_sequence(element_site(element), fallbacks.count, fallbacks.items);

    return expr_failure(element_site(element), "XTDE1450",
                        heap_printf("there is no extension instruction %s%s", name_display(name),
                                    extension_advice(name)));
}
