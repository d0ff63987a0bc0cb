#include "report/only.h"

#include <fnmatch.h>
#include <stdlib.h>

#define GLOB_CHARACTERS "*?[\\"

struct only only_start(struct string_list patterns)
{
    struct only only = {0};

    LIST_EACH (text, patterns) {
        struct table_entry *entry = table_enter(&only.patterns, text_of(*text));
        struct only_pattern pattern = {*text};

        if (entry->value)
            continue;

        entry->value = arena_copy(&only.arena, &pattern, sizeof(pattern));
        if (strpbrk(*text, GLOB_CHARACTERS))
            LIST_ADD(only.globs, entry->value);
    }
    return only;
}

static bool name_matches(const struct only *only, const char *name)
{
    if (!name)
        return false;

    struct only_pattern *equal = table_get(&only->patterns, text_of(name));
    bool matches = equal != NULL;

    if (equal)
        equal->has_matched = true;
    LIST_EACH (glob, only->globs) {
        if (fnmatch((*glob)->text, name, 0) == 0)
            matches = (*glob)->has_matched = true;
    }
    return matches;
}

static bool names_match(const struct only *only, const char *id, const char *title,
                        const struct report_group *suite)
{
    bool matches = name_matches(only, id);

    matches |= name_matches(only, report_local_id(id, suite));
    matches |= name_matches(only, title);
    return matches;
}

bool only_matches(const struct only *only, const struct report_test *test)
{
    if (!only->patterns.count)
        return true;

    const struct report_group *suite = report_suite_of(test);
    struct buffer full_title = {0};
    bool matches = names_match(only, test->id, test->title, suite);

    for (const struct report_group *group = test->group; group; group = group->parent)
        matches |= names_match(only, group->id, group->title, suite);

    report_add_full_title(&full_title, test);
    matches |= name_matches(only, buffer_string(&full_title));
    buffer_free(&full_title);
    return matches;
}

void only_add_literal(struct buffer *out, const char *id)
{
    for (; *id; id++) {
        if (strchr(GLOB_CHARACTERS, *id))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *id);
    }
}

void only_free(struct only *only)
{
    table_free(&only->patterns);
    free((void *)only->globs.items);
    arena_free(&only->arena);
}
