/* Turns the results of other test frameworks, in TAP or JUnit XML, into a report. */
#ifndef XTC_IMPORT_IMPORT_H
#define XTC_IMPORT_IMPORT_H

#include "report/ids.h"
#include "report/runner.h"

enum import_format {
    IMPORT_ANY,
    IMPORT_TAP,
    IMPORT_JUNIT
};

/* Set the first three; the rest starts zeroed. What goes wrong becomes trouble in the report. */
struct importer {
    struct runner *runner;
    enum import_format format;
    const char *suite_name; /* NULL: each input names its own */

    struct report_ids ids;
    struct table groups; /* by parent and title */
    size_t failures;
};

/* A NULL operand is stdin. */
void import_file(struct importer *importer, const char *operand);

/* Reads a program's stdout. An unsuccessful end that no failed test explains is trouble. */
void import_command(struct importer *importer, char *const *arguments);

void importer_free(struct importer *importer);

#endif
