/* The YAML block that may follow a test point in TAP. */
#ifndef XTC_IMPORT_TAP_YAML_H
#define XTC_IMPORT_TAP_YAML_H

#include "report/report.h"

/*
 * Sets the message, values, place and time from the keys that frameworks use for them, with copies
 * in the arena. True when that is all that the block holds.
 */
bool tap_yaml_read(struct text block, struct report_test *test, struct arena *arena);

#endif
