/* Values as a report shows them. */
#ifndef XTC_SUITE_SHOW_H
#define XTC_SUITE_SHOW_H

#include "report/report.h"
#include "xdm/value.h"

/* Nodes as XML, one atomic value as its text, and all else an item a line; in the heap. */
struct report_value value_show(struct value value);

#endif
