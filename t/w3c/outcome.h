/* Running a case. Errors of the code under test are its outcome; all others are raised. */
#ifndef XTC_T_W3C_OUTCOME_H
#define XTC_T_W3C_OUTCOME_H

#include "catalog.h"
#include "xdm/serialize.h"

/* Also stands for a result document or a message. It lives in the heap. */
struct outcome {
    const struct error *error; /* if set, there is neither a value nor bytes */
    struct value value;

    /* With `serialization`, the result is `bytes` and not `value`. */
    const struct serialization *serialization;
    struct text bytes;

    const char *uri;
    LIST(const struct outcome *) documents;
    LIST(const struct outcome *) messages;
    bool has_warning;
};

const struct outcome *outcome_of_xpath(const struct test_case *test);
const struct outcome *outcome_of_xslt(const struct test_case *test, bool serializes);

/* Whether an XSLT case asks for its result to be serialized. */
bool case_serializes(const struct test_case *test);

#endif
