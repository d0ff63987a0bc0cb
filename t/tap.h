/* TAP output for the unit tests: one line a check, and `return tap_finish();` at the end. */
#ifndef XTC_T_TAP_H
#define XTC_T_TAP_H

#include <stdbool.h>

#include "base/text.h"

/* Both return whether the check passed. */
bool tap_check(bool passed, const char *title, ...) __attribute__((format(printf, 2, 3)));
bool tap_text(struct text actual, const char *expected, const char *title);

/* Prints the plan and returns the exit status. */
int tap_finish(void);

#endif
