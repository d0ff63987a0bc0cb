/* General, value and node comparisons (XPath 3.1, 3.7). */
#include "xpath/forms.h"
#include "xpath/index.h"
#include "xpath/seen.h"

static inline bool relation_holds(enum relation relation, enum order order)
{
    /* A bit for each of less, equal, greater and unequal. */
    static const uint8_t orders[] = {
        [RELATION_EQUAL] = 0x2,   [RELATION_NOT_EQUAL] = 0xD,
        [RELATION_LESS] = 0x1,    [RELATION_LESS_OR_EQUAL] = 0x3,
        [RELATION_GREATER] = 0x4, [RELATION_GREATER_OR_EQUAL] = 0x6,
    };

    return orders[relation] >> (order - ORDER_LESS) & 1;
}

static inline bool is_ordering(const struct comparison *comparison)
{
    return comparison->relation >= RELATION_LESS;
}

static inline bool compare_doubles(const struct comparison *comparison, double left, double right)
{
    enum order order = left == right  ? ORDER_EQUAL
                       : left < right ? ORDER_LESS
                       : left > right ? ORDER_GREATER
                                      : ORDER_UNEQUAL;

    return relation_holds(comparison->relation, order);
}

static bool compare_atomics_slowly(const struct comparison *comparison, struct value left,
                                   struct value right)
{
    enum order order =
        atomic_compare(left, right, is_ordering(comparison), comparison->statics->collation);

    if (order == ORDER_INCOMPARABLE) {
        error_raise_at(&comparison->expr.site, "XPTY0004", "cannot compare %s with %s",
                       value_describe(left), value_describe(right));
    }
    return relation_holds(comparison->relation, order);
}

static inline bool compare_atomics(const struct comparison *comparison, struct value left,
                                   struct value right)
{
    if (type_is_textual(left.type) && type_is_textual(right.type) && !is_ordering(comparison) &&
        !comparison->statics->collation)
        return text_equal(value_text(left), value_text(right)) ==
               (comparison->relation == RELATION_EQUAL);

    if (value_is_small_integer(left) && value_is_small_integer(right)) {
        return relation_holds(comparison->relation,
                              (left.integer > right.integer) - (left.integer < right.integer));
    }
    if (left.type == TYPE_DOUBLE && right.type == TYPE_DOUBLE)
        return compare_doubles(comparison, left.number, right.number);
    return compare_atomics_slowly(comparison, left, right);
}

/* An untyped value takes the type of what it is compared with. */
static struct value adapt(const struct comparison *comparison, struct value value,
                          struct value other)
{
    if (value.type != TYPE_UNTYPED)
        return value;

    enum type type = type_primitive(other.type);
    if (type_is_numeric(type))
        type = TYPE_DOUBLE;
    else if (type == TYPE_DURATION)
        type = other.type;

    expr_blame(&comparison->expr);
    return atomic_cast(value, type, comparison->statics->scope);
}

static bool compare_unlike(const struct comparison *comparison, struct value left,
                           struct value right)
{
    if (comparison->statics->compatible) {
        if (is_ordering(comparison) || type_is_numeric(left.type) || type_is_numeric(right.type))
            return compare_doubles(comparison, atomic_to_double(left), atomic_to_double(right));
        if (type_is_string(left.type) || type_is_string(right.type)) {
            return compare_atomics(comparison, value_string(atomic_text(left)),
                                   value_string(atomic_text(right)));
        }
    }

    if (type_is_textual(left.type) && type_is_textual(right.type))
        return compare_atomics(comparison, left, right);
    return compare_atomics(comparison, adapt(comparison, left, right),
                           adapt(comparison, right, left));
}

/* One pair of a general comparison. */
static inline bool compare_pair(const struct comparison *comparison, struct value left,
                                struct value right)
{
    bool are_texts = type_is_textual(left.type) && type_is_textual(right.type);
    bool are_plain = left.type == right.type && left.type != TYPE_UNTYPED &&
                     (type_is_numeric(left.type) || !comparison->statics->compatible);

    if (are_plain || (are_texts && !is_ordering(comparison)))
        return compare_atomics(comparison, left, right);
    return compare_unlike(comparison, left, right);
}

/* An integer is compared with the member of a range that is most likely to satisfy the relation. */
static struct value best_of_range(enum relation relation, int64_t integer, struct value range)
{
    int64_t first = range.integer;
    int64_t last = first + (range.size - 1);

    if (relation == RELATION_EQUAL)
        return value_integer(integer >= first && integer <= last ? integer : first);
    if (relation == RELATION_NOT_EQUAL)
        return value_integer(integer == first ? last : first);
    return value_integer(relation <= RELATION_LESS_OR_EQUAL ? last : first);
}

static bool compare_with_all(const struct comparison *comparison, struct value left,
                             struct value rights)
{
    if (rights.type == TYPE_RANGE && value_is_small_integer(left))
        rights = best_of_range(comparison->relation, left.integer, rights);

    VALUE_EACH (item, rights) {
        VALUE_EACH (right, value_atomize(item)) {
            if (compare_pair(comparison, left, right))
                return true;
        }
    }
    return false;
}

/* Of the longer operand, keeps only an item that is equal to one of the other. */
static void narrow_longer(const struct comparison *comparison, struct value *lefts,
                          struct value *rights)
{
    struct value *longer = value_count(*lefts) > value_count(*rights) ? lefts : rights;
    struct value *shorter = longer == lefts ? rights : lefts;
    struct hits hits;

    if (value_count(*longer) < INDEX_SHORTEST_SEQUENCE)
        return;
    if (!comparison->indexes)
        ((struct comparison *)comparison)->indexes = heap_alloc(sizeof(struct index_cache));

    struct value_index *index = index_for(comparison->indexes, *longer, (struct index_key){0},
                                          &(struct context){0}, value_count(*shorter));
    if (!index)
        return;

    *shorter = value_atomize(*shorter);
    VALUE_EACH (probe, *shorter) {
        if (!index_search(index, probe, &hits))
            return;
        if (hits.count && !atomic_is_nan(probe)) {
            *shorter = probe;
            *longer = longer->items[hits.positions[0]];
            return;
        }
    }
    *shorter = VALUE_EMPTY;
}

static bool compare_sequences(const struct comparison *comparison, struct value lefts,
                              struct value rights)
{
    expr_blame(&comparison->expr);
    if (comparison->statics->compatible &&
        (lefts.type == TYPE_BOOLEAN || rights.type == TYPE_BOOLEAN))
        return compare_pair(comparison, value_boolean(value_truth(lefts)),
                            value_boolean(value_truth(rights)));

    if (comparison->relation == RELATION_EQUAL && !comparison->statics->collation)
        narrow_longer(comparison, &lefts, &rights);
    if (value_is_empty(lefts))
        return false;

    if (!value_is_item(lefts))
        rights = value_atomize(rights);
    VALUE_EACH (item, lefts) {
        VALUE_EACH (left, value_atomize(item)) {
            if (compare_with_all(comparison, left, rights))
                return true;
        }
    }
    return false;
}

/* Whether a value is one node or one atomic value that needs no rule for booleans. */
static inline bool is_simple(struct value value)
{
    return value_is_node(value) || (value_is_atomic(value) && value.type != TYPE_BOOLEAN);
}

static inline bool general_holds(const struct comparison *comparison, struct value left,
                                 struct value right)
{
    if (is_simple(left) && is_simple(right))
        return compare_pair(comparison, value_atomize(left), value_atomize(right));
    if (value_is_empty(left) && is_simple(right))
        return false;
    return compare_sequences(comparison, left, right);
}

static bool general_test(const struct expr *expr, const struct context *context)
{
    struct value left = operand_value(expr->operands[0], context);
    struct value right = operand_value(expr->operands[1], context);

    return general_holds((const struct comparison *)expr, left, right);
}

/* The items of one operand as they come, against the value of the other. */
struct search {
    const struct comparison *comparison;
    bool streams_left;
    struct value other;
};

static bool visit_until_match(void *state, struct value item)
{
    const struct search *search = state;

    return search->streams_left ? !general_holds(search->comparison, item, search->other)
                                : !general_holds(search->comparison, search->other, item);
}

static bool streamed_general_test(const struct expr *expr, const struct context *context)
{
    bool streams_left = expr_streams(expr->operands[0]);

    /* A later pass may have made a variable of the operand. */
    if (!streams_left && !expr_streams(expr->operands[1]))
        return general_test(expr, context);

    struct search search = {(const struct comparison *)expr, streams_left,
                            expr_value(expr->operands[streams_left], context)};
    return !expr_each(expr->operands[!streams_left], context, visit_until_match, &search);
}

/* `A = 'text'` and `A != 'text'`, the most common of all conditions. */
static inline bool text_holds(const struct expr *expr, struct value left)
{
    const struct comparison *comparison = (const struct comparison *)expr;
    struct value right = ((const struct literal *)expr->operands[1])->value;
    struct text text = value_is_node(left) ? node_string(left) : value_text(left);

    if (!value_is_node(left) && !type_is_textual(left.type))
        return general_holds(comparison, left, right);

    bool is_equal =
        text.length == right.size &&
        (!text.length || (text.data[0] == right.bytes[0] && text_equal(text, value_text(right))));
    return is_equal == (comparison->relation == RELATION_EQUAL);
}

static bool text_test(const struct expr *expr, const struct context *context)
{
    return text_holds(expr, operand_value(expr->operands[0], context));
}

static bool attribute_text_test(const struct expr *expr, const struct context *context)
{
    if (!value_is_node(context->item))
        return text_test(expr, context);

    struct value attribute =
        node_attribute(context->item, ((const struct step *)expr->operands[0])->test.name);
    return value_is_node(attribute) && text_holds(expr, attribute);
}

static bool compares_with_text(const struct comparison *comparison)
{
    const struct value *right = expr_constant(comparison->expr.operands[1]);

    return right && right->type == TYPE_STRING && !is_ordering(comparison) &&
           !comparison->statics->collation;
}

static struct expr *general_rewrite(struct expr *expr)
{
    struct expr *seen = expr_seen_around(expr);
    if (seen)
        return seen;

    struct expr *left = expr->operands[0] = expr_unordered(expr->operands[0]);
    struct expr *right = expr->operands[1] = expr_unordered(expr->operands[1]);
    bool may_compare_truth = ((const struct comparison *)expr)->statics->compatible &&
                             (left->shape.kinds | right->shape.kinds) & KIND(TYPE_BOOLEAN);

    if ((expr_streams(left) || expr_streams(right)) && !may_compare_truth)
        expr_use_methods(expr, (struct expr_methods){.test = streamed_general_test});
    else if (compares_with_text((const struct comparison *)expr))
        expr_use_methods(expr, (struct expr_methods){.test = expr_attribute_name(left)
                                                                 ? attribute_text_test
                                                                 : text_test});
    return expr;
}

const struct expr_class general_comparison_class = {
    "general comparison",
    {.test = general_test},
    .is_foldable = true,
    .rewrite = general_rewrite,
};

static inline struct value single_atomic(const struct comparison *comparison, struct value value)
{
    if (value_is_atomic(value))
        return value;

    expr_blame(&comparison->expr);
    value = value_atomize(value);
    if (value_count(value) > 1)
        error_raise("XPTY0004", "this comparison needs one value, but has %s",
                    value_describe(value));
    return value;
}

static inline struct value compare_values(const struct comparison *comparison, struct value left,
                                          struct value right)
{
    left = single_atomic(comparison, left);
    right = single_atomic(comparison, right);
    if (value_is_empty(left) || value_is_empty(right))
        return VALUE_EMPTY;
    return value_boolean(compare_atomics(comparison, left, right));
}

static struct value value_comparison_value(const struct expr *expr, const struct context *context)
{
    struct value left = operand_value(expr->operands[0], context);
    struct value right = operand_value(expr->operands[1], context);

    return compare_values((const struct comparison *)expr, left, right);
}

/* The empty sequence has a payload of 0 too. */
static bool value_comparison_test(const struct expr *expr, const struct context *context)
{
    return value_comparison_value(expr, context).integer;
}

static void optional_boolean_infer(struct expr *expr)
{
    struct shape both =
        shape_atomized(shape_either(expr->operands[0]->shape, expr->operands[1]->shape));

    expr->shape = (struct shape){KIND(TYPE_BOOLEAN), both.occurrence & MAY_BE_EMPTY};
}

const struct expr_class value_comparison_class = {
    "value comparison",
    {value_comparison_value, .test = value_comparison_test},
    .is_foldable = true,
    .infer = optional_boolean_infer,
};

bool comparison_holds(const struct comparison *comparison, struct value left, struct value right)
{
    if (comparison->expr.class == &general_comparison_class)
        return general_holds(comparison, left, right);
    return compare_values(comparison, left, right).integer;
}

static struct value single_node(const struct expr *operand, const struct context *context)
{
    struct value value = expr_value(operand, context);

    if (!value_is_node(value) && !value_is_empty(value)) {
        error_raise_at(&operand->site, "XPTY0004", "this comparison needs one node, but has %s",
                       value_describe(value));
    }
    return value;
}

static struct value node_comparison_value(const struct expr *expr, const struct context *context)
{
    struct value left = single_node(expr->operands[0], context);
    struct value right = single_node(expr->operands[1], context);

    if (value_is_empty(left) || value_is_empty(right))
        return VALUE_EMPTY;

    int order = node_compare(left, right);
    return value_boolean(
        relation_holds(((const struct comparison *)expr)->relation, (order > 0) - (order < 0)));
}

const struct expr_class node_comparison_class = {
    "node comparison",
    {node_comparison_value},
    .infer = optional_boolean_infer,
};

struct expr *expr_comparison(const struct expr_class *class, struct site site,
                             enum relation relation, struct expr *left, struct expr *right,
                             const struct statics *statics)
{
    struct comparison *comparison = EXPR_NEW(struct comparison, class, site, 2);

    comparison->expr.operands[0] = left;
    comparison->expr.operands[1] = right;
    comparison->relation = relation;
    comparison->statics = statics;
    return &comparison->expr;
}
