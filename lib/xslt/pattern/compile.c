/* From the expression that a pattern reads like to its matchers (XSLT 3.0, 5.5.2 and 6.5). */
#include "xdm/stack.h"
#include "xslt/declaration/global.h"
#include "xslt/library/library.h"
#include "xslt/pattern/pattern.h"

#define KINDS_CHILD                                                                                \
    (KINDS_NODE &                                                                                  \
     ~(NODE_KIND(NODE_DOCUMENT) | NODE_KIND(NODE_ATTRIBUTE) | NODE_KIND(NODE_NAMESPACE)))

static const struct matcher anchor = {MATCH_ANCHOR, .test = {KINDS_NODE}};

static struct matcher *convert(struct operand_list *operands, struct expr *expr,
                               const struct matcher *upper);

static noreturn void refuse(const struct expr *expr)
{
    const struct site *site = &expr->site;

    error_raise_at(site, "XTSE0340", "'%.*s' is not allowed in a pattern",
                   (int)(site->end - site->start), site->source->text.data + site->start);
}

static struct matcher *matcher_new(enum matcher_kind kind, struct item_type test,
                                   const struct matcher *upper)
{
    return HEAP_NEW(struct matcher, kind, .test = test, .upper = upper, .priority = 0.5);
}

static struct matcher *filter_around(const struct matcher *left)
{
    struct matcher *matcher = matcher_new(MATCH_FILTER, left->test, NULL);

    matcher->left = left;
    return matcher;
}

static struct matcher *with_operand(struct matcher *matcher, struct operand_list *operands,
                                    struct expr *operand)
{
    if (!matcher->operand_count++)
        matcher->first_operand = (uint32_t)operands->count;
    HEAP_ADD(*operands, operand);
    matcher->priority = 0.5;
    return matcher;
}

static double test_priority(const struct item_type *test)
{
    if (test->element)
        return test_priority(test->element);
    if (test->name || test->annotation)
        return test->name && test->annotation ? 0.25 : 0;
    return test->uri || test->local ? -0.25 : -0.5;
}

static struct matcher *convert_step(const struct step *step, const struct matcher *upper)
{
    struct matcher *matcher = matcher_new(MATCH_STEP, step->test, upper);
    bool is_first = !upper || upper == &anchor;

    matcher->axis = step->axis;
    if (is_first && step->is_abbreviated && step->test.kinds == NODE_KIND(NODE_DOCUMENT))
        matcher->axis = AXIS_SELF;

    if (matcher->axis == AXIS_CHILD || matcher->axis == AXIS_DESCENDANT)
        matcher->test.kinds &= KINDS_CHILD;
    else if (matcher->axis == AXIS_ATTRIBUTE)
        matcher->test.kinds &= NODE_KIND(NODE_ATTRIBUTE);
    else if (matcher->axis == AXIS_NAMESPACE)
        matcher->test.kinds &= NODE_KIND(NODE_NAMESPACE);
    else if (matcher->axis > AXIS_SELF)
        refuse(&step->expr);

    if (is_first)
        matcher->priority = test_priority(&step->test);
    return matcher;
}

static bool is_variable(const struct expr *expr)
{
    return expr->class == &reference_class || expr->class == &global_class;
}

static bool is_rooting_call(const struct expr *expr)
{
    const struct site *site = &expr->site;

    if (expr_calls(expr, "root")) {
        struct text text = {site->source->text.data + site->start, site->end - site->start - 1};

        return text_ends_with(text_trim(text), TEXT("("));
    }
    if (!expr_calls(expr, "key") && !expr_calls(expr, "id") && !expr_calls(expr, "doc") &&
        !expr_calls(expr, "element-with-id"))
        return false;

    for (size_t i = 0; i < expr->count; i++) {
        const struct expr *argument = expr->operands[i];

        if (argument->class == &conversion_class)
            argument = argument->operands[0];

        bool is_implied = argument->site.start == site->start;
        if (!is_implied &&
            (argument->parenthesized || !(is_variable(argument) || expr_constant(argument))))
            return false;
    }
    return true;
}

/* What does not depend on the steps before it, and so can only start a path. */
static bool is_rooted(const struct expr *expr)
{
    while (expr->class == &filter_class)
        expr = expr->operands[0];
    return expr->class == &root_class || is_variable(expr) || is_rooting_call(expr);
}

/* As far as can be told before the predicate is prepared. */
static bool is_never_a_number(const struct expr *expr)
{
    const struct expr_methods *methods = &expr->class->methods;

    if (expr->class == &order_class || expr->class == &filter_class)
        return is_never_a_number(expr->operands[0]);
    if (expr->class == &path_class)
        return is_never_a_number(expr->operands[1]);
    if (expr_builtin(expr))
        return !(((const struct builtin_call *)expr)->signature->result->item.kinds &
                 KINDS_NUMERIC);
    return expr->class == &step_class || expr->class == &union_class ||
           expr->class == &value_comparison_class || expr->class == &general_comparison_class ||
           (methods->test && !methods->value && !methods->each && !methods->push);
}

/* Whether the predicates count the siblings of a node, or else need no position at all. */
static bool filters_simply(const struct expr *filter)
{
    const struct expr *base = filter;
    bool needs_position = false;

    for (; base->class == &filter_class; base = base->operands[0])
        needs_position |= !is_never_a_number(base->operands[1]) ||
                          expr_asks_for(base->operands[1], USES_POSITION | USES_SIZE);
    return !needs_position || expr_step_on(base, AXIS_CHILD) ||
           expr_step_on(base, AXIS_ATTRIBUTE) || expr_step_on(base, AXIS_SELF);
}

/* The general way is to evaluate it. It is converted only to check it, and for its test. */
static struct matcher *convert_whole(struct operand_list *operands, struct expr *expr,
                                     const struct matcher *upper)
{
    struct expr *base = expr;

    while (base->class == &filter_class)
        base = base->operands[0];

    struct item_type test = convert(&(struct operand_list){0}, base, upper)->test;
    if (is_rooted(base) && (!upper || upper == &anchor))
        return with_operand(matcher_new(MATCH_MEMBER, test, NULL), operands, expr);
    return with_operand(matcher_new(MATCH_SELECTION, test, upper), operands, expr);
}

static struct matcher *convert_filter(struct operand_list *operands, struct expr *expr,
                                      const struct matcher *upper)
{
    if (!filters_simply(expr))
        return convert_whole(operands, expr, upper);

    struct expr *base = expr->operands[0];
    struct matcher *matcher = convert(operands, base, upper);
    bool counts_siblings = base->class == &step_class &&
                           (matcher->axis == AXIS_CHILD || matcher->axis == AXIS_ATTRIBUTE);

    if (base->class != &filter_class && !counts_siblings)
        matcher = filter_around(matcher);
    return with_operand(matcher, operands, expr->operands[1]);
}

static struct matcher *convert_rooted(struct operand_list *operands, struct expr *expr,
                                      const struct matcher *upper)
{
    struct item_type test = {expr->class == &root_class ? NODE_KIND(NODE_DOCUMENT) : KINDS_NODE};

    if (upper && upper != &anchor)
        return with_operand(matcher_new(MATCH_SELECTION, test, upper), operands, expr);
    if (expr->class != &root_class)
        return with_operand(matcher_new(MATCH_MEMBER, test, NULL), operands, expr);

    struct matcher *matcher = matcher_new(MATCH_FILTER, test, NULL);
    matcher->priority = -0.5;
    return matcher;
}

static struct matcher *convert_path(struct operand_list *operands, struct expr *path,
                                    const struct matcher *upper)
{
    struct expr *right = path->operands[1];

    if (is_rooted(right) && !right->parenthesized)
        refuse(right);

    /* The grammar has no `a/(.//b)`, but stylesheets that were written for Saxon do. */
    struct expr *before = path->operands[0];
    bool stays = upper && upper != &anchor && before->class == &context_item_class;

    struct matcher *matcher =
        convert(operands, right, stays ? upper : convert(operands, before, upper));
    if (matcher->kind == MATCH_EITHER)
        matcher = filter_around(matcher); /* so that it is not split into two rules */
    matcher->priority = 0.5;
    return matcher;
}

static struct matcher *convert_pair(struct operand_list *operands, struct expr *expr,
                                    const struct matcher *upper)
{
    bool is_union = expr->class == &union_class;
    const struct matcher *left = convert(operands, expr->operands[0], is_union ? upper : &anchor);
    const struct matcher *right = convert(operands, expr->operands[1], is_union ? upper : &anchor);
    struct matcher *matcher;

    if (is_union) {
        matcher = matcher_new(MATCH_EITHER,
                              (struct item_type){left->test.kinds | right->test.kinds}, NULL);
    } else {
        matcher = matcher_new(expr->class == &intersect_class ? MATCH_BOTH : MATCH_ONLY_LEFT,
                              left->test, upper);
        matcher->priority = left->priority;
    }

    matcher->left = left;
    matcher->right = right;
    return matcher;
}

static struct matcher *convert(struct operand_list *operands, struct expr *expr,
                               const struct matcher *upper)
{
    const struct expr_class *class = expr->class;

    stack_check();
    if (class == &step_class)
        return convert_step((const struct step *)expr, upper);
    if (class == &filter_class)
        return convert_filter(operands, expr, upper);
    if (class == &order_class && expr->operands[0]->class == &path_class)
        return convert_path(operands, expr->operands[0], upper);
    if (class == &union_class || class == &intersect_class || class == &except_class)
        return convert_pair(operands, expr, upper);
    if (!is_rooted(expr))
        refuse(expr);
    return convert_rooted(operands, expr, upper);
}

/* `.` and its predicates; NULL for any other pattern. */
static struct matcher *convert_predicate_pattern(struct operand_list *operands, struct expr *expr)
{
    struct matcher *matcher = NULL;

    if (expr->class == &context_item_class && !expr->parenthesized) {
        matcher = matcher_new(MATCH_FILTER, (struct item_type){KINDS_ANY}, NULL);
        matcher->priority = -1;
    } else if (expr->class == &filter_class && !expr->parenthesized) {
        matcher = convert_predicate_pattern(operands, expr->operands[0]);
        if (matcher)
            with_operand(matcher, operands, expr->operands[1])->priority = 1;
    }
    return matcher;
}

/* An error in a pattern only makes it not match, so a key that is misspelt is refused at once. */
static void check_key(const struct expr *call)
{
    const struct expr *argument = call->operands[0];
    const struct value *name =
        expr_constant(argument->count == 1 ? argument->operands[0] : argument);

    expr_blame(call);
    if (argument->class == &conversion_class && name && type_is_textual(name->type))
        argument_component(*name, (struct builtin_call *)call, COMPONENT_KEY, "XTDE1260");
}

static void check_calls(const struct expr *expr)
{
    static const char *const forbidden[][2] = {
        {"current-group", "XTSE1060"},
        {"current-grouping-key", "XTSE1070"},
        {"current-merge-group", "XTSE3470"},
        {"current-merge-key", "XTSE3500"},
    };

    stack_check();
    for (size_t i = 0; expr_builtin(expr) && i < COUNT_OF(forbidden); i++) {
        if (expr_calls(expr, forbidden[i][0]))
            error_raise_at(&expr->site, forbidden[i][1], "%s() is not allowed in a pattern",
                           forbidden[i][0]);
    }
    if (expr_calls(expr, "key"))
        check_key(expr);

    for (size_t i = 0; i < expr->count; i++) {
        if (expr->operands[i])
            check_calls(expr->operands[i]);
    }
}

static struct expr *parse(const struct source *source, const struct surroundings *surroundings)
{
    struct error_trap trap;

    ERROR_TRY (&trap) {
        struct expr *expr = xpath_parse(source, surroundings);

        error_untrap(&trap);
        return expr;
    }

    if (error_is(trap.error, "XPST0003"))
        error_raise_at(&trap.error->site, "XTSE0340", "%s", trap.error->message);
    error_throw(trap.error);
}

struct expr *compile_pattern(const struct element *element, const char *attribute,
                             struct compiler compiler)
{
    const struct source *source = element_property(element, attribute);
    struct variable *current = NULL;
    struct surroundings surroundings = {element->statics, compiler.frame, compiler.variables,
                                        &current};
    unsigned first_own = compiler.frame->slot_count;

    if (!source)
        return NULL;

    struct expr *expr = parse(source, &surroundings);
    struct operand_list operands = {0};

    check_calls(expr);
    const struct matcher *matcher = convert_predicate_pattern(&operands, expr);

    if (!matcher)
        matcher = convert(&operands, expr, NULL);

    struct pattern *pattern =
        INSTRUCTION_OF_LIST(struct pattern, &pattern_class, element, operands);
    pattern->expr.site = expr->site;
    pattern->expr.binds = current;
    pattern->matcher = matcher;
    pattern->first_own_slot = first_own;
    if (current)
        current->shape.occurrence = EXACTLY_ONE;
    return &pattern->expr;
}

void pattern_compile_body(struct body *body, const struct element *element)
{
    body_set(body, compile_pattern(element, "match", body_compiler(body)), XSLT_PATTERN_BODY,
             element);
}

static void add_alternatives(struct alternatives *alternatives, const struct matcher *matcher,
                             bool splits)
{
    stack_check();
    if (splits && matcher->kind == MATCH_EITHER) {
        add_alternatives(alternatives, matcher->left, splits);
        add_alternatives(alternatives, matcher->right, splits);
    } else {
        HEAP_ADD(*alternatives, (struct alternative){matcher, matcher->priority});
    }
}

struct alternatives pattern_alternatives(const struct expr *pattern, bool splits)
{
    struct alternatives alternatives = {0};

    add_alternatives(&alternatives, pattern_matcher(pattern), splits);
    return alternatives;
}
