/* How results look on a terminal. */
#ifndef XTC_REPORT_STYLE_H
#define XTC_REPORT_STYLE_H

#include "report/report.h"

#define STYLE_PLAIN "\033[m"
#define STYLE_BOLD "\033[1m"
#define STYLE_FAINT "\033[2m"
#define STYLE_INVERSE "\033[7m"
#define STYLE_NOT_INVERSE "\033[27m"
#define STYLE_RED "\033[31m"
#define STYLE_GREEN "\033[32m"
#define STYLE_YELLOW "\033[33m"

/* Appends the status, padded to a column, in capitals when it is bad. */
void style_add_status(struct buffer *out, enum report_status status, bool uses_colour);

#endif
