/* xsl:analyze-string (XSLT 3.0, 17.1). */
#include "xpath/library/regex.h"
#include "xslt/instruction/instructions.h"

enum {
    ANALYZE_INPUT,
    ANALYZE_REGEX,
    ANALYZE_FLAGS,
    ANALYZE_MATCHING,
    ANALYZE_NON_MATCHING
};

static void analyze_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    struct text input = avt_text(expr->operands[ANALYZE_INPUT], context);
    struct text pattern = avt_text(expr->operands[ANALYZE_REGEX], context);
    struct text flags = avt_text(expr->operands[ANALYZE_FLAGS], context);

    expr_blame(expr);
    struct regex_pieces pieces = regex_split(
        regex_cached(pattern, flags.data ? flags : TEXT(""), "XTDE1140", "XTDE1145"), input);
    struct host_state host = host_of(context);
    struct context inner = {
        .size = pieces.count, .slots = context->slots, .run = context->run, .host = &host};

    LIST_EACH (piece, pieces) {
        const struct expr *body =
            expr->operands[piece->groups ? ANALYZE_MATCHING : ANALYZE_NON_MATCHING];
        struct captures captures = {piece->groups, piece->groups ? pieces.group_count : 0};

        host.captures = &captures;
        inner.item = value_string(piece->text);
        inner.position++;
        expr_push(body, &inner, output);
    }
}

static unsigned analyze_role(UNUSED const struct expr *expr, size_t operand)
{
    return operand >= ANALYZE_MATCHING ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;
}

static void analyze_infer(struct expr *expr)
{
    expr->shape = shape_repeated(shape_either(expr->operands[ANALYZE_MATCHING]->shape,
                                              expr->operands[ANALYZE_NON_MATCHING]->shape));
}

static struct expr *compile_part(const struct element *element, enum element_kind kind,
                                 struct compiler compiler)
{
    const struct element *part = element_child(element, kind);

    return part ? compile_branch(part, compiler_with(compiler, LOSES_RULE))
                : compile_nothing(element);
}

struct expr *compile_analyze_string(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:analyze-string", {.push = analyze_push}, .role = analyze_role, .infer = analyze_infer};
    struct purpose purpose = {"XPTY0004", "the input of xsl:analyze-string",
                              .compatible = element_is_backwards(element)};

    if (!element_child(element, XSL_MATCHING_SUBSTRING) &&
        !element_child(element, XSL_NON_MATCHING_SUBSTRING))
        element_fail(
            element, "XTSE1130",
            "xsl:analyze-string needs xsl:matching-substring or xsl:non-matching-substring");

    return EXPR_WITH(&class, element_site(element),
                     expr_convert(compile_xpath(element, "select", compiler),
                                  SEQUENCE_TYPE("xs:string?"), purpose),
                     compile_avt(element, "regex", compiler),
                     compile_avt(element, "flags", compiler),
                     compile_part(element, XSL_MATCHING_SUBSTRING, compiler),
                     compile_part(element, XSL_NON_MATCHING_SUBSTRING, compiler));
}
