/* New elements and documents (XSLT 3.0, 11.1, 11.2 and 11.5). */
#include "xslt/declaration/declarations.h"
#include "xslt/instruction/instructions.h"
#include "xslt/instruction/text.h"
#include "xslt/syntax/read.h"

/* The operands are the content and, for an element, the name. */
struct parent_maker {
    struct expr expr;
    const char *base_uri;
    const struct scope *scope;
    bool inherits;
};

static void element_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    const struct parent_maker *maker = (const struct parent_maker *)expr;
    const struct name *name = expr_value(expr->operands[1], context).name;

    expr_blame(expr);
    output_open_element(output, name, maker->scope, maker->inherits, maker->base_uri);
    expr_push(expr->operands[0], context, output);
    output_close(output);
}

static void element_infer(struct expr *expr)
{
    expr->shape = (struct shape){NODE_KIND(NODE_ELEMENT), EXACTLY_ONE};
}

static struct expr *make_element(const struct element *element, struct expr *name,
                                 const struct scope *scope, struct operand_list content)
{
    static const struct expr_class class = {
        "xsl:element", {.push = element_push}, CREATES_NODES, .infer = element_infer};
    struct parent_maker *maker =
        INSTRUCTION(struct parent_maker, &class, element,
                    expr_sequence(element_site(element), content.count, content.items), name);

    maker->base_uri = element->statics->base_uri;
    maker->scope = scope;
    maker->inherits = element_flag(element, "inherit-namespaces", true);
    return &maker->expr;
}

struct expr *compile_element(const struct element *element, struct compiler compiler)
{
    struct expr *name = compile_node_name(element, compiler);
    struct operand_list content = {0};

    attribute_sets_use(element, compiler, &content);
    HEAP_ADD(content, compile_content(element, compiler));
    return make_element(element, name, &EMPTY_SCOPE, content);
}

struct expr *compile_literal_element(const struct element *element, struct compiler compiler)
{
    const struct package *package = element_package(element);
    struct operand_list content = {0};

    attribute_sets_use(element, compiler, &content);
    ATTRIBUTE_EACH (attribute, element->node) {
        const struct name *name = node_name(attribute);
        struct source source = source_of_node(package, attribute);

        if (name->uri == URI_XSLT)
            continue;

        struct expr *value = compile_value_template(heap_copy(&source, sizeof(source)),
                                                    compiler_surroundings(compiler, element));
        HEAP_ADD(content,
                 expr_attribute(element, name->uri == NO_NAME ? name : alias_apply(package, name),
                                value));
    }
    HEAP_ADD(content, compile_content(element, compiler));

    struct value name = value_qname(alias_apply(package, node_name(element->node)));
    return make_element(element, expr_literal(element_site(element), name),
                        alias_literal_scope(element), content);
}

static void document_push(const struct expr *expr, const struct context *context,
                          struct output *output)
{
    output_open_document(output, ((const struct parent_maker *)expr)->base_uri);
    expr_push(expr->operands[0], context, output);
    output_close(output);
}

static void document_infer(struct expr *expr)
{
    expr->shape = (struct shape){NODE_KIND(NODE_DOCUMENT), EXACTLY_ONE};
}

static struct value text_document_value(const struct expr *expr, const struct context *context)
{
    return document_of_text(value_text(expr_value(expr->operands[0], context)),
                            ((const struct parent_maker *)expr)->base_uri);
}

/* A temporary tree that holds only text shares the string, and needs no builder. */
static struct expr *temporary_tree_rewrite(struct expr *expr)
{
    static const struct expr_class class = {
        "text document", {text_document_value}, CREATES_NODES, .infer = document_infer};
    struct expr *text = expr_text_of_content(expr->operands[0]);

    if (!text)
        return expr;

    struct parent_maker *maker = EXPR_NEW(struct parent_maker, &class, expr->site, 1);
    maker->expr.operands[0] = text;
    maker->base_uri = ((const struct parent_maker *)expr)->base_uri;
    return expr_finish(&maker->expr);
}

struct expr *expr_document(const struct element *element, struct expr *content)
{
    static const struct expr_class classes[] = {
        [false] = {"temporary tree",
                   {.push = document_push},
                   CREATES_NODES,
                   .infer = document_infer,
                   .rewrite = temporary_tree_rewrite},
        [true] = {"xsl:document", {.push = document_push}, CREATES_NODES, .infer = document_infer},
    };
    struct parent_maker *maker =
        INSTRUCTION(struct parent_maker, &classes[element->kind == XSL_DOCUMENT], element, content);

    maker->base_uri = element->statics->base_uri;
    return &maker->expr;
}

struct expr *compile_document(const struct element *element, struct compiler compiler)
{
    return expr_document(element, compile_content(element, compiler));
}
