/* Saying why a case failed. */
#ifndef XTC_T_W3C_EXPLAIN_H
#define XTC_T_W3C_EXPLAIN_H

#include "outcome.h"

/* Each part may be absent. */
struct finding {
    struct value assertion;        /* the last that did not hold */
    const struct outcome *outcome; /* what it was about */
    const struct error *trouble;   /* in setting the case up, or in judging it */
};

/* Appends one line, and with `in_detail` the test, what was expected and what came. */
void explain(const struct test_case *test, const struct finding *finding, bool in_detail,
             struct buffer *out);

#endif
