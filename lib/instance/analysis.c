/* Finds the smallest instance of each point, drops what has none, and ranks the rest by depth. */
#include "instance/grammar.h"
#include "xdm/stack.h"

enum {
    AWKWARD_COST = 30,    /* added for what a minimal document should rather do without */
    EMPTY_PER_NODE = 1000 /* occurrences that make no node, but cost as much as one */
};

void grammar_note(struct grammar *grammar, struct place place, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = heap_vprintf(format, arguments);
    va_end(arguments);

    const char *key = heap_printf("%s:%u %s", place.file ? place.file : "", place.line, message);

    if (!table_get(&grammar->shortfall_keys, text_of(key))) {
        table_put(&grammar->shortfall_keys, text_of(key), grammar);
        HEAP_ADD(grammar->shortfalls, (struct shortfall){place, message});
    }
}

static double weight_of(const struct point *choice, size_t index)
{
    return choice->label_weights ? choice->label_weights[index] : 1;
}

static uint32_t update_cost(struct point *point);

/* An element keeps the cost that the last pass gave it. */
static uint64_t cost_of_part(struct point *part)
{
    return part->kind == POINT_ELEMENT ? part->cost : update_cost(part);
}

static uint64_t cost_of_choice(struct point *choice)
{
    uint64_t least = GRAMMAR_IMPOSSIBLE;

    for (size_t i = 0; i < choice->parts.count; i++) {
        uint64_t cost = cost_of_part(choice->parts.items[i]);

        if (cost < least && weight_of(choice, i) > 0) {
            least = cost;
            choice->cheapest = (uint32_t)i;
        }
    }
    return least;
}

static uint64_t own_cost(const struct point *point)
{
    if (point->kind == POINT_VALUE && !point->option_count)
        return GRAMMAR_IMPOSSIBLE;
    if (point->kind == POINT_VALUE)
        return !!point->name + AWKWARD_COST * domain_holds(point->domain, TYPE_IDREF);
    if (point->kind != POINT_ELEMENT)
        return 0;

    bool is_awkward = point->is_nil || (point->xsi_type && !point->declaration);

    return 1 + !!point->xsi_type + AWKWARD_COST * is_awkward;
}

static uint32_t update_cost(struct point *point)
{
    uint64_t cost = own_cost(point);

    stack_check();
    if (point->kind == POINT_CHOICE) {
        cost = cost_of_choice(point);
    } else {
        LIST_EACH (part, point->parts)
            cost += cost_of_part(*part);
    }
    if (point->kind == POINT_REPEAT)
        cost = cost ? cost * point->min : point->min / EMPTY_PER_NODE;

    point->cost = cost < GRAMMAR_IMPOSSIBLE ? (uint32_t)cost : GRAMMAR_IMPOSSIBLE;
    return point->cost;
}

static void find_costs(struct grammar *grammar)
{
    LIST_EACH (point, grammar->points)
        (*point)->cost = GRAMMAR_IMPOSSIBLE;

    for (bool is_changed = true; is_changed;) {
        is_changed = false;
        for (size_t i = grammar->points.count; i--;) {
            struct point *point = grammar->points.items[i];
            uint32_t before = point->cost;

            if (point->kind == POINT_ELEMENT)
                is_changed |= update_cost(point) != before;
        }
    }
    update_cost(grammar->root);
}

static const struct point *impossible_part(const struct point *point)
{
    LIST_EACH (part, point->parts) {
        if ((*part)->cost == GRAMMAR_IMPOSSIBLE)
            return *part;
    }
    return NULL;
}

/* Follows what is impossible down to its cause. */
static struct shortfall explain(const struct grammar *grammar, const struct point *point)
{
    const char *label = point_label(point);
    const char *reason = "it must hold itself without end";
    const char *cause = label;

    for (size_t steps = 0; steps < grammar->points.count; steps++) {
        const struct point *part = impossible_part(point);

        if (point->name || point->declaration)
            cause = point_label(point);
        if (part) {
            point = part;
            continue;
        }

        if (point->kind == POINT_VALUE)
            reason = heap_printf("no value was found that its type, %s, allows",
                                 xsd_type_label(point->domain->type));
        else if (point->kind == POINT_CHOICE)
            reason = point->parts.count ? "all its branches have the weight 0" : point->obstacle;
        else
            reason = heap_printf("it needs more than %d nodes", GRAMMAR_IMPOSSIBLE);
        break;
    }

    if (strcmp(cause, label) != 0)
        label = heap_printf("%s needs %s", label, cause);
    return (struct shortfall){point->place, heap_printf("%s: %s", label, reason)};
}

static void note_impossible(struct grammar *grammar, const struct point *point,
                            const struct point *part)
{
    struct shortfall why = explain(grammar, part);
    const struct point *owner = point_owner(point);

    grammar_note(grammar, why.place, "%s/%s", owner && !point->name ? owner->name->local : "",
                 why.message);
}

static void prune_choice(struct grammar *grammar, struct point *choice)
{
    const struct point *cheapest = choice->parts.items[choice->cheapest];
    uint32_t kept = 0;

    choice->weights = heap_bytes(choice->parts.count * sizeof(double));
    for (size_t i = 0; i < choice->parts.count; i++) {
        struct point *part = choice->parts.items[i];

        if (weight_of(choice, i) <= 0 || (choice->is_forced && part != cheapest))
            continue;

        if (part->cost == GRAMMAR_IMPOSSIBLE) {
            note_impossible(grammar, choice, part);
            continue;
        }
        if (part == cheapest)
            choice->cheapest = kept;
        choice->weights[kept] = weight_of(choice, i);
        choice->parts.items[kept++] = part;
    }
    choice->parts.count = choice->option_count = kept;
}

static void prune_repeat(struct grammar *grammar, struct point *repeat)
{
    const struct point *part = repeat->parts.items[0];

    if ((uint64_t)part->cost * repeat->counts[1] < GRAMMAR_IMPOSSIBLE)
        return;

    if (part->cost == GRAMMAR_IMPOSSIBLE) {
        note_impossible(grammar, repeat, part);
        repeat->parts.count = 0;
        repeat->counts[1] = 0;
    } else {
        grammar_note(grammar, repeat->place, "%s: it needs more than %d nodes",
                     point_option_label(repeat, 1), GRAMMAR_IMPOSSIBLE);
        repeat->counts[1] = repeat->min ? repeat->min : 1;
    }
    repeat->option_count = 1 + (repeat->counts[1] > repeat->min);
}

/* Goes down to the next elements, which wait in `reached` for their turn. */
static void reach_parts(struct grammar *grammar, struct point *point)
{
    stack_check();
    if (point->kind == POINT_CHOICE)
        prune_choice(grammar, point);
    else if (point->kind == POINT_REPEAT)
        prune_repeat(grammar, point);

    LIST_EACH (entry, point->parts) {
        struct point *part = *entry;

        if (part->parent || part == grammar->root)
            continue;

        part->parent = point;
        part->depth = point->depth + (point->kind == POINT_ELEMENT);
        HEAP_ADD(grammar->reached, part);
        if (part->kind != POINT_ELEMENT)
            reach_parts(grammar, part);
    }
}

static uint32_t find_size(struct point *point)
{
    uint64_t size = 1;

    if (point->size)
        return point->size;

    stack_check();
    point->size = GRAMMAR_VAST;
    LIST_EACH (part, point->parts)
        size += find_size(*part);
    point->size = size < GRAMMAR_VAST ? (uint32_t)size : GRAMMAR_VAST;
    return point->size;
}

static bool involves_identity(const struct point *point)
{
    if (point->kind == POINT_VALUE)
        return domain_holds(point->domain, TYPE_ID) || domain_holds(point->domain, TYPE_IDREF);
    return point->declaration && point->declaration->identities.count;
}

bool grammar_analyse(struct grammar *grammar, struct diag *diag)
{
    find_costs(grammar);
    if (grammar->root->cost == GRAMMAR_IMPOSSIBLE) {
        struct shortfall why = explain(grammar, grammar->root);

        return diag_set(diag, why.place, "no valid document can be made: %s", why.message);
    }

    HEAP_ADD(grammar->reached, grammar->root);
    for (size_t i = 0; i < grammar->reached.count; i++) {
        if (!i || grammar->reached.items[i]->kind == POINT_ELEMENT)
            reach_parts(grammar, grammar->reached.items[i]);
    }

    LIST_EACH (point, grammar->reached) {
        (*point)->first_goal = grammar->goal_count;
        grammar->goal_count += (*point)->option_count;
        grammar->has_identities |= involves_identity(*point);
    }
    find_size(grammar->root);
    return true;
}
