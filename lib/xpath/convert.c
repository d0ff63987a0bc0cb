/* Implicit conversions: atomization, the effective boolean value, function conversion. */
#include <math.h>

#include "xdm/array.h"
#include "xdm/stack.h"
#include "xpath/function.h"

static void add_atomized(struct value *result, struct value value)
{
    VALUE_EACH (item, value) {
        if (item.type == TYPE_ARRAY) {
            stack_check();
            for (size_t i = 0; i < item.size; i++)
                add_atomized(result, array_member(item, i));
        } else if (value_is_callable(item)) {
            error_raise("FOTY0013", "%s cannot be atomized", value_describe(item));
        } else {
            sequence_add(result, value_is_node(item) ? node_atomize(item) : item);
        }
    }
}

struct value value_atomize_slowly(struct value value)
{
    if (value_matches(value, SEQUENCE_TYPE("xs:anyAtomicType*")))
        return value;

    struct value result = VALUE_EMPTY;
    if (value.type == TYPE_VECTOR && value_is_node(value.items[0]) &&
        value_is_node(value.items[1])) {
        /* The result is most likely as long as the value, so make room for that at once. */
        struct value *items = sequence_allocate(value.size);

        items[0] = node_atomize(value.items[0]);
        items[1] = node_atomize(value.items[1]);
        result = sequence_of(items, 2);
        value = value_slice(value, 2, value.size - 2);
    }

    add_atomized(&result, value);
    return result;
}

struct text item_string(struct value item)
{
    if (value_is_node(item))
        return node_string(item);
    if (type_is_textual(item.type))
        return value_text(item);
    if (value_is_callable(item))
        error_raise("FOTY0014", "%s has no string value", value_describe(item));
    return value_is_empty(item) ? TEXT("") : atomic_text(item);
}

bool value_truth_slowly(struct value value)
{
    if (type_is_textual(value.type))
        return value.size > 0;
    if (type_is_numeric(value.type))
        return !number_is_false(value);
    if (!value_is_node(value_first(value)))
        error_raise("FORG0006", "%s is neither true nor false", value_describe(value));
    return true;
}

static const char *purpose_text(const struct purpose *purpose)
{
    return heap_printf(purpose->what, purpose->name, purpose->number);
}

static noreturn void refuse(struct value value, const struct sequence_type *type,
                            const struct purpose *purpose, const char *code)
{
    error_raise(code, "%s must be %.*s, but %s %s", purpose_text(purpose), TEXT_ARG(type->text),
                value_is_item(value) && type->occurrence & MAY_BE_MANY ? "holds" : "is",
                value_describe(value));
}

static struct value cast_untyped(struct value untyped, const struct sequence_type *type,
                                 const struct purpose *purpose)
{
    enum type target = type->item.atomic == TYPE_NUMERIC ? TYPE_DOUBLE : type->item.atomic;
    struct value result;

    if (target == TYPE_STRING)
        return value_string(value_text(untyped));
    if (target == TYPE_QNAME || target == TYPE_NOTATION)
        refuse(untyped, type, purpose, "XPTY0117");

    const char *code = atomic_try_cast(untyped, target, NULL, &result);
    if (code)
        refuse(untyped, type, purpose, purpose->covers_casts ? purpose->code : code);
    return result;
}

/* The type that a value of `from` is promoted to where `to` is wanted, or TYPE_EMPTY. */
static enum type promotion(enum type from, enum type to)
{
    bool promotes = (to == TYPE_DOUBLE && type_is_numeric(from)) ||
                    (to == TYPE_FLOAT && type_is_numeric(from) && from != TYPE_DOUBLE) ||
                    (to == TYPE_STRING && from == TYPE_ANY_URI);

    return promotes ? to : TYPE_EMPTY;
}

static struct value convert_item(struct value item, const struct sequence_type *type,
                                 const struct purpose *purpose)
{
    const struct signature *signature = type->item.signature;

    if (signature && value_is_callable(item) && callable_signature(item)->arity == signature->arity)
        return callable_coerce(item, signature);
    if (item_matches(item, &type->item))
        return item;
    if (item.type == TYPE_UNTYPED && type->item.atomic)
        return cast_untyped(item, type, purpose);
    if (!promotion(item.type, type->item.atomic))
        refuse(item, type, purpose, purpose->code);
    if (type->item.atomic == TYPE_DOUBLE)
        return value_double(number_to_double(item));
    return atomic_cast(item, type->item.atomic, NULL);
}

/* The extra rules of XPath 1.0 compatibility mode. */
static struct value convert_compatibly(struct value value, const struct sequence_type *type)
{
    bool wants_number = type->item.atomic == TYPE_DOUBLE || type->item.atomic == TYPE_NUMERIC;

    /* As in XPath 1.0, round(()) is NaN. */
    if (type->occurrence & MAY_BE_MANY ||
        (value_matches(value, type) && !(wants_number && value_is_empty(value))))
        return value;

    value = value_first(value);
    if (type->item.atomic == TYPE_STRING)
        return value_string(item_string(value));
    if (!wants_number)
        return value;

    value = value_first(value_atomize(value));
    return value_double(value_is_empty(value) ? NAN : atomic_to_double(value));
}

struct value value_convert(struct value value, const struct sequence_type *type,
                           const struct purpose *purpose)
{
    if (purpose->compatible)
        value = convert_compatibly(value, type);
    if (type->item.atomic)
        value = value_atomize(value);
    if (value_is_item(value))
        return convert_item(value, type, purpose);

    if (!(type->occurrence & (value_is_empty(value) ? MAY_BE_EMPTY : MAY_BE_MANY)))
        refuse(value, type, purpose, purpose->code);
    if (!type->item.signature && value_matches(value, type))
        return value;

    struct value *items = sequence_copy(value);
    for (size_t i = 0; i < value.size; i++)
        items[i] = convert_item(items[i], type, purpose);
    return sequence_of(items, value.size);
}

struct conversion {
    struct expr expr;
    const struct sequence_type *type;
    struct purpose purpose;
    uint64_t passing_kinds; /* an item of these kinds needs nothing done */
};

static struct value conversion_value(const struct expr *expr, const struct context *context)
{
    const struct conversion *conversion = (const struct conversion *)expr;
    struct value value = operand_value(expr->operands[0], context);

    if (value_is_item(value) && item_kind(value) & conversion->passing_kinds)
        return value;
    if (value_is_node(value) && conversion->type->item.atomic == TYPE_STRING)
        return value_string(node_string(value));

    expr_blame(expr);
    return value_convert(value, conversion->type, &conversion->purpose);
}

static void conversion_infer(struct expr *expr)
{
    const struct conversion *conversion = (const struct conversion *)expr;
    const struct expr *operand = expr->operands[0];

    expr->shape = shape_of_type(conversion->type);
    if (conversion->purpose.compatible)
        return;

    if (conversion->type->item.atomic) {
        struct shape atomized = shape_atomized(operand->shape);

        expr->shape.occurrence &= atomized.occurrence;
        if (shape_is_within(atomized, expr->shape.kinds))
            expr->shape.kinds = atomized.kinds;
    } else if (!conversion->type->item.signature) {
        expr->shape.occurrence &= operand->shape.occurrence;
        expr->shape.kinds &= operand->shape.kinds;
        expr->ordering = operand->ordering;
    }
}

static struct expr *conversion_rewrite(struct expr *expr)
{
    const struct conversion *conversion = (const struct conversion *)expr;
    struct expr *operand = expr->operands[0];
    bool fits = shape_is_within(operand->shape, conversion->passing_kinds) &&
                !(operand->shape.occurrence & ~conversion->type->occurrence);

    if (fits)
        return operand;

    /* XPath 1.0 takes only the first node, so the others need not be found. */
    if (conversion->purpose.compatible && !(conversion->type->occurrence & MAY_BE_MANY) &&
        shape_is_within(operand->shape, KINDS_NODE) && !(operand->dependencies & expr_pinned))
        expr->operands[0] = expr_finish(EXPR_WITH(&first_class, operand->site, operand));
    return expr;
}

const struct expr_class conversion_class = {
    "conversion",
    {conversion_value},
    .is_foldable = true,
    .infer = conversion_infer,
    .rewrite = conversion_rewrite,
};

struct expr *expr_convert(struct expr *operand, const struct sequence_type *type,
                          struct purpose purpose)
{
    if (type->item.kinds == KINDS_ANY && type->occurrence == ANY_NUMBER)
        return operand;

    struct conversion *conversion =
        EXPR_NEW(struct conversion, &conversion_class, operand->site, 1);
    conversion->expr.operands[0] = operand;
    conversion->type = type;
    conversion->purpose = purpose;
    conversion->passing_kinds = type->item.is_narrowed ? 0 : type->item.kinds;
    return &conversion->expr;
}

struct shape shape_atomized(struct shape shape)
{
    if (shape.kinds & KIND(TYPE_ARRAY))
        return (struct shape){KINDS_ATOMIC, ANY_NUMBER};

    uint64_t untyped = NODE_KIND(NODE_TEXT + 1) - NODE_KIND(NODE_DOCUMENT);
    uint64_t kinds = shape.kinds & KINDS_ATOMIC;

    kinds |= shape.kinds & untyped ? KIND(TYPE_UNTYPED) : 0;
    kinds |= shape.kinds & KINDS_NODE & ~untyped ? KIND(TYPE_STRING) : 0;
    return (struct shape){kinds, shape.occurrence};
}

static struct value atomize_value(const struct expr *expr, const struct context *context)
{
    struct value value = expr_value(expr->operands[0], context);

    expr_blame(expr);
    return value_atomize(value);
}

static void atomize_infer(struct expr *expr)
{
    expr->shape = shape_atomized(expr->operands[0]->shape);
}

static struct expr *atomize_rewrite(struct expr *expr)
{
    return shape_is_within(expr->operands[0]->shape, KINDS_ATOMIC) ? expr->operands[0] : expr;
}

const struct expr_class atomize_class = {
    "atomize",
    {atomize_value},
    .is_foldable = true,
    .infer = atomize_infer,
    .rewrite = atomize_rewrite,
};
