#include "report/ids.h"

#include <stdlib.h>

#include "base/path.h"
#include "xml/write.h"

/* Legible and with white space collapsed, so that it reads back the same. NULL when blank. */
static const char *tidy(struct report_ids *ids, const char *string)
{
    struct buffer tidied = {0};
    struct text rest = text_of(string ? string : "");
    struct text word;

    while (text_next_word(&rest, &word)) {
        if (tidied.length)
            buffer_add_char(&tidied, ' ');
        xml_add_legible(&tidied, word);
    }

    const char *copy = tidied.length ? arena_string(&ids->arena, buffer_text(&tidied)) : NULL;
    buffer_free(&tidied);
    return copy;
}

static const char *copy_or_null(struct report_ids *ids, const char *string)
{
    return string && *string ? arena_strdup(&ids->arena, string) : NULL;
}

/* How often the id has been asked for. */
static size_t *uses_of(struct report_ids *ids, struct text id, const char **copy)
{
    *copy = arena_string(&ids->arena, id);

    struct table_entry *entry = table_enter(&ids->issued, (struct text){*copy, id.length});
    if (!entry->value)
        entry->value = arena_alloc(&ids->arena, sizeof(size_t));
    return entry->value;
}

static const char *issue(struct report_ids *ids, const char *scope, const char *name)
{
    struct buffer id = {0};
    const char *issued;

    if (scope)
        buffer_printf(&id, "%s::", scope);
    buffer_add_string(&id, name ? name : "");

    size_t stem_length = id.length;
    size_t *stem_uses = uses_of(ids, buffer_text(&id), &issued);
    bool taken = ++*stem_uses > 1 || !name;

    /* A title may itself look like an id with an ordinal. */
    while (taken) {
        id.length = stem_length;
        buffer_printf(&id, "~%zu", *stem_uses);
        taken = ++*uses_of(ids, buffer_text(&id), &issued) > 1;
        if (taken)
            ++*stem_uses;
    }

    buffer_free(&id);
    return issued;
}

const struct report_group *report_ids_suite(struct report_ids *ids, const char *path,
                                            const char *title)
{
    struct report_group *suite = arena_alloc(&ids->arena, sizeof(*suite));
    char *relative = path ? path_relative(path, ".") : NULL;

    suite->file = copy_or_null(ids, relative);
    suite->title = tidy(ids, title);
    suite->id = suite->file ? suite->file : suite->title;
    free(relative);
    return suite;
}

struct report_test report_ids_test(struct report_ids *ids, const struct report_group *group,
                                   const char *explicit_id, const char *title, struct place place)
{
    struct report_test test = {
        .group = group,
        .title = tidy(ids, title),
        .file = copy_or_null(ids, place.file),
        .line = place.line,
    };
    const char *name = tidy(ids, explicit_id);
    const struct report_group *scope = name ? report_suite_of(&test) : group;

    test.id = issue(ids, scope ? scope->id : NULL, name ? name : test.title);
    if (!test.title)
        test.title = name;
    return test;
}

const struct report_group *report_ids_group(struct report_ids *ids,
                                            const struct report_group *parent,
                                            const char *explicit_id, const char *title,
                                            struct place place)
{
    struct report_group *group = arena_alloc(&ids->arena, sizeof(*group));
    struct report_test named = report_ids_test(ids, parent, explicit_id, title, place);

    *group = (struct report_group){parent, named.id, named.title, named.file, named.line};
    return group;
}

void report_ids_free(struct report_ids *ids)
{
    table_free(&ids->issued);
    arena_free(&ids->arena);
}
