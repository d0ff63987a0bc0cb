#include "instance/coverage.h"

enum {
    SHOWN_DECISIONS = 16
};

struct tally {
    struct coverage *coverage;
    bool only_new;
    struct buffer *labels;
    size_t shown;
    size_t new_goals;
};

enum goal_kind goal_kind(const struct point *point, uint32_t option)
{
    static const enum goal_kind of_samples[] = {GOAL_NONE, GOAL_LISTED_VALUE, GOAL_BOUNDARY,
                                                GOAL_BOUNDARY};

    if (point->kind == POINT_ELEMENT)
        return GOAL_ELEMENT;
    if (point->kind == POINT_VALUE && point->option_count > 1 && !point->is_distinct &&
        point->domain->samples.items[option].kind == SAMPLE_TYPICAL)
        return GOAL_TYPICAL_VALUE;
    if (point->kind == POINT_VALUE)
        return of_samples[point->domain->samples.items[option].kind];

    const struct point *part = point->parts.count ? point->parts.items[0] : NULL;

    if (point->kind == POINT_REPEAT && point->counts[option] && part && part->kind == POINT_VALUE &&
        part->name)
        return GOAL_ATTRIBUTE;
    if (point->option_count == 1)
        return GOAL_NONE;
    return point->kind == POINT_CHOICE ? GOAL_BRANCH : GOAL_BOUNDARY;
}

struct coverage *coverage_new(const struct grammar *grammar)
{
    struct coverage *coverage = HEAP_NEW(struct coverage, grammar, heap_bytes(grammar->goal_count),
                                         HEAP_ARRAY(const char *, grammar->goal_count));

    LIST_EACH (point, grammar->reached) {
        for (uint32_t option = 0; option < (*point)->option_count; option++) {
            enum goal_kind kind = goal_kind(*point, option);

            coverage->covered[(*point)->first_goal + option] = kind == GOAL_NONE;
            coverage->totals[kind]++;
        }
    }
    return coverage;
}

static void show(struct tally *tally, const struct point *point, uint32_t option)
{
    const char **label = &tally->coverage->labels[point->first_goal + option];

    if (!*label)
        *label = point_option_label(point, option);
    if (tally->shown++)
        buffer_add(tally->labels, TEXT("; "));
    buffer_add_string(tally->labels, *label);
}

static void count_goal(struct tally *tally, const struct point *point, uint32_t option)
{
    struct coverage *coverage = tally->coverage;
    bool is_new = !coverage->covered[point->first_goal + option];

    if (is_new) {
        coverage->covered[point->first_goal + option] = true;
        coverage->counts[goal_kind(point, option)]++;
        tally->new_goals++;
        if (coverage->notify)
            coverage->notify(coverage->context, point, option);
    }

    if ((tally->only_new ? is_new : tally->shown < SHOWN_DECISIONS) && point->option_count > 1 &&
        goal_kind(point, option) < GOAL_TYPICAL_VALUE)
        show(tally, point, option);
}

static void count_pick(struct tally *tally, const struct pick *pick)
{
    uint32_t option = pick_option(pick);

    if (option != NO_OPTION)
        count_goal(tally, pick->point, option);
    for (uint32_t i = 0; i < pick->count; i++)
        count_pick(tally, &pick->parts[i]);
}

size_t coverage_add(struct coverage *coverage, const struct draft *draft, bool only_new,
                    struct buffer *labels)
{
    struct tally tally = {coverage, only_new, labels};

    count_pick(&tally, &draft->root);
    return tally.new_goals;
}

void coverage_summarize(const struct coverage *coverage, struct buffer *out)
{
    static const char *const names[] = {"elements", "attributes", "choice branches",
                                        "listed values", "boundaries"};

    for (enum goal_kind kind = 0; kind < COUNT_OF(names); kind++) {
        if (coverage->totals[kind])
            buffer_printf(out, "%s%zu/%zu %s", kind ? ", " : "", coverage->counts[kind],
                          coverage->totals[kind], names[kind]);
    }
}
