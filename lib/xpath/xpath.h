/* XPath 3.1 on its own: compile once, evaluate often. Errors are raised (see xdm/error.h). */
#ifndef XTC_XPATH_XPATH_H
#define XTC_XPATH_XPATH_H

#include "xpath/context.h"

struct xpath;

/* `variables` names the external variables. The text is copied. */
const struct xpath *xpath_compile(struct text text, const struct statics *statics,
                                  const struct name *const *variables, size_t count);

/* `item` is the context item, or empty; `values` are those of the external variables. */
struct value xpath_evaluate(const struct xpath *xpath, struct run *run, struct value item,
                            const struct value *values);

/* The same with the focus and the host's state of `outer`. */
struct value xpath_evaluate_in(const struct xpath *xpath, const struct context *outer,
                               const struct value *values);

struct run *run_new(void);

#endif
