/* Maps, arrays and sorting, each against a plain model, under seeded random use. */
#include <math.h>
#include <stdlib.h>

#include "../tap.h"
#include "xdm/array.h"
#include "xdm/map.h"
#include "xdm/sort.h"
#include "xdm/stack.h"

enum {
    KEY_COUNT = 300,
    VERSION_COUNT = 8,
    STEP_COUNT = 30000,
    ROW_COUNT = 3000
};

/* A value, and what it should hold by key or by index; 0 is no entry. */
struct version {
    struct value value;
    size_t size;
    int model[KEY_COUNT];
};

static struct version versions[VERSION_COUNT];

static size_t below(size_t limit)
{
    return (size_t)random() % limit;
}

/* Mostly the newest version, sometimes an older one, which then lives on as well. */
static struct version *pick_version(size_t rarity)
{
    if (!below(rarity))
        versions[1 + below(VERSION_COUNT - 1)] = versions[0];
    if (!below(rarity))
        versions[0] = versions[below(VERSION_COUNT)];
    return &versions[0];
}

static struct value key_for(size_t number)
{
    if (number % 3 == 0)
        return value_string(text_of(heap_printf("key %zu", number)));
    return below(2) ? value_integer((int64_t)number) : value_double((double)number);
}

static bool map_agrees(const struct version *version, bool iterates)
{
    size_t size = 0;
    int64_t sum = 0;

    for (size_t i = 0; i < KEY_COUNT; i++) {
        const struct value *found = map_get(version->value, key_for(i));

        if ((found ? found->integer : 0) != version->model[i])
            return false;
        size += found != NULL;
        sum += version->model[i];
    }

    size_t position = 0;
    for (const struct map_entry *entry; iterates && (entry = map_next(version->value, &position));)
        sum -= entry->value.integer;
    return size == map_size(version->value) && (!iterates || sum == 0);
}

static void test_maps(size_t key_count, size_t rarity)
{
    bool agrees = true;

    for (size_t i = 0; i < VERSION_COUNT; i++)
        versions[i] = (struct version){map_empty()};

    for (int step = 1; agrees && step <= STEP_COUNT; step++) {
        struct version *version = pick_version(rarity);
        size_t key = below(2) ? below(key_count) : 0;
        bool removes = below(10) < (step / 3000 % 2 ? 9 : 1);

        version->model[key] = removes ? 0 : step;
        version->value = removes ? map_remove(version->value, key_for(key))
                                 : map_put(version->value, key_for(key), value_integer(step));
        if (!below(100))
            agrees = map_agrees(&versions[below(VERSION_COUNT)], below(2));
    }
    tap_check(agrees, "maps of %zu keys keep every version, forking 1 in %zu", key_count, rarity);
}

static void test_builder(void)
{
    struct map_builder builder;
    size_t new_count = 0;
    size_t position = 0;
    bool in_order = true;

    map_builder_start(&builder);
    for (size_t i = 0; i < 2 * KEY_COUNT; i++) {
        bool is_new;

        map_builder_enter(&builder, key_for(i / 2), &is_new)->value = value_integer((int64_t)i);
        new_count += is_new;
    }

    struct value map = map_builder_finish(&builder);
    for (int64_t i = 0; i < KEY_COUNT; i++)
        in_order &= map_next(map, &position)->value.integer == 2 * i + 1;
    tap_check(new_count == KEY_COUNT && in_order && !map_next(map, &position),
              "a builder keeps the order of first arrival");
}

static void change_array(struct version *version, int step)
{
    size_t action = below(100);

    if (action == 0 || version->size == KEY_COUNT) {
        size_t start = below(version->size / 8 + 1);

        version->size -= start + below(version->size / 8 + 1);
        version->value = array_slice(version->value, start, version->size);
        memmove(version->model, version->model + start, version->size * sizeof(int));
    } else if (action < 3) {
        version->value = array_prepend(version->value, value_integer(step));
        memmove(version->model + 1, version->model, version->size++ * sizeof(int));
        version->model[0] = step;
    } else if (action < 10 && version->size) {
        size_t index = below(version->size);

        version->value = array_put(version->value, index, value_integer(step));
        version->model[index] = step;
    } else {
        bool is_empty = !below(5);

        version->value = array_append(version->value, is_empty ? VALUE_EMPTY : value_integer(step));
        version->model[version->size++] = is_empty ? 0 : step;
    }
}

static void test_arrays(size_t rarity)
{
    bool agrees = true;

    for (size_t i = 0; i < VERSION_COUNT; i++)
        versions[i] = (struct version){array_of(NULL, 0)};

    for (int step = 1; step <= STEP_COUNT; step++) {
        const struct version *checked = &versions[below(VERSION_COUNT)];

        change_array(pick_version(rarity), step);
        agrees &= checked->value.size == checked->size;
        for (size_t i = 0; agrees && step % 20 == 0 && i < checked->size; i++)
            agrees = array_member(checked->value, i).integer == checked->model[i];
    }
    tap_check(agrees, "arrays keep every version, forking 1 in %zu", rarity);
}

static struct value random_key(size_t kind)
{
    static const double edges[] = {NAN, INFINITY, -INFINITY, 0.0, -0.0, 1e-310};
    int64_t small = (int64_t)below(600) - 300;

    if (!below(20))
        return VALUE_EMPTY;
    if (kind == 3)
        kind = 1 + below(2);

    if (kind == 0)
        return value_string(
            text_of(heap_printf("%.*s%.*s", (int)below(24), "a long shared beginning",
                                (int)below(3), below(2) ? "\xC3\xA9" : "zy")));
    if (kind == 1)
        return value_integer(small * (below(2) ? 1 : 1000003));
    return value_double(below(5) ? (double)small / 4 : edges[below(COUNT_OF(edges))]);
}

static void test_sort(size_t major, size_t minor)
{
    struct sort_rule rules[] = {{.descending = below(2)}, {.descending = below(2)}};
    struct sort_plan plan = {rules, 2, "XPTY0004"};
    struct value *keys = HEAP_ARRAY(struct value, 2 * ROW_COUNT);
    bool sorted = true;

    for (size_t i = 0; i < ROW_COUNT; i++) {
        keys[2 * i] = random_key(major);
        keys[2 * i + 1] = random_key(minor);
    }

    const uint32_t *order = sort_order(&plan, keys, ROW_COUNT);
    for (size_t i = 1; i < ROW_COUNT; i++) {
        int relation = sort_compare(&plan, &keys[2 * order[i - 1]], &keys[2 * order[i]]);

        sorted &= relation < 0 || (relation == 0 && order[i - 1] < order[i]);
    }
    tap_check(sorted, "keys of kinds %zu and %zu sort stably", major, minor);
}

static int run_tests(void *unused UNUSED)
{
    srandom(1);
    for (size_t rarity = 2; rarity <= 2000; rarity *= 10) {
        test_maps(12, rarity);
        test_maps(KEY_COUNT, rarity);
        test_arrays(rarity);
    }
    test_builder();

    for (size_t kinds = 0; kinds < 16; kinds++)
        test_sort(kinds / 4, kinds % 4);
    return tap_finish();
}

int main(void)
{
    stack_run(STACK_DEFAULT_MEGABYTES, run_tests, NULL);
}
