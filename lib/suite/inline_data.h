/* XSpec's inline XML: data, with value templates, that loses most of its white space. */
#ifndef XTC_SUITE_INLINE_DATA_H
#define XTC_SUITE_INLINE_DATA_H

#include "suite/code.h"

/* `holder` is an x:context, x:param, x:variable or x:expect. */
bool inline_data_exists(struct value holder);

/* Writes the instructions that build it. */
void inline_data_write(struct code *code, struct value holder);

#endif
