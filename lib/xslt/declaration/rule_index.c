/*
 * Finding the best rule for an item. For each kind and name of node that it meets, a mode lists the
 * rules that could match, so most searches end at the first entry without running a pattern.
 */
#include <stdlib.h>

#include "xslt/declaration/mode.h"
#include "xslt/pattern/pattern.h"

enum {
    FIRST_SLOT_COUNT = 32,
    NOT_A_NODE = NODE_KIND_MASK
};

struct candidate {
    const struct rule *rule; /* NULL ends a list */
    bool is_certain;
};

struct index_slot {
    uint32_t code; /* as in a stored node: the kind and the name */
    const struct candidate *candidates;
};

/* Some of a mode's rules, the best first. */
struct rule_list {
    const struct rule **items;
    size_t count;
    size_t capacity;
};

struct rule_index {
    struct table by_name; /* the rules that match only one name */
    struct rule_list others;

    struct index_slot *slots;
    uint32_t mask;
    uint32_t count;
};

static int compare_ranks(const struct rule *left, const struct rule *right)
{
    if (left->package != right->package)
        return left->package->rank > right->package->rank ? -1 : 1;
    if (left->level != right->level)
        return left->level->precedence > right->level->precedence ? -1 : 1;
    return (left->priority < right->priority) - (left->priority > right->priority);
}

static int compare_rules(const void *one, const void *other)
{
    const struct rule *left = one;
    const struct rule *right = other;
    int order = compare_ranks(left, right);

    return order ? order : (left->order < right->order) - (left->order > right->order);
}

static inline struct index_slot *find_slot(const struct rule_index *index, uint32_t code)
{
    uint32_t at = (code >> NODE_NAME_SHIFT) + code * 5;

    while (index->slots[at & index->mask].candidates && index->slots[at & index->mask].code != code)
        at++;
    return &index->slots[at & index->mask];
}

static void resize(struct rule_index *index, uint32_t slot_count)
{
    struct rule_index old = *index;

    index->slots = HEAP_ARRAY(struct index_slot, slot_count);
    index->mask = slot_count - 1;
    for (uint32_t i = 0; old.slots && i <= old.mask; i++) {
        if (old.slots[i].candidates)
            *find_slot(index, old.slots[i].code) = old.slots[i];
    }
}

/* Takes the first rule off one of two lists, which are not both empty. */
static const struct rule *take_better(struct rule_list *one, struct rule_list *other)
{
    struct rule_list *list =
        !other->count || (one->count && *one->items < *other->items) ? one : other;

    list->count--;
    return *list->items++;
}

static const struct candidate *list_candidates(struct mode *mode, uint32_t code, struct value item)
{
    LIST(struct candidate) candidates = {0};
    const struct name *name = value_is_node(item) ? node_name(item) : NULL;
    const struct rule_list *found = name ? table_get(&mode->index->by_name, name_key(name)) : NULL;
    struct rule_list named = found ? *found : (struct rule_list){0};
    struct rule_list others = mode->index->others;

    while (named.count || others.count) {
        const struct rule *rule = take_better(&named, &others);
        enum outlook outlook = matcher_outlook(rule->matcher, item);

        if (outlook != NEVER_MATCHES)
            HEAP_ADD(candidates, (struct candidate){rule, outlook == ALWAYS_MATCHES});
    }
    HEAP_ADD(candidates, (struct candidate){0});

    if (++mode->index->count > mode->index->mask / 2)
        resize(mode->index, 2 * (mode->index->mask + 1));
    *find_slot(mode->index, code) = (struct index_slot){code, candidates.items};
    return candidates.items;
}

static struct rule_list *list_for(struct rule_index *index, const struct name *name)
{
    if (!name)
        return &index->others;

    struct table_entry *entry = table_enter(&index->by_name, name_key(name));

    if (!entry->value)
        entry->value = HEAP_NEW(struct rule_list, 0);
    return entry->value;
}

static void start_index(struct mode *mode)
{
    if (mode->rules.count)
        qsort(mode->rules.items, mode->rules.count, sizeof(struct rule), compare_rules);
    mode->index = HEAP_NEW(struct rule_index, HEAP_TABLE);
    resize(mode->index, FIRST_SLOT_COUNT);

    LIST_EACH (rule, mode->rules) {
        struct rule_list *list = list_for(mode->index, rule->matcher->test.name);

        HEAP_ADD(*list, rule);
    }
}

static inline uint32_t code_of(struct value item)
{
    if (!value_is_node(item))
        return NOT_A_NODE;
    if (!item.extra)
        return node_stored(item)->code;

    const struct name *name = node_name(item);
    return NODE_NAMESPACE | (name ? name->id << NODE_NAME_SHIFT : 0);
}

static inline bool matches(const struct candidate *candidate, const struct context *context)
{
    const struct rule *rule = candidate->rule;

    return candidate->is_certain || pattern_body_matches(&rule->template->pattern, rule->matcher,
                                                         context->item, context->run);
}

static bool is_in_range(const struct rule *rule, struct rule_range range)
{
    const struct import_level *level = range.after->level;

    if (!range.imported)
        return rule > range.after;
    return rule->package == range.after->package && rule->level->precedence < level->precedence &&
           rule->level->precedence >= level->lowest_import;
}

static void check_for_rival(const struct mode *mode, const struct candidate *best,
                            const struct context *context)
{
    for (const struct candidate *other = best + 1;
         other->rule && compare_ranks(best->rule, other->rule) == 0; other++) {
        if (other->rule->template == best->rule->template || !matches(other, context))
            continue;

        const struct element *element = best->rule->template->element;
        struct site rival = element_site(other->rule->template->element);
        struct place place = site_place(&rival);
        const char *text = heap_printf("%s matches both this rule and the one at %s:%u",
                                       value_describe(context->item),
                                       place.file ? place.file : "line ", place.line);

        if (mode->fails_on_multiple)
            element_fail(element, "XTDE0540", "%s", text);
        transformation_warn(context, HEAP_NEW(struct site, &element->source), text);
        return;
    }
}

const struct rule *mode_find_rule(struct mode *mode, const struct context *context,
                                  struct rule_range range)
{
    uint32_t code = code_of(context->item);

    if (!mode->index)
        start_index(mode);

    const struct candidate *candidate = find_slot(mode->index, code)->candidates;
    if (!candidate)
        candidate = list_candidates(mode, code, context->item);

    for (; candidate->rule; candidate++) {
        if ((!range.after || is_in_range(candidate->rule, range)) && matches(candidate, context))
            break;
    }

    if (candidate->rule && (mode->fails_on_multiple || mode->warns_on_multiple))
        check_for_rival(mode, candidate, context);
    return candidate->rule;
}
