/* Conditional content: xsl:where-populated, xsl:on-empty and xsl:on-non-empty (XSLT 3.0, 8.4). */
#include "xdm/array.h"
#include "xdm/map.h"
#include "xslt/instruction/instructions.h"

struct conditional {
    struct expr expr;
    const enum element_kind *kinds; /* of the operands */
};

struct value expr_value_for(const struct expr *expr, const struct context *context,
                            const struct output *destination)
{
    struct output output;

    if (!destination || !destination->keeps_raw_text)
        return expr_value(expr, context);

    output_start_sequence(&output);
    output.keeps_raw_text = true;
    expr_push(expr, context, &output);
    return output.items;
}

static bool all_items(struct value value, bool (*test)(struct value item))
{
    VALUE_EACH (item, array_flatten(value)) {
        if (!test(item))
            return false;
    }
    return true;
}

static bool is_deemed_empty(struct value item)
{
    if (value_is_callable(item))
        return item.type == TYPE_MAP && !map_size(item);
    if (value_is_node(item) && node_kind(item) <= NODE_ELEMENT)
        return value_is_empty(node_first_child(item));
    return !item_string(item).length;
}

static bool is_vacuous(struct value item)
{
    return item_kind(item) & (KINDS_ATOMIC | NODE_KIND(NODE_TEXT) | NODE_KIND(NODE_DOCUMENT)) &&
           is_deemed_empty(item);
}

static void populated_push(const struct expr *expr, const struct context *context,
                           struct output *output)
{
    VALUE_EACH (item, expr_value_for(expr->operands[0], context, output)) {
        expr_blame(expr);
        if (!all_items(item, is_deemed_empty))
            output_item(output, item);
    }
}

static void populated_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->shape.occurrence |= MAY_BE_EMPTY;
}

struct expr *compile_where_populated(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:where-populated", {.push = populated_push}, .infer = populated_infer};

    return EXPR_WITH(&class, element_site(element), compile_content(element, compiler));
}

/* The first `held_count` parts have been evaluated, unless they are conditional. */
static void push_parts(const struct expr *expr, const struct value *held, size_t held_count,
                       bool is_empty, const struct context *context, struct output *output)
{
    const enum element_kind *kinds = ((const struct conditional *)expr)->kinds;

    for (size_t i = 0; i < expr->count && kinds[i] != XSL_ON_EMPTY; i++) {
        expr_blame(expr->operands[i]);
        if (kinds[i] == XSL_ON_NON_EMPTY ? !is_empty : i >= held_count)
            expr_push(expr->operands[i], context, output);
        else
            output_value(output, held[i]);
    }
}

/* Parts are held back only up to the first with content. The rest is written directly. */
static void conditional_push(const struct expr *expr, const struct context *context,
                             struct output *output)
{
    const enum element_kind *kinds = ((const struct conditional *)expr)->kinds;
    struct value *held = HEAP_ARRAY(struct value, expr->count);
    size_t count = 0;
    bool is_empty = true;

    for (; is_empty && count < expr->count; count++) {
        if (kinds[count] != XSL_ON_EMPTY && kinds[count] != XSL_ON_NON_EMPTY)
            held[count] = expr_value_for(expr->operands[count], context, output);
        is_empty = all_items(held[count], is_vacuous);
    }

    if (is_empty && kinds[expr->count - 1] == XSL_ON_EMPTY)
        expr_push(expr->operands[expr->count - 1], context, output);
    else
        push_parts(expr, held, count, is_empty, context, output);
}

struct expr *expr_conditional_content(const struct element *element, struct operand_list parts,
                                      const enum element_kind *kinds)
{
    static const struct expr_class class = {"conditional content", {.push = conditional_push}};
    struct conditional *conditional =
        INSTRUCTION_OF_LIST(struct conditional, &class, element, parts);

    conditional->kinds = kinds;
    return &conditional->expr;
}
