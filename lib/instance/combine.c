/*
 * Every point has numbered lists of instances, which are counted from those of its parts; a draft
 * is made from its number alone. The alternatives of a point add up. Its columns, which vary side
 * by side, multiply for all combinations, and go through a covering array for pairs.
 */
#include "instance/covering.h"
#include "instance/strategy.h"
#include "xdm/stack.h"

enum {
    UNFOLDED_SIZE = 1000, /* a larger or recursive element varies only at its nearest place */
    COPIED_SIZE = 500,    /* where copies would come to more, only the first occurrence varies */
    MOST_CELLS = 20000000
};

enum list_kind {
    LIST_FULL,    /* all combinations, or all pairs */
    LIST_SINGLES, /* every option once */
    LIST_INNER,   /* the pairs that the singles may lack */
    LIST_KINDS
};

struct lists {
    uint64_t counts[LIST_KINDS];
    size_t varying; /* how many columns have more than one instance */
    struct covering covering;
};

struct combinations {
    const struct grammar *grammar;
    bool only_pairs;
    struct lists *lists; /* by point */
    const struct point *excess;
};

/* Which instance of a point. */
struct entry {
    enum list_kind list;
    uint64_t index;
    uint64_t copies; /* how often the document would have it */
};

static const struct lists single = {{1, 1, 0}};
static const struct lists two_counts = {{2, 2, 0}};

static uint64_t add(uint64_t left, uint64_t right)
{
    return left > COUNTLESS - right ? COUNTLESS : left + right;
}

static uint64_t multiply(uint64_t left, uint64_t right)
{
    return right && left > COUNTLESS / right ? COUNTLESS : left * right;
}

static uint64_t greater(uint64_t left, uint64_t right)
{
    return left > right ? left : right;
}

static bool varies(const struct point *point, const struct point *part)
{
    return part->parent == point || part->size <= UNFOLDED_SIZE;
}

static const struct lists *part_lists(const struct combinations *combinations,
                                      const struct point *point, size_t index)
{
    const struct point *part = point->parts.items[index];

    return varies(point, part) ? &combinations->lists[part->id] : &single;
}

/* The samples to combine: those that the schema names and, if they are few, the typical one. */
static uint32_t value_options(const struct point *point, uint32_t *first)
{
    const struct sample *samples = point->domain->samples.items;
    uint32_t end = 1;

    while (end < point->option_count && samples[end].kind != SAMPLE_EDGE)
        end++;
    *first = samples[0].kind == SAMPLE_TYPICAL && end > 2;
    return end - *first;
}

/* A repeat that is never absent has its count as a second column. */
static size_t column_count(const struct point *point)
{
    return point->kind == POINT_REPEAT ? point->option_count : point->parts.count;
}

static const struct lists *column_lists(const struct combinations *combinations,
                                        const struct point *point, size_t column)
{
    return column < point->parts.count ? part_lists(combinations, point, column) : &two_counts;
}

static bool has_alternatives(const struct point *point)
{
    return point->kind == POINT_CHOICE || (point->kind == POINT_REPEAT && !point->min);
}

static const struct lists *alternative_lists(const struct combinations *combinations,
                                             const struct point *point, uint32_t option)
{
    if (point->kind == POINT_CHOICE)
        return part_lists(combinations, point, option);
    return option ? part_lists(combinations, point, 0) : &single;
}

static void cover_columns(struct combinations *combinations, const struct point *point,
                          struct lists *lists)
{
    LIST(uint32_t) levels = {0};
    uint64_t most = 0;
    uint64_t cells = 0;

    for (size_t i = 0; i < column_count(point); i++) {
        uint64_t count = column_lists(combinations, point, i)->counts[LIST_SINGLES];

        if (count > 1) {
            cells = greater(cells, multiply(multiply(most, count), lists->varying));
            most = greater(most, count);
            HEAP_ADD(levels, (uint32_t)count);
        }
    }

    if (cells > MOST_CELLS && !combinations->excess)
        combinations->excess = point;
    if (combinations->excess)
        return;

    lists->covering = covering_make(levels.items, levels.count);
    lists->counts[LIST_INNER] = add(lists->counts[LIST_INNER], lists->covering.rows);
    lists->counts[LIST_FULL] = lists->counts[LIST_INNER];
}

static void count_columns(struct combinations *combinations, const struct point *point,
                          struct lists *lists)
{
    *lists = single;
    for (size_t i = 0; i < column_count(point); i++) {
        const uint64_t *counts = column_lists(combinations, point, i)->counts;

        lists->varying += counts[LIST_FULL] > 1;
        lists->counts[LIST_FULL] = multiply(lists->counts[LIST_FULL], counts[LIST_FULL]);
        lists->counts[LIST_SINGLES] = greater(lists->counts[LIST_SINGLES], counts[LIST_SINGLES]);
        lists->counts[LIST_INNER] = greater(lists->counts[LIST_INNER], counts[LIST_INNER]);
    }
    if (combinations->only_pairs && lists->varying > 1)
        cover_columns(combinations, point, lists);
}

static void count(struct combinations *combinations, const struct point *point)
{
    struct lists *lists = &combinations->lists[point->id];
    uint32_t first;

    if (lists->counts[LIST_FULL])
        return;

    stack_check();
    LIST_EACH (part, point->parts) {
        if (varies(point, *part))
            count(combinations, *part);
    }

    if (point->kind == POINT_VALUE) {
        lists->counts[LIST_FULL] = lists->counts[LIST_SINGLES] = value_options(point, &first);
    } else if (has_alternatives(point)) {
        for (uint32_t option = 0; option < point->option_count; option++) {
            for (enum list_kind list = 0; list < LIST_KINDS; list++)
                lists->counts[list] =
                    add(lists->counts[list],
                        alternative_lists(combinations, point, option)->counts[list]);
        }
    } else {
        count_columns(combinations, point, lists);
    }
}

struct combinations *combinations_new(const struct grammar *grammar, bool only_pairs,
                                      struct diag *diag)
{
    struct combinations *combinations = HEAP_NEW(struct combinations, grammar, only_pairs,
                                                 HEAP_ARRAY(struct lists, grammar->points.count));

    count(combinations, grammar->root);
    if (!combinations->excess)
        return combinations;

    diag_set(diag, combinations->excess->place,
             "%s has too many pairs of options; give some branches the weight 0 in a plan, or use "
             "another strategy",
             point_path(combinations->excess));
    return NULL;
}

uint64_t combinations_count(const struct combinations *combinations)
{
    return combinations->lists[combinations->grammar->root->id].counts[LIST_FULL];
}

/* Hands out the entries of a point's columns, one after another. */
struct dealer {
    const struct lists *lists;
    struct entry entry;
    size_t dealt; /* varying columns */
};

static struct entry deal(struct dealer *dealer, const struct lists *column)
{
    const struct covering *covering = &dealer->lists->covering;
    struct entry entry = dealer->entry;

    if (column->counts[LIST_FULL] <= 1)
        return (struct entry){LIST_FULL, 0};

    size_t place = dealer->dealt++;

    if (covering->rows && entry.list != LIST_SINGLES) {
        if (entry.index < covering->rows)
            return (struct entry){LIST_SINGLES,
                                  covering->cells[entry.index * covering->columns + place]};
        entry = (struct entry){LIST_INNER, entry.index - covering->rows};
    }

    if (entry.list == LIST_FULL)
        dealer->entry.index /= column->counts[LIST_FULL];

    uint64_t count = column->counts[entry.list];

    return count ? (struct entry){entry.list, entry.index % count}
                 : (struct entry){LIST_SINGLES, 0};
}

static void pick_entry(const struct combinations *combinations, struct draft *draft,
                       struct pick *pick, const struct point *point, struct entry entry);

static void pick_part(const struct combinations *combinations, struct draft *draft,
                      struct pick *pick, uint32_t index, struct entry entry)
{
    const struct point *part = pick_part_point(pick, index);
    bool is_copy = index && pick->point->kind == POINT_REPEAT;

    if (varies(pick->point, part) && (!is_copy || part->size * entry.copies <= COPIED_SIZE))
        pick_entry(combinations, draft, &pick->parts[index], part, entry);
    else
        draft_pick_minimal(draft, &pick->parts[index], part);
}

static void pick_entry(const struct combinations *combinations, struct draft *draft,
                       struct pick *pick, const struct point *point, struct entry entry)
{
    struct dealer dealer = {&combinations->lists[point->id], entry};
    uint64_t copies = entry.copies < COPIED_SIZE ? entry.copies : COPIED_SIZE;
    uint32_t option = 0;

    if (point->kind == POINT_VALUE) {
        value_options(point, &option);
        draft_pick_value(draft, pick, point, option + (uint32_t)entry.index);
        return;
    }

    if (has_alternatives(point)) {
        while (entry.index >= alternative_lists(combinations, point, option)->counts[entry.list])
            entry.index -= alternative_lists(combinations, point, option++)->counts[entry.list];
    } else if (point->kind == POINT_REPEAT) {
        entry = deal(&dealer, part_lists(combinations, point, 0));
        option = point->option_count > 1 ? (uint32_t)deal(&dealer, &two_counts).index : 0;
    }

    bool has_columns = point->kind == POINT_ELEMENT || point->kind == POINT_SEQUENCE;

    pick_start(pick, point, option, point_part_count(point, option));
    for (uint32_t i = 0; i < pick->count; i++) {
        if (has_columns)
            entry = deal(&dealer, part_lists(combinations, point, i));
        entry.copies = has_columns ? copies : copies * pick->count;
        pick_part(combinations, draft, pick, i, entry);
    }
}

void combinations_pick(const struct combinations *combinations, uint64_t index, struct draft *draft)
{
    pick_entry(combinations, draft, &draft->root, draft->grammar->root,
               (struct entry){LIST_FULL, index, 1});
}
