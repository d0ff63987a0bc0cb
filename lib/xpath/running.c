#include "xpath/running.h"

#include "xdm/note.h"
#include "xdm/stack.h"
#include "xpath/around.h"
#include "xpath/memo.h"

enum {
    RUNNING_VECTOR,
    RUNNING_CHAIN
};

struct running {
    struct expr expr;
    const struct builtin_call *call;
    const struct aggregator *aggregator;
    bool sorts; /* the chain puts nodes into document order */
};

struct progress {
    const struct run *run;
    size_t done;
    size_t apart; /* how many of the first items are known to follow each other */
    struct tally tally;
};

/* Sorting the finds of each part is then the same as sorting those of the whole. */
static bool lie_apart(struct value nodes, size_t known)
{
    for (size_t i = known ? known : 1; i < nodes.size; i++) {
        struct value before = nodes.items[i - 1];
        struct value node = nodes.items[i];

        if (!value_is_node(before) || !value_is_node(node) || before.tree != node.tree ||
            before.extra || node.extra || node.size < tree_skip(node.tree->nodes, before.size))
            return false;
    }
    return true;
}

static struct progress resume(const struct running *running, struct progress progress,
                              struct value items, const struct run *run)
{
    if (progress.run != run || progress.done > items.size)
        return (struct progress){run};

    if (running->sorts && progress.done < items.size) {
        if (!lie_apart(items, progress.apart))
            return (struct progress){run};
        progress.apart = items.size;
    }
    return progress;
}

static struct value running_value(const struct expr *expr, const struct context *context)
{
    const struct running *running = (const struct running *)expr;
    struct value items = expr_value(expr->operands[RUNNING_VECTOR], context);
    struct progress *note = items.type == TYPE_VECTOR && items.size >= NOTE_FEWEST_ITEMS
                                ? note_on(items.items, expr, sizeof(*note))
                                : NULL;
    struct progress progress =
        note ? resume(running, *note, items, context->run) : (struct progress){0};
    struct context inner = *context;

    inner.item = value_slice(items, progress.done, value_count(items) - progress.done);
    running->aggregator->add(running->call, &progress.tally, expr->operands[RUNNING_CHAIN], &inner);
    progress.done = value_count(items);
    if (note)
        *note = progress;
    return running->aggregator->conclude(running->call, &progress.tally);
}

static unsigned running_role(const struct expr *expr UNUSED, size_t operand)
{
    return operand == RUNNING_CHAIN ? ROLE_NEW_FOCUS : 0;
}

/* The start of the chain. The new items come to it, all at once, as the context item. */
static struct value new_items_value(const struct expr *expr UNUSED, const struct context *context)
{
    return context->item;
}

/* Whether it takes the items of its first operand one by one, with nothing else that varies. */
static bool is_link(const struct expr *expr, bool is_sorted)
{
    if (expr->class == &order_class)
        return shape_is_within(expr->shape, KINDS_NODE);
    if (expr->class != &path_class && expr->class != &simple_map_class &&
        expr->class != &filter_class)
        return false;

    const struct expr *body = expr->operands[1];
    if (!expr_is_pure(body) || body->dependencies & (USES_POSITION | USES_SIZE))
        return false;
    return expr->class == &filter_class ? !predicate_is_positional(body)
                                        : !is_sorted || body->ordering & IS_IN_SUBTREE;
}

/* Whether its value may be a vector that exists already, or a slice of one. */
static bool may_be_stored(const struct expr *expr)
{
    while (expr->class == &path_class && shape_is_single(expr->operands[0]->shape))
        expr = expr->operands[1];

    if (expr->class == &order_class)
        return around_find(expr->operands[0]);
    return !expr_streams(expr) && !shape_is_single(expr->shape);
}

/* Cuts the vector off the chain at `place`, and returns it. NULL leaves the chain as it was. */
static struct expr *cut_vector(struct expr **place, bool is_sorted, bool *sorts)
{
    static const struct expr_class class = {"new items", {new_items_value}, USES_ITEM};
    struct expr *expr = *place;

    stack_check();
    struct expr *vector =
        is_link(expr, is_sorted)
            ? cut_vector(&expr->operands[0], is_sorted || expr->class == &order_class, sorts)
            : NULL;

    if (!vector && may_be_stored(expr)) {
        vector = expr;
        *sorts = is_sorted;
        *place = expr_with(&class, expr->site, 0, NULL);
        (*place)->shape = (struct shape){expr->shape.kinds, ANY_NUMBER};
    }
    if (vector)
        (*place)->dependencies = USES_ITEM | (expr->dependencies & USES_RUN);
    return vector;
}

struct expr *expr_running(const struct builtin_call *call, const struct aggregator *aggregator)
{
    static const struct expr_class class = {
        "running", {running_value}, .is_foldable = true, .role = running_role};
    struct expr *chain = call->expr.operands[0];
    bool converts = chain->class == &conversion_class;
    bool sorts = false;
    struct expr *vector = cut_vector(converts ? &chain->operands[0] : &chain, false, &sorts);

    if (!vector)
        return NULL;
    if (converts)
        chain->dependencies = chain->operands[0]->dependencies;

    struct running *running = EXPR_NEW(struct running, &class, call->expr.site, 2);
    running->expr.operands[RUNNING_VECTOR] = vector;
    running->expr.operands[RUNNING_CHAIN] = chain;
    running->expr.shape = call->expr.shape;
    running->call = call;
    running->aggregator = aggregator;
    running->sorts = sorts;
    return expr_finish(&running->expr);
}
