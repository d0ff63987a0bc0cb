/*
 * Each pattern becomes a nondeterministic automaton. A depth-first search walks all of them in step
 * and never tries the same states at the same length twice.
 */
#include "instance/speller.h"

#include <stdlib.h>

#include "base/table.h"
#include "xdm/heap.h"

enum {
    STATES_WANTED = 30000, /* past this, optional repetitions are left out */
    STATES_ALLOWED = 200000,
    STEPS_ALLOWED = 60000,
    PLEASANT_LENGTH = 10,
    FIRST_LETTER_BEYOND_ASCII = 0xC0,
    NEIGHBOURHOOD = 1024,
    ENDLESS = 1 << 30
};

/* A character of `set`; else a fork; else, with no `next`, the end. */
struct state {
    const struct regex_set *set;
    const struct state *next;
    const struct state *other;
    unsigned branches; /* behind a fork; 0 when `next` repeats and `other` leaves */
    size_t shortest;   /* characters from here to the end */
    size_t longest;
};

struct speller {
    const struct state *starts[SPELLER_MAX_PATTERNS];
    size_t count;
    size_t state_count;
};

struct position {
    size_t length;
    const struct state *states[SPELLER_MAX_PATTERNS];
};

/* A way not yet taken, and how much had been written when it was passed. */
struct detour {
    struct position position;
    size_t written;
};

struct search {
    size_t count;
    struct spelling_wish wish;
    struct random *random;
    struct buffer *out;
    struct arena arena;
    struct table tried;
    LIST(struct detour) detours;
};

static const struct state end_state;

static const struct state *compile(struct speller *speller, const struct regex_node *node,
                                   const struct state *next);

static struct state *add_state(struct speller *speller, struct state state)
{
    struct state *added = heap_alloc(sizeof(*added));

    speller->state_count++;
    *added = state;
    return added;
}

static const struct state *add_fork(struct speller *speller, const struct state *next,
                                    const struct state *other, unsigned branches)
{
    struct state fork = {NULL, next, other, branches};

    fork.shortest = next->shortest < other->shortest ? next->shortest : other->shortest;
    fork.longest = next->longest > other->longest ? next->longest : other->longest;
    return add_state(speller, fork);
}

static const struct state *compile_sequence(struct speller *speller, const struct regex_node *node,
                                            const struct state *next)
{
    LIST(const struct regex_node *) parts = {0};

    for (const struct regex_node *part = node->child; part; part = part->next)
        LIST_ADD_WITH(heap_alloc, parts, part);
    while (parts.count)
        next = compile(speller, parts.items[--parts.count], next);
    return next;
}

static const struct state *compile_choice(struct speller *speller, const struct regex_node *node,
                                          const struct state *next)
{
    const struct state *entry = compile(speller, node->child, next);
    unsigned branches = 1;

    for (const struct regex_node *branch = node->child->next; branch; branch = branch->next)
        entry = add_fork(speller, compile(speller, branch, next), entry, ++branches);
    return entry;
}

static const struct state *compile_repeat(struct speller *speller, const struct regex_node *node,
                                          const struct state *next)
{
    const struct state *entry = next;

    if (!node->child->longest)
        return next;

    if (node->most == REGEX_UNBOUNDED) {
        struct state *loop =
            add_state(speller, (struct state){NULL, NULL, next, 0, next->shortest, ENDLESS});

        loop->next = compile(speller, node->child, loop);
        entry = loop;
    } else {
        for (size_t i = node->least; i < node->most && speller->state_count < STATES_WANTED; i++)
            entry = add_fork(speller, compile(speller, node->child, entry), next, 0);
    }

    for (size_t i = 0; i < node->least && speller->state_count < STATES_ALLOWED; i++)
        entry = compile(speller, node->child, entry);
    return entry;
}

static const struct state *compile(struct speller *speller, const struct regex_node *node,
                                   const struct state *next)
{
    switch (node->kind) {
    case REGEX_SET:
        return add_state(speller, (struct state){node->set, next, NULL, 0, next->shortest + 1,
                                                 next->longest + 1});
    case REGEX_CHOICE:
        return compile_choice(speller, node, next);
    case REGEX_REPEAT:
        return compile_repeat(speller, node, next);
    default:
        return compile_sequence(speller, node, next);
    }
}

struct speller *speller_new(const struct regex_node *const *patterns, size_t count)
{
    struct speller *speller = heap_alloc(sizeof(*speller));

    speller->count = count < SPELLER_MAX_PATTERNS ? count : SPELLER_MAX_PATTERNS;
    for (size_t i = 0; i < speller->count; i++)
        speller->starts[i] = compile(speller, patterns[i], &end_state);
    return speller;
}

static bool allows(const struct search *search, const struct position *at, int32_t code_point)
{
    for (size_t i = 0; i < search->count; i++) {
        if (!regex_set_contains(at->states[i]->set, code_point))
            return false;
    }
    return char_is_xml(code_point);
}

/* The least character from `first` to `last` that all sets have, or -1. */
static int32_t next_shared(const struct search *search, const struct position *at, int32_t first,
                           int32_t last)
{
    while (first >= 0 && first <= last && !allows(search, at, first)) {
        first++;
        for (size_t i = 0; i < search->count && first >= 0 && first <= last; i++)
            first = regex_set_next(at->states[i]->set, first, last);
    }
    return first > last ? -1 : first;
}

/* The low code points of a class are its oldest, on which all versions of Unicode agree. */
static int32_t choose_beyond_ascii(const struct search *search, const struct position *at)
{
    int32_t chosen = next_shared(search, at, FIRST_LETTER_BEYOND_ASCII, 0xFFFF);

    if (chosen < 0)
        return next_shared(search, at, 0, REGEX_LAST_CODE_POINT);

    int32_t last = chosen + NEIGHBOURHOOD;

    for (unsigned skips = random_below(search->random, search->wish.spread + 1); skips; skips--) {
        int32_t later = next_shared(search, at, chosen + 1, last);

        if (later < 0)
            break;
        chosen = later;
    }
    return chosen;
}

static int32_t choose_character(const struct search *search, const struct position *at)
{
    static const char *const classes[] = {"abcdefghijklmnopqrstuvwxyz",
                                          "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                          "0123456789",
                                          "-._",
                                          "!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~",
                                          " ",
                                          "\t\n\r"};
    struct spelling_wish wish = search->wish;

    if (at->length < wish.guide.length && wish.guide.data[at->length] > 0 &&
        allows(search, at, wish.guide.data[at->length]))
        return wish.guide.data[at->length];
    if (wish.favourite_digit && random_below(search->random, 8) &&
        allows(search, at, wish.favourite_digit))
        return wish.favourite_digit;

    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        char allowed[32];
        uint32_t count = 0;

        for (const char *c = classes[i]; *c; c++) {
            if (allows(search, at, *c))
                allowed[count++] = *c;
        }
        if (count)
            return allowed[random_below(search->random, count)];
    }
    return choose_beyond_ascii(search, at);
}

static bool can_fit(const struct search *search, const struct position *at)
{
    size_t shortest = search->wish.shortest;
    size_t longest = search->wish.longest;

    for (size_t i = 0; i < search->count; i++) {
        if (at->length + at->states[i]->shortest > shortest)
            shortest = at->length + at->states[i]->shortest;
        if (at->length + at->states[i]->longest < longest)
            longest = at->length + at->states[i]->longest;
    }
    return shortest <= longest;
}

static bool is_new(struct search *search, struct position at)
{
    size_t ample = search->wish.shortest + 3 * PLEASANT_LENGTH;
    struct text key = {(const char *)&at,
                       offsetof(struct position, states) + search->count * sizeof(at.states[0])};

    /* Where any length will do, a loop that leads nowhere must not be followed for ever. */
    if (search->wish.longest == SPELLER_MAX_LENGTH && at.length > ample)
        at.length = ample;

    if (table_get(&search->tried, key))
        return false;

    key.data = arena_string(&search->arena, key);
    table_put(&search->tried, key, search);
    return true;
}

static void take_fork(struct search *search, struct position *at, size_t index)
{
    const struct state *fork = at->states[index];
    struct detour detour = {*at, search->out->length};
    bool takes_next;

    if (fork->branches)
        takes_next = !random_below(search->random, fork->branches);
    else
        takes_next = random_below(search->random, 8) < (at->length < PLEASANT_LENGTH ? 7U : 3U);

    at->states[index] = takes_next ? fork->next : fork->other;
    detour.position.states[index] = takes_next ? fork->other : fork->next;
    LIST_ADD(search->detours, detour);
}

/* Walks on to the end, or to a dead end. */
static bool walk(struct search *search, struct position at)
{
    while (can_fit(search, &at)) {
        size_t fork = 0;
        size_t ended = 0;

        while (fork < search->count && !at.states[fork]->other)
            ended += !at.states[fork++]->set;

        if (fork < search->count) {
            if (!is_new(search, at))
                return false;
            take_fork(search, &at, fork);
            continue;
        }
        if (ended)
            return ended == search->count;

        int32_t code_point = choose_character(search, &at);

        if (code_point < 0)
            return false;
        buffer_add_code_point(search->out, code_point);
        at.length++;
        for (size_t i = 0; i < search->count; i++)
            at.states[i] = at.states[i]->next;
    }
    return false;
}

bool speller_find(const struct speller *speller, struct spelling_wish wish, struct random *random,
                  struct buffer *out)
{
    struct search search = {speller->count, wish, random, out};
    struct detour start = {.written = out->length};
    bool found = false;

    if (wish.longest > SPELLER_MAX_LENGTH)
        search.wish.longest = SPELLER_MAX_LENGTH;
    memcpy(start.position.states, speller->starts, sizeof(speller->starts));
    LIST_ADD(search.detours, start);

    while (!found && search.detours.count && search.tried.count < STEPS_ALLOWED) {
        struct detour detour = search.detours.items[--search.detours.count];

        out->length = detour.written;
        found = walk(&search, detour.position);
    }
    if (!found)
        out->length = start.written;

    free(search.detours.items);
    table_free(&search.tried);
    arena_free(&search.arena);
    return found;
}
