#include "render/matrix.h"

enum {
    MOST_ROWS = 1000
};

struct cell {
    struct cell *next;
    size_t column;
    enum report_status status;
    const char *anchor;
};

/* In the order of the rows. */
enum rank {
    RANK_REGRESSION,
    RANK_FAILURE,
    RANK_NOT_PASSED,
    RANK_PASSED
};

struct row {
    const char *name;
    const char *suite;
    struct cell *cells;
    enum rank rank;
};

static struct table_entry *enter(struct matrix *matrix, struct table *table, const char *key)
{
    struct table_entry *entry = table_enter(table, text_of(key));

    if (entry->key.data == key)
        entry->key.data = arena_string(&matrix->arena, entry->key);
    return entry;
}

static enum rank rank_of(const struct report_test *test)
{
    if (report_status_is_bad(test->status))
        return test->regression ? RANK_REGRESSION : RANK_FAILURE;
    return test->status == STATUS_PASS ? RANK_PASSED : RANK_NOT_PASSED;
}

void matrix_add(struct matrix *matrix, const char *column, const struct report_test *test,
                const char *name, const char *anchor)
{
    if (!column)
        return;

    const struct table_entry *heading = enter(matrix, &matrix->columns, column);
    struct table_entry *entry = enter(matrix, &matrix->rows, test->id);
    struct cell *cell = arena_alloc(&matrix->arena, sizeof(*cell));
    struct row *row = entry->value;

    if (!row) {
        row = entry->value = arena_alloc(&matrix->arena, sizeof(*row));
        row->name = arena_strdup(&matrix->arena, name);
        row->suite = arena_string(&matrix->arena, text_of(report_suite_of(test)->id));
        row->rank = RANK_PASSED;
    }

    *cell =
        (struct cell){row->cells, (size_t)(heading - matrix->columns.items), test->status, anchor};
    row->cells = cell;
    if (rank_of(test) < row->rank)
        row->rank = rank_of(test);
}

/* Where one tool ran a test twice, the worse result stands. */
static const struct cell *cell_at(const struct row *row, size_t column)
{
    const struct cell *worst = NULL;

    for (const struct cell *cell = row->cells; cell; cell = cell->next) {
        if (cell->column == column && (!worst || cell->status <= worst->status))
            worst = cell;
    }
    return worst;
}

static void write_row(const struct row *row, size_t column_count, struct xml_writer *xml)
{
    xml_write_start(xml, "row");
    xml_write_attribute(xml, "name", row->name);
    xml_write_attribute(xml, "suite", row->suite);

    for (size_t column = 0; column < column_count; column++) {
        const struct cell *cell = cell_at(row, column);

        xml_write_start(xml, "cell");
        xml_write_attribute(xml, "status", cell ? report_status_names[cell->status] : NULL);
        xml_write_attribute(xml, "anchor", cell ? cell->anchor : NULL);
        xml_write_end(xml);
    }
    xml_write_end(xml);
}

bool matrix_write(const struct matrix *matrix, struct xml_writer *xml)
{
    size_t written = 0;

    if (matrix->columns.count < 2)
        return false;

    xml_write_start(xml, "matrix");
    xml_write_attribute_format(xml, "rows", "%zu", matrix->rows.count);
    TABLE_EACH (column, matrix->columns)
        xml_write_element(xml, "column", column->key);

    for (enum rank rank = RANK_REGRESSION; rank <= RANK_PASSED; rank++) {
        TABLE_EACH (entry, matrix->rows) {
            const struct row *row = entry->value;

            if (row->rank == rank && written++ < MOST_ROWS)
                write_row(row, matrix->columns.count, xml);
        }
    }
    xml_write_end(xml);
    return true;
}

void matrix_free(struct matrix *matrix)
{
    table_free(&matrix->columns);
    table_free(&matrix->rows);
    arena_free(&matrix->arena);
}
