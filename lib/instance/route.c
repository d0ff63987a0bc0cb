/* Finds ways through the grammar, and makes a draft take them. */
#include "instance/draft.h"

/* A point that the search has come to, having matched `step` steps of the path. */
struct visit {
    const struct point *point;
    size_t step;
    const struct visit *before;
};

struct path_search {
    const struct xsd_path *path;
    struct table visits; /* in the order of a queue */
};

static void reverse(struct route *route)
{
    for (size_t i = 0; i < route->count / 2; i++) {
        const struct point *point = route->items[i];

        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = point;
    }
}

struct route route_to(const struct point *point)
{
    struct route route = {0};

    for (; point; point = point->parent)
        HEAP_ADD(route, point);
    reverse(&route);
    return route;
}

static void enqueue(struct path_search *search, struct visit visit)
{
    struct text key = {(const char *)&visit, offsetof(struct visit, before)};

    if (table_get(&search->visits, key))
        return;

    struct visit *copy = heap_copy(&visit, sizeof(visit));

    table_put(&search->visits, (struct text){(const char *)copy, key.length}, copy);
}

static void enqueue_parts(struct path_search *search, const struct visit *visit)
{
    const struct xsd_step *step = &search->path->steps.items[visit->step];

    LIST_EACH (entry, visit->point->parts) {
        const struct point *part = *entry;
        bool is_element = part->kind == POINT_ELEMENT;
        bool is_node = is_element || part->kind == POINT_VALUE;

        if (is_node && part->name && step->is_attribute != is_element && !part->is_nil &&
            xsd_step_matches(step, part->name))
            enqueue(search, (struct visit){part, visit->step + 1, visit});
        if (!is_node || (is_element && !visit->step && search->path->is_descendant))
            enqueue(search, (struct visit){part, visit->step, visit});
    }
}

static struct route search_path(const struct point *start, const struct xsd_path *path)
{
    struct path_search search = {path, HEAP_TABLE};
    struct route route = {0};

    enqueue(&search, (struct visit){start});
    for (size_t i = 0; i < search.visits.count && !route.count; i++) {
        const struct visit *visit = search.visits.items[i].value;

        if (visit->step < path->steps.count) {
            enqueue_parts(&search, visit);
            continue;
        }
        for (; visit; visit = visit->before)
            HEAP_ADD(route, visit->point);
    }
    reverse(&route);
    return route;
}

struct route route_along(struct grammar *grammar, const struct point *start,
                         const struct xsd_paths *paths)
{
    const void *pair[] = {start, paths};
    struct text key = {(const char *)pair, sizeof(pair)};
    struct route *route = table_get(&grammar->routes, key);

    if (route)
        return *route;

    route = heap_alloc(sizeof(*route));
    for (size_t i = 0; i < paths->count && !route->count; i++)
        *route = search_path(start, &paths->items[i]);
    table_put(&grammar->routes, heap_text(key), route);
    return *route;
}

/* NULL when the pick has no such part. */
static struct pick *part_at(const struct pick *pick, const struct point *point)
{
    for (uint32_t i = 0; i < pick->count; i++) {
        if (pick->parts[i].point == point && !pick->parts[i].is_dropped)
            return &pick->parts[i];
    }
    return NULL;
}

static bool has_room(const struct pick *pick)
{
    return pick->point->kind == POINT_REPEAT && pick->count - pick->dropped < pick->point->max;
}

/* Whether the route goes on from here without a branch being replaced. */
static bool leads_on(const struct pick *pick, struct route route, size_t index)
{
    while (pick && !has_room(pick) && ++index < route.count)
        pick = part_at(pick, route.items[index]);
    return pick;
}

static struct pick *grow_repeat(struct draft *draft, struct pick *pick, struct route route,
                                size_t index, bool anew)
{
    for (uint32_t i = 0; i < pick->count && !(anew && has_room(pick)); i++) {
        if (!pick->parts[i].is_dropped && leads_on(&pick->parts[i], route, index))
            return &pick->parts[i];
    }

    if (has_room(pick))
        draft_resize(draft, pick, pick->count + 1);
    return &pick->parts[pick->count - 1];
}

static struct pick *grow_choice(struct draft *draft, struct pick *pick, const struct point *branch)
{
    if (pick->parts->point != branch) {
        for (pick->option = 0; pick_part_point(pick, 0) != branch;)
            pick->option++;
        draft_pick_minimal(draft, pick->parts, branch);
    }
    return pick->parts;
}

struct pick *draft_grow(struct draft *draft, struct pick *pick, struct route route, bool anew)
{
    size_t last_repeat = route.count;

    for (size_t i = 0; anew && i < route.count; i++) {
        if (route.items[i]->kind == POINT_REPEAT && route.items[i]->max > 1)
            last_repeat = i;
    }

    for (size_t i = 1; i < route.count; i++) {
        if (pick->point->kind == POINT_REPEAT)
            pick = grow_repeat(draft, pick, route, i, i - 1 == last_repeat);
        else if (pick->point->kind == POINT_CHOICE)
            pick = grow_choice(draft, pick, route.items[i]);
        else
            pick = part_at(pick, route.items[i]);
    }
    return pick;
}

struct pick *pick_of_value(struct pick *pick)
{
    if (pick && pick->point->kind == POINT_ELEMENT && pick->count)
        pick = &pick->parts[pick->count - 1];
    return pick && pick->point->kind == POINT_VALUE ? pick : NULL;
}

bool draft_grow_row(struct draft *draft, struct pick *scope, const struct xsd_identity *identity,
                    bool anew, struct pick **values)
{
    struct route route = route_along(draft->grammar, scope->point, &identity->selector);

    if (!route.count || LIST_LAST(route)->kind != POINT_ELEMENT)
        return false;

    struct pick *row = draft_grow(draft, scope, route, anew);

    for (size_t i = 0; i < identity->fields.count; i++) {
        route = route_along(draft->grammar, row->point, &identity->fields.items[i]);
        values[i] = route.count ? pick_of_value(draft_grow(draft, row, route, false)) : NULL;
        if (!values[i])
            return false;
    }
    return true;
}
