#include "report/join.h"

#include <stdlib.h>

#include "report/verdict.h"

struct held_event {
    struct report_event event;
    struct text packed_test;
    size_t run; /* which of the held runs it goes to */
    size_t position;
    size_t arrival;
};

struct joiner {
    report_handler *handler;
    void *context;
    struct arena arena;
    struct buffer scratch;
    LIST(struct held_event) events;
    LIST(struct report_run) runs;
    struct verdict verdict; /* on the shards alone */
};

struct joiner *joiner_start(report_handler *handler, void *context)
{
    struct joiner *joiner = xcalloc(1, sizeof(*joiner));

    joiner->handler = handler;
    joiner->context = context;
    return joiner;
}

static struct text keep_text(struct joiner *joiner, struct text text)
{
    return (struct text){text.data ? arena_string(&joiner->arena, text) : NULL, text.length};
}

static const struct report_coverage *keep_coverage(struct joiner *joiner,
                                                   const struct report_coverage *coverage)
{
    struct report_probe *probes =
        arena_copy(&joiner->arena, coverage->probes, coverage->count * sizeof(*probes));
    struct report_coverage copy = {arena_strdup(&joiner->arena, coverage->file),
                                   keep_text(joiner, coverage->source), probes, coverage->count};

    for (size_t i = 0; i < copy.count; i++)
        probes[i].name = arena_strdup(&joiner->arena, probes[i].name);
    return arena_copy(&joiner->arena, &copy, sizeof(copy));
}

static void hold_run(struct joiner *joiner, struct report_run run)
{
    const char **strings[] = {&run.runner,  &run.tool,    &run.engine,
                              &run.subject, &run.started, &run.selection};

    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = arena_strdup(&joiner->arena, *strings[i]);
    LIST_ADD(joiner->runs, run);
}

static void hold_event(struct joiner *joiner, const struct report_event *event)
{
    struct held_event held = {
        .event = {event->kind, .text = arena_strdup(&joiner->arena, event->text)},
        .run = joiner->runs.count,
        .position = event->test ? event->test->position : SIZE_MAX,
        .arrival = joiner->events.count,
    };

    if (event->coverage)
        held.event.coverage = keep_coverage(joiner, event->coverage);
    if (event->test) {
        joiner->scratch.length = 0;
        report_test_pack(event->test, &joiner->scratch);
        held.packed_test = keep_text(joiner, buffer_text(&joiner->scratch));
    }
    LIST_ADD(joiner->events, held);
}

void joiner_add(void *context, const struct report_event *event)
{
    struct joiner *joiner = context;

    if (!event->run || event->run->shard_count < 2) {
        joiner->handler(joiner->context, event);
    } else if (event->kind == REPORT_RUN_END) {
        hold_run(joiner, *event->run);
        verdict_add(&joiner->verdict, event);
    } else if (event->kind != REPORT_RUN) {
        hold_event(joiner, event);
    }
}

static void absorb(struct report_run *whole, const struct report_run *shard)
{
    whole->seconds += shard->seconds;
    whole->filtered |= shard->filtered;
    whole->focused |= shard->focused;
    whole->allow_focus &= shard->allow_focus;
    whole->allow_empty &= shard->allow_empty;
    if (shard->fail_under > whole->fail_under)
        whole->fail_under = shard->fail_under;
    if (whole->started && shard->started && strcmp(shard->started, whole->started) < 0)
        whole->started = shard->started;
}

static int compare_events(const void *left, const void *right)
{
    const struct held_event *first = left;
    const struct held_event *second = right;

    if (first->run != second->run)
        return first->run < second->run ? -1 : 1;
    if (first->position != second->position)
        return first->position < second->position ? -1 : 1;
    return first->arrival < second->arrival ? -1 : 1;
}

/* The first shard of each set absorbs the others, and moves to the front. */
static void join_runs(struct joiner *joiner)
{
    struct report_run *runs = joiner->runs.items;
    size_t *targets = xcalloc(joiner->runs.count, sizeof(*targets));
    struct table sets = {0};

    for (size_t i = 0; i < joiner->runs.count; i++) {
        joiner->scratch.length = 0;
        report_add_shard_key(&joiner->scratch, &runs[i]);

        struct table_entry *set =
            table_enter(&sets, keep_text(joiner, buffer_text(&joiner->scratch)));
        targets[i] = (size_t)(set - sets.items);
        if (set->value) {
            absorb(set->value, &runs[i]);
        } else {
            struct report_run *whole = set->value = &runs[targets[i]];

            *whole = runs[i];
            whole->shard = whole->shard_count = 0;
            whole->selection = NULL;
        }
    }

    joiner->runs.count = sets.count;
    LIST_EACH (held, joiner->events)
        held->run = targets[held->run];
    if (joiner->events.count)
        qsort(joiner->events.items, joiner->events.count, sizeof(struct held_event),
              compare_events);

    table_free(&sets);
    free(targets);
}

static void pass_on(const struct joiner *joiner, struct held_event held)
{
    struct arena arena = {0};
    struct report_test test;

    held.event.run = &joiner->runs.items[held.run];
    if (report_test_unpack(&held.packed_test, &test, &arena)) {
        if (!held.event.run->shard_count)
            test.position = 0;
        held.event.test = &test;
    }

    joiner->handler(joiner->context, &held.event);
    arena_free(&arena);
}

void joiner_finish(struct joiner *joiner)
{
    size_t next = 0;

    verdict_close(&joiner->verdict, &(struct report_options){.allow_empty = true});
    if (joiner->runs.count && !joiner->verdict.problems.count && !joiner->verdict.is_lone_shard)
        join_runs(joiner);

    for (size_t run = 0; run < joiner->runs.count; run++) {
        pass_on(joiner, (struct held_event){{REPORT_RUN}, .run = run});
        while (next < joiner->events.count && joiner->events.items[next].run == run)
            pass_on(joiner, joiner->events.items[next++]);
        pass_on(joiner, (struct held_event){{REPORT_RUN_END}, .run = run});
    }

    verdict_free(&joiner->verdict);
    buffer_free(&joiner->scratch);
    arena_free(&joiner->arena);
    free(joiner->events.items);
    free(joiner->runs.items);
    free(joiner);
}
