#include "xslt/declaration/function.h"

#include "xdm/stack.h"
#include "xslt/declaration/declarations.h"

struct linked_callee {
    struct callee callee;
    struct link link;
};

/* The operands are the arguments. */
struct function_call {
    struct expr expr;
    struct link link;
    struct stylesheet_function *function;
};

/* A tail call, between the return of its caller and the start of its callee. */
static struct {
    const struct function_call *call;
    LIST(struct value) arguments;
} pending;

static const struct expr_class call_class;

static void check_parameter(const struct element *parameter)
{
    check_flag_is_off(parameter, "tunnel");
    check_flag_is_off(parameter, "static");
    if (!element_flag(parameter, "required", true))
        element_fail(parameter, "XTSE0020", "the parameter of a function is always required");
    if (parameter->first || element_property(parameter, "select"))
        element_fail(parameter, "XTSE0760", "the parameter of a function cannot have a default");
}

static const struct sequence_type *type_or_any(const struct element *element)
{
    const struct sequence_type *type = element_type(element);

    return type ? type : &ANY_SEQUENCE;
}

static const struct signature *read_signature(const struct element *element)
{
    LIST(const struct sequence_type *) types = {0};

    check_distinct_names(element, XSL_PARAM, "XTSE0580");
    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_PARAM) {
            check_parameter(child);
            HEAP_ADD(types, type_or_any(child));
        }
    }
    return HEAP_NEW(struct signature, types.count, types.items, type_or_any(element));
}

static void check_streamability(const struct element *element, size_t arity)
{
    static const char known[] = "absorbing|inspection|filter|shallow-descent|deep-descent|ascent";
    struct text category = element_token(element, "streamability");

    if (!category.data || text_is(category, "unclassified"))
        return;
    if (choice_index(category, known) < 0 && element_resolve(element, category)->uri == NO_NAME)
        element_fail(element, "XTSE0020", "'%.*s' is no category of streamability",
                     TEXT_ARG(category));
    if (!arity)
        element_fail(element, "XTSE3155", "a function without parameters cannot be streamable");
}

static bool beats_extension(const struct element *element)
{
    bool overrides = element_flag(element, "override", true);

    if (element_property(element, "override") &&
        element_flag(element, "override-extension-function", overrides) != overrides)
        element_fail(element, "XTSE0020", "override and override-extension-function disagree");
    return element_flag(element, "override-extension-function", overrides);
}

void function_declare(struct element *element)
{
    const struct name *name = element_declared_name(element);
    const struct signature *signature = read_signature(element);

    if (name->uri == NO_NAME)
        element_fail(element, "XTSE0740", "the function %s needs a namespace", name->local);
    if (element_is_abstract(element) && element_content(element))
        element_fail(element, "XTSE0010", "an abstract function cannot have a body");
    check_streamability(element, signature->arity);

    struct stylesheet_function *function =
        component_declare(element, COMPONENT_FUNCTION, name, signature->arity, sizeof(*function));
    function->callee = (struct callee){name, signature};
    function->beats_extension = beats_extension(element);
    function->determinism = element_says(element, "new-each-time", "maybe") ? ELIDABLE
                            : element_flag(element, "new-each-time", true)  ? PROACTIVE
                                                                            : DETERMINISTIC;

    function->has_memo =
        function->determinism == DETERMINISTIC || element_flag(element, "cache", false);
    if (function->has_memo)
        function->memo_index = element_package(element)->stylesheet->memo_count++;
}

void function_compile(struct element *element)
{
    struct stylesheet_function *function = element->product;
    struct compiler compiler = body_compiler(&function->body);
    const struct sequence_type **type = function->callee.signature->parameters;

    ELEMENT_EACH (child, element) {
        if (child->kind == XSL_PARAM)
            compiler_declare(&compiler, element_declared_name(child))->shape =
                shape_of_type(*type++);
    }

    struct expr *body =
        element_is_abstract(element)
            ? expr_failure(element_site(element), "XTDE3052", "this function is abstract")
            : compile_content(element, compiler);
    body_set(&function->body, body, XSLT_FUNCTION_BODY, element);
}

static const struct sequence_type *result_type(const struct stylesheet_function *function)
{
    return function->callee.signature->result;
}

static struct value call_at(const struct expr *expr, const struct context *context,
                            unsigned tail_depth);

static struct value tail_call_value(const struct expr *expr, const struct context *context)
{
    if (next_tail_depth() < DEEPEST_TAIL)
        return call_at(expr, context, next_tail_depth());

    struct value *arguments = alloca((expr->count + 1) * sizeof(*arguments));
    for (size_t i = 0; i < expr->count; i++)
        arguments[i] = operand_value(expr->operands[i], context);

    pending.call = (const struct function_call *)expr;
    pending.arguments.count = 0;
    for (size_t i = 0; i < expr->count; i++)
        HEAP_ADD(pending.arguments, arguments[i]);
    return VALUE_EMPTY;
}

/* A chain of tail calls has its result converted once, so all in it must want the same. */
static void mark_tail_call(struct expr *expr, bool is_whole, void *owner)
{
    if (expr->class != &call_class)
        return;

    const struct stylesheet_function *callee = ((const struct function_call *)expr)->function;
    const struct sequence_type *type = result_type(owner);

    if (!callee->has_memo && (is_whole || type->occurrence == ANY_NUMBER) &&
        types_are_identical(type, result_type(callee)))
        expr_use_methods(expr, (struct expr_methods){tail_call_value});
}

static void function_prepare(struct stylesheet_function *function)
{
    function->title = component_title(&function->component);
    body_prepare(&function->body);
    function->checks_result = !shape_fits(function->body.expr->shape, result_type(function));
    body_visit_tails(&function->body, mark_tail_call, function);
}

static __attribute__((noinline)) struct value run_pending(struct run *run, struct call *call,
                                                          size_t count)
{
    struct stylesheet_function *function = pending.call->function;
    struct context context = {.slots = FRAME_SLOTS(&function->body.frame), .run = run};

    for (size_t i = 0; i < pending.arguments.count; i++)
        context.slots[i] = pending.arguments.items[i];
    call->callee = function->title;
    call->site = &pending.call->expr.site;
    pending.call = NULL;
    tail_calls_check(count);
    return expr_value(function->body.expr, &context);
}

static struct value convert_result(const struct stylesheet_function *function, struct value result)
{
    const struct sequence_type *type = result_type(function);

    if (value_is_item(result) && !type->item.is_narrowed && item_kind(result) & type->item.kinds)
        return result;

    expr_blame(function->body.expr);
    return value_convert(
        result, type,
        &(struct purpose){"XTTE0780", "the result of %s", function->title, .covers_casts = true});
}

static inline struct value run_body(const struct function_call *caller,
                                    const struct context *context, unsigned tail_depth)
{
    const struct stylesheet_function *function = caller->function;
    struct activation running = {{error_calls, function->title, &caller->expr.site}, tail_depth};
    bool checks = function->checks_result;

    error_calls = &running.call;
    struct value result = expr_value(function->body.expr, context);

    for (size_t count = 1; pending.call; count++) {
        checks |= pending.call->function->checks_result;
        sequence_add_all(&result, run_pending(context->run, &running.call, count));
    }

    if (checks)
        result = convert_result(function, result);
    error_calls = running.call.caller;
    return result;
}

static struct value recall(const struct function_call *call, const struct context *context)
{
    struct table *memo = &transformation_of(context)->memos[call->function->memo_index];
    const void **known = memo_find(memo, context->slots, call->expr.count);

    if (!*known) {
        struct value result = run_body(call, context, 0);

        *known = heap_copy(&result, sizeof(result));
    }
    return *(const struct value *)*known;
}

static struct value call_at(const struct expr *expr, const struct context *context,
                            unsigned tail_depth)
{
    const struct function_call *call = (const struct function_call *)expr;
    struct context inner = {.slots = FRAME_SLOTS(&call->function->body.frame), .run = context->run};

    for (size_t i = 0; i < expr->count; i++)
        inner.slots[i] = operand_value(expr->operands[i], context);

    expr_blame(expr);
    stack_check();
    return call->function->has_memo ? recall(call, &inner) : run_body(call, &inner, tail_depth);
}

static struct value call_value(const struct expr *expr, const struct context *context)
{
    return call_at(expr, context, 0);
}

/* Prepares the callee too, so a function that can be called is always ready to run. */
static void call_infer(struct expr *expr)
{
    struct function_call *call = (struct function_call *)expr;
    struct stylesheet_function *function = link_follow(call->link);

    call->function = function;
    if (function->body.state == BODY_BUILT)
        function_prepare(function);

    const struct expr *body = function->body.state == BODY_PREPARED ? function->body.expr : NULL;
    expr->shape =
        body && !function->checks_result ? body->shape : shape_of_type(result_type(function));
    if (body && !function->checks_result)
        expr->ordering = body->ordering & ~IS_IN_SUBTREE;

    /* A message in it keeps the call in place, but as in any variable it need not be evaluated. */
    if (!body || body->dependencies & expr_pinned ||
        (body->dependencies & CREATES_NODES && function->determinism == PROACTIVE))
        expr->dependencies |= CREATES_NODES;
}

static const struct expr_class call_class = {
    "stylesheet function", {call_value}, USES_RUN, .infer = call_infer};

static struct expr *build_call(const struct callee *callee, UNUSED const struct statics *statics,
                               struct site site, struct expr **arguments)
{
    size_t arity = callee->signature->arity;
    struct function_call *call = EXPR_NEW(struct function_call, &call_class, site, arity);

    for (size_t i = 0; i < arity; i++)
        call->expr.operands[i] = arguments[i];
    call->link = ((const struct linked_callee *)callee)->link;
    return &call->expr;
}

const struct callee *function_callee(struct link link)
{
    struct linked_callee *linked = HEAP_NEW(
        struct linked_callee, ((struct stylesheet_function *)link.component)->callee, link);

    linked->callee.build = build_call;
    return &linked->callee;
}

bool function_beats_extension(const struct callee *callee)
{
    const struct component *component = ((const struct linked_callee *)callee)->link.component;

    return ((const struct stylesheet_function *)component)->beats_extension;
}
