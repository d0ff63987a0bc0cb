/* What the readers of the formats share. */
#ifndef XTC_IMPORT_FORMATS_H
#define XTC_IMPORT_FORMATS_H

#include "import/import.h"

struct import_source {
    const char *name; /* for messages */
    struct text content;
    const struct report_group *suite;
};

void import_tap(struct importer *importer, const struct import_source *source);
void import_junit(struct importer *importer, const struct import_source *source);

/* The group of that title, which is made at its first use. With no parent it is a suite. */
const struct report_group *import_group(struct importer *importer,
                                        const struct report_group *parent, struct text title);

void import_add(struct importer *importer, const struct report_test *test);
void import_trouble(struct importer *importer, struct place place, const char *format, ...)
    PRINTF_LIKE(3);

/* The number that the text starts with; 0 when there is none, or it is negative or out of range. */
double import_number(struct text text);

/* Trimmed, and absent when nothing is left. */
struct text import_text(const struct buffer *buffer);

#endif
