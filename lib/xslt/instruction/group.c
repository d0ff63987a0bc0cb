/* xsl:for-each-group (XSLT 3.0, 14). */
#include "xdm/atomic_table.h"
#include "xdm/deep_equal.h"
#include "xpath/focus.h"
#include "xslt/instruction/instructions.h"
#include "xslt/instruction/sort.h"
#include "xslt/pattern/pattern.h"

/* The first two are in the order that focus_run() wants. */
enum {
    GROUPING_POPULATION,
    GROUPING_CRITERION, /* the key or the pattern */
    GROUPING_COLLATION,
    GROUPING_BODY
};

enum grouping_kind {
    GROUP_BY,
    GROUP_ADJACENT,
    GROUP_STARTING_WITH,
    GROUP_ENDING_WITH
};

struct grouping {
    struct expr expr;
    enum grouping_kind kind;
    bool is_composite;
    const struct statics *statics;
    struct sorting sorting;
};

struct formed_group {
    struct group group;
    size_t last_position; /* of its last item */
};

struct grouper {
    const struct grouping *grouping;
    struct context context; /* on the item that is being placed in a slice */
    struct atomic_table keys;
    LIST(struct formed_group) groups;
};

static const char *const criteria[] = {"group-by", "group-adjacent", "group-starting-with",
                                       "group-ending-with"};

static void add_by_key(struct grouper *grouper, const struct context *focus, struct value key)
{
    size_t number = atomic_table_enter(&grouper->keys, key);

    if (number == grouper->groups.count)
        HEAP_ADD(grouper->groups, (struct formed_group){{.key = key, .has_key = true}});

    struct formed_group *formed = &grouper->groups.items[number];
    if (formed->last_position != focus->position)
        sequence_add(&formed->group.items, focus->item);
    formed->last_position = focus->position;
}

static bool place_by_keys(void *state, struct value item)
{
    struct focus_loop *loop = focus_move(state, item);
    struct grouper *grouper = loop->state;
    struct value keys = expr_value(loop->body, &loop->context);

    if (grouper->grouping->is_composite) {
        add_by_key(grouper, &loop->context, keys);
        return true;
    }

    VALUE_EACH (key, keys)
        add_by_key(grouper, &loop->context, key);
    return true;
}

/* The other kinds of grouping cut the population into slices. */
static void extend_slice(struct grouper *grouper, bool starts_anew, struct group fresh)
{
    if (starts_anew || !grouper->groups.count)
        HEAP_ADD(grouper->groups, (struct formed_group){fresh});
    LIST_LAST(grouper->groups).last_position = grouper->context.position;
}

static void place_by_neighbour(struct grouper *grouper, const struct expr *criterion)
{
    struct value key = expr_value(criterion, &grouper->context);

    if (!grouper->grouping->is_composite && !value_is_item(key))
        error_raise_at(&criterion->site, "XTTE1100",
                       "group-adjacent must give one value, but gives %s", value_describe(key));

    bool differs = grouper->groups.count &&
                   !deep_equal(key, LIST_LAST(grouper->groups).group.key, grouper->keys.collation);
    extend_slice(grouper, differs, (struct group){.key = key, .has_key = true});
}

static void cut_slices(struct grouper *grouper, struct value population)
{
    size_t start = 0;

    LIST_EACH (formed, grouper->groups) {
        formed->group.items = value_slice(population, start, formed->last_position - start);
        start = formed->last_position;
    }
}

static void group_in_slices(struct grouper *grouper, struct value population)
{
    const struct expr *criterion = grouper->grouping->expr.operands[GROUPING_CRITERION];
    enum grouping_kind kind = grouper->grouping->kind;
    struct context *context = &grouper->context;
    bool has_ended = false;

    context->size = value_count(population);
    for (context->position = 1; context->position <= context->size; context->position++) {
        context->item = value_at(population, context->position - 1);
        if (kind == GROUP_ADJACENT) {
            place_by_neighbour(grouper, criterion);
        } else {
            bool matches = expr_test(criterion, context);

            extend_slice(grouper, kind == GROUP_STARTING_WITH ? matches : has_ended,
                         (struct group){0});
            has_ended = matches;
        }
    }

    cut_slices(grouper, population);
}

static void focus_on_group(struct context *context, struct host_state *host,
                           const struct group *group, size_t index)
{
    host->group = group;
    context->item = value_first(group->items);
    context->position = index + 1;
}

/* The order of the groups, or NULL for that of first appearance. */
static const uint32_t *sort_groups(const struct grouper *grouper, const struct context *outer,
                                   struct context *inner, struct host_state *host)
{
    const struct grouping *grouping = grouper->grouping;
    size_t width = grouping->sorting.keys.count;

    if (!width || !grouper->groups.count)
        return NULL;

    struct sorter sorter = sorter_start(&grouping->sorting, &grouping->expr, outer);
    struct value *keys = HEAP_ARRAY(struct value, grouper->groups.count * width);

    for (size_t i = 0; i < grouper->groups.count; i++) {
        focus_on_group(inner, host, &grouper->groups.items[i].group, i);
        sorter_fill_row(&sorter, inner, keys + i * width);
    }

    expr_blame(&grouping->expr);
    return sort_order(&sorter.plan, keys, grouper->groups.count);
}

static void grouping_push(const struct expr *expr, const struct context *context,
                          struct output *output)
{
    const struct grouping *grouping = (const struct grouping *)expr;
    struct grouper grouper = {grouping, *context};
    struct host_state host = host_of(context);
    struct context inner = *context;

    grouper.keys.collation =
        avt_collation(expr->operands[GROUPING_COLLATION], context, grouping->statics, "XTDE1110");
    if (grouping->kind == GROUP_BY)
        focus_run(expr, context, place_by_keys, NULL, &grouper);
    else
        group_in_slices(&grouper, expr_value(expr->operands[GROUPING_POPULATION], context));

    inner.host = &host;
    inner.size = grouper.groups.count;
    const uint32_t *order = sort_groups(&grouper, context, &inner, &host);

    for (size_t i = 0; i < grouper.groups.count; i++) {
        focus_on_group(&inner, &host, &grouper.groups.items[order ? order[i] : i].group, i);
        expr_push(expr->operands[GROUPING_BODY], &inner, output);
    }
}

static unsigned grouping_role(const struct expr *expr, size_t operand)
{
    if (operand == GROUPING_CRITERION || operand == GROUPING_BODY)
        return ROLE_NEW_FOCUS | ROLE_REPEATED;
    return sorting_role(&((const struct grouping *)expr)->sorting, operand);
}

static void grouping_infer(struct expr *expr)
{
    expr->shape = shape_repeated(expr->operands[GROUPING_BODY]->shape);
}

static enum grouping_kind kind_of(const struct element *element)
{
    enum grouping_kind kind = GROUP_BY;
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(criteria); i++) {
        if (element_property(element, criteria[i])) {
            kind = i;
            count++;
        }
    }

    if (count != 1)
        element_fail(element, "XTSE1080",
                     "xsl:for-each-group needs exactly one of its four group- attributes");
    if (kind > GROUP_ADJACENT &&
        (element_property(element, "collation") || element_property(element, "composite")))
        element_fail(element, "XTSE1090", "collation and composite do not go with %s",
                     criteria[kind]);
    return kind;
}

struct expr *compile_for_each_group(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {"xsl:for-each-group",
                                            {.push = grouping_push},
                                            .role = grouping_role,
                                            .infer = grouping_infer};
    enum grouping_kind kind = kind_of(element);
    struct operand_list operands = {0};

    HEAP_ADD(operands, compile_xpath(element, "select", compiler));
    HEAP_ADD(operands, kind > GROUP_ADJACENT
                           ? compile_pattern(element, criteria[kind], compiler)
                           : EXPR_WITH(&atomize_class, element_site(element),
                                       compile_xpath(element, criteria[kind], compiler)));
    HEAP_ADD(operands, compile_avt(element, "collation", compiler));
    HEAP_ADD(operands, compile_content(element, compiler_with(compiler, LOSES_RULE)));

    struct sorting sorting = sorting_compile(element, &operands, compiler);
    struct grouping *grouping = INSTRUCTION_OF_LIST(struct grouping, &class, element, operands);

    grouping->kind = kind;
    grouping->is_composite = element_flag(element, "composite", false);
    grouping->statics = element->statics;
    grouping->sorting = sorting;
    return &grouping->expr;
}
