/*
 * What the libFuzzer targets share. A target defines fuzz_one(). The linker redirects the library's
 * access to files here, where it is refused, so that no input can read or write one.
 */
#ifndef XTC_T_FUZZ_H
#define XTC_T_FUZZ_H

#include "xdm/value.h"

/* Tries one input. It may raise an error. */
void fuzz_one(struct text input);

/* Takes the first line off the input. */
struct text fuzz_take_line(struct text *input);

/* Whether the input could be an XPath string. */
bool fuzz_is_string(struct text input);

/* Has the input read as stdin. */
void fuzz_feed_stdin(struct text input);

/* A small document to run on. */
struct value fuzz_document(void);

/* Evaluates each expression, whatever errors they raise, with $a and $b bound to these strings. */
void fuzz_evaluate(const char *const *expressions, size_t count, struct text a, struct text b);

#endif
