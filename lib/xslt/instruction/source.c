/* xsl:source-document (XSLT 3.0, 18.1), without streaming. */
#include "xpath/resources.h"
#include "xslt/declaration/accumulator.h"
#include "xslt/instruction/instructions.h"
#include "xslt/library/library.h"

/* The operand is the URI. */
struct source_document {
    struct expr expr;
    const struct statics *statics;
    struct accumulator_list accumulators;
};

static struct value document_value(const struct expr *expr, const struct context *context)
{
    const struct source_document *source = (const struct source_document *)expr;
    const struct package *package = source->statics->host_data;
    struct text reference = avt_text(expr->operands[0], context);

    expr_blame(expr);
    struct value node =
        document_at(context->run, source->statics,
                    resources_resolve(reference, source->statics->base_uri, "FODC0005"));
    if (!package->stylesheet->has_accumulators || value_is_empty(node))
        return node;

    /* It has its own accumulators, so it cannot be the tree that fn:doc gives. */
    struct tree *twin = heap_copy(node.tree, sizeof(*twin));
    twin->serial = tree_next_serial();
    twin->indexes = NULL;
    accumulators_restrict(twin, &source->accumulators, context->run);
    return tree_node(twin, node.size);
}

static void document_infer(struct expr *expr)
{
    expr->shape = (struct shape){KINDS_NODE, MAY_BE_EMPTY};
}

struct expr *expr_source_document(const struct element *element, struct expr *uri)
{
    static const struct expr_class class = {
        "xsl:source-document", {document_value}, USES_RUN, .infer = document_infer};
    struct source_document *source = INSTRUCTION(struct source_document, &class, element, uri);

    source->statics = element->statics;
    source->accumulators = accumulators_listed(element);
    return &source->expr;
}

struct expr *compile_source_document(const struct element *element, struct compiler compiler)
{
    struct expr *document = expr_source_document(element, compile_avt(element, "href", compiler));

    return EXPR_WITH(
        &simple_map_class, element_site(element), document,
        compile_content(element, compiler_with(compiler, LOSES_RULE | streaming_change(element))));
}
