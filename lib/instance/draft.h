/*
 * A draft is a document as the decisions that make it: a tree of picks, one for each visit of a
 * point. Strategies make drafts, repairs and faults change them, and coverage is read off them.
 */
#ifndef XTC_INSTANCE_DRAFT_H
#define XTC_INSTANCE_DRAFT_H

#include "instance/grammar.h"
#include "xsd/validate.h"

#define NO_OPTION UINT32_MAX

struct pick {
    const struct point *point;
    struct pick *parts; /* of a repeat its occurrences, of a choice the branch */
    struct pick *whole; /* set when the draft is rendered */
    const struct xsd_value *value;
    uint32_t count;
    uint32_t option;  /* NO_OPTION for a value that is no sample; a repeat goes by `count` */
    uint32_t dropped; /* how many of its parts the next rendering removes */
    bool is_dropped;
};

struct draft {
    struct grammar *grammar;
    struct pick root;
    bool alternates; /* typical values give way to their second, so that occurrences differ */
    size_t serial;   /* of the last distinct value */

    /* From the last rendering. An element's or attribute's `origin` is its pick. */
    struct xsd_node *document;
    struct xsd_faults faults;
};

/* The points from one to another, each a part of the one before. */
struct route {
    const struct point **items;
    size_t count;
    size_t capacity;
};

/* How many parts a pick has that takes this option. */
static inline uint32_t point_part_count(const struct point *point, uint32_t option)
{
    if (point->kind == POINT_REPEAT)
        return point->counts[option];
    return point->kind == POINT_CHOICE ? 1 : (uint32_t)point->parts.count;
}

/* draft.c */

/* Gives the pick its point and `count` blank parts. */
void pick_start(struct pick *pick, const struct point *point, uint32_t option, uint32_t count);

/* The point of a pick's part. */
const struct point *pick_part_point(const struct pick *pick, uint32_t index);

/* The option that the pick takes, or NO_OPTION. */
uint32_t pick_option(const struct pick *pick);

void draft_pick_value(struct draft *draft, struct pick *pick, const struct point *point,
                      uint32_t option);

/* The smallest instance of a point. */
void draft_pick_minimal(struct draft *draft, struct pick *pick, const struct point *point);

/* Takes away the last occurrences of a repeat, or adds minimal ones. */
void draft_resize(struct draft *draft, struct pick *repeat, uint32_t count);

/* Makes the document anew, and validates it. */
void draft_render(struct draft *draft);

/* route.c */

/* The shortest route from the root. */
struct route route_to(const struct point *point);

/* From an element to what a selector or field finds; empty when that can be nothing. */
struct route route_along(struct grammar *grammar, const struct point *start,
                         const struct xsd_paths *paths);

/*
 * Changes as little as it can below `pick`, whose point starts the route, so that the route is
 * there, and returns its end. With `anew`, that is a new occurrence wherever one may be added.
 */
struct pick *draft_grow(struct draft *draft, struct pick *pick, struct route route, bool anew);

/* Grows a selected element with all its fields, and stores the picks of their values, or NULL. */
bool draft_grow_row(struct draft *draft, struct pick *scope, const struct xsd_identity *identity,
                    bool anew, struct pick **values);

/* The pick of an attribute's or element's value; NULL when it has none. Takes NULL too. */
struct pick *pick_of_value(struct pick *pick);

/* repair.c */

/*
 * Renders, and changes the draft until it is valid; false when that fails. With `keeps_faults` it
 * mends only faults of identity. `complaint`, if given, gets the last fault that cost a node.
 */
bool draft_repair(struct draft *draft, bool keeps_faults, struct xsd_fault *complaint);

#endif
