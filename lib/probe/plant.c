/*
 * Puts probes into expressions. A probe claims to create nodes, so it is neither folded, hoisted,
 * remembered nor indexed. It claims no effect, as that would make lazy variables eager, and so
 * raise errors that a run without probes never meets.
 */
#include "probe/probe.h"
#include "xdm/stack.h"
#include "xslt/syntax/grammar.h"

struct counted {
    struct expr expr;
    struct probe *probe;
};

/* The node that is being given its probes. */
struct planter {
    struct probes *probes;
    struct probed_file *file;
    struct value node;
};

static inline const struct expr *count(const struct expr *expr)
{
    ((const struct counted *)expr)->probe->count++;
    return expr->operands[0];
}

static struct value counted_value(const struct expr *expr, const struct context *context)
{
    return expr_value(count(expr), context);
}

static bool counted_each(const struct expr *expr, const struct context *context, visitor *visit,
                         void *state)
{
    return expr_each(count(expr), context, visit, state);
}

static bool counted_test(const struct expr *expr, const struct context *context)
{
    return expr_test(count(expr), context);
}

static void counted_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    expr_push(count(expr), context, output);
}

static unsigned counted_role(const struct expr *expr UNUSED, size_t operand UNUSED)
{
    return ROLE_TAIL;
}

static void counted_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->ordering = expr->operands[0]->ordering;
}

static const struct expr_class counted_class = {
    "probe",
    {counted_value, counted_each, counted_test, counted_push},
    CREATES_NODES,
    .role = counted_role,
    .infer = counted_infer,
};

static void plant(struct planter planter, struct expr **place, uint32_t slot, enum probe_kind kind)
{
    struct counted *counted = EXPR_NEW(struct counted, &counted_class, (*place)->site, 1);

    counted->probe = probes_enter(planter.probes, planter.file, planter.node, slot, kind);
    counted->expr.operands[0] = *place;
    *place = &counted->expr;
}

/* Of the attributes and texts in a node, the one whose value is this text; or else nothing. */
static struct value node_holding(struct value top, struct text text)
{
    uint32_t end = tree_skip(top.tree->nodes, top.size);

    for (uint32_t i = top.size; i < end; i++) {
        struct value node = tree_node(top.tree, i);
        bool may_hold = node_kind(node) == NODE_ATTRIBUTE || node_kind(node) == NODE_TEXT;

        if (may_hold && node_string(node).length && node_string(node).data == text.data)
            return node;
    }
    return VALUE_EMPTY;
}

static void plant_in_if(struct planter planter, struct expr *expr)
{
    planter.node = node_holding(planter.node, expr->site.source->text);
    if (value_is_empty(planter.node))
        return;

    for (uint32_t i = 0; i < 2; i++)
        plant(planter, &expr->operands[1 + i], SLOT_EXPRESSION + 2 * expr->site.start + i,
              PROBE_BRANCH);
}

/* What lies within a probe has been seen before. */
static void plant_in_xpath(struct planter planter, struct expr *expr)
{
    if (!expr || expr->class == &counted_class)
        return;

    stack_check();
    for (size_t i = 0; i < expr->count; i++)
        plant_in_xpath(planter, expr->operands[i]);
    if (expr->class == &if_class && expr->site.source && expr->site.source->text.length)
        plant_in_if(planter, expr);
}

/*
 * Its file is NULL for a node that is not counted. A tree remembers the answer. A stylesheet that a
 * module builds has that module's base URI too, but no lines.
 */
static struct planter planter_at(struct probes *probes, struct value node)
{
    void **known = tree_index(node.tree, probes);

    if (!*known && node.tree->details && node.tree->details->positions)
        *known = probes_file(probes, node.tree->base_uri);
    if (!*known)
        *known = probes;
    return (struct planter){probes, *known == probes ? NULL : *known, node};
}

static enum element_kind kind_of(struct value node)
{
    if (node_kind(node) != NODE_ELEMENT)
        return LITERAL_TEXT;
    if (node_name(node)->uri != URI_XSLT)
        return LITERAL_ELEMENT;
    return grammar_find(text_of(node_name(node)->local));
}

static bool has_default(struct value parameter)
{
    return node_attribute_text(parameter, "select").data ||
           !value_is_empty(node_first_element(parameter)) || !text_is_blank(node_string(parameter));
}

static bool is_branch(struct value node, enum element_kind kind)
{
    if (kind == XSL_PARAM)
        return kind_of(node_parent(node)) != XSL_ITERATE;
    return kind == XSL_WHEN || kind == XSL_OTHERWISE || kind == XSL_CATCH ||
           kind == XSL_MATCHING_SUBSTRING || kind == XSL_NON_MATCHING_SUBSTRING;
}

static struct expr *see_instruction(void *probes, struct value node, struct expr *expr)
{
    struct planter planter = planter_at(probes, node);

    if (!planter.file)
        return expr;

    enum element_kind kind = kind_of(node);

    if (kind == XSL_PARAM && !has_default(node))
        return expr;

    plant_in_xpath(planter, expr);
    if (kind == XSL_IF)
        plant(planter, &expr->operands[1], SLOT_THEN, PROBE_BRANCH);

    /* An xsl:otherwise has its probe by now. */
    if ((kind == XSL_IF || kind == XSL_CHOOSE) &&
        expr->operands[expr->count - 1]->class != &counted_class)
        plant(planter, &expr->operands[expr->count - 1], SLOT_ELSE, PROBE_BRANCH);

    plant(planter, &expr, SLOT_INSTRUCTION,
          is_branch(node, kind) ? PROBE_BRANCH : PROBE_INSTRUCTION);
    return expr;
}

static struct expr *see_body(void *probes, const struct xslt_body *body)
{
    struct planter planter = planter_at(probes, body->declaration);
    struct expr *expr = body->expr;

    if (!planter.file || text_is(node_attribute_text(planter.node, "visibility"), "abstract"))
        return expr;

    plant_in_xpath(planter, expr);
    if (body->kind == XSLT_TEMPLATE_BODY)
        plant(planter, &expr, SLOT_BODY, PROBE_TEMPLATE);
    if (body->kind == XSLT_FUNCTION_BODY)
        plant(planter, &expr, SLOT_BODY, PROBE_FUNCTION);
    return expr;
}

static void see_module(void *probes, struct value reference, const char *uri)
{
    if (probes_file(probes, reference.tree->base_uri))
        probes_watch(probes, uri);
}

struct xslt_options probes_hooks(struct probes *probes)
{
    return (struct xslt_options){
        .user = probes,
        .see_module = see_module,
        .see_instruction = see_instruction,
        .see_body = see_body,
    };
}
