/*
 * A packed structure is its own bytes, followed by whatever its pointers lead to. One walk serves
 * both directions, so a new field is added in one place.
 */
#include "report/report.h"

struct walk {
    struct buffer *out; /* NULL when unpacking */
    struct text rest;
    struct arena *arena;
};

static const char *take(struct walk *walk, size_t size)
{
    const char *bytes = walk->rest.data;

    walk->rest = text_after(walk->rest, size);
    return bytes;
}

/* Returns where the array is from now on. Only an unpacked one is ever written to. */
static void *walk_array(struct walk *walk, const void *array, size_t size)
{
    if (!array)
        return NULL;
    if (!walk->out)
        return arena_copy(walk->arena, take(walk, size), size);

    buffer_add(walk->out, (struct text){array, size});
    return (void *)array;
}

static void walk_text(struct walk *walk, struct text *text)
{
    if (text->data && walk->out)
        buffer_add(walk->out, *text);
    else if (text->data)
        text->data = take(walk, text->length);
}

static void walk_string(struct walk *walk, const char **string)
{
    if (*string && walk->out)
        buffer_add(walk->out, (struct text){*string, strlen(*string) + 1});
    else if (*string)
        *string = take(walk, strlen(walk->rest.data) + 1);
}

static const struct report_group *walk_group(struct walk *walk, const struct report_group *original)
{
    struct report_group *group = walk_array(walk, original, sizeof(*group));

    if (!group)
        return NULL;

    walk_string(walk, &group->id);
    walk_string(walk, &group->title);
    walk_string(walk, &group->file);

    const struct report_group *parent = walk_group(walk, group->parent);
    if (!walk->out)
        group->parent = parent;
    return group;
}

static void walk_items(struct walk *walk, struct report_items *list)
{
    struct report_item *items = walk_array(walk, list->items, list->count * sizeof(*items));

    for (size_t i = 0; items && i < list->count; i++) {
        walk_string(walk, &items[i].name);
        walk_text(walk, &items[i].text);
    }
    list->items = items;
}

static void walk_series(struct walk *walk, struct report_test *test)
{
    struct report_series *series =
        walk_array(walk, test->series, test->series_count * sizeof(*series));

    for (size_t i = 0; series && i < test->series_count; i++) {
        const struct report_point *points =
            walk_array(walk, series[i].points, series[i].count * sizeof(*points));

        walk_string(walk, &series[i].name);
        if (!walk->out)
            series[i].points = points;
    }
    test->series = series;
}

static void walk_test(struct walk *walk, struct report_test *test)
{
    test->group = walk_group(walk, test->group);
    walk_string(walk, &test->id);
    walk_string(walk, &test->title);
    walk_string(walk, &test->file);
    walk_string(walk, &test->tags);
    walk_text(walk, &test->message);
    walk_text(walk, &test->reason);
    walk_text(walk, &test->source);
    walk_text(walk, &test->expected.text);
    walk_string(walk, &test->expected.type);
    walk_text(walk, &test->actual.text);
    walk_string(walk, &test->actual.type);
    walk_items(walk, &test->outputs);
    walk_items(walk, &test->properties);
    walk_items(walk, &test->attachments);
    walk_series(walk, test);
    walk_string(walk, &test->rerun);
}

void report_test_pack(const struct report_test *test, struct buffer *out)
{
    struct report_test copy = *test;

    buffer_add(out, (struct text){(const char *)test, sizeof(*test)});
    walk_test(&(struct walk){.out = out}, &copy);
}

bool report_test_unpack(struct text *rest, struct report_test *test, struct arena *arena)
{
    struct walk walk = {.rest = *rest, .arena = arena};

    if (rest->length < sizeof(*test))
        return false;

    memcpy(test, take(&walk, sizeof(*test)), sizeof(*test));
    walk_test(&walk, test);
    *rest = walk.rest;
    return true;
}
