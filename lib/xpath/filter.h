/* What filters and windows share. */
#ifndef XTC_XPATH_FILTER_H
#define XTC_XPATH_FILTER_H

#include "xpath/forms.h"

bool number_is_position(struct value number, size_t position);

/* Infers for any selection from the first operand. */
void filter_infer(struct expr *expr);

/* What stands for a filter whose predicate is `bound`, or `comparison` of position() with it. */
struct expr *expr_window(const struct expr *filter, struct expr *bound,
                         const struct comparison *comparison);

#endif
