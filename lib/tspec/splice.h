/* Replaces the text of <exact> elements in a tests.xml, and keeps every other byte. */
#ifndef XTC_TSPEC_SPLICE_H
#define XTC_TSPEC_SPLICE_H

#include "tspec/suite.h"

struct tspec_edit {
    size_t ordinal; /* of the element */
    struct text output;
};

/* Whether the text of an element can expect this output. */
bool tspec_fits_inline(struct text output);

/* The edits are in ascending order, and fit inline. Changes all of them or none. */
bool tspec_splice(const struct tspec_suite *suite, const struct tspec_edit *edits, size_t count,
                  struct diag *diag);

#endif
