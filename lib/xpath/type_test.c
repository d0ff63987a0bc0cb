/* The expressions on types: instance of, treat as, cast as and castable as. */
#include "xpath/forms.h"

struct type_test {
    struct expr expr;
    const struct sequence_type *type;
};

static bool instance_test(const struct expr *expr, const struct context *context)
{
    return value_matches(expr_value(expr->operands[0], context),
                         ((const struct type_test *)expr)->type);
}

static struct value treat_value(const struct expr *expr, const struct context *context)
{
    const struct sequence_type *type = ((const struct type_test *)expr)->type;
    struct value value = expr_value(expr->operands[0], context);

    if (!value_matches(value, type)) {
        error_raise_at(&expr->site, "XPDY0050", "%s cannot be treated as %.*s",
                       value_describe(value), TEXT_ARG(type->text));
    }
    return value;
}

static void treat_infer(struct expr *expr)
{
    expr->shape = shape_of_type(((const struct type_test *)expr)->type);
}

static struct expr *type_test_new(const struct expr_class *class, struct site site,
                                  struct expr *operand, const struct sequence_type *type)
{
    struct type_test *test = EXPR_NEW(struct type_test, class, site, 1);

    test->expr.operands[0] = operand;
    test->type = type;
    return &test->expr;
}

struct expr *expr_instance_of(struct site site, struct expr *operand,
                              const struct sequence_type *type)
{
    static const struct expr_class class = {
        "instance of", {.test = instance_test}, .is_foldable = true};

    return type_test_new(&class, site, operand, type);
}

struct expr *expr_treat_as(struct site site, struct expr *operand, const struct sequence_type *type)
{
    static const struct expr_class class = {"treat as", {treat_value}, .infer = treat_infer};

    return type_test_new(&class, site, operand, type);
}

bool cast_target_named(const struct name *name, struct cast_target *target)
{
    static const struct {
        const char *name;
        enum type member;
    } lists[] = {{"NMTOKENS", TYPE_NMTOKEN}, {"IDREFS", TYPE_IDREF}, {"ENTITIES", TYPE_ENTITY}};

    if (name->uri != URI_XS)
        return false;

    *target = (struct cast_target){type_named(name->local)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (strcmp(name->local, lists[i].name) == 0)
            *target = (struct cast_target){lists[i].member, true};
    }
    return target->type != TYPE_EMPTY;
}

struct cast {
    struct expr expr;
    struct cast_target target;
    const struct scope *scope;
};

static const char *cast_to_list(struct value atomic, enum type member, struct value *result)
{
    struct text rest = value_text(atomic);
    struct text word;

    if (atomic.type != TYPE_UNTYPED && !type_is_string(atomic.type))
        return "XPTY0004";

    for (*result = VALUE_EMPTY; text_next_word(&rest, &word);) {
        struct value item;
        const char *code = atomic_parse(word, member, NULL, &item);

        if (code)
            return code;
        sequence_add(result, item);
    }
    return value_is_empty(*result) ? "FORG0001" : NULL;
}

/* Returns NULL, or the code of the error. */
static const char *try_cast(const struct cast *cast, struct value atomics, struct value *result)
{
    *result = VALUE_EMPTY;
    if (!value_is_item(atomics))
        return value_is_empty(atomics) && cast->target.allows_empty ? NULL : "XPTY0004";
    if (cast->target.is_list)
        return cast_to_list(atomics, cast->target.type, result);
    return atomic_try_cast(atomics, cast->target.type, cast->scope, result);
}

static struct value cast_value(const struct expr *expr, const struct context *context)
{
    const struct cast *cast = (const struct cast *)expr;
    struct value atomics = expr_value(expr->operands[0], context);
    struct value result;
    const char *code = try_cast(cast, atomics, &result);

    if (code) {
        error_raise_at(&expr->site, code, "cannot cast %s to %sxs:%s", value_describe(atomics),
                       cast->target.is_list ? "a list of " : "",
                       type_local_name(cast->target.type));
    }
    return result;
}

static bool castable_test(const struct expr *expr, const struct context *context)
{
    struct value result;

    return !try_cast((const struct cast *)expr, expr_value(expr->operands[0], context), &result);
}

static void cast_infer(struct expr *expr)
{
    struct cast_target target = ((const struct cast *)expr)->target;

    expr->shape.kinds = item_type_atomic(target.type).kinds;
    expr->shape.occurrence =
        (target.is_list ? MAY_BE_MANY : 0) |
        (target.allows_empty ? expr->operands[0]->shape.occurrence & MAY_BE_EMPTY : 0);
}

static struct expr *cast_new(const struct expr_class *class, struct site site, struct expr *operand,
                             struct cast_target target, const struct statics *statics)
{
    struct cast *cast = EXPR_NEW(struct cast, class, site, 1);

    cast->expr.operands[0] = EXPR_WITH(&atomize_class, operand->site, operand);
    cast->target = target;
    if (target.type == TYPE_QNAME)
        cast->scope = scope_bind(statics->scope, NO_NAME, statics->element_uri);
    return &cast->expr;
}

struct expr *expr_cast(struct site site, struct expr *operand, struct cast_target target,
                       const struct statics *statics)
{
    static const struct expr_class class = {
        "cast as", {cast_value}, .is_foldable = true, .infer = cast_infer};

    return cast_new(&class, site, operand, target, statics);
}

struct expr *expr_castable(struct site site, struct expr *operand, struct cast_target target,
                           const struct statics *statics)
{
    static const struct expr_class class = {
        "castable as", {.test = castable_test}, .is_foldable = true};

    return cast_new(&class, site, operand, target, statics);
}
