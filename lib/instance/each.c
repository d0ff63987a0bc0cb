/*
 * Covers every goal with few documents. Each point counts the open goals below it in the tree of
 * shortest ways, so a draft walks straight to them and is minimal everywhere else.
 */
#include "instance/strategy.h"
#include "xdm/stack.h"

enum {
    ELEMENTS_WANTED = 1000, /* in a document; then it seeks no more goals */
    DEPTH_SLACK = 1,        /* how much deeper than it must be an element is still explored */
    SHARED_ATTEMPTS = 3,
    ATTEMPTS = 4
};

struct claim {
    const struct point *point;
    uint32_t option;
};

struct point_state {
    uint32_t pending; /* the open goals at and below it */
    uint32_t next_option;
    bool is_entered;
};

struct each {
    struct coverage *coverage;
    struct point_state *states; /* by point */
    bool *open;                 /* by goal */
    uint8_t *attempts;

    struct draft draft;
    LIST(struct claim) claims; /* the goals that the draft is meant to cover */
    size_t allowance;          /* how many it may claim */
    size_t elements;
    bool is_first;
    bool is_alone;
    bool strays; /* whether it may explore a point by other ways than the shortest */
};

static void seek(struct each *each, struct pick *pick, const struct point *point, uint32_t depth);

static void set_open(struct each *each, const struct point *point, uint32_t option, bool is_open)
{
    if (each->open[point->first_goal + option] == is_open)
        return;

    each->open[point->first_goal + option] = is_open;
    for (; point; point = point->parent)
        each->states[point->id].pending += is_open ? 1 : -1U;
}

static void close_goal(void *each, const struct point *point, uint32_t option)
{
    set_open(each, point, option, false);
}

static bool has_room(const struct each *each)
{
    return each->claims.count < each->allowance && !each->is_alone &&
           (each->elements < ELEMENTS_WANTED || !each->claims.count);
}

static bool claim(struct each *each, const struct point *point, uint32_t option)
{
    if (option >= point->option_count || !each->open[point->first_goal + option] || !has_room(each))
        return false;

    /* The first document is the one that people look at. */
    if (each->is_first && point->kind == POINT_VALUE && goal_kind(point, option) == GOAL_BOUNDARY)
        return false;

    /* A goal that others keep spoiling gets a document to itself. */
    if (each->attempts[point->first_goal + option] >= SHARED_ATTEMPTS) {
        if (each->claims.count)
            return false;
        each->is_alone = true;
    }

    set_open(each, point, option, false);
    HEAP_ADD(each->claims, (struct claim){point, option});
    return true;
}

/* NO_OPTION when none is open. */
static uint32_t claim_any(struct each *each, const struct point *point)
{
    uint32_t *next = &each->states[point->id].next_option;

    for (uint32_t i = 0; i < point->option_count; i++) {
        uint32_t option = (*next + i) % point->option_count;

        if (claim(each, point, option)) {
            *next = option;
            return option;
        }
    }
    return NO_OPTION;
}

static bool is_promising(const struct each *each, const struct point *point,
                         const struct point *part, uint32_t depth)
{
    const struct point_state *state = &each->states[part->id];

    if (!state->pending || state->is_entered || !has_room(each))
        return false;
    return part->parent == point ||
           (each->strays && (depth <= part->depth + DEPTH_SLACK || part->size < GRAMMAR_VAST));
}

static void seek_part(struct each *each, struct pick *pick, uint32_t index, uint32_t depth)
{
    const struct point *part = pick_part_point(pick, index);

    if (is_promising(each, pick->point, part, depth)) {
        seek(each, &pick->parts[index], part, depth);
    } else {
        draft_pick_minimal(&each->draft, &pick->parts[index], part);
        each->elements += part->cost;
    }
}

static uint32_t choose_branch(struct each *each, const struct point *point, uint32_t depth)
{
    uint32_t option = claim_any(each, point);

    for (int strays = 0; strays < 2; strays++) {
        for (uint32_t i = 0; i < point->option_count && option == NO_OPTION; i++) {
            const struct point *part = point->parts.items[i];

            if ((strays || part->parent == point) && is_promising(each, point, part, depth))
                option = i;
        }
    }
    return option == NO_OPTION ? point->cheapest : option;
}

/* The greatest count comes first, and the least when nothing is left to find inside. */
static void seek_repeat(struct each *each, struct pick *pick, const struct point *point,
                        uint32_t depth)
{
    const struct point *part = point->parts.items[0];
    uint32_t needed = claim(each, point, 1) ? point->counts[1] : point->min;
    bool alternates = each->draft.alternates;
    uint32_t count = 0;

    pick_start(pick, point, 0, point->counts[1]);
    while (count < needed || (count < point->counts[1] && is_promising(each, point, part, depth))) {
        size_t claimed = each->claims.count;

        each->draft.alternates = alternates != count % 2;
        seek_part(each, pick, count++, depth);
        if (count > needed && claimed == each->claims.count) {
            count--;
            break;
        }
    }

    each->draft.alternates = alternates;
    pick->count = count;
    if (count == point->min)
        claim(each, point, 0);
}

static void seek(struct each *each, struct pick *pick, const struct point *point, uint32_t depth)
{
    stack_check();
    if (point->kind == POINT_REPEAT) {
        seek_repeat(each, pick, point, depth);
        return;
    }

    bool is_choice = point->kind == POINT_CHOICE;
    bool is_element = point->kind == POINT_ELEMENT;
    uint32_t option = is_choice ? choose_branch(each, point, depth) : claim_any(each, point);

    if (option == NO_OPTION)
        option = 0;
    if (point->kind == POINT_VALUE) {
        draft_pick_value(&each->draft, pick, point, option);
        return;
    }

    pick_start(pick, point, option, point_part_count(point, option));
    each->elements += is_element;
    each->states[point->id].is_entered = is_element;
    for (uint32_t i = 0; i < pick->count; i++)
        seek_part(each, pick, i, depth + is_element);
    each->states[point->id].is_entered = false;
}

/* Reopens the goals that the draft missed. One that is to blame too often is given up. */
static void settle_claims(struct each *each, bool blames, const struct xsd_fault *complaint)
{
    LIST_EACH (claimed, each->claims) {
        uint32_t goal = claimed->point->first_goal + claimed->option;

        if (each->coverage->covered[goal])
            continue;

        if (!blames || ++each->attempts[goal] < ATTEMPTS)
            set_open(each, claimed->point, claimed->option, true);
        else
            grammar_note(each->draft.grammar, claimed->point->place, "%s: %s",
                         point_option_label(claimed->point, claimed->option),
                         complaint->message ? complaint->message
                                            : "an identity constraint rules it out");
    }
}

static struct each *each_new(const struct grammar *grammar, struct coverage *coverage)
{
    struct each *each =
        HEAP_NEW(struct each, coverage, HEAP_ARRAY(struct point_state, grammar->points.count),
                 heap_alloc(grammar->goal_count), heap_alloc(grammar->goal_count),
                 .allowance = SIZE_MAX / 2, .is_first = true, .strays = true);

    for (size_t i = grammar->reached.count; i--;) {
        const struct point *point = grammar->reached.items[i];

        for (uint32_t goal = point->first_goal; goal < point->first_goal + point->option_count;
             goal++) {
            each->open[goal] = !coverage->covered[goal];
            each->states[point->id].pending += each->open[goal];
        }
        if (point->parent)
            each->states[point->parent->id].pending += each->states[point->id].pending;
    }

    coverage->notify = close_goal;
    coverage->context = each;
    return each;
}

bool each_generate(struct grammar *grammar, struct coverage *coverage, instance_taker *take,
                   void *context)
{
    struct each *each = each_new(grammar, coverage);
    struct buffer about = HEAP_BUFFER;
    uint64_t number = 0;

    while (each->states[grammar->root->id].pending) {
        struct xsd_fault complaint = {0};

        each->draft = (struct draft){grammar};
        each->claims.count = each->elements = about.length = 0;
        seek(each, &each->draft.root, grammar->root, 0);

        size_t claimed = each->claims.count;
        bool is_valid = claimed && draft_repair(&each->draft, false, &complaint);
        bool is_useful = is_valid && coverage_add(coverage, &each->draft, true, &about);

        /* A draft that cannot be mended is halved until its bad goal stands alone. */
        settle_claims(each, is_valid || claimed == 1, &complaint);
        each->strays = claimed;
        each->is_first = each->is_alone = false;
        if (claimed && !is_valid)
            each->allowance = (claimed + 1) / 2;
        else if (each->allowance < SIZE_MAX / 4)
            each->allowance *= 2;

        if (is_useful && !take(context, &(struct instance){++number, NULL, buffer_text(&about),
                                                           each->draft.document}))
            return false;
    }
    return true;
}
