/* xsl:merge (XSLT 3.0, 15), as a stable sort of all that its sources select. */
#include "xslt/instruction/merge.h"

#include "xslt/instruction/instructions.h"
#include "xslt/instruction/sort.h"

/* Its operands are the anchors, if any, the selection and then those of its keys. */
struct merge_source {
    struct text name;
    size_t first_operand;
    struct sorting sorting;
    bool sorts_first;
};

/* The first operand is the action. */
struct merge {
    struct expr expr;
    LIST(struct merge_source) sources;
};

struct merger {
    const struct merge *merge;
    struct sorter sorter; /* of the source that is being read */
    LIST(struct value) items;
    LIST(struct value) keys; /* a row for each item */
    LIST(size_t) source_ends;
};

static struct value *row_of(const struct merger *merger, size_t index)
{
    return merger->keys.items + index * merger->sorter.plan.rule_count;
}

static void add_input(struct merger *merger, const struct merge_source *source,
                      const struct context *context)
{
    const struct expr *select = merger->merge->expr.operands[source->first_operand + 1];
    size_t first = merger->items.count;

    VALUE_EACH (item, expr_value(select, context)) {
        struct context inner = context_on(context, item);
        size_t index = merger->items.count;

        HEAP_ADD(merger->items, item);
        for (size_t i = 0; i < merger->sorter.plan.rule_count; i++)
            HEAP_ADD(merger->keys, VALUE_EMPTY);
        sorter_fill_row(&merger->sorter, &inner, row_of(merger, index));

        expr_blame(select);
        if (!source->sorts_first && index > first &&
            sort_compare(&merger->sorter.plan, row_of(merger, index - 1), row_of(merger, index)) >
                0)
            error_raise("XTDE2220", "item %zu of this input is out of order", index - first + 1);
    }
}

static void add_source(struct merger *merger, const struct merge_source *source,
                       const struct context *context)
{
    const struct expr *expr = &merger->merge->expr;
    const struct expr *anchors = expr->operands[source->first_operand];

    merger->sorter = sorter_start(&source->sorting, expr, context);
    merger->sorter.plan.error_code = "XTTE2230";

    struct value items = anchors ? expr_value(anchors, context) : VALUE_EMPTY;
    struct context inner = *context;

    inner.size = value_count(items);
    for (inner.position = 1; inner.position <= inner.size; inner.position++) {
        inner.item = value_at(items, inner.position - 1);
        add_input(merger, source, &inner);
    }
    if (!anchors)
        add_input(merger, source, context);
    HEAP_ADD(merger->source_ends, merger->items.count);
}

/* The group that starts at a place in the order. */
static struct merge_group group_at(const struct merger *merger, const uint32_t *order, size_t start)
{
    const struct value *row = row_of(merger, order[start]);
    struct merge_group group = {.merger = merger, .rows = order + start};

    for (size_t i = 0; i < merger->sorter.plan.rule_count; i++)
        sequence_add_all(&group.key,
                         row[i].type == TYPE_UNTYPED ? value_string(value_text(row[i])) : row[i]);

    for (size_t i = start; i < merger->items.count; i++) {
        if (i > start && sort_compare(&merger->sorter.plan, row, row_of(merger, order[i])) != 0)
            break;
        sequence_add(&group.items, merger->items.items[order[i]]);
    }
    return group;
}

static void check_keys_agree(const struct merge *merge, const struct context *context)
{
    struct sorter first = sorter_start(&merge->sources.items[0].sorting, &merge->expr, context);

    for (size_t i = 1; i < merge->sources.count; i++) {
        struct sorter other = sorter_start(&merge->sources.items[i].sorting, &merge->expr, context);

        if (!sorters_agree(&first, &other, context))
            error_raise_at(&merge->expr.site, "XTDE2210",
                           "the merge keys of two sources are ordered differently");
    }
}

static void merge_push(const struct expr *expr, const struct context *context,
                       struct output *output)
{
    struct merger merger = {(const struct merge *)expr};
    LIST(struct merge_group) groups = {0};

    check_keys_agree(merger.merge, context);
    LIST_EACH (source, merger.merge->sources)
        add_source(&merger, source, context);
    if (!merger.items.count)
        return;

    expr_blame(expr);
    const uint32_t *order = sort_order(&merger.sorter.plan, merger.keys.items, merger.items.count);
    for (size_t start = 0; start < merger.items.count;
         start += value_count(LIST_LAST(groups).items))
        HEAP_ADD(groups, group_at(&merger, order, start));

    struct host_state host = host_of(context);
    struct context inner = {
        .size = groups.count, .slots = context->slots, .run = context->run, .host = &host};

    LIST_EACH (group, groups) {
        host.merge_group = group;
        inner.item = value_first(group->items);
        inner.position++;
        expr_push(expr->operands[0], &inner, output);
    }
}

struct value merge_group_from(const struct merge_group *group, struct text source)
{
    const struct merger *merger = group->merger;
    size_t index = 0;
    struct value items = VALUE_EMPTY;

    while (index < merger->merge->sources.count &&
           !(source.length && text_equal(merger->merge->sources.items[index].name, source)))
        index++;
    if (index == merger->merge->sources.count)
        error_raise("XTDE3490", "there is no merge source named '%.*s'", TEXT_ARG(source));

    size_t start = index ? merger->source_ends.items[index - 1] : 0;
    for (size_t i = 0; i < value_count(group->items); i++) {
        if (group->rows[i] >= start && group->rows[i] < merger->source_ends.items[index])
            sequence_add(&items, value_at(group->items, i));
    }
    return items;
}

static unsigned merge_role(const struct expr *expr, size_t operand)
{
    unsigned role = operand == 0 ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;

    LIST_EACH (source, ((const struct merge *)expr)->sources) {
        if (operand == source->first_operand + 1 && expr->operands[source->first_operand])
            role = ROLE_NEW_FOCUS | ROLE_REPEATED;
        role |= sorting_role(&source->sorting, operand);
    }
    return role;
}

static void merge_infer(struct expr *expr)
{
    expr->shape = shape_repeated(expr->operands[0]->shape);
}

static struct expr *compile_anchors(const struct element *source, struct compiler compiler)
{
    struct expr *uris = compile_xpath(source, "for-each-source", compiler);
    struct expr *items = compile_xpath(source, "for-each-item", compiler);
    struct site site = element_site(source);

    if ((items && (uris || element_flag(source, "streamable", false))) ||
        (!uris && element_property(source, "use-accumulators")))
        element_fail(source, "XTSE3195",
                     "use-accumulators and streamable go with for-each-source, which excludes "
                     "for-each-item");
    if (!uris && element_property(source, "validation"))
        element_fail(source, "XTSE0020", "validation goes only with for-each-source");
    if (!uris)
        return items;

    uris = compile_conversion(uris, SEQUENCE_TYPE("xs:string*"), "XPTY0004", "for-each-source");
    return EXPR_WITH(&simple_map_class, site, uris,
                     expr_source_document(source, expr_with(&context_item_class, site, 0, NULL)));
}

/* A source that could be streamed gives snapshots, although it is not. */
static struct expr *compile_selection(const struct element *source, struct compiler compiler)
{
    struct expr *select = compile_xpath(source, "select", compiler);

    if (!element_flag(source, "streamable", false))
        return select;
    return callee_call(callee_find(source->statics, NAME(NO_NAME, URI_FN, "snapshot"), 1),
                       source->statics, select->site, &select);
}

struct expr *compile_merge(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:merge", {.push = merge_push}, .role = merge_role, .infer = merge_infer};
    struct merge draft = {0};
    struct operand_list operands = {0};

    check_distinct_names(element, XSL_MERGE_SOURCE, "XTSE3190");
    HEAP_ADD(operands, compile_branch(element_child(element, XSL_MERGE_ACTION),
                                      compiler_with(compiler, LOSES_RULE)));

    for (const struct element *child = element->first; child->kind == XSL_MERGE_SOURCE;
         child = child->next) {
        struct merge_source source = {element_token(child, "name"), operands.count,
                                      .sorts_first =
                                          element_flag(child, "sort-before-merge", false)};

        HEAP_ADD(operands, compile_anchors(child, compiler));
        HEAP_ADD(operands, compile_selection(child, compiler));
        source.sorting = sorting_compile(child, &operands, compiler);
        if (source.sorting.keys.count != element_count(element->first, XSL_MERGE_KEY))
            element_fail(child, "XTSE2200", "every merge source needs the same number of keys");
        HEAP_ADD(draft.sources, source);
    }

    struct merge *merge = INSTRUCTION_OF_LIST(struct merge, &class, element, operands);
    merge->sources = draft.sources;
    return &merge->expr;
}
