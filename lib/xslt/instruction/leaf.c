/* New attributes, comments, processing instructions and namespaces (XSLT 3.0, 11.3 to 11.8). */
#include <strings.h>

#include "base/uri.h"
#include "base/utf8.h"
#include "xdm/strings.h"
#include "xslt/instruction/instructions.h"
#include "xslt/instruction/text.h"

/* The operands are the content and, if the node has one, the name. */
struct leaf_maker {
    struct expr expr;
    enum node_kind kind;
    const char *base_uri;
};

static void leaf_infer(struct expr *expr)
{
    expr->shape = (struct shape){NODE_KIND(((const struct leaf_maker *)expr)->kind), EXACTLY_ONE};
}

static struct expr *make_leaf(const struct expr_class *class, enum node_kind kind,
                              const struct element *element, struct expr *name,
                              struct expr *content)
{
    struct leaf_maker *maker = INSTRUCTION(struct leaf_maker, class, element, content, name);

    maker->kind = kind;
    maker->base_uri = element->statics->base_uri;
    return &maker->expr;
}

static void attribute_push(const struct expr *expr, const struct context *context,
                           struct output *output)
{
    const struct name *name = expr_value(expr->operands[1], context).name;
    struct text value = avt_text(expr->operands[0], context);
    bool is_id = name_is(name, URI_XML, "id");

    expr_blame(expr);
    output_attribute(output, name, is_id ? string_normalize_space(value) : value,
                     is_id ? ATTRIBUTE_IS_ID : 0);
}

static const struct expr_class attribute_class = {
    "xsl:attribute", {.push = attribute_push}, CREATES_NODES, .infer = leaf_infer};

struct expr *expr_attribute(const struct element *element, const struct name *name,
                            struct expr *value)
{
    return make_leaf(&attribute_class, NODE_ATTRIBUTE, element,
                     expr_literal(element_site(element), value_qname(name)), value);
}

struct expr *compile_attribute(const struct element *element, struct compiler compiler)
{
    struct expr *name = compile_node_name(element, compiler);

    return make_leaf(&attribute_class, NODE_ATTRIBUTE, element, name,
                     compile_simple_content(element, compiler));
}

/* Puts a space between two characters wherever they meet. */
static struct text break_up(struct text text, char first, char second)
{
    struct buffer result = HEAP_BUFFER;

    if (!text_find(text, (struct text){(char[]){first, second}, 2}))
        return text;

    for (size_t i = 0; i < text.length; i++) {
        if (i && text.data[i - 1] == first && text.data[i] == second)
            buffer_add_char(&result, ' ');
        buffer_add_char(&result, text.data[i]);
    }
    return buffer_text(&result);
}

static void comment_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    struct text text = break_up(avt_text(expr->operands[0], context), '-', '-');

    if (text_ends_with(text, TEXT("-")))
        text = value_text(string_append(value_string(text), TEXT(" ")));
    expr_blame(expr);
    output_comment(output, text);
}

struct expr *compile_comment(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:comment", {.push = comment_push}, CREATES_NODES, .infer = leaf_infer};

    return make_leaf(&class, NODE_COMMENT, element, NULL,
                     compile_simple_content(element, compiler));
}

static void instruction_push(const struct expr *expr, const struct context *context,
                             struct output *output)
{
    struct text target = text_trim(avt_text(expr->operands[1], context));
    struct text data = avt_text(expr->operands[0], context);

    expr_blame(expr);
    if (!utf8_is_ncname(target) || (target.length == 3 && strncasecmp(target.data, "xml", 3) == 0))
        error_raise("XTDE0890", "'%.*s' cannot name a processing instruction", TEXT_ARG(target));

    while (data.length && char_is_space(data.data[0]))
        data = text_after(data, 1);
    output_instruction(output, name_intern(TEXT(""), TEXT(""), target), break_up(data, '?', '>'),
                       ((const struct leaf_maker *)expr)->base_uri);
}

struct expr *compile_processing_instruction(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {"xsl:processing-instruction",
                                            {.push = instruction_push},
                                            CREATES_NODES,
                                            .infer = leaf_infer};
    struct expr *name = compile_avt(element, "name", compiler);

    return make_leaf(&class, NODE_INSTRUCTION, element, name,
                     compile_simple_content(element, compiler));
}

static void namespace_push(const struct expr *expr, const struct context *context,
                           struct output *output)
{
    struct text prefix = text_trim(avt_text(expr->operands[1], context));
    struct text uri = avt_text(expr->operands[0], context);

    expr_blame(expr);
    if ((prefix.length && !utf8_is_ncname(prefix)) || text_is(prefix, "xmlns"))
        error_raise("XTDE0920", "'%.*s' cannot be a prefix", TEXT_ARG(prefix));
    if (!uri.length)
        error_raise("XTDE0930", "a namespace node cannot be empty");
    if (text_is(prefix, "xml") != text_is(uri, URI_XML))
        error_raise("XTDE0925", "the prefix xml and its namespace go only with each other");
    if (text_is(uri, URI_XMLNS) || !uri_is_valid(uri))
        error_raise("XTDE0905", "'%.*s' cannot be a namespace", TEXT_ARG(uri));
    output_namespace(output, intern(prefix), intern(uri));
}

struct expr *compile_namespace(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:namespace", {.push = namespace_push}, CREATES_NODES, .infer = leaf_infer};
    struct expr *name = compile_avt(element, "name", compiler);

    if (!element->first && !element_property(element, "select"))
        element_fail(element, "XTSE0910", "xsl:namespace needs select or content");
    return make_leaf(&class, NODE_NAMESPACE, element, name,
                     compile_simple_content(element, compiler));
}
