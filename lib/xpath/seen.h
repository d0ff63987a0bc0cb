/* The test for a value that has been seen before: `@key = preceding-sibling::item/@key`. */
#ifndef XTC_XPATH_SEEN_H
#define XTC_XPATH_SEEN_H

#include "xpath/expr.h"

/* What stands for `probe = search/key`, either way round, on an axis of xpath/around.h; or NULL. */
struct expr *expr_seen_around(const struct expr *comparison);

#endif
