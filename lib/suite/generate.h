/* From an XTC or XSpec suite to its compiled form. Call this on the stack of xdm/stack.h. */
#ifndef XTC_SUITE_GENERATE_H
#define XTC_SUITE_GENERATE_H

#include "base/diag.h"

/*
 * Reads the file, or stdin for NULL or `-`. `base`, which may be NULL, is the file or folder that a
 * suite from a pipe is taken to be or be in. The stylesheet is in the heap.
 */
bool suite_generate(const char *operand, const char *base, struct text *stylesheet,
                    struct diag *diag);

#endif
