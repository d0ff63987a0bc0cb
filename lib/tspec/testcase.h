/* Reads the input and output of a <testcase>. Mistakes are reported as in xdm/markup.h. */
#ifndef XTC_TSPEC_TESTCASE_H
#define XTC_TSPEC_TESTCASE_H

#include "tspec/suite.h"

/* `exact_count` counts the <exact> elements of the file. */
void tspec_case_read(struct tspec_case *description, struct value element, size_t *exact_count,
                     struct diag *diag);

#endif
