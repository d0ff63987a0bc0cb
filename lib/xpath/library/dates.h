/* The time of a run. */
#ifndef XTC_XPATH_LIBRARY_DATES_H
#define XTC_XPATH_LIBRARY_DATES_H

#include "xpath/context.h"

/* What fn:current-dateTime gives: the clock is read once. */
struct value run_now(struct run *run);

#endif
