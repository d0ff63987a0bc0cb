/* In-parameter-order growth (Lei and Tai): a column at a time, the one with most levels first. */
#include "instance/covering.h"

#include <stdlib.h>

#include "xdm/heap.h"

#define FREE_CELL UINT32_MAX

enum {
    TRIED_LEVELS = 24
};

struct column {
    uint32_t levels;
    uint32_t index;
    size_t first_level; /* counted through the columns before it */
};

struct growth {
    struct covering array; /* its columns in the order of `columns` */
    size_t capacity;
    struct column *columns;
    size_t current;
    bool *seen; /* for each level of the earlier columns, and each of the current one */
};

static int by_levels(const void *left, const void *right)
{
    const struct column *one = left;
    const struct column *other = right;

    if (one->levels != other->levels)
        return one->levels > other->levels ? -1 : 1;
    return one->index < other->index ? -1 : 1;
}

static uint32_t *row_at(const struct growth *growth, size_t row)
{
    return growth->array.cells + row * growth->array.columns;
}

static uint32_t *add_row(struct growth *growth)
{
    size_t size = growth->array.columns * sizeof(uint32_t);

    if (growth->array.rows == growth->capacity) {
        growth->capacity = 2 * growth->capacity + 4;
        growth->array.cells = memory_resize(heap_bytes, growth->array.cells,
                                            growth->array.rows * size, growth->capacity * size);
    }
    return memset(row_at(growth, growth->array.rows++), 0xFF, size);
}

static bool *pair_at(const struct growth *growth, size_t column, uint32_t level, uint32_t own)
{
    size_t earlier = growth->columns[column].first_level + level;

    return &growth->seen[earlier * growth->columns[growth->current].levels + own];
}

/* The new pairs that this level of the current column would give the row. */
static size_t gain(const struct growth *growth, const uint32_t *row, uint32_t own, bool marks)
{
    size_t count = 0;

    for (size_t column = 0; column < growth->current; column++) {
        bool *seen = row[column] == FREE_CELL ? NULL : pair_at(growth, column, row[column], own);

        if (seen && !*seen) {
            count++;
            *seen = marks;
        }
    }
    return count;
}

static void extend_rows(const struct growth *growth)
{
    uint32_t levels = growth->columns[growth->current].levels;

    for (size_t index = 0; index < growth->array.rows; index++) {
        uint32_t *row = row_at(growth, index);
        size_t start = index + index / growth->columns[1].levels * (growth->current - 1);
        size_t best = 0;

        for (uint32_t i = 0; i < levels && i < TRIED_LEVELS; i++) {
            uint32_t own = (uint32_t)((start + i) % levels);
            size_t count = gain(growth, row, own, false);

            if (count > best) {
                best = count;
                row[growth->current] = own;
            }
        }
        if (best)
            gain(growth, row, row[growth->current], true);
    }
}

/* Puts each missing pair of one column and one level into a row that has room, or a new row. */
static void place_pairs(struct growth *growth, size_t column, uint32_t own)
{
    size_t current = growth->current;
    size_t index = 0;

    for (uint32_t level = 0; level < growth->columns[column].levels; level++) {
        if (*pair_at(growth, column, level, own))
            continue;

        uint32_t *row = NULL;

        while (!row && index < growth->array.rows) {
            row = row_at(growth, index++);
            if ((row[column] != FREE_CELL && row[column] != level) ||
                (row[current] != FREE_CELL && row[current] != own))
                row = NULL;
        }
        if (!row)
            row = add_row(growth);

        row[column] = level;
        row[current] = own;
        gain(growth, row, own, true);
    }
}

static void add_column(struct growth *growth)
{
    const struct column *own = &growth->columns[growth->current];

    growth->seen = xcalloc(own->first_level, own->levels);
    extend_rows(growth);
    for (size_t column = 0; column < growth->current; column++) {
        for (uint32_t level = 0; level < own->levels; level++)
            place_pairs(growth, column, level);
    }
    free(growth->seen);
}

/* Puts the columns back in their order, with the first level in the cells that are still free. */
static void finish(const struct growth *growth)
{
    size_t count = growth->array.columns;
    uint32_t *sorted = heap_bytes(count * sizeof(uint32_t));

    for (size_t index = 0; index < growth->array.rows; index++) {
        uint32_t *row = row_at(growth, index);

        memcpy(sorted, row, count * sizeof(uint32_t));
        for (size_t i = 0; i < count; i++)
            row[growth->columns[i].index] = sorted[i] == FREE_CELL ? 0 : sorted[i];
    }
}

struct covering covering_make(const uint32_t *levels, size_t count)
{
    struct column *columns = HEAP_ARRAY(struct column, count);
    struct growth growth = {{.columns = count}, .columns = columns};

    for (size_t i = 0; i < count; i++)
        columns[i] = (struct column){levels[i], (uint32_t)i};
    qsort(columns, count, sizeof(*columns), by_levels);
    for (size_t i = 1; i < count; i++)
        columns[i].first_level = columns[i - 1].first_level + columns[i - 1].levels;

    for (uint32_t first = 0; first < columns[0].levels; first++) {
        for (uint32_t second = 0; second < columns[1].levels; second++) {
            uint32_t *row = add_row(&growth);

            row[0] = first;
            row[1] = second;
        }
    }
    for (growth.current = 2; growth.current < count; growth.current++)
        add_column(&growth);

    finish(&growth);
    return growth.array;
}
