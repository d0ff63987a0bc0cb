/* Whether a case passes. What cannot be run or judged does not. */
#ifndef XTC_T_W3C_JUDGE_H
#define XTC_T_W3C_JUDGE_H

#include "catalog.h"

/* For a failure, appends a line that says why, and with `in_detail` more lines. */
bool judge_case(const struct test_case *test, bool in_detail, struct buffer *reason);

#endif
