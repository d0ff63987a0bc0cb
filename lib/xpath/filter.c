/* Filters. One that selects by position becomes a window; one that seeks a value uses an index. */
#include "xpath/filter.h"

#include "xpath/focus.h"
#include "xpath/function.h"
#include "xpath/index.h"
#include "xpath/memo.h"

bool number_is_position(struct value number, size_t position)
{
    if (value_is_small_integer(number))
        return number.integer == (int64_t)position;
    return atomic_compare(number, value_integer((int64_t)position), false, NULL) == ORDER_EQUAL;
}

bool predicate_holds(const struct expr *predicate, const struct context *context)
{
    if (!(predicate->shape.kinds & KINDS_NUMERIC))
        return expr_test(predicate, context);

    struct value value = expr_value(predicate, context);
    expr_blame(predicate);
    return type_is_numeric(value.type) ? number_is_position(value, context->position)
                                       : value_truth(value);
}

bool predicate_is_positional(const struct expr *predicate)
{
    return predicate->shape.kinds & KINDS_NUMERIC ||
           predicate->dependencies & (USES_POSITION | USES_SIZE);
}

void filter_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->shape.occurrence |= MAY_BE_EMPTY;
    expr->ordering = expr->operands[0]->ordering;
}

static struct value first_value(const struct expr *expr, const struct context *context)
{
    return expr_first(expr->operands[0], context);
}

static void first_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    expr->shape.occurrence &= MAY_BE_EMPTY;
    expr->ordering = expr->operands[0]->ordering;
}

static struct expr *first_rewrite(struct expr *expr)
{
    return shape_is_single(expr->operands[0]->shape) ? expr->operands[0] : expr;
}

const struct expr_class first_class = {
    "first", {first_value}, .is_foldable = true, .infer = first_infer, .rewrite = first_rewrite,
};

static bool filter_turn(void *state, struct value item)
{
    struct focus_loop *loop = focus_move(state, item);

    return !predicate_holds(loop->body, &loop->context) || loop->visit(loop->state, item);
}

static bool filter_each(const struct expr *expr, const struct context *context, visitor *visit,
                        void *state)
{
    return focus_run(expr, context, filter_turn, visit, state);
}

static bool is_same_for_all_items(const struct expr *expr)
{
    return !(expr->dependencies & (USES_ITEM | USES_POSITION | expr_pinned));
}

static bool is_key(const struct expr *expr)
{
    return expr_is_pure(expr) && (expr->dependencies & USES_FOCUS) == USES_ITEM;
}

static bool is_probe(const struct expr *expr)
{
    return !(expr->dependencies & (USES_FOCUS | expr_pinned));
}

/* The condition `key = probe`, either way round, that a predicate needs to hold; or NULL. */
static struct comparison *find_equality(struct expr *predicate)
{
    struct comparison *comparison = (struct comparison *)predicate;
    struct expr **operands = predicate->operands;

    if (predicate->class == &and_class) {
        comparison = find_equality(operands[0]);
        if (comparison || operands[0]->dependencies & expr_pinned)
            return comparison;
        return find_equality(operands[1]);
    }

    if ((predicate->class != &general_comparison_class &&
         predicate->class != &value_comparison_class) ||
        comparison->relation != RELATION_EQUAL || comparison->statics->collation)
        return NULL;

    /* In XPath 1.0, a boolean is compared with the truth of the other side, not with its items. */
    for (size_t key = 0; key < 2; key++) {
        if (is_key(operands[key]) && is_probe(operands[!key]) &&
            !(comparison->statics->compatible && operands[key]->shape.kinds & KIND(TYPE_BOOLEAN)))
            return comparison;
    }
    return NULL;
}

/* A filter whose predicate holds only where a key equals a probe. */
struct join {
    struct expr expr;
    const struct expr *equality;
    size_t key; /* which operand of that */
    struct index_cache indexes;
};

struct probing {
    const struct expr *probe;
    const struct context *context;
    struct value probes;
};

static void evaluate_probe(void *argument)
{
    struct probing *probing = argument;

    probing->probes = value_atomize(expr_value(probing->probe, probing->context));
}

/* The items that are worth testing. A probe that fails is left to the predicate, which may guard
 * it. */
static struct value narrow(struct join *join, struct value items, const struct context *context)
{
    const struct expr *equality = join->equality;
    struct value_index *index =
        index_for(&join->indexes, items, equality->operands[join->key], context, 1);
    struct probing probing = {equality->operands[!join->key], context};
    struct value candidates;

    if (!index)
        return items;
    if (equality == join->expr.operands[1])
        evaluate_probe(&probing);
    else if (error_catch(evaluate_probe, &probing))
        return items;

    return index_search(index, probing.probes, &candidates) ? candidates : items;
}

static bool join_each(const struct expr *expr, const struct context *context, visitor *visit,
                      void *state)
{
    if (expr_streams(expr->operands[0]))
        return filter_each(expr, context, visit, state);

    struct focus_loop loop = {*context, expr, expr->operands[1], visit, state};
    struct value items = expr_value(expr->operands[0], context);

    return value_each(narrow((struct join *)expr, items, context), filter_turn, &loop);
}

static struct expr *expr_join(const struct expr *filter, const struct comparison *equality)
{
    struct join *join = EXPR_NEW(struct join, &filter_class, filter->site, 2);

    memcpy(join->expr.operands, filter->operands, 2 * sizeof(*filter->operands));
    join->expr.shape = filter->shape;
    join->expr.ordering = filter->ordering;
    join->expr.dependencies = filter->dependencies;
    join->equality = &equality->expr;
    join->key = is_key(equality->expr.operands[0]) ? 0 : 1;
    expr_use_methods(&join->expr, (struct expr_methods){.each = join_each});
    return &join->expr;
}

static struct expr *filter_rewrite(struct expr *expr)
{
    struct expr *predicate = expr->operands[1];
    bool compares = predicate->class == &general_comparison_class ||
                    predicate->class == &value_comparison_class;

    if (is_same_for_all_items(predicate))
        return expr_window(expr, predicate, NULL);
    if (compares && expr_calls(predicate->operands[0], "position") &&
        is_same_for_all_items(predicate->operands[1]))
        return expr_window(expr, predicate->operands[1], (const struct comparison *)predicate);

    const struct comparison *equality =
        predicate_is_positional(predicate) ? NULL : find_equality(predicate);
    return equality ? expr_join(expr, equality) : expr;
}

const struct expr_class filter_class = {
    "filter",
    {.each = filter_each},
    .role = focus_role,
    .infer = filter_infer,
    .rewrite = filter_rewrite,
};
