/* Bodies: preparing them on first use, and what is asked of one as a whole. */
#include "xdm/stack.h"
#include "xslt/compiler.h"

/* Above a top-level element are the outermost one, and what that inherits from. */
static bool is_declaration(const struct element *element)
{
    const struct element *parent = element->parent;

    return !parent || !parent->parent || !parent->parent->parent || element_overrides(element);
}

void body_set(struct body *body, struct expr *expr, enum xslt_body_kind kind,
              const struct element *element)
{
    const struct xslt_options *options = &element_package(element)->stylesheet->options;

    body->expr = expr;
    if (!options->see_body)
        return;

    while (!is_declaration(element))
        element = element->parent;

    expr = options->see_body(options->user,
                             &(struct xslt_body){kind, element->node, expr, &body->frame});
    if (kind != XSLT_PATTERN_BODY)
        body->expr = expr;
}

void body_prepare(struct body *body)
{
    body->state = BODY_PREPARING;
    body->expr = expr_prepare(body->expr, &body->frame);
    body->state = BODY_PREPARED;
}

struct value body_evaluate(struct body *body, struct run *run, struct value item)
{
    const struct expr *expr = body_ready(body);

    stack_check();
    return expr_value(expr, &(struct context){item, 1, 1, FRAME_SLOTS(&body->frame), run});
}

bool expr_asks_for(const struct expr *expr, unsigned dependencies)
{
    const struct builtin *builtin = expr_builtin(expr);

    stack_check();
    if (builtin && builtin->flags & dependencies)
        return true;

    for (size_t i = 0; i < expr->count; i++) {
        if (expr->operands[i] && !(expr_role(expr, i) & ROLE_NEW_FOCUS) &&
            expr_asks_for(expr->operands[i], dependencies))
            return true;
    }
    return false;
}

void body_note_size(const struct body *body, struct stylesheet *stylesheet)
{
    if (!stylesheet->templates_use_size)
        stylesheet->templates_use_size = expr_asks_for(body->expr, USES_SIZE);
}

static void visit_tails(struct expr *expr, bool is_whole, tail_visitor *visit, void *owner)
{
    bool is_first = true; /* of the operands that can give an item */

    stack_check();
    visit(expr, is_whole, owner);

    for (size_t i = 0; i < expr->count; i++) {
        unsigned role = expr_role(expr, i);

        if (!expr->operands[i])
            continue;
        if (role & (ROLE_TAIL | ROLE_LAST_PUSH))
            visit_tails(expr->operands[i], is_whole && (role & ROLE_TAIL || is_first), visit,
                        owner);
        is_first &= !expr->operands[i]->shape.kinds;
    }
}

void body_visit_tails(struct body *body, tail_visitor *visit, void *owner)
{
    visit_tails(body->expr, true, visit, owner);
}

bool shape_fits(struct shape shape, const struct sequence_type *type)
{
    return !type->item.is_narrowed && shape_is_within(shape, type->item.kinds) &&
           !(shape.occurrence & ~type->occurrence);
}

void infer_nothing(struct expr *expr)
{
    expr->shape = (struct shape){0, MAY_BE_EMPTY};
}
