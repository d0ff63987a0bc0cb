/* The option parameter conventions (F&O 3.1, 1.5). `options` is a map, or empty for none. */
#ifndef XTC_XPATH_LIBRARY_OPTIONS_H
#define XTC_XPATH_LIBRARY_OPTIONS_H

#include "xpath/function.h"

/* The argument at `index`, or the empty sequence if the call has no such one. */
static inline struct value optional_argument(const struct value *arguments,
                                             const struct builtin_call *call, size_t index)
{
    return index < call->expr.count ? arguments[index] : VALUE_EMPTY;
}

/* The option converted to its type, or the empty sequence when it is not given. */
struct value option_value(struct value options, const char *name, const struct sequence_type *type);

/* False when it is not given. */
bool option_is_true(struct value options, const char *name);

/* The index of its value in a NULL-ended list, whose first is the default. Raises FOJS0005. */
size_t option_choice(struct value options, const char *name, const char *const *choices);

#endif
