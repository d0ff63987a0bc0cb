/* A sequence as lines of text, for a pipeline. */
#ifndef XTC_XPATH_LISTING_H
#define XTC_XPATH_LISTING_H

#include <stdio.h>

#include "xdm/value.h"

struct listing_style {
    char terminator;
    bool indents;
};

/*
 * Atomic values, attributes and text are written as their strings, other nodes as XML, and maps and
 * arrays as JSON. What JSON cannot hold is written by the adaptive output method.
 */
void listing_write(struct value items, struct listing_style style, FILE *stream);

#endif
