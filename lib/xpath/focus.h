/* Loops that set the focus: what paths, simple maps and filters share. */
#ifndef XTC_XPATH_FOCUS_H
#define XTC_XPATH_FOCUS_H

#include "xpath/forms.h"

/* The state that a turn gets. The turn starts with focus_move(). */
struct focus_loop {
    struct context context;
    const struct expr *expr;
    const struct expr *body;
    visitor *visit;
    void *state;
};

/* Calls `turn` for each item of the first operand. The second operand is the body. */
static inline bool focus_run(const struct expr *expr, const struct context *context, visitor *turn,
                             visitor *visit, void *state)
{
    struct focus_loop loop = {*context, expr, expr->operands[1], visit, state};

    loop.context.position = 0;
    if (!(loop.body->dependencies & USES_SIZE))
        return expr_each(expr->operands[0], context, turn, &loop);

    struct value items = expr_value(expr->operands[0], context);
    loop.context.size = value_count(items);
    return value_each(items, turn, &loop);
}

static inline struct focus_loop *focus_move(void *state, struct value item)
{
    struct focus_loop *loop = state;

    loop->context.item = item;
    loop->context.position++;
    return loop;
}

/* The roles of the operands of such a loop. */
unsigned focus_role(const struct expr *expr, size_t operand);

#endif
