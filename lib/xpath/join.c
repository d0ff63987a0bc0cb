#include "xpath/join.h"

#include "xdm/stack.h"
#include "xpath/memo.h"

enum reference_kind {
    REFERS_TO_IT = 1,
    REFERS_TO_OTHERS = 2
};

static unsigned references(const struct expr *expr, const struct variable *variable)
{
    unsigned found = 0;

    stack_check();
    if (expr->class == &reference_class)
        return ((const struct reference *)expr)->variable == variable ? REFERS_TO_IT
                                                                      : REFERS_TO_OTHERS;
    for (size_t i = 0; i < expr->count; i++)
        found |= expr->operands[i] ? references(expr->operands[i], variable) : 0;
    return found;
}

static bool is_key(const struct expr *expr, const struct variable *variable)
{
    if (!variable)
        return expr_is_pure(expr) && (expr->dependencies & USES_FOCUS) == USES_ITEM;
    return !(expr->dependencies & ~(USES_LOCALS | USES_RUN)) &&
           references(expr, variable) == REFERS_TO_IT;
}

static bool is_probe(const struct expr *expr, const struct variable *variable)
{
    if (expr->dependencies & expr_pinned)
        return false;
    return variable ? !(references(expr, variable) & REFERS_TO_IT)
                    : !(expr->dependencies & USES_FOCUS);
}

bool join_suits(const struct expr *expr, const struct expr *key)
{
    const struct comparison *comparison = (const struct comparison *)expr;

    if (expr->class != &general_comparison_class && expr->class != &value_comparison_class)
        return false;

    /* In XPath 1.0, a boolean is compared with the truth of the other side, not with its items. */
    return comparison->relation == RELATION_EQUAL && !comparison->statics->collation &&
           !(comparison->statics->compatible && key->shape.kinds & KIND(TYPE_BOOLEAN));
}

/* Of two, one whose probe is not constant is likely to single out fewer items. */
static struct join *find_in_conjunction(const struct expr *condition,
                                        const struct variable *variable)
{
    struct join *join = join_find(condition->operands[0], variable);

    if ((!join || expr_constant(*join->probe)) &&
        !(condition->operands[0]->dependencies & expr_pinned)) {
        struct join *other = join_find(condition->operands[1], variable);

        join = other ? other : join;
    }

    if (join)
        join->is_guarded = true;
    return join;
}

struct join *join_find(const struct expr *condition, const struct variable *variable)
{
    struct expr *const *operands = condition->operands;

    stack_check();
    if (condition->class == &and_class)
        return find_in_conjunction(condition, variable);

    for (size_t key = 0; key < 2 && condition->count == 2 && operands[key]; key++) {
        if (join_suits(condition, operands[key]) && is_key(operands[key], variable) &&
            is_probe(operands[!key], variable))
            return HEAP_NEW(struct join, &operands[key], &operands[!key], variable);
    }
    return NULL;
}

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

bool join_search(struct join *join, struct value items, const struct context *context,
                 struct hits *hits)
{
    struct index_key key = {*join->key, join->variable};
    struct value_index *index = index_for(&join->indexes, items, key, context, 1);
    struct probing probing = {*join->probe, context};

    if (!index)
        return false;
    if (!join->is_guarded)
        evaluate_probe(&probing);
    else if (error_catch(evaluate_probe, &probing))
        return false;
    return index_search(index, probing.probes, hits);
}

bool join_each(struct join *join, struct value items, const struct context *context, visitor *visit,
               void *state)
{
    struct hits hits;

    if (!join_search(join, items, context, &hits))
        return value_each(items, visit, state);

    for (size_t i = 0; i < hits.count; i++) {
        if (!visit(state, items.items[hits.positions[i]]))
            return false;
    }
    return true;
}
