/* Attributes that hold expressions or value templates (XSLT 3.0, 5.3 and 5.6). */
#include "xslt/compiler.h"
#include "xslt/instruction/text.h"

struct variable *compiler_declare(struct compiler *compiler, const struct name *name)
{
    struct variable *variable = variable_new(compiler->frame, name, compiler->variables);

    compiler->variables = variable;
    return variable;
}

void *instruction_new(const struct expr_class *class, size_t size, const struct element *element,
                      size_t count, struct expr *const *operands)
{
    struct expr *expr = expr_new(class, size, element_site(element), count);

    for (size_t i = 0; i < count; i++)
        expr->operands[i] = operands[i];
    return expr;
}

static struct value current_value(const struct expr *expr, const struct context *context)
{
    if (value_is_empty(context->item))
        error_raise_at(&expr->site, "XTDE1360", "current() has no value: there is no context item");
    return context->item;
}

static void current_infer(struct expr *expr)
{
    expr->shape.occurrence = EXACTLY_ONE;
}

static struct expr *bind_current(struct expr *expr, struct variable *current)
{
    static const struct expr_class class = {
        "current", {current_value}, USES_ITEM, .infer = current_infer};

    if (!current)
        return expr;
    return expr_binding(&let_class, expr->site, current, expr_with(&class, expr->site, 0, NULL),
                        expr);
}

struct expr *compile_source(const struct source *source, struct surroundings surroundings)
{
    struct variable *current = NULL;

    if (surroundings.statics->host != &static_expression_host)
        surroundings.current = &current;

    struct expr *expr = xpath_parse(source, &surroundings);
    return bind_current(expr, current);
}

struct expr *compile_xpath(const struct element *element, const char *attribute,
                           struct compiler compiler)
{
    const struct source *source = element_property(element, attribute);

    return source ? compile_source(source, compiler_surroundings(compiler, element)) : NULL;
}

static struct expr *parse_enclosed(const struct source *source, size_t *offset,
                                   struct surroundings surroundings)
{
    struct site site = {source, (uint32_t)*offset - 1, (uint32_t)*offset};
    struct variable *current = NULL;

    if (surroundings.statics->host != &static_expression_host)
        surroundings.current = &current;

    struct expr *expr = xpath_parse_enclosed(source, offset, &surroundings);
    if (!expr)
        error_raise_at(&site, "XTSE0350", "this '{' is never closed; write '{{' for the character");

    expr = bind_current(expr, current);
    return expr_simple_content(surroundings.statics->compatible ? expr_first_atom(expr) : expr,
                               NULL);
}

/* The fixed text at an offset, up to an expression or through the first of two like braces. */
static struct text take_fixed(const struct source *source, size_t *offset)
{
    struct text rest = text_after(source->text, *offset);
    size_t length = 0;

    while (length < rest.length && rest.data[length] != '{' && rest.data[length] != '}')
        length++;

    bool is_doubled = length + 1 < rest.length && rest.data[length] == rest.data[length + 1];
    if (!is_doubled && length < rest.length && rest.data[length] == '}') {
        error_raise_at(&(struct site){source, (uint32_t)(*offset + length)}, "XTSE0370",
                       "this '}' closes nothing; write '}}' for the character");
    }

    *offset += length + (is_doubled ? 2 : 0);
    return (struct text){rest.data, length + is_doubled};
}

struct expr *compile_value_template(const struct source *source, struct surroundings surroundings)
{
    struct site site = {source, 0, (uint32_t)source->text.length};
    struct operand_list parts = {0};

    for (size_t offset = 0; offset < source->text.length;) {
        struct text fixed = take_fixed(source, &offset);

        if (fixed.length == source->text.length)
            return expr_literal(site, value_string(fixed));
        if (fixed.length) {
            HEAP_ADD(parts, expr_literal(site, value_string(fixed)));
        } else {
            offset++;
            HEAP_ADD(parts, parse_enclosed(source, &offset, surroundings));
        }
    }

    if (parts.count <= 1)
        return parts.count ? parts.items[0] : expr_literal(site, value_string(TEXT("")));
    return expr_standard_call("concat", surroundings.statics, site, parts.count, parts.items);
}

struct expr *compile_avt(const struct element *element, const char *attribute,
                         struct compiler compiler)
{
    const struct source *source = element_property(element, attribute);

    return source ? compile_value_template(source, compiler_surroundings(compiler, element)) : NULL;
}

struct expr *compile_string(const struct element *element, struct text text)
{
    return expr_literal(element_site(element), value_string(text));
}

struct expr *compile_nothing(const struct element *element)
{
    return expr_literal(element_site(element), VALUE_EMPTY);
}

struct expr *compile_conversion(struct expr *value, const struct sequence_type *type,
                                const char *code, const char *what)
{
    return type && value
               ? expr_convert(value, type, (struct purpose){code, "%s", what, .covers_casts = true})
               : value;
}

int avt_choice(const struct expr *avt, const struct context *context, const char *choices)
{
    struct text text = avt_text(avt, context);
    int index = avt ? choice_index(text, choices) : -1;

    if (avt && index < 0)
        error_raise_at(&avt->site, "XTDE0030", "'%.*s' is not one of %s", TEXT_ARG(text), choices);
    return index;
}

bool avt_flag(const struct expr *avt, const struct context *context)
{
    struct text text = avt_text(avt, context);

    if (avt && !text_is_flag(text))
        error_raise_at(&avt->site, "XTDE0030", "'%.*s' is neither yes nor no", TEXT_ARG(text));
    return avt && text_says_yes(text);
}

struct text avt_language(const struct expr *avt, const struct context *context)
{
    struct text text = text_trim(avt_text(avt, context));
    struct value language;

    if (text.length && atomic_parse(text, TYPE_LANGUAGE, NULL, &language))
        error_raise_at(&avt->site, "XTDE0030", "'%.*s' is no language code", TEXT_ARG(text));
    return text;
}
