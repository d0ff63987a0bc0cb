/* Attribute sets (XSLT 3.0, 10.2). */
#include "xdm/stack.h"
#include "xslt/declaration/declarations.h"
#include "xslt/declaration/template.h"

enum {
    CALLS_SEARCHED = 4
};

struct attribute_set {
    struct component component;
    struct body body;
    const char *title;
    LIST(struct link) used; /* by its own use-attribute-sets */
    bool is_being_checked;
    bool is_checked;
};

struct set_use {
    struct expr expr;
    struct link link;
    unsigned changes;
};

struct set_call {
    struct call call;
    struct value item;
};

void attribute_set_declare(struct element *element)
{
    if (element_is_abstract(element) &&
        (element->first || element_property(element, "use-attribute-sets")))
        element_fail(element, "XTSE0010", "an abstract attribute set cannot have attributes");
    component_declare(element, COMPONENT_ATTRIBUTE_SET, element_declared_name(element), 0,
                      sizeof(struct attribute_set));
}

/* An attribute may hold an element that uses the same set. On the same item, that never ends. */
static void check_not_circular(const struct attribute_set *set, struct value item)
{
    const struct call *call = error_calls;

    for (size_t i = 0; call && i < CALLS_SEARCHED; i++, call = call->caller) {
        if (call->callee == set->title && !value_is_atomic(item) &&
            node_same(((const struct set_call *)call)->item, item))
            error_raise("XTDE0640", "the %s depends on itself", set->title);
    }
}

static void use_push(const struct expr *expr, const struct context *context, struct output *output)
{
    const struct set_use *use = (const struct set_use *)expr;
    struct attribute_set *set = link_follow(use->link);
    const struct expr *body = body_ready(&set->body);
    struct host_state host = host_for_call(context, use->changes);
    struct context inner = {context->item, context->position,
                            context->size, FRAME_SLOTS(&set->body.frame),
                            context->run,  &host};
    struct set_call running = {{error_calls, set->title, &expr->site}, context->item};

    expr_blame(expr);
    check_not_circular(set, context->item);
    error_calls = &running.call;
    stack_check();
    expr_push(body, &inner, output);
    error_calls = running.call.caller;
}

static void use_infer(struct expr *expr)
{
    expr->dependencies |=
        dependencies_of_call(((const struct set_use *)expr)->link.component->package->stylesheet);
    expr->shape = (struct shape){NODE_KIND(NODE_ATTRIBUTE), ANY_NUMBER};
}

void attribute_sets_use(const struct element *element, struct compiler compiler,
                        struct operand_list *instructions)
{
    static const struct expr_class class = {
        "use-attribute-sets", {.push = use_push}, .infer = use_infer};
    struct text token;

    for (struct text rest = element_token(element, "use-attribute-sets");
         text_next_word(&rest, &token);) {
        struct set_use *use = EXPR_NEW(struct set_use, &class, element_site(element), 0);
        const struct name *name = NULL;

        if (scope_resolve_eqname(element->statics->scope, token, NO_NAME, &name) != NAME_MALFORMED)
            use->link = package_link(element_package(element), COMPONENT_ATTRIBUTE_SET,
                                     element_resolve(element, token), 0);
        if (!use->link.component)
            element_fail(element, "XTSE0710", "there is no attribute set named '%.*s'",
                         TEXT_ARG(token));

        use->changes = compiler.changes;
        HEAP_ADD(*instructions, &use->expr);
    }
}

static void add_uses(struct attribute_set *set, const struct element *element,
                     struct operand_list *instructions)
{
    size_t first = instructions->count;

    attribute_sets_use(element, body_compiler(&set->body), instructions);
    for (size_t i = first; i < instructions->count; i++) {
        struct link link = ((const struct set_use *)instructions->items[i])->link;

        if (element_flag(element, "streamable", false) &&
            !element_flag(component_element(link.component), "streamable", false))
            element_fail(element, "XTSE0730",
                         "a streamable attribute set can use only streamable ones");
        HEAP_ADD(set->used, link);
    }
}

void attribute_set_finish(struct component *component)
{
    struct attribute_set *set = (struct attribute_set *)component;
    const struct element *last = component_element(component);
    struct operand_list instructions = {0};

    LIST_EACH (element, component->declarations) {
        if (!text_equal(element_token(*element, "visibility"), element_token(last, "visibility")))
            element_fail(last, "XTSE0020",
                         "all declarations of an attribute set need the same visibility");
        if (streaming_change(*element) != streaming_change(last))
            element_fail(last, "XTSE0020",
                         "only some declarations of this attribute set are streamable");

        add_uses(set, *element, &instructions);
        HEAP_ADD(instructions, compile_content(*element, body_compiler(&set->body)));
    }

    struct expr *body =
        element_is_abstract(last)
            ? expr_failure(element_site(last), "XTDE3052", "this attribute set is abstract")
            : expr_sequence(element_site(last), instructions.count, instructions.items);
    set->title = component_title(component);
    body_set(&set->body, body, XSLT_OTHER_BODY, last);
    body_note_size(&set->body, component->package->stylesheet);
}

/* XSLT 2.0 has a static error for this, but none for a cycle that overriding has closed. */
static void check_for_cycle(struct attribute_set *set, const struct package *package, bool has_left)
{
    has_left |= set->component.package != package;
    if (set->is_being_checked)
        element_fail(component_element(&set->component), has_left ? "XTDE0640" : "XTSE0720",
                     "the %s uses itself", set->title);
    if (set->is_checked && set->component.package == package)
        return;

    stack_check();
    set->is_being_checked = true;
    LIST_EACH (link, set->used)
        check_for_cycle(link_follow(*link), package, has_left);
    set->is_being_checked = false;
    set->is_checked = true;
}

void attribute_set_compile(struct element *element)
{
    check_for_cycle(element->product, element_package(element), false);
}
