/*
 * Random drafts whose branches follow the weights. The documents lie evenly on the interval from 0
 * to 1, which the choices that every document makes divide in turn; so each sub-schema gets its
 * share to within one document. Where a share is less than one, chance decides.
 */
#include "instance/strategy.h"
#include "xdm/stack.h"

enum {
    ROOM = 600, /* the points that a document should have, roughly */
    DEEPEST = 40,
    VARIANTS = 16
};

struct walk {
    struct draft *draft;
    struct random *random;
    double position; /* of the document in what is left of the interval */
    double share;    /* the documents in that part */
};

/* Where the walk is. */
struct setting {
    double room;
    uint32_t depth;
    bool is_certain; /* no count that chance chose leads here */
};

static uint32_t choose_branch(struct walk *walk, const struct point *point, struct setting setting)
{
    bool divides = setting.is_certain && walk->share >= 1;
    double total = 0;
    uint32_t option = 0;

    for (uint32_t i = 0; i < point->option_count; i++)
        total += point->weights[i];

    double position = (divides ? walk->position : random_fraction(walk->random)) * total;

    while (option + 1 < point->option_count && position >= point->weights[option])
        position -= point->weights[option++];

    if (divides) {
        walk->position = position / point->weights[option];
        walk->share *= point->weights[option] / total;
    }

    /* Recursion has to end. */
    if (!divides && setting.room < 1 && point->parts.items[option]->size == GRAMMAR_VAST &&
        setting.depth > point->depth)
        return point->cheapest;
    return option;
}

static uint32_t choose_count(struct walk *walk, const struct point *point, struct setting setting)
{
    double odds = setting.room < 2 ? setting.room / 4 : 0.5;

    if (point->option_count == 1 || random_fraction(walk->random) >= odds)
        return point->min;
    if (random_below(walk->random, 2) && setting.room >= point->counts[1])
        return point->counts[1];
    return point->min + 1;
}

static void pick_value(struct walk *walk, struct pick *pick, const struct point *point)
{
    bool is_typical =
        point->domain->samples.items[0].kind == SAMPLE_TYPICAL && random_below(walk->random, 4);
    const struct xsd_value *variant = NULL;

    draft_pick_value(walk->draft, pick, point,
                     is_typical ? 0 : random_below(walk->random, point->option_count));

    if (is_typical && !point->is_distinct && point->option_count > 1)
        variant = domain_variant(point->domain, random_below(walk->random, VARIANTS));
    if (variant)
        pick->value = variant;
}

/* The room is shared among the parts that could fill it. */
static double room_of_part(const struct pick *pick, double room)
{
    uint32_t large = 0;

    if (pick->point->kind == POINT_REPEAT && pick->count)
        return room / pick->count;
    if (pick->point->size <= room)
        return room;

    for (uint32_t i = 0; i < pick->count; i++)
        large += pick_part_point(pick, i)->size * (double)pick->count > room;
    return large > 1 ? room / large : room;
}

static void pick_weighted(struct walk *walk, struct pick *pick, const struct point *point,
                          struct setting setting)
{
    stack_check();
    if (setting.depth > point->depth + DEEPEST) {
        draft_pick_minimal(walk->draft, pick, point);
        return;
    }

    switch (point->kind) {
    case POINT_VALUE:
        pick_value(walk, pick, point);
        return;
    case POINT_CHOICE:
        pick_start(pick, point, choose_branch(walk, point, setting), 1);
        break;
    case POINT_REPEAT:
        pick_start(pick, point, 0, choose_count(walk, point, setting));
        break;
    default:
        pick_start(pick, point, point->is_unordered ? random_below(walk->random, 2) : 0,
                   (uint32_t)point->parts.count);
    }

    struct setting inner = {room_of_part(pick, setting.room),
                            setting.depth + (point->kind == POINT_ELEMENT)};

    for (uint32_t i = 0; i < pick->count; i++) {
        inner.is_certain = setting.is_certain && (point->kind != POINT_REPEAT || i < point->min);
        pick_weighted(walk, &pick->parts[i], pick_part_point(pick, i), inner);
    }
}

static uint64_t common_divisor(uint64_t left, uint64_t right)
{
    return right ? common_divisor(right, left % right) : left;
}

void weighted_pick(struct draft *draft, uint64_t index, uint64_t count, struct random *random)
{
    /* Steps of the golden ratio visit every place once, and mix the sub-schemas from the start. */
    uint64_t stride = (uint64_t)((double)count * 0.6180339887498949) + 1;

    while (common_divisor(stride, count) != 1)
        stride++;

    __extension__ uint64_t place = (uint64_t)((unsigned __int128)index * stride % count);
    struct walk walk = {draft, random, ((double)place + 0.5) / (double)count, (double)count};

    pick_weighted(&walk, &draft->root, draft->grammar->root, (struct setting){ROOM, 0, true});
}
