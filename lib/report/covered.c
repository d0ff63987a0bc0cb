#include "report/covered.h"

#include <stdlib.h>

static int compare_probes(const void *left, const void *right)
{
    const struct report_probe *first = left;
    const struct report_probe *second = right;

    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    if (first->column != second->column)
        return first->column < second->column ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

static void merge_probes(struct covered_file *file)
{
    struct report_probe *probes = file->probes.items;
    size_t kept = 0;

    if (!file->probes.count)
        return;

    qsort(probes, file->probes.count, sizeof(*probes), compare_probes);
    for (size_t i = 1; i < file->probes.count; i++) {
        if (compare_probes(&probes[kept], &probes[i]) != 0)
            probes[++kept] = probes[i];
        else if (__builtin_add_overflow(probes[kept].count, probes[i].count, &probes[kept].count))
            probes[kept].count = UINT64_MAX;
    }
    file->probes.count = kept + 1;
}

static struct covered_file *file_named(struct covered *covered, const char *name)
{
    struct covered_file *file = table_get(&covered->by_name, text_of(name));

    if (file)
        return file;

    file = arena_alloc(&covered->arena, sizeof(*file));
    file->name = arena_strdup(&covered->arena, name);
    table_put(&covered->by_name, text_of(file->name), file);
    LIST_ADD(covered->files, file);
    return file;
}

/* Checkouts may differ in their line ends. */
static bool has_same_lines(struct text left, struct text right)
{
    struct text left_line;
    struct text right_line;

    while (text_next_line(&left, &left_line)) {
        if (!text_next_line(&right, &right_line) || !text_equal(left_line, right_line))
            return false;
    }
    return !right.length;
}

void covered_add(struct covered *covered, const struct report_coverage *coverage)
{
    struct covered_file *file = file_named(covered, coverage->file);
    struct text source = coverage->source;

    if (source.data && !file->source.data) {
        file->source = (struct text){arena_string(&covered->arena, source), source.length};
    } else if (source.data && !has_same_lines(file->source, source)) {
        covered->conflict = file->name;
        return;
    }

    for (size_t i = 0; i < coverage->count; i++) {
        struct report_probe probe = coverage->probes[i];

        if (probe.name)
            probe.name = arena_strdup(&covered->arena, probe.name);
        LIST_ADD(file->probes, probe);
    }
    merge_probes(file);
}

static void count(struct covered_share *share, bool ran)
{
    share->ran += ran;
    share->total++;
}

static void add_share(struct covered_share *sum, struct covered_share share)
{
    sum->ran += share.ran;
    sum->total += share.total;
}

/* Adds the line of the probe at `next`, and returns where the next line's probes start. */
static size_t close_line(struct covered_file *file, size_t next)
{
    struct covered_line line = {file->probes.items[next].line};
    bool has_miss = false;

    for (; next < file->probes.count && file->probes.items[next].line == line.number; next++) {
        const struct report_probe *probe = &file->probes.items[next];

        if (probe->count > line.count)
            line.count = probe->count;
        if (probe->kind == PROBE_BRANCH)
            count(&line.branches, probe->count);
        else
            has_miss |= !probe->count;
        if (probe->kind == PROBE_TEMPLATE || probe->kind == PROBE_FUNCTION)
            count(&file->totals.callables, probe->count);
    }

    line.is_covered = line.count && !has_miss;
    count(&file->totals.lines, line.is_covered);
    add_share(&file->totals.branches, line.branches);
    LIST_ADD(file->lines, line);
    return next;
}

static int compare_files(const void *left, const void *right)
{
    return strcmp((*(struct covered_file *const *)left)->name,
                  (*(struct covered_file *const *)right)->name);
}

void covered_close(struct covered *covered)
{
    if (covered->files.count)
        qsort((void *)covered->files.items, covered->files.count, sizeof(*covered->files.items),
              compare_files);

    LIST_EACH (entry, covered->files) {
        struct covered_file *file = *entry;

        for (size_t next = 0; next < file->probes.count;)
            next = close_line(file, next);
        add_share(&covered->totals.lines, file->totals.lines);
        add_share(&covered->totals.branches, file->totals.branches);
        add_share(&covered->totals.callables, file->totals.callables);
    }
}

void covered_free(struct covered *covered)
{
    LIST_EACH (file, covered->files) {
        free((*file)->probes.items);
        free((*file)->lines.items);
    }

    free((void *)covered->files.items);
    table_free(&covered->by_name);
    arena_free(&covered->arena);
}

double covered_percent(struct covered_share share)
{
    size_t tenths = share.total ? share.ran * 1000 / share.total : 1000;

    return (double)tenths / 10;
}
