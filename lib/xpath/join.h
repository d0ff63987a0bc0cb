/* Conditions that hold only where a key equals a probe, and so can use an index. */
#ifndef XTC_XPATH_JOIN_H
#define XTC_XPATH_JOIN_H

#include "xpath/forms.h"
#include "xpath/index.h"

struct join;

/*
 * For `key = probe` on the context item. They are places among operands, since later passes may
 * replace what is there.
 */
struct join *join_new(struct expr *const *key, struct expr *const *probe);

/* In a prepared condition on each context item, or each value of a variable; NULL for none. */
struct join *join_find(const struct expr *condition, const struct variable *variable);

/* Whether equality in this comparison is that of an index, when `key` is the indexed operand. */
bool join_suits(const struct expr *comparison, const struct expr *key);

/* Which of the items are worth testing. False when all of them are. */
bool join_search(struct join *join, struct value items, const struct context *context,
                 struct hits *hits);

#endif
