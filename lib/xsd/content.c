/* A state is a set of remainders: the ways in which the rest of the model may be matched. */
#include "xsd/content.h"

#include "xdm/stack.h"

enum {
    EXPECTED_NAMES = 8
};

/* `particle` from `min` to `max` more times, what follows it in its sequence, and then `outer`. */
struct remainder {
    const struct xsd_particle *particle;
    uint32_t min;
    uint32_t max;
    const struct remainder *outer;
};

struct xsd_state {
    LIST(const struct remainder *) remainders;
    bool may_end;
    struct table moves;
    struct table *siblings; /* the model's other states */

    /* An all group has no remainders, but a flag for each particle that was seen. */
    const struct xsd_group *all;
    bool *seen;
};

/* One look at all that may come next: for `name`, or to list the particles when that is NULL. */
struct outlook {
    const struct name *name;
    struct xsd_move move;
    LIST(const struct remainder *) remainders;
    LIST(const struct xsd_particle *) particles;
};

static const struct xsd_element *element_named(const struct xsd_element *element,
                                               const struct name *name)
{
    if (element->name == name)
        return element;

    LIST_EACH (substitute, element->substitutes) {
        if ((*substitute)->name == name)
            return *substitute;
    }
    return NULL;
}

static bool look_at_leaf(struct outlook *outlook, const struct xsd_particle *particle)
{
    const struct xsd_element *element = NULL;

    if (!outlook->name) {
        HEAP_ADD(outlook->particles, particle);
        return false;
    }

    if (particle->element)
        element = element_named(particle->element, outlook->name);
    if (particle->element ? !element : !xsd_wildcard_allows(particle->wildcard, outlook->name->uri))
        return false;

    if (!outlook->move.element)
        outlook->move = (struct xsd_move){NULL, element, particle->wildcard};
    return true;
}

/* Whether `wide` allows all that `narrow` does. Dropping the latter keeps nested counts cheap. */
static bool subsumes(const struct remainder *wide, const struct remainder *narrow)
{
    for (; wide && narrow; wide = wide->outer, narrow = narrow->outer) {
        if (wide->particle != narrow->particle || wide->min > narrow->min ||
            wide->max < narrow->max)
            return false;
    }
    return wide == narrow;
}

static const struct remainder *copy_remainder(const struct remainder *rest)
{
    if (!rest)
        return NULL;
    return HEAP_NEW(struct remainder, rest->particle, rest->min, rest->max,
                    copy_remainder(rest->outer));
}

static void add_remainder(struct outlook *outlook, const struct remainder *rest)
{
    size_t kept = 0;

    LIST_EACH (known, outlook->remainders) {
        if (subsumes(*known, rest))
            return;
    }
    LIST_EACH (known, outlook->remainders) {
        if (!subsumes(rest, *known))
            outlook->remainders.items[kept++] = *known;
    }
    outlook->remainders.count = kept;
    HEAP_ADD(outlook->remainders, copy_remainder(rest));
}

static struct remainder whole(const struct xsd_particle *particle, const struct remainder *outer)
{
    uint32_t min = xsd_particle_is_emptiable(particle) ? 0 : particle->min;

    return (struct remainder){particle, min, particle->max, outer};
}

/* Begins one more occurrence of the remainder's particle. */
static void look_into(struct outlook *outlook, struct remainder rest)
{
    const struct xsd_group *group = rest.particle->group;

    stack_check();
    rest.min -= rest.min > 0;
    rest.max -= rest.max != XSD_UNBOUNDED;

    if (!group) {
        if (look_at_leaf(outlook, rest.particle))
            add_remainder(outlook, &rest);
        return;
    }

    LIST_EACH (part, group->particles) {
        look_into(outlook, whole(*part, &rest));
        if (group->compositor == XSD_SEQUENCE && !xsd_particle_is_emptiable(*part))
            break;
    }
}

/* Returns whether the content may end here. The outlook may be NULL. */
static bool look_along(struct outlook *outlook, struct remainder rest)
{
    for (;;) {
        if (rest.max && outlook)
            look_into(outlook, rest);
        if (rest.min)
            return false;

        if (rest.particle->following)
            rest = whole(rest.particle->following, rest.outer);
        else if (rest.outer)
            rest = *rest.outer;
        else
            return true;
    }
}

static void add_key(struct buffer *key, const struct remainder *rest)
{
    buffer_add(key, (struct text){(const char *)rest, offsetof(struct remainder, outer)});
    if (rest->outer)
        add_key(key, rest->outer);
}

static struct xsd_state *state_of(struct table *siblings, const struct outlook *outlook)
{
    struct buffer key = HEAP_BUFFER;

    LIST_EACH (remainder, outlook->remainders)
        add_key(&key, *remainder);

    struct table_entry *entry = table_enter(siblings, buffer_text(&key));

    if (entry->value)
        return entry->value;

    struct xsd_state *state = HEAP_NEW(struct xsd_state, .moves = HEAP_TABLE, .siblings = siblings);

    LIST_EACH (remainder, outlook->remainders) {
        state->may_end |= look_along(NULL, **remainder);
        HEAP_ADD(state->remainders, *remainder);
    }
    entry->value = state;
    return state;
}

static struct xsd_state *all_state_after(const struct xsd_state *state, size_t index)
{
    size_t count = state->all->particles.count;
    struct xsd_state *next = HEAP_NEW(struct xsd_state, .may_end = true, .all = state->all,
                                      .seen = memcpy(heap_alloc(count), state->seen, count));

    next->seen[index] = true;
    for (size_t i = 0; i < count; i++)
        next->may_end &= next->seen[i] || !state->all->particles.items[i]->min;
    return next;
}

static void look_ahead(const struct xsd_state *state, struct outlook *outlook)
{
    for (size_t i = 0; state->all && i < state->all->particles.count; i++) {
        if (!state->seen[i] && look_at_leaf(outlook, state->all->particles.items[i])) {
            outlook->move.next = all_state_after(state, i);
            return;
        }
    }

    LIST_EACH (remainder, state->remainders)
        look_along(outlook, **remainder);
    if (outlook->remainders.count)
        outlook->move.next = state_of(state->siblings, outlook);
}

static struct xsd_state *first_state(const struct xsd_particle *particle)
{
    if (!particle)
        return HEAP_NEW(struct xsd_state, .may_end = true);

    if (particle->group && particle->group->compositor == XSD_ALL)
        return HEAP_NEW(struct xsd_state, .may_end = xsd_particle_is_emptiable(particle),
                        .all = particle->group,
                        .seen = heap_alloc(particle->group->particles.count + 1));

    struct outlook outlook = {0};
    struct remainder rest = whole(particle, NULL);

    add_remainder(&outlook, &rest);
    return state_of(HEAP_NEW(struct table, .allocate = heap_alloc), &outlook);
}

struct xsd_state *xsd_content_start(const struct xsd_type *type)
{
    if (!type->first_state)
        ((struct xsd_type *)type)->first_state = first_state(type->particle);
    return type->first_state;
}

const struct xsd_move *xsd_content_move(struct xsd_state *state, const struct name *name)
{
    struct xsd_move *move = table_get(&state->moves, name_key(name));

    if (move)
        return move;

    struct outlook outlook = {.name = name->expanded};

    look_ahead(state, &outlook);
    if (!outlook.move.next)
        return NULL;

    /* An all group has too many states to keep. */
    move = heap_copy(&outlook.move, sizeof(*move));
    if (!state->all)
        table_put(&state->moves, name_key(name), move);
    return move;
}

bool xsd_content_may_end(const struct xsd_state *state)
{
    return state->may_end;
}

const char *xsd_content_expected(struct xsd_state *state)
{
    struct outlook outlook = {0};
    struct buffer out = HEAP_BUFFER;

    look_ahead(state, &outlook);

    size_t count = outlook.particles.count;

    for (size_t i = 0; i < count && i < EXPECTED_NAMES; i++) {
        const struct xsd_element *element = outlook.particles.items[i]->element;

        if (i)
            buffer_add_string(&out, i + 1 == count ? " or " : ", ");
        buffer_add_string(&out, element ? element->name->local : "an element of a wildcard");
    }
    if (count > EXPECTED_NAMES)
        buffer_printf(&out, " or %zu others", count - EXPECTED_NAMES);
    return count ? buffer_string(&out) : "no more elements";
}

const struct xsd_element *xsd_content_find(const struct xsd_particle *particle,
                                           const struct name *name)
{
    if (!particle || particle->wildcard)
        return NULL;
    if (particle->element)
        return element_named(particle->element, name->expanded);

    LIST_EACH (part, particle->group->particles) {
        const struct xsd_element *element = xsd_content_find(*part, name);

        if (element)
            return element;
    }
    return NULL;
}
