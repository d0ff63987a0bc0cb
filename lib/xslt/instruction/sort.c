#include "xslt/instruction/sort.h"

#include <math.h>

#include "xslt/instruction/instructions.h"
#include "xslt/instruction/text.h"

/* The operands of each key. */
enum {
    KEY_VALUE,
    KEY_COLLATION,
    KEY_ORDER,
    KEY_LANGUAGE,
    KEY_CASE_ORDER,
    KEY_DATA_TYPE,
    KEY_STABLE,
    KEY_OPERANDS
};

/* The first operand is the items. */
struct sort {
    struct expr expr;
    struct sorting sorting;
};

static struct expr *compile_key_value(const struct element *key, struct compiler compiler)
{
    struct site site = element_site(key);
    bool is_given = key->first || element_property(key, "select");
    struct expr *value =
        is_given ? compile_select_or_content(
                       key, compiler_with(compiler, LOSES_RULE | LOSES_MODE | IS_TEMPORARY))
                 : expr_with(&context_item_class, site, 0, NULL);

    return element_is_backwards(key) ? expr_first_atom(value)
                                     : EXPR_WITH(&atomize_class, site, value);
}

struct sorting sorting_compile(const struct element *element, struct operand_list *operands,
                               struct compiler compiler)
{
    static const char *const attributes[] = {"collation",  "order",     "lang",
                                             "case-order", "data-type", "stable"};
    struct sorting sorting = {operands->count};

    ELEMENT_EACH (key, element) {
        if (key->kind != XSL_SORT && key->kind != XSL_MERGE_KEY)
            continue;
        if (sorting.keys.count && element_property(key, "stable"))
            element_fail(key, "XTSE1017", "only the first xsl:sort can have the attribute stable");

        HEAP_ADD(sorting.keys, key);
        HEAP_ADD(*operands, compile_key_value(key, compiler));
        for (size_t i = 0; i < COUNT_OF(attributes); i++)
            HEAP_ADD(*operands, compile_avt(key, attributes[i], compiler));
    }
    return sorting;
}

unsigned sorting_role(const struct sorting *sorting, size_t operand)
{
    size_t offset = operand - sorting->first_operand;
    bool is_value =
        offset < sorting->keys.count * KEY_OPERANDS && offset % KEY_OPERANDS == KEY_VALUE;

    return is_value ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;
}

static struct expr *const *key_operands(const struct sorter *sorter, size_t key)
{
    return sorter->expr->operands + sorter->sorting->first_operand + key * KEY_OPERANDS;
}

const struct collation *avt_collation(const struct expr *avt, const struct context *context,
                                      const struct statics *statics, const char *code)
{
    const struct collation *collation = statics->collation;
    struct text uri = avt_text(avt, context);

    if (avt && !collation_find(uri, &collation) &&
        !collation_find(text_of(resolve_uri(uri, statics->base_uri)), &collation))
        error_raise_at(&avt->site, code, "there is no collation '%.*s'", TEXT_ARG(uri));
    return collation;
}

static struct sort_rule read_rule(struct expr *const *operands, const struct element *key,
                                  const struct context *context)
{
    static const char *const case_orders[] = {"", "upper-first", "lower-first"};
    struct sort_rule rule = {
        avt_collation(operands[KEY_COLLATION], context, key->statics, "XTDE1035"),
        avt_choice(operands[KEY_ORDER], context, "ascending|descending") == 1};
    struct text language = avt_language(operands[KEY_LANGUAGE], context);
    int case_order = avt_choice(operands[KEY_CASE_ORDER], context, "upper-first|lower-first");

    avt_flag(operands[KEY_STABLE], context); /* only to check it: every sort is stable */
    if (!operands[KEY_COLLATION] && (language.length || case_order >= 0))
        rule.collation = collation_for_language(language, text_of(case_orders[case_order + 1]));
    return rule;
}

/* A data type with a namespace is one that we do not know, and changes nothing. */
static enum key_type read_type(const struct expr *avt, const struct element *key,
                               const struct context *context)
{
    const struct name *name = NULL;

    if (!avt || (scope_resolve_eqname(key->statics->scope, avt_text(avt, context), NO_NAME,
                                      &name) == NAME_RESOLVED &&
                 name->uri != NO_NAME))
        return KEY_AS_IT_IS;
    return avt_choice(avt, context, "text|number") ? KEY_AS_NUMBER : KEY_AS_TEXT;
}

struct sorter sorter_start(const struct sorting *sorting, const struct expr *expr,
                           const struct context *context)
{
    size_t count = sorting->keys.count;
    struct sort_rule *rules = HEAP_ARRAY(struct sort_rule, count);
    struct sorter sorter = {
        sorting, expr, {rules, count, "XTDE1030"}, HEAP_ARRAY(enum key_type, count)};

    for (size_t i = 0; i < count; i++) {
        rules[i] = read_rule(key_operands(&sorter, i), sorting->keys.items[i], context);
        sorter.types[i] =
            read_type(key_operands(&sorter, i)[KEY_DATA_TYPE], sorting->keys.items[i], context);
    }
    return sorter;
}

void sorter_fill_row(const struct sorter *sorter, const struct context *context, struct value *row)
{
    for (size_t i = 0; i < sorter->plan.rule_count; i++) {
        const struct expr *expr = key_operands(sorter, i)[KEY_VALUE];
        struct value key = expr_value(expr, context);

        if (value_count(key) > 1)
            error_raise_at(&expr->site, "XTTE1020",
                           "a sort key must be one value or none, but is %s", value_describe(key));

        if (sorter->types[i] == KEY_AS_TEXT)
            key = value_string(item_string(key));
        else if (sorter->types[i] == KEY_AS_NUMBER)
            key = value_double(value_is_empty(key) ? NAN : atomic_to_double(key));
        row[i] = key;
    }
}

bool sorters_agree(const struct sorter *left, const struct sorter *right,
                   const struct context *context)
{
    for (size_t key = 0; key < left->plan.rule_count; key++) {
        if (left->plan.rules[key].collation != right->plan.rules[key].collation ||
            left->plan.rules[key].descending != right->plan.rules[key].descending)
            return false;

        for (size_t i = KEY_LANGUAGE; i < KEY_STABLE; i++) {
            if (!text_equal(text_trim(avt_text(key_operands(left, key)[i], context)),
                            text_trim(avt_text(key_operands(right, key)[i], context))))
                return false;
        }
    }
    return true;
}

static struct value sort_value(const struct expr *expr, const struct context *context)
{
    struct value items = expr_value(expr->operands[0], context);
    struct sorter sorter = sorter_start(&((const struct sort *)expr)->sorting, expr, context);
    struct context inner = *context;

    inner.size = value_count(items);
    if (!inner.size)
        return items;

    struct value *keys = HEAP_ARRAY(struct value, inner.size * sorter.plan.rule_count);
    for (size_t i = 0; i < inner.size; i++) {
        inner.item = value_at(items, i);
        inner.position = i + 1;
        sorter_fill_row(&sorter, &inner, keys + i * sorter.plan.rule_count);
    }

    expr_blame(expr);
    return sort_sequence(&sorter.plan, keys, items);
}

static unsigned sort_role(const struct expr *expr, size_t operand)
{
    return sorting_role(&((const struct sort *)expr)->sorting, operand);
}

static void sort_infer(struct expr *expr)
{
    expr->shape = expr->operands[0]->shape;
}

struct expr *compile_sorted(const struct element *element, struct expr *items,
                            struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:sort", {sort_value}, .role = sort_role, .infer = sort_infer};
    struct operand_list operands = {0};

    if (!element_child(element, XSL_SORT))
        return items;

    HEAP_ADD(operands, items);
    struct sorting sorting = sorting_compile(element, &operands, compiler);
    struct sort *sort = INSTRUCTION_OF_LIST(struct sort, &class, element, operands);

    sort->sorting = sorting;
    return &sort->expr;
}

struct expr *compile_perform_sort(const struct element *element, struct compiler compiler)
{
    return compile_sorted(element, compile_select_or_content(element, compiler), compiler);
}
