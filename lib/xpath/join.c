#include "xpath/join.h"

#include "xdm/stack.h"
#include "xpath/memo.h"

/* Where a comparison stands in a condition. */
struct setting {
    const struct variable *variable; /* that the key is of; NULL for the context item */
    struct expr *const *through;     /* `B` when the condition is `B[key = probe]` */
    bool is_guarded;                 /* by other conditions, without which the probe may fail */
};

/* One comparison, or two joins. */
struct join {
    struct expr *const *key;
    struct expr *const *probe;
    struct setting setting;
    bool is_identity;
    struct index_cache indexes;

    struct join *parts[2];
    bool needs_both;
};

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

struct join *join_new(struct expr *const *key, struct expr *const *probe)
{
    return HEAP_NEW(struct join, key, probe);
}

static struct join *find_in_comparison(const struct expr *condition, struct setting setting)
{
    struct expr *const *operands = condition->operands;
    bool is_identity = condition->class == &node_comparison_class &&
                       ((const struct comparison *)condition)->relation == RELATION_EQUAL;

    for (size_t key = 0; key < 2 && condition->count == 2 && operands[key]; key++) {
        if ((is_identity || join_suits(condition, operands[key])) &&
            is_key(operands[key], setting.variable) && is_probe(operands[!key], setting.variable))
            return HEAP_NEW(struct join, &operands[key], &operands[!key], setting, is_identity);
    }
    return NULL;
}

static struct join *find(const struct expr *condition, struct setting setting);

static struct join *find_in_logic(const struct expr *condition, struct setting setting)
{
    bool needs_both = condition->class == &and_class;

    setting.is_guarded = true;
    struct join *left = find(condition->operands[0], setting);
    struct join *right = condition->operands[0]->dependencies & expr_pinned
                             ? NULL
                             : find(condition->operands[1], setting);

    if (left && right)
        return HEAP_NEW(struct join, .parts = {left, right}, .needs_both = needs_both);
    if (!needs_both)
        return NULL;
    return left ? left : right;
}

static struct join *find_in_filter(const struct expr *filter, struct setting setting)
{
    if (setting.variable || setting.through || !is_key(filter->operands[0], NULL) ||
        predicate_is_positional(filter->operands[1]))
        return NULL;
    return find(filter->operands[1], (struct setting){NULL, &filter->operands[0], true});
}

static struct join *find(const struct expr *condition, struct setting setting)
{
    stack_check();
    if (condition->class == &and_class || condition->class == &or_class)
        return find_in_logic(condition, setting);
    if (condition->class == &order_class)
        return find(condition->operands[0], setting);
    if (condition->class == &filter_class)
        return find_in_filter(condition, setting);
    return find_in_comparison(condition, setting);
}

struct join *join_find(const struct expr *condition, const struct variable *variable)
{
    return find(condition, (struct setting){variable});
}

struct probing {
    const struct expr *probe;
    struct index_key key;
    const struct context *context;
    struct value probes;
};

static void evaluate_probe(void *argument)
{
    struct probing *probing = argument;

    probing->probes = index_atoms(probing->key, expr_value(probing->probe, probing->context));
}

static bool search_comparison(struct join *join, struct value items, const struct context *context,
                              struct hits *hits)
{
    struct setting setting = join->setting;
    struct index_key key = {*join->key, setting.variable, setting.through ? *setting.through : NULL,
                            join->is_identity};
    struct value_index *index = index_for(&join->indexes, items, key, context, 1);
    struct probing probing = {*join->probe, key, context};

    if (!index)
        return false;
    if (!setting.is_guarded)
        evaluate_probe(&probing);
    else if (error_catch(evaluate_probe, &probing))
        return false;

    bool can_tell = index_search(index, probing.probes, hits);
    hits->are_exact = can_tell && hits->are_exact && !setting.is_guarded;
    return can_tell;
}

bool join_search(struct join *join, struct value items, const struct context *context,
                 struct hits *hits)
{
    struct hits other;

    if (join->key)
        return search_comparison(join, items, context, hits);

    stack_check();
    bool has_hits = join_search(join->parts[0], items, context, hits);
    if (!join_search(join->parts[1], items, context, &other))
        return has_hits && join->needs_both;

    if (join->needs_both && (!has_hits || other.count < hits->count))
        *hits = other;
    else if (!join->needs_both && has_hits)
        *hits = hits_unite(*hits, other);
    return has_hits || join->needs_both;
}
