#include "xpath/seen.h"

#include "xpath/around.h"
#include "xpath/memo.h"

enum {
    SEEN_SEARCH,
    SEEN_KEY,
    SEEN_PROBE
};

struct seen {
    struct expr expr;
    const struct comparison *comparison;
    struct around *around;
    struct join *join;
};

struct sighting {
    const struct seen *seen;
    struct context context;
    struct value probes;
};

static bool visit_until_seen(void *state, struct value node)
{
    struct sighting *sighting = state;

    sighting->context.item = node;
    struct value keys = expr_value(sighting->seen->expr.operands[SEEN_KEY], &sighting->context);
    return !comparison_holds(sighting->seen->comparison, sighting->probes, keys);
}

static bool seen_test(const struct expr *expr, const struct context *context)
{
    const struct seen *seen = (const struct seen *)expr;
    const struct expr *search = expr->operands[SEEN_SEARCH];
    struct finds finds;
    struct sighting sighting = {seen, *context, expr_value(expr->operands[SEEN_PROBE], context)};

    if (around_search(seen->around, search, seen->join, context, &finds))
        return !finds_each(&finds, visit_until_seen, &sighting);
    return !expr_each(search, context, visit_until_seen, &sighting);
}

static unsigned seen_role(const struct expr *expr UNUSED, size_t operand)
{
    return operand == SEEN_KEY ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;
}

static struct expr *seen_of(const struct expr *comparison, struct expr *path, struct expr *probe)
{
    static const struct expr_class class = {"seen", {.test = seen_test}, .role = seen_role};
    struct expr *key = path->class == &path_class ? path->operands[1] : NULL;
    struct expr *search = key ? expr_without_order(path->operands[0]) : NULL;

    if (!key || !expr_is_pure(key) || key->dependencies & (USES_POSITION | USES_SIZE) ||
        !shape_is_within(key->shape, KINDS_NODE) || !join_suits(comparison, probe) ||
        probe->dependencies & expr_pinned)
        return NULL;

    struct around *around = around_find(search);
    if (!around)
        return NULL;

    struct seen *seen = EXPR_NEW(struct seen, &class, comparison->site, 3);
    struct expr **operands = seen->expr.operands;

    operands[SEEN_SEARCH] = search;
    operands[SEEN_KEY] = key;
    operands[SEEN_PROBE] = probe;
    seen->comparison = (const struct comparison *)comparison;
    seen->around = around;
    seen->join = join_new(&operands[SEEN_KEY], &operands[SEEN_PROBE]);
    return expr_finish(&seen->expr);
}

struct expr *expr_seen_around(const struct expr *comparison)
{
    struct expr *const *operands = comparison->operands;
    struct expr *seen = seen_of(comparison, expr_without_order(operands[1]), operands[0]);

    return seen ? seen : seen_of(comparison, expr_without_order(operands[0]), operands[1]);
}
