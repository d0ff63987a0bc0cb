/* Making expressions, and the modes of evaluation that follow from others. */
#include "xpath/expr.h"

bool value_each(struct value value, visitor *visit, void *state)
{
    if (value_is_item(value))
        return visit(state, value);

    for (size_t i = 0; i < value.size; i++) {
        if (!visit(state, value_at(value, i)))
            return false;
    }
    return true;
}

static struct value value_by_each(const struct expr *expr, const struct context *context)
{
    struct value sequence = VALUE_EMPTY;

    expr_each(expr, context, visit_collect, &sequence);
    return sequence;
}

static struct value value_by_push(const struct expr *expr, const struct context *context)
{
    struct output output;

    output_start_sequence(&output);
    expr_push(expr, context, &output);
    return output.items;
}

static struct value value_by_test(const struct expr *expr, const struct context *context)
{
    return value_boolean(expr_test(expr, context));
}

static bool each_by_value(const struct expr *expr, const struct context *context, visitor *visit,
                          void *state)
{
    return value_each(expr_value(expr, context), visit, state);
}

static bool truth_at(const struct expr *expr, struct value value)
{
    expr_blame(expr);
    return value_truth(value);
}

static bool test_by_value(const struct expr *expr, const struct context *context)
{
    return truth_at(expr, expr_value(expr, context));
}

/* A first node decides the matter, and so does any second item. */
static bool visit_until_decided(void *state, struct value item)
{
    struct value *seen = state;

    sequence_add(seen, item);
    return value_is_atomic(*seen);
}

static bool test_by_each(const struct expr *expr, const struct context *context)
{
    struct value seen = VALUE_EMPTY;

    expr_each(expr, context, visit_until_decided, &seen);
    return truth_at(expr, seen);
}

static void push_by_value(const struct expr *expr, const struct context *context,
                          struct output *output)
{
    struct value value = expr_value(expr, context);

    expr_blame(expr);
    output_value(output, value);
}

void expr_use_methods(struct expr *expr, struct expr_methods methods)
{
    expr->methods = methods;
    if (!methods.value)
        expr->methods.value = methods.each   ? value_by_each
                              : methods.push ? value_by_push
                                             : value_by_test;
    if (!methods.each)
        expr->methods.each = each_by_value;
    if (!methods.test)
        expr->methods.test = methods.each ? test_by_each : test_by_value;
    if (!methods.push)
        expr->methods.push = push_by_value;
}

bool expr_streams(const struct expr *expr)
{
    return expr->methods.each != each_by_value && !shape_is_single(expr->shape) &&
           (!expr->class->streams || expr->class->streams(expr));
}

static bool visit_first(void *first, struct value item)
{
    *(struct value *)first = item;
    return false;
}

struct value expr_first(const struct expr *expr, const struct context *context)
{
    struct value first = VALUE_EMPTY;

    expr_each(expr, context, visit_first, &first);
    return first;
}

bool visit_count(void *count, struct value item UNUSED)
{
    ++*(size_t *)count;
    return true;
}

size_t expr_count(const struct expr *expr, const struct context *context)
{
    size_t count = 0;

    if (!expr_streams(expr))
        return value_count(expr_value(expr, context));

    expr_each(expr, context, visit_count, &count);
    return count;
}

void *expr_new(const struct expr_class *class, size_t size, struct site site, size_t count)
{
    struct expr *expr = heap_alloc(size + count * sizeof(*expr->operands));

    expr_use_methods(expr, class->methods);
    expr->operands = (struct expr **)((char *)expr + size);
    expr->count = (uint32_t)count;
    expr->class = class;
    expr->site = site;
    expr->shape = ANY_SHAPE;
    return expr;
}

struct expr *expr_with(const struct expr_class *class, struct site site, size_t count,
                       struct expr *const *operands)
{
    struct expr *expr = EXPR_NEW(struct expr, class, site, count);

    for (size_t i = 0; i < count; i++)
        expr->operands[i] = operands[i];
    return expr;
}
