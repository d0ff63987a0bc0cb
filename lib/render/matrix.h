/* The table of tests by tool, for reports that come from several. */
#ifndef XTC_RENDER_MATRIX_H
#define XTC_RENDER_MATRIX_H

#include "base/table.h"
#include "report/report.h"
#include "xml/write.h"

/* Starts zeroed. */
struct matrix {
    struct table columns;
    struct table rows;
    struct arena arena;
};

/* A test without a column's name is left out. */
void matrix_add(struct matrix *matrix, const char *column, const struct report_test *test,
                const char *name, const char *anchor);

/* Writes a `matrix` element, rows with failures first, if there are several columns. */
bool matrix_write(const struct matrix *matrix, struct xml_writer *xml);

void matrix_free(struct matrix *matrix);

#endif
