/* Parsing XPath 3.1 into expressions, with all names bound. Mistakes are raised. */
#ifndef XTC_XPATH_PARSE_H
#define XTC_XPATH_PARSE_H

#include "xpath/expr.h"

/* Where an expression stands. */
struct surroundings {
    const struct statics *statics;
    struct frame *frame;              /* gets the slots of the expression's variables */
    const struct variable *variables; /* the innermost local variable in scope, or NULL */

    /*
     * For XSLT's current(). Where this is set, a call of it is a reference to the variable here,
     * which the parser creates when it is NULL. The caller then binds it.
     */
    struct variable **current;
};

/* The source, which is in the heap, is the whole expression. */
struct expr *xpath_parse(const struct source *source, const struct surroundings *surroundings);

/*
 * For value templates: parses from `*offset` up to a `}`, and moves the offset past that. No
 * expression is the empty sequence. Gives NULL when the source ends before the brace.
 */
struct expr *xpath_parse_enclosed(const struct source *source, size_t *offset,
                                  const struct surroundings *surroundings);

const struct sequence_type *xpath_parse_sequence_type(const struct source *source,
                                                      const struct statics *statics);

#endif
