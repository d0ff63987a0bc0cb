#include "num/usage.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t highest_named(const struct num_ranges *ranges)
{
    uint64_t highest = 1;

    LIST_EACH (range, *ranges) {
        uint64_t named = range->last == UINT64_MAX ? range->first : range->last;

        highest = named > highest ? named : highest;
    }
    return highest;
}

void num_usage_start(struct num_usage *usage, const struct num_rules *rules)
{
    size_t count = rules->scopes.count;

    *usage = (struct num_usage){rules, xcalloc(count + 1, sizeof(*usage->missing)), count};
    for (size_t i = 0; i < count; i++)
        usage->missing[i] = highest_named(&rules->scopes.items[i].columns);

    if (rules->ignored_columns.count) {
        usage->missing[count] = highest_named(&rules->ignored_columns);
        usage->missing_count++;
    }
}

void num_usage_note(struct num_usage *usage, const struct num_token *token, uint64_t line,
                    uint64_t column)
{
    size_t count = usage->rules->scopes.count;

    for (size_t i = 0; i <= count; i++) {
        if (!usage->missing[i] || column < usage->missing[i])
            continue;
        if (i == count || (num_is_number(token) &&
                           num_scope_holds(&usage->rules->scopes.items[i], line, column))) {
            usage->missing[i] = 0;
            usage->missing_count--;
        }
    }
}

bool num_usage_check(const struct num_usage *usage, const char *name, struct diag *diag)
{
    const struct num_rules *rules = usage->rules;

    if (!usage->saw_content)
        return rules->allow_empty ||
               diag_set(diag, FILE_PLACE(name),
                        "there is nothing to read: it is empty, or the rules ignore all of it "
                        "(allow-empty accepts that)");

    for (size_t i = 0; i < rules->scopes.count; i++) {
        const struct num_scope *scope = &rules->scopes.items[i];

        if (usage->missing[i] && !scope->columns.count)
            return diag_set(diag, FILE_PLACE(name), "there is no number where '%s'",
                            scope->spelling);
        if (usage->missing[i])
            return diag_set(diag, FILE_PLACE(name),
                            "there is no number in column %" PRIu64 " where '%s'",
                            usage->missing[i], scope->spelling);
    }
    return !usage->missing[rules->scopes.count] ||
           diag_set(diag, FILE_PLACE(name), "there is no column %" PRIu64 " to ignore",
                    usage->missing[rules->scopes.count]);
}

void num_usage_free(struct num_usage *usage)
{
    free(usage->missing);
    *usage = (struct num_usage){0};
}
