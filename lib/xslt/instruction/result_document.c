/* xsl:result-document (XSLT 3.0, 25.1). */
#include "xslt/instruction/instructions.h"
#include "xslt/result.h"

/* The serialization parameters follow. */
enum {
    RESULT_CONTENT,
    RESULT_HREF,
    RESULT_FORMAT,
    RESULT_PARAMETER_DOCUMENT,
    RESULT_OPERANDS
};

struct result_document {
    struct expr expr;
    const struct element *element;
    const char **attributes; /* of the parameters */
    bool is_temporary;
};

struct content {
    const struct expr *expr;
    const struct context *context;
};

static struct output_format named_format(const struct result_document *instruction,
                                         const struct context *context)
{
    const struct element *element = instruction->element;
    struct text lexical = avt_text(instruction->expr.operands[RESULT_FORMAT], context);
    const struct name *name = NULL;
    enum name_problem problem =
        lexical.data ? scope_resolve_eqname(element->statics->scope, lexical, NO_NAME, &name)
                     : NAME_RESOLVED;
    const struct output_format *format =
        problem == NAME_RESOLVED ? output_format_named(element_package(element), name) : NULL;

    if (!format)
        element_fail(element, "XTDE1460", "there is no output definition named '%.*s'",
                     TEXT_ARG(lexical));
    return *format;
}

static struct output_format format_of(const struct result_document *instruction,
                                      const struct context *context)
{
    const struct expr *expr = &instruction->expr;
    struct output_format format = named_format(instruction, context);
    struct text href = avt_text(expr->operands[RESULT_PARAMETER_DOCUMENT], context);

    for (size_t i = RESULT_OPERANDS; i < expr->count; i++)
        output_format_set(&format, instruction->element,
                          instruction->attributes[i - RESULT_OPERANDS],
                          avt_text(expr->operands[i], context), "XTDE0030");
    output_format_add_maps(&format, instruction->element);

    expr_blame(expr);
    if (href.data)
        output_format_add_document(&format, instruction->element, href, context->run);
    return format;
}

static void push_content(void *state, const char *uri, struct output *output)
{
    const struct content *content = state;
    struct host_state host = host_of(content->context);
    struct context context = *content->context;

    host.output_uri = uri;
    context.host = &host;
    expr_push(content->expr->operands[RESULT_CONTENT], &context, output);
    expr_blame(content->expr);
}

static struct value result_value(const struct expr *expr, const struct context *context)
{
    const struct result_document *instruction = (const struct result_document *)expr;

    if (instruction->is_temporary || !host_of(context).is_final)
        error_raise_at(
            &expr->site, "XTDE1480",
            "a result document cannot be made while a variable or function is evaluated");

    struct text href = text_trim(avt_text(expr->operands[RESULT_HREF], context));
    struct output_format format = format_of(instruction, context);

    expr_blame(expr);
    result_make_document(transformation_of(context), href, &format,
                         (struct producer){push_content, &(struct content){expr, context}});
    return VALUE_EMPTY;
}

struct expr *compile_result_document(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {"xsl:result-document",
                                            {result_value},
                                            HAS_EFFECTS | USES_HOST | USES_RUN,
                                            .infer = infer_nothing};
    struct output_format trial = {0};
    struct operand_list operands = {0};
    struct string_list attributes = {0};

    HEAP_ADD(operands, compile_content(element, compiler));
    HEAP_ADD(operands, compile_avt(element, "href", compiler));
    HEAP_ADD(operands, compile_avt(element, "format", compiler));
    HEAP_ADD(operands, compile_avt(element, "parameter-document", compiler));
    output_format_add_maps(&trial, element);

    for (uint32_t i = 0; i < element->property_count; i++) {
        const char *attribute = element->properties[i].name;

        if (!output_is_parameter(element, attribute))
            continue;

        HEAP_ADD(attributes, attribute);
        HEAP_ADD(operands, compile_avt(element, attribute, compiler));
        if (expr_constant(LIST_LAST(operands)))
            output_format_set(&trial, element, attribute, avt_text(LIST_LAST(operands), NULL),
                              "XTSE0020");
    }

    struct result_document *instruction =
        INSTRUCTION_OF_LIST(struct result_document, &class, element, operands);
    instruction->element = element;
    instruction->attributes = attributes.items;
    instruction->is_temporary = compiler.changes & IS_TEMPORARY;
    return &instruction->expr;
}
