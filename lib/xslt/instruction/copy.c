/* xsl:copy and xsl:copy-of (XSLT 3.0, 11.9). */
#include "xslt/instruction/copy.h"

#include "xslt/declaration/accumulator.h"
#include "xslt/declaration/declarations.h"
#include "xslt/instruction/instructions.h"

enum {
    COPY_SELECT,
    COPY_ATTRIBUTE_SETS,
    COPY_CONTENT
};

struct copier {
    struct expr expr;
    struct copy_settings settings;
    bool with_accumulators;
};

struct deep_copying {
    const struct copier *copier;
    struct output *output;
};

void copy_open(struct output *output, struct value node, struct copy_settings settings)
{
    const struct node *stored = node_stored(node);

    if (stored_kind(stored) == NODE_DOCUMENT) {
        output_open_document(output, node.tree->base_uri);
        return;
    }

    const struct scope *scope =
        settings.with_namespaces ? scope_by_id(stored->scope) : &EMPTY_SCOPE;
    const char *base_uri = output_is_top(output) ? node_base_uri(node) : NULL;

    output_open_element(output, stored_name(stored), scope, settings.inherits, base_uri);
}

void copy_close(struct output *output, struct value node, const char *base_uri)
{
    output_close(output);
    if (node_kind(node) == NODE_DOCUMENT) {
        output_copy_entities(output, node);
    } else if (output_is_top(output)) {
        struct value copy = value_at(output->items, value_count(output->items) - 1);

        ((struct tree *)copy.tree)->base_uri = output_base_of_copy(copy, base_uri);
    }
}

static void copy_context_item(const struct expr *expr, const struct context *context,
                              struct output *output)
{
    const struct copier *copier = (const struct copier *)expr;
    struct value item = context->item;

    expr_blame(expr);
    if (value_is_empty(item))
        error_raise("XTTE0945", "xsl:copy has nothing to copy: there is no context item");

    if (!value_is_node(item)) {
        output_item(output, item);
    } else if (node_kind(item) > NODE_ELEMENT) {
        output_copy(output, item, true, copier->settings.base_uri);
    } else {
        copy_open(output, item, copier->settings);
        if (expr->operands[COPY_ATTRIBUTE_SETS] && node_kind(item) == NODE_ELEMENT)
            expr_push(expr->operands[COPY_ATTRIBUTE_SETS], context, output);
        expr_push(expr->operands[COPY_CONTENT], context, output);
        copy_close(output, item, copier->settings.base_uri);
    }
}

static void copy_selected_item(const struct expr *expr, const struct context *context,
                               struct output *output)
{
    struct context inner = context_on(context, expr_value(expr->operands[COPY_SELECT], context));

    if (value_is_item(inner.item))
        copy_context_item(expr, &inner, output);
    else if (!value_is_empty(inner.item))
        error_raise_at(&expr->site, "XTTE3180", "xsl:copy takes one item, not %s",
                       value_describe(inner.item));
}

static unsigned selecting_role(UNUSED const struct expr *expr, size_t operand)
{
    return operand == COPY_SELECT ? 0 : ROLE_NEW_FOCUS;
}

static void copy_infer(struct expr *expr)
{
    const struct expr *select = expr->operands[COPY_SELECT];

    expr->shape = select
                      ? (struct shape){select->shape.kinds, select->shape.occurrence & MAY_BE_EMPTY}
                      : (struct shape){KINDS_ANY, EXACTLY_ONE};
}

static struct expr *with_settings(struct copier *copier, const struct element *element)
{
    copier->settings = (struct copy_settings){element_flag(element, "copy-namespaces", true),
                                              element_flag(element, "inherit-namespaces", true),
                                              element->statics->base_uri};
    copier->with_accumulators = element_flag(element, "copy-accumulators", false);
    return &copier->expr;
}

struct expr *compile_copy(const struct element *element, struct compiler compiler)
{
    static const struct expr_class classes[] = {
        [false] = {"xsl:copy",
                   {.push = copy_context_item},
                   CREATES_NODES | USES_ITEM,
                   .infer = copy_infer},
        [true] = {"xsl:copy",
                  {.push = copy_selected_item},
                  CREATES_NODES,
                  .role = selecting_role,
                  .infer = copy_infer},
    };
    struct expr *select = compile_xpath(element, "select", compiler);
    struct operand_list sets = {0};

    compiler = compiler_with(compiler, select ? LOSES_RULE : 0);
    attribute_sets_use(element, compiler, &sets);

    struct expr *attributes =
        sets.count ? expr_sequence(element_site(element), sets.count, sets.items) : NULL;
    return with_settings(INSTRUCTION(struct copier, &classes[select != NULL], element, select,
                                     attributes, compile_content(element, compiler)),
                         element);
}

static bool copy_deeply(void *state, struct value item)
{
    const struct deep_copying *copying = state;
    const struct copier *copier = copying->copier;
    struct output *output = copying->output;

    expr_blame(&copier->expr);
    if (!value_is_node(item)) {
        output_item(output, item);
        return true;
    }

    output_copy(output, item, copier->settings.with_namespaces, copier->settings.base_uri);
    if (copier->with_accumulators && output_is_top(output))
        accumulators_copy(value_at(output->items, value_count(output->items) - 1), item);
    return true;
}

static void copy_of_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    expr_each(expr->operands[COPY_SELECT], context, copy_deeply,
              &(struct deep_copying){(const struct copier *)expr, output});
}

static void copy_of_infer(struct expr *expr)
{
    expr->shape = expr->operands[COPY_SELECT]->shape;
}

struct expr *compile_copy_of(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:copy-of", {.push = copy_of_push}, CREATES_NODES, .infer = copy_of_infer};

    return with_settings(
        INSTRUCTION(struct copier, &class, element, compile_xpath(element, "select", compiler)),
        element);
}
