/* Text nodes, and the simple content of all nodes without children. */
#include "xslt/instruction/text.h"

#include "xdm/stack.h"
#include "xslt/instruction/instructions.h"

enum {
    LONG_TEXT = 256
};

/* The pieces so far. The first is not copied while it is the only one, or if it is long. */
struct joiner {
    struct text separator;
    struct text first;
    struct buffer buffer;
    bool has_piece;
    bool after_text;
};

static const struct expr_class text_class;

static void join(struct joiner *joiner, struct text text)
{
    if (!text.length)
        return;
    if (!joiner->first.length) {
        joiner->first = text;
        return;
    }

    if (!joiner->buffer.length && joiner->first.length < LONG_TEXT)
        buffer_add(&joiner->buffer, joiner->first);
    buffer_add(&joiner->buffer, text);
}

static void join_piece(struct joiner *joiner, struct text text, bool is_text)
{
    if (joiner->has_piece && !(is_text && joiner->after_text))
        join(joiner, joiner->separator);
    join(joiner, text);
    joiner->has_piece = true;
    joiner->after_text = is_text;
}

static void join_item(struct joiner *joiner, struct value item)
{
    if (value_is_callable(item)) {
        VALUE_EACH (atom, value_atomize(item))
            join_piece(joiner, item_string(atom), false);
        return;
    }

    struct text text = item_string(item);
    bool is_text = value_is_node(item) && node_kind(item) == NODE_TEXT;

    if (text.length || !is_text)
        join_piece(joiner, text, is_text);
}

static __attribute__((noinline)) struct value
join_all(const struct expr *expr, const struct context *context, struct value items)
{
    char room[256];
    struct joiner joiner = {expr->operands[1] ? avt_text(expr->operands[1], context) : TEXT(" "),
                            TEXT(""),
                            {.data = room, .capacity = sizeof(room), .allocate = heap_bytes}};

    expr_blame(expr);
    VALUE_EACH (item, items)
        join_item(&joiner, item);

    if (!joiner.buffer.length)
        return value_string(joiner.first);
    if (joiner.first.length >= LONG_TEXT)
        return string_append(value_string(joiner.first), buffer_text(&joiner.buffer));
    return value_string(joiner.buffer.data == room ? heap_text(buffer_text(&joiner.buffer))
                                                   : buffer_text(&joiner.buffer));
}

static struct value content_value(const struct expr *expr, const struct context *context)
{
    struct value items = expr_value(expr->operands[0], context);

    if (value_is_node(items))
        return value_string(node_string(items));
    if (value_is_atomic(items) || value_is_empty(items))
        return value_string(item_string(items));
    return join_all(expr, context, items);
}

static void content_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_STRING), EXACTLY_ONE};
}

/* Has an expression that gives only text nodes give their strings instead, as far as it can. */
static struct expr *without_text_nodes(struct expr *expr)
{
    bool is_list = expr->class == &sequence_class;
    bool has_changed = false;

    stack_check();
    if (expr->class == &text_class)
        return expr->operands[0];

    for (size_t i = 0; i < expr->count; i++) {
        bool is_result = is_list || (expr->class == &simple_map_class && i == 1) ||
                         ((expr->class == &if_class || expr->class == &let_class) &&
                          expr_role(expr, i) & ROLE_TAIL);

        if (is_result) {
            expr->operands[i] = without_text_nodes(expr->operands[i]);
            has_changed = true;
        }
    }
    return has_changed ? expr_finish(expr) : expr;
}

static bool is_only_text(const struct expr *expr)
{
    return expr->shape.kinds == NODE_KIND(NODE_TEXT);
}

static struct expr *content_rewrite(struct expr *expr)
{
    if (is_only_text(expr->operands[0])) {
        expr->operands[0] = without_text_nodes(expr->operands[0]);
        expr->operands[1] = expr_finish(expr_literal(expr->site, value_string(TEXT(""))));
    }

    struct expr *value = expr->operands[0];
    bool is_string =
        value->shape.kinds == KIND(TYPE_STRING) && value->shape.occurrence == EXACTLY_ONE;
    return is_string ? value : expr;
}

struct expr *expr_simple_content(struct expr *value, struct expr *separator)
{
    static const struct expr_class class = {
        "simple content",           {content_value}, .is_foldable = true, .infer = content_infer,
        .rewrite = content_rewrite,
    };

    return EXPR_WITH(&class, value->site, value, separator);
}

struct expr *expr_text_of_content(struct expr *content)
{
    return is_only_text(content) ? expr_finish(expr_simple_content(content, NULL)) : NULL;
}

struct expr *expr_first_atom(struct expr *value)
{
    struct expr *first = EXPR_WITH(&first_class, value->site, value);

    return EXPR_WITH(&first_class, value->site, EXPR_WITH(&atomize_class, value->site, first));
}

struct expr *compile_simple_content(const struct element *element, struct compiler compiler)
{
    struct expr *separator = compile_avt(element, "separator", compiler);
    struct expr *value = compile_select_or_content(element, compiler);
    bool has_select = element_property(element, "select");

    if (element->kind == XSL_VALUE_OF && element_is_backwards(element) && has_select && !separator)
        value = expr_first_atom(value);
    if (!separator && !has_select &&
        (element->kind == XSL_VALUE_OF || element->kind == XSL_ATTRIBUTE))
        separator = compile_string(element, TEXT(""));
    return expr_simple_content(value, separator);
}

static struct value text_value(const struct expr *expr, const struct context *context)
{
    return node_new(NODE_TEXT, NULL, value_text(expr_value(expr->operands[0], context)), NULL);
}

static void text_push(const struct expr *expr, const struct context *context, struct output *output)
{
    output_text(output, value_text(expr_value(expr->operands[0], context)));
}

static void raw_text_push(const struct expr *expr, const struct context *context,
                          struct output *output)
{
    output_raw_text(output, value_text(expr_value(expr->operands[0], context)));
}

static void text_infer(struct expr *expr)
{
    expr->shape = (struct shape){NODE_KIND(NODE_TEXT), EXACTLY_ONE};
}

static const struct expr_class text_class = {
    "xsl:value-of", {text_value, .push = text_push}, CREATES_NODES, .infer = text_infer};

struct expr *expr_text(const struct element *element, struct expr *string)
{
    struct expr *text = EXPR_WITH(&text_class, element_site(element), string);

    if (element_flag(element, "disable-output-escaping", false))
        text->methods.push = raw_text_push;
    return text;
}

static struct expr *compile_characters(const struct element *text, struct compiler compiler)
{
    struct surroundings surroundings = compiler_surroundings(compiler, text);

    if (!text->defaults->expands_text)
        return compile_string(text, text->source.text);

    if (surroundings.statics->compatible) {
        struct statics *statics = heap_copy(surroundings.statics, sizeof(*statics));

        statics->compatible = false;
        surroundings.statics = statics;
    }
    return compile_value_template(&text->source, surroundings);
}

struct expr *compile_literal_text(const struct element *element, struct compiler compiler)
{
    return expr_text(element, compile_characters(element, compiler));
}

struct expr *compile_text(const struct element *element, struct compiler compiler)
{
    struct operand_list pieces = {0};

    if (element->first && !element->first->next)
        return expr_text(element, compile_characters(element->first, compiler));

    ELEMENT_EACH (piece, element)
        HEAP_ADD(pieces, compile_characters(piece, compiler));

    struct expr *all = expr_sequence(element_site(element), pieces.count, pieces.items);
    return expr_text(element, expr_simple_content(all, compile_string(element, TEXT(""))));
}

struct expr *compile_value_of(const struct element *element, struct compiler compiler)
{
    return expr_text(element, compile_simple_content(element, compiler));
}
