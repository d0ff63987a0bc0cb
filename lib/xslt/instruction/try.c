/* xsl:try (XSLT 3.0, 8.3). What it tries is collected first, so a failure leaves no output. */
#include "xslt/instruction/instructions.h"

enum error_variable {
    ERROR_CODE,
    ERROR_DESCRIPTION,
    ERROR_VALUE,
    ERROR_MODULE,
    ERROR_LINE,
    ERROR_COLUMN,
    ERROR_VARIABLE_COUNT
};

struct catch_test {
    struct name_test test;
    size_t operand;
};

/* The operands are what is tried, and what each xsl:catch gives. */
struct attempt {
    struct expr expr;
    LIST(struct catch_test) tests;
    struct variable *variables[ERROR_VARIABLE_COUNT];
    bool rolls_back;
};

struct writing {
    const struct expr *expr;
    const struct context *context;
    struct output *output;
    bool has_written;
};

static const struct error *unrecoverable;

bool error_is_recoverable(const struct error *error)
{
    return !error->fatal && error != unrecoverable && !error_is(error, "XTDE0640") &&
           !error_is(error, "XTDE3400");
}

noreturn void error_throw_unrecoverable(const struct error *error)
{
    unrecoverable = error;
    error_throw(error);
}

static struct value optional_number(unsigned number)
{
    return number ? value_integer(number) : VALUE_EMPTY;
}

static void describe(const struct attempt *attempt, const struct error *error, struct value *slots)
{
    struct variable *const *variables = attempt->variables;
    const char *module = error->site.source ? error->site.source->uri : NULL;
    bool needs_place = variables[ERROR_LINE]->references || variables[ERROR_COLUMN]->references;
    struct place place = needs_place ? site_place(&error->site) : NO_PLACE;

    slots[variables[ERROR_CODE]->slot] = value_qname(error->code);
    slots[variables[ERROR_DESCRIPTION]->slot] = value_string(text_of(error->message));
    slots[variables[ERROR_VALUE]->slot] = error->value;
    slots[variables[ERROR_MODULE]->slot] = module ? value_string(text_of(module)) : VALUE_EMPTY;
    slots[variables[ERROR_LINE]->slot] = optional_number(place.line);
    slots[variables[ERROR_COLUMN]->slot] = optional_number(place.column);
}

static const struct expr *handler_for(const struct attempt *attempt, const struct error *error)
{
    LIST_EACH (test, attempt->tests) {
        if (name_test_passes(test->test, error->code) && error_is_recoverable(error))
            return attempt->expr.operands[test->operand];
    }
    error_throw(error);
}

static struct value recover(const struct expr *expr, const struct error *error,
                            const struct context *context, const struct output *destination)
{
    const struct expr *handler = handler_for((const struct attempt *)expr, error);

    describe((const struct attempt *)expr, error, context->slots);
    return expr_value_for(handler, context, destination);
}

static struct value attempt_value(const struct expr *expr, const struct context *context,
                                  const struct output *destination)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct value value = expr_value_for(expr->operands[0], context, destination);

        /* An attribute that comes too late may count as a failure of what made it. */
        expr_blame(expr->operands[0]);
        if (destination)
            output_check_next(destination, value_first(value));
        error_untrap(&trap);
        return value;
    }
    return recover(expr, trap.error, context, destination);
}

static struct value try_value(const struct expr *expr, const struct context *context)
{
    return attempt_value(expr, context, NULL);
}

static bool write_item(void *state, struct value item)
{
    struct writing *writing = state;

    writing->has_written = true;
    output_item(writing->output, item);
    return true;
}

static void write_each(void *state)
{
    struct writing *writing = state;

    expr_each(writing->expr, writing->context, write_item, writing);
}

/* With rollback-output="no", each item goes to a final result as soon as it is complete. */
static struct value write_at_once(const struct expr *expr, const struct context *context,
                                  struct output *output)
{
    struct writing writing = {expr->operands[0], context, output};
    const struct error *error = error_catch(write_each, &writing);

    if (error && writing.has_written && handler_for((const struct attempt *)expr, error))
        error_raise_at(
            &expr->site, "XTDE3530",
            "output has been written and rollback-output is off, so this cannot be caught: %s",
            error->message);
    return error ? recover(expr, error, context, output) : VALUE_EMPTY;
}

static void try_push(const struct expr *expr, const struct context *context, struct output *output)
{
    bool holds_back = ((const struct attempt *)expr)->rolls_back || !host_of(context).is_final;
    struct value value =
        (holds_back ? attempt_value(expr, context, output) : write_at_once(expr, context, output));

    expr_blame(expr);
    output_value(output, value);
}

static unsigned try_role(UNUSED const struct expr *expr, size_t operand)
{
    return operand == 0 ? ROLE_GUARDED : 0;
}

static void try_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
    for (size_t i = 1; i < expr->count; i++)
        expr->shape = shape_either(expr->shape, expr->operands[i]->shape);
}

static void declare_variables(struct attempt *attempt, struct compiler *compiler)
{
    static const char *const names[ERROR_VARIABLE_COUNT] = {
        "code", "description", "value", "module", "line-number", "column-number"};

    for (size_t i = 0; i < ERROR_VARIABLE_COUNT; i++) {
        attempt->variables[i] = compiler_declare(compiler, name_of("err", URI_ERR, names[i]));
        attempt->variables[i]->next_bound = attempt->expr.binds;
        attempt->expr.binds = attempt->variables[i];
    }
}

static void add_tests(struct attempt *attempt, const struct element *catch, size_t operand)
{
    struct text tokens = element_token(catch, "errors");
    struct text token;

    if (!tokens.data)
        tokens = TEXT("*");
    while (text_next_word(&tokens, &token))
        HEAP_ADD(attempt->tests,
                 (struct catch_test){element_name_test(catch, token, NO_NAME), operand});
}

struct expr *compile_try(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:try", {try_value, .push = try_push}, .role = try_role, .infer = try_infer};
    struct attempt *attempt = EXPR_NEW(struct attempt, &class, element_site(element),
                                       1 + element_count(element, XSL_CATCH));
    size_t operand = 0;

    attempt->expr.operands[operand++] = compile_select_or_content(element, compiler);
    attempt->rolls_back =
        element_flag(element, "rollback-output", true) || compiler.changes & IS_TEMPORARY;
    declare_variables(attempt, &compiler);

    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_CATCH) {
            add_tests(attempt, child, operand);
            attempt->expr.operands[operand++] = compile_branch(child, compiler);
        }
    }
    return &attempt->expr;
}
