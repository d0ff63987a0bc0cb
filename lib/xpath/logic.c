/* Conditions: if, and, or, and the expression that only fails. */
#include "xpath/forms.h"

static inline const struct expr *choose(const struct expr *expr, const struct context *context)
{
    struct expr *const *operand = expr->operands;
    struct expr *const *otherwise = operand + expr->count - 1;

    for (; operand < otherwise; operand += 2) {
        if (expr_test(operand[0], context))
            return operand[1];
    }
    return *otherwise;
}

static struct value if_value(const struct expr *expr, const struct context *context)
{
    return expr_value(choose(expr, context), context);
}

static bool if_each(const struct expr *expr, const struct context *context, visitor *visit,
                    void *state)
{
    return expr_each(choose(expr, context), context, visit, state);
}

static bool if_test(const struct expr *expr, const struct context *context)
{
    return expr_test(choose(expr, context), context);
}

static void if_push(const struct expr *expr, const struct context *context, struct output *output)
{
    expr_push(choose(expr, context), context, output);
}

static unsigned if_role(const struct expr *expr, size_t operand)
{
    return operand % 2 || operand == expr->count - 1 ? ROLE_TAIL : 0;
}

static void if_infer(struct expr *expr)
{
    const struct expr *otherwise = expr->operands[expr->count - 1];

    expr->shape = otherwise->shape;
    expr->ordering = otherwise->ordering;
    for (size_t i = 1; i < expr->count; i += 2) {
        expr->shape = shape_either(expr->shape, expr->operands[i]->shape);
        expr->ordering &= expr->operands[i]->ordering;
    }
}

static bool is_constantly(const struct expr *expr, bool truth)
{
    const struct value *constant = expr_constant(expr);

    return constant && constant->type == TYPE_BOOLEAN && constant->integer == truth;
}

static struct expr *if_rewrite(struct expr *expr)
{
    while (expr->count > 1 && is_constantly(expr->operands[0], false)) {
        expr->operands += 2;
        expr->count -= 2;
    }

    if (expr->count == 1)
        return expr->operands[0];
    return is_constantly(expr->operands[0], true) ? expr->operands[1] : expr;
}

const struct expr_class if_class = {
    "if",
    {if_value, if_each, if_test, if_push},
    .role = if_role,
    .infer = if_infer,
    .rewrite = if_rewrite,
};

static bool and_test(const struct expr *expr, const struct context *context)
{
    return expr_test(expr->operands[0], context) && expr_test(expr->operands[1], context);
}

static bool or_test(const struct expr *expr, const struct context *context)
{
    return expr_test(expr->operands[0], context) || expr_test(expr->operands[1], context);
}

const struct expr_class and_class = {"and", {.test = and_test}, .is_foldable = true};
const struct expr_class or_class = {"or", {.test = or_test}, .is_foldable = true};

struct failure {
    struct expr expr;
    const char *code;
    const char *message;
};

static struct value failure_value(const struct expr *expr, const struct context *context UNUSED)
{
    const struct failure *failure = (const struct failure *)expr;

    error_raise_at(&expr->site, failure->code, "%s", failure->message);
}

struct expr *expr_failure(struct site site, const char *code, const char *message)
{
    static const struct expr_class failure_class = {"failure", {failure_value}};
    struct failure *failure = EXPR_NEW(struct failure, &failure_class, site, 0);

    failure->code = code;
    failure->message = message;
    return &failure->expr;
}
