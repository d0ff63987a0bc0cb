#include "oracle/prune.h"

#include <stdlib.h>
#include <unistd.h>

#include "report/reader.h"
#include "report/verdict.h"

struct survey {
    struct oracle *store;
    struct verdict verdict;
    struct table named;
};

static void note_event(void *context, const struct report_event *event)
{
    struct survey *survey = context;

    verdict_add(&survey->verdict, event);
    for (size_t i = 0; event->kind == REPORT_TEST && i < event->test->properties.count; i++) {
        const struct report_item *property = &event->test->properties.items[i];

        if (strcmp(property->name, ORACLE_PROPERTY) == 0) {
            char *name = arena_string(&survey->store->arena, property->text);

            table_put(&survey->named, text_of(name), name);
        }
    }
}

static bool check_complete(const struct verdict *verdict, struct diag *diag)
{
    const char *cause = verdict->first_trouble;

    if (verdict->complete && verdict->status != EXIT_TROUBLE)
        return true;

    if (!cause)
        cause = verdict->problems.count ? verdict->problems.items[0] : verdict->partial;
    return diag_set(diag, NO_PLACE, "pruning needs the reports of a complete run: %s",
                    cause ? cause : "tests were left out");
}

bool oracle_find_unused(struct oracle *store, char *const *reports, size_t count,
                        struct oracle_keys *unused, struct diag *diag)
{
    struct survey survey = {store};
    struct oracle_keys keys = {0};

    report_read(reports, count, note_event, &survey);
    verdict_close(&survey.verdict, &(struct report_options){0});

    bool found = check_complete(&survey.verdict, diag) &&
                 oracle_find(store, (struct oracle_key){ORACLE_REFERENCES}, &keys, diag);

    LIST_EACH (key, keys) {
        if (!table_get(&survey.named, text_of(key->name)))
            LIST_ADD(*unused, *key);
    }
    if (found && keys.count && unused->count == keys.count)
        found = diag_set(diag, FILE_PLACE(store->folder),
                         "the reports name none of this store's references");

    free(keys.items);
    table_free(&survey.named);
    verdict_free(&survey.verdict);
    return found;
}

bool oracle_find_pruned(struct oracle *store, struct oracle_key pattern, struct oracle_keys *pruned,
                        struct diag *diag)
{
    struct oracle_keys history = {0};

    pattern.area = ORACLE_HISTORY;
    bool found = oracle_find(store, pattern, &history, diag);

    LIST_EACH (key, history) {
        struct oracle_key reference = {ORACLE_REFERENCES, key->name, key->variant};
        bool is_last = key == &LIST_LAST(history) || strcmp(key->name, key[1].name) != 0 ||
                       strcmp(key->variant, key[1].variant) != 0;

        if (is_last && access(oracle_path(store, reference), F_OK) != 0)
            LIST_ADD(*pruned, *key);
    }
    free(history.items);
    return found;
}
