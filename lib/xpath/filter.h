/* What filters and windows share. */
#ifndef XTC_XPATH_FILTER_H
#define XTC_XPATH_FILTER_H

#include "xpath/forms.h"

bool number_is_position(struct value number, size_t position);

/* Infers for any selection from the first operand. */
void filter_infer(struct expr *expr);

/* Whether a prepared expression is a filter that an index of its first operand would speed up. */
bool filter_has_join(const struct expr *expr);

/* What stands for a filter whose predicate is `bound`, or `comparison` of position() with it. */
struct expr *expr_window(struct site site, struct expr *items, struct expr *bound,
                         const struct comparison *comparison);

#endif
