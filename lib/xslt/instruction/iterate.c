/*
 * xsl:iterate (XSLT 3.0, 7.2). Each parameter has a second slot in the frame, for the next turn:
 * xsl:on-non-empty and xsl:catch can still read the first after xsl:next-iteration.
 */
#include "xslt/instruction/instructions.h"

/* These follow the initial values of the parameters. */
enum {
    ITERATE_SELECT,
    ITERATE_COMPLETION,
    ITERATE_BODY
};

struct iteration_parameter {
    const struct variable *variable;
    const struct sequence_type *type;
    unsigned next_slot;
};

struct iteration {
    const struct element *element;
    LIST(struct iteration_parameter) parameters;
    unsigned stop_slot; /* empty until xsl:break */
};

struct iterate {
    struct expr expr;
    const struct iteration *iteration;
};

/* The operands are the new values. */
struct next_iteration {
    struct expr expr;
    const unsigned *slots;
};

struct turn {
    struct context context;
    const struct expr *body;
    const struct iteration *iteration;
    struct output *output;
};

static bool take_turn(void *state, struct value item)
{
    struct turn *turn = state;
    struct value *slots = turn->context.slots;

    turn->context.item = item;
    turn->context.position++;
    expr_push(turn->body, &turn->context, turn->output);

    LIST_EACH (parameter, turn->iteration->parameters)
        slots[parameter->variable->slot] = slots[parameter->next_slot];
    return value_is_empty(slots[turn->iteration->stop_slot]);
}

static void iterate_push(const struct expr *expr, const struct context *context,
                         struct output *output)
{
    const struct iteration *iteration = ((const struct iterate *)expr)->iteration;
    struct expr *const *operands = expr->operands + iteration->parameters.count;
    struct turn turn = {*context, operands[ITERATE_BODY], iteration, output};
    bool is_complete;

    for (size_t i = 0; i < iteration->parameters.count; i++) {
        const struct iteration_parameter *parameter = &iteration->parameters.items[i];
        struct value initial = expr_value(expr->operands[i], context);

        context->slots[parameter->variable->slot] = context->slots[parameter->next_slot] = initial;
    }
    context->slots[iteration->stop_slot] = VALUE_EMPTY;

    turn.context.position = 0;
    if (turn.body->dependencies & USES_SIZE) {
        struct value items = expr_value(operands[ITERATE_SELECT], context);

        turn.context.size = value_count(items);
        is_complete = value_each(items, take_turn, &turn);
    } else {
        is_complete = expr_each(operands[ITERATE_SELECT], context, take_turn, &turn);
    }

    turn.context.item = VALUE_EMPTY;
    if (is_complete)
        expr_push(operands[ITERATE_COMPLETION], &turn.context, output);
}

/* On completion the parameters are not those from before the loop, so it counts as part of it. */
static unsigned iterate_role(const struct expr *expr, size_t operand)
{
    size_t select = ((const struct iterate *)expr)->iteration->parameters.count + ITERATE_SELECT;

    return operand > select ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;
}

static void iterate_infer(struct expr *expr)
{
    expr->shape = shape_repeated(shape_either(expr->operands[expr->count - 1]->shape,
                                              expr->operands[expr->count - 2]->shape));
}

static struct variable *add_parameter(struct iteration *iteration, struct operand_list *operands,
                                      const struct element *element, struct compiler *compiler)
{
    const struct sequence_type *type = element_type(element);

    check_flag_is_off(element, "required");
    check_flag_is_off(element, "tunnel");
    check_flag_is_off(element, "static");
    if (parameter_is_mandatory(element, type))
        element_fail(element, "XTSE3520", "this parameter needs an initial value");
    HEAP_ADD(*operands, compile_binding(element, *compiler, "XTTE0600"));

    struct variable *variable = compiler_declare(compiler, element_declared_name(element));
    variable->shape = type ? shape_of_type(type) : ANY_SHAPE;
    HEAP_ADD(iteration->parameters,
             (struct iteration_parameter){variable, type,
                                          variable_new(compiler->frame, NULL, NULL)->slot});
    return variable;
}

struct expr *compile_iterate(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:iterate", {.push = iterate_push}, .role = iterate_role, .infer = iterate_infer};
    struct iteration *iteration = HEAP_NEW(
        struct iteration, element, .stop_slot = variable_new(compiler.frame, NULL, NULL)->slot);
    const struct element *completion = element_child(element, XSL_ON_COMPLETION);
    struct expr *select = compile_xpath(element, "select", compiler);
    struct operand_list operands = {0};
    struct variable *bound = NULL;

    check_distinct_names(element, XSL_PARAM, "XTSE0580");
    for (const struct element *child = element->first; child && child->kind == XSL_PARAM;
         child = child->next) {
        struct variable *variable = add_parameter(iteration, &operands, child, &compiler);

        variable->next_bound = bound;
        bound = variable;
    }

    compiler = compiler_with(compiler, LOSES_RULE);
    compiler.iteration = iteration;
    HEAP_ADD(operands, select);
    HEAP_ADD(operands,
             completion ? compile_branch(completion, compiler) : compile_nothing(element));
    HEAP_ADD(operands, compile_content(element, compiler));

    struct iterate *iterate = INSTRUCTION_OF_LIST(struct iterate, &class, element, operands);
    iterate->expr.binds = bound;
    iterate->iteration = iteration;
    return &iterate->expr;
}

static void check_tail_position(const struct element *element, const struct iteration *iteration)
{
    if (!iteration)
        element_fail(element, element->kind == XSL_BREAK ? "XTSE3120" : "XTSE0010",
                     "%s is allowed only in xsl:iterate", element_title(element));

    for (const struct element *inner = element; inner != iteration->element;
         inner = inner->parent) {
        enum element_kind kind = inner->kind;
        bool passes_on = kind == XSL_IF || kind == XSL_CHOOSE || kind == XSL_WHEN ||
                         kind == XSL_OTHERWISE || kind == XSL_TRY || kind == XSL_CATCH;

        if ((inner != element && !passes_on) || !element_is_last_instruction(inner))
            element_fail(element, "XTSE3120", "%s must be the last thing that its xsl:iterate does",
                         element_title(element));
    }
}

static struct value next_iteration_value(const struct expr *expr, const struct context *context)
{
    const unsigned *slots = ((const struct next_iteration *)expr)->slots;

    for (size_t i = 0; i < expr->count; i++)
        context->slots[slots[i]] = expr_value(expr->operands[i], context);
    return VALUE_EMPTY;
}

static struct expr *make_next_iteration(const struct element *element, struct operand_list values,
                                        const unsigned *slots)
{
    static const struct expr_class class = {
        "xsl:next-iteration", {next_iteration_value}, HAS_EFFECTS, .infer = infer_nothing};
    struct next_iteration *next =
        INSTRUCTION_OF_LIST(struct next_iteration, &class, element, values);

    next->slots = slots;
    return &next->expr;
}

static const struct iteration_parameter *parameter_for(const struct element *element,
                                                       const struct iteration *iteration)
{
    const struct name *name = element_name(element, "name");

    LIST_EACH (parameter, iteration->parameters) {
        if (name_equal(parameter->variable->name, name))
            return parameter;
    }
    element_fail(element, "XTSE3130", "the xsl:iterate has no parameter $%s", name_display(name));
}

struct expr *compile_next_iteration(const struct element *element, struct compiler compiler)
{
    struct operand_list values = {0};
    LIST(unsigned) slots = {0};

    check_tail_position(element, compiler.iteration);
    check_distinct_names(element, XSL_WITH_PARAM, "XTSE0670");

    ELEMENT_EACH (child, element) {
        const struct iteration_parameter *parameter = parameter_for(child, compiler.iteration);
        const char *what =
            heap_printf("the parameter $%s", name_display(parameter->variable->name));

        check_flag_is_off(child, "tunnel");
        HEAP_ADD(values, compile_conversion(compile_binding(child, compiler, "XTTE0590"),
                                            parameter->type, "XTTE0590", what));
        HEAP_ADD(slots, parameter->next_slot);
    }
    return make_next_iteration(element, values, slots.items);
}

/* Its value, and then a next iteration that sets the slot which stops the loop. */
struct expr *compile_break(const struct element *element, struct compiler compiler)
{
    struct site site = element_site(element);
    struct operand_list values = {0};

    check_tail_position(element, compiler.iteration);
    HEAP_ADD(values, expr_literal(site, value_boolean(true)));
    return EXPR_WITH(&sequence_class, site, compile_select_or_content(element, compiler),
                     make_next_iteration(element, values, &compiler.iteration->stop_slot));
}
