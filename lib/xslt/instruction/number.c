/* xsl:number (XSLT 3.0, 12). */
#include "xdm/number.h"

#include <math.h>

#include "xslt/declaration/function.h"
#include "xslt/instruction/instructions.h"
#include "xslt/instruction/number_format.h"
#include "xslt/instruction/text.h"
#include "xslt/pattern/pattern.h"
#include "xslt/pattern/rank.h"

/* The attributes of the format follow. */
enum {
    NUMBER_VALUE,
    NUMBER_SELECT,
    NUMBER_COUNT,
    NUMBER_FROM,
    NUMBER_OPERANDS
};

enum {
    MOST_VARIANTS = 1000,
    LARGEST_VARIANT = 100
};

enum number_level {
    LEVEL_SINGLE,
    LEVEL_MULTIPLE,
    LEVEL_ANY
};

struct numberer {
    struct expr expr;
    enum number_level level;
    bool is_backwards;
    const struct list_format *format;
    struct table variants;
};

/* A pattern or, where there is none, likeness to a node. */
struct counting {
    const struct expr *pattern;
    const struct context *context;
    struct value like;
    struct table *variants;
};

static bool counts(void *state, struct value node)
{
    const struct counting *counting = state;

    if (counting->pattern) {
        struct context context = context_on(counting->context, node);

        return expr_test(counting->pattern, &context);
    }

    const struct name *name = node_name(node);
    const struct name *wanted = node_name(counting->like);
    return node_kind(node) == node_kind(counting->like) &&
           (name && wanted ? name_equal(name, wanted) : name == wanted);
}

/* Numbers the values that a pattern's variables have had; false when there have been too many. */
static bool find_variant(const struct counting *counting, uint32_t *variant)
{
    const struct pattern *pattern = (const struct pattern *)counting->pattern;
    size_t count = 2 * pattern->outer_uses.count;
    struct value *values = alloca((count + 1) * sizeof(*values));
    size_t size = 0;

    /* Nodes that are only atomized are alike when their values are. */
    for (size_t i = 0; i < count; i += 2) {
        const struct outer_use *use = &pattern->outer_uses.items[i / 2];
        struct value value = variable_value(use->variable, counting->context);
        bool is_atomized = use->is_atomized && value_is_node(value);

        values[i] = is_atomized ? node_atomize(value) : value;
        values[i + 1] = value_boolean(is_atomized);
        size += value_count(value);
    }
    if (size > LARGEST_VARIANT || counting->variants->count > MOST_VARIANTS)
        return false;

    const void **known = memo_find(counting->variants, values, count);
    if (!*known)
        *known = HEAP_NEW(uint32_t, (uint32_t)counting->variants->count);
    *variant = *(const uint32_t *)*known;
    return true;
}

static struct ranking ranking_of(struct counting *counting)
{
    static const char by_likeness;
    const struct expr *pattern = counting->pattern;
    const struct name *name = node_name(counting->like);
    struct ranking ranking = {counts, counting, .run = counting->context->run};

    if (!pattern) {
        ranking.owner = &by_likeness;
        ranking.variant =
            node_kind(counting->like) | (name ? name->expanded->id << NODE_NAME_SHIFT : 0);
    } else if (pattern->class == &pattern_class &&
               (!((const struct pattern *)pattern)->outer_uses.count ||
                find_variant(counting, &ranking.variant))) {
        ranking.owner = pattern;
    }
    return ranking;
}

static struct value count_in_tree(struct counting *count, struct counting *from)
{
    struct value node = count->like;
    bool is_stored = !node.extra && node_kind(node) != NODE_ATTRIBUTE;
    struct ranking counted = ranking_of(count);
    struct ranking starts = ranking_of(from);
    size_t total = !is_stored && counts(count, node);

    if (is_stored || !from->pattern || !counts(from, node)) {
        uint32_t first = from->pattern ? rank_find_last(&starts, node.tree, node.size) : 0;

        total += rank_in_tree(&counted, node.tree, first, node.size);
    }
    return total ? value_integer((int64_t)total) : VALUE_EMPTY;
}

static struct value count_ancestors(struct counting *count, struct counting *from,
                                    bool only_nearest)
{
    struct ranking ranking = ranking_of(count);
    struct value inward = VALUE_EMPTY;
    struct value numbers = VALUE_EMPTY;

    for (struct value node = count->like; !value_is_empty(node); node = node_parent(node)) {
        if (counts(count, node)) {
            size_t before = node_kind(node) == NODE_ATTRIBUTE
                                ? 0
                                : rank_among_siblings(&ranking, node, SIZE_MAX, NULL);

            sequence_add(&inward, value_integer((int64_t)before + 1));
            if (only_nearest)
                break;
        }
        if (from->pattern && counts(from, node))
            break;
    }

    for (size_t i = value_count(inward); i-- > 0;)
        sequence_add(&numbers, value_at(inward, i));
    return numbers;
}

static struct value numbers_by_place(struct numberer *numberer, const struct context *context)
{
    struct expr *const *operands = numberer->expr.operands;
    struct value node =
        operands[NUMBER_SELECT] ? expr_value(operands[NUMBER_SELECT], context) : context->item;
    struct counting count = {operands[NUMBER_COUNT], context, node, &numberer->variants};
    struct counting from = {operands[NUMBER_FROM], context, node, &numberer->variants};

    expr_blame(&numberer->expr);
    if (!value_is_node(node))
        error_raise(operands[NUMBER_SELECT] ? "XTTE1000" : "XTTE0990",
                    "xsl:number needs one node, but has %s", value_describe(node));
    return numberer->level == LEVEL_ANY
               ? count_in_tree(&count, &from)
               : count_ancestors(&count, &from, numberer->level == LEVEL_SINGLE);
}

static struct value round_number(struct value atomic, bool is_backwards)
{
    struct value number =
        type_is_numeric(atomic.type) ? atomic : value_double(atomic_to_double(atomic));

    if (!type_is_floating(number.type) || isfinite(number.number)) {
        number = atomic_cast(number_round(number, 0, ROUND_HALF_CEILING), TYPE_INTEGER, NULL);
        if (number_sign(number) >= 0)
            return number;
    }

    if (is_backwards)
        return value_string(TEXT("NaN"));
    error_raise("XTDE0980", "xsl:number cannot show %s", value_describe(atomic));
}

static struct value numbers_by_value(struct numberer *numberer, const struct context *context)
{
    struct value values = expr_value(numberer->expr.operands[NUMBER_VALUE], context);
    struct value numbers = VALUE_EMPTY;

    expr_blame(&numberer->expr);
    if (numberer->is_backwards && value_is_empty(values))
        values = value_double(NAN);
    VALUE_EACH (value, values)
        sequence_add(&numbers, round_number(value, numberer->is_backwards));
    return numbers;
}

static struct value number_value(const struct expr *expr, const struct context *context)
{
    struct numberer *numberer = (struct numberer *)expr;
    struct value numbers =
        (expr->operands[NUMBER_VALUE] ? numbers_by_value : numbers_by_place)(numberer, context);
    struct text attributes[FORMAT_ATTRIBUTE_COUNT];

    for (size_t i = 0; i < FORMAT_ATTRIBUTE_COUNT; i++)
        attributes[i] = avt_text(expr->operands[NUMBER_OPERANDS + i], context);

    expr_blame(expr);
    numberer->format = list_format_read(attributes, numberer->format, "XTDE0030");
    return value_string(list_format_write(numberer->format, numbers));
}

static unsigned number_role(UNUSED const struct expr *expr, size_t operand)
{
    return operand == NUMBER_COUNT || operand == NUMBER_FROM ? ROLE_NEW_FOCUS | ROLE_REPEATED : 0;
}

static void number_infer(struct expr *expr)
{
    expr->shape = (struct shape){KIND(TYPE_STRING), EXACTLY_ONE};
    if (!expr->operands[NUMBER_VALUE] && !expr->operands[NUMBER_SELECT])
        expr->dependencies |= USES_ITEM;
}

static struct expr *compile_value(const struct element *element, struct compiler compiler)
{
    static const char *const rivals[] = {"select", "level", "count", "from"};
    struct expr *value = compile_xpath(element, "value", compiler);

    if (!value)
        return NULL;

    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (element_property(element, rivals[i]))
            element_fail(element, "XTSE0975", "xsl:number cannot have both value and %s",
                         rivals[i]);
    }
    return element_is_backwards(element) ? expr_first_atom(value)
                                         : EXPR_WITH(&atomize_class, value->site, value);
}

/* What is written out, and is no template, is checked at once. */
static void check_constants(const struct element *element, struct expr *const *avts)
{
    struct text attributes[FORMAT_ATTRIBUTE_COUNT] = {0};

    for (size_t i = FORMAT_LANGUAGE; i < FORMAT_ATTRIBUTE_COUNT; i++) {
        if (avts[i] && expr_constant(avts[i]))
            attributes[i] = avt_text(avts[i], NULL);
    }

    element_blame(element);
    list_format_read(attributes, NULL, "XTSE0020");
}

struct expr *compile_number(const struct element *element, struct compiler compiler)
{
    static const struct expr_class class = {
        "xsl:number", {number_value}, .role = number_role, .infer = number_infer};
    static const char *const attributes[FORMAT_ATTRIBUTE_COUNT] = {
        "format",       "lang", "letter-value", "ordinal", "start-at", "grouping-separator",
        "grouping-size"};
    struct numberer *numberer = EXPR_NEW(struct numberer, &class, element_site(element),
                                         NUMBER_OPERANDS + FORMAT_ATTRIBUTE_COUNT);
    struct expr **operands = numberer->expr.operands;

    operands[NUMBER_VALUE] = compile_value(element, compiler);
    operands[NUMBER_SELECT] = compile_xpath(element, "select", compiler);
    operands[NUMBER_COUNT] = compile_pattern(element, "count", compiler);
    operands[NUMBER_FROM] = compile_pattern(element, "from", compiler);
    for (size_t i = 0; i < FORMAT_ATTRIBUTE_COUNT; i++)
        operands[NUMBER_OPERANDS + i] = compile_avt(element, attributes[i], compiler);

    check_constants(element, operands + NUMBER_OPERANDS);
    numberer->level = element_says(element, "level", "any")        ? LEVEL_ANY
                      : element_says(element, "level", "multiple") ? LEVEL_MULTIPLE
                                                                   : LEVEL_SINGLE;
    numberer->is_backwards = element_is_backwards(element);
    return expr_text(element, &numberer->expr);
}
