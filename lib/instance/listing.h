/* The manifest of a batch of instances and their file names, as in xsd-gen-manifest(5). */
#ifndef XTC_INSTANCE_LISTING_H
#define XTC_INSTANCE_LISTING_H

#include "base/buffer.h"

#define LISTING_NAME "manifest.tsv"
#define LISTING_TESTS_NAME "tests.xml"
#define LISTING_FIRST_LINE "xsd-gen-manifest\t1"

enum {
    LISTING_FIELDS = 4
};

/* Absent fields are empty. */
struct listing_line {
    struct text fields[LISTING_FIELDS];
};

/* Appends a line. A field with NULL data ends it. */
void listing_add(struct buffer *out, struct listing_line line);

/* Whether a text starts as a manifest of this version does. */
bool listing_is_first_line(struct text text);

/* Takes a line off `rest`; false at the end. Its fields are slices, or else in the heap. */
bool listing_next(struct text *rest, struct listing_line *line);

/* Appends the file name of an instance. `fault` is NULL for a valid one. */
void listing_add_name(struct buffer *out, uint64_t number, const char *fault);

/* Whether a file name is that of an instance. If so, `fault` gets its fault, or an empty text. */
bool listing_parse_name(struct text name, struct text *fault);

#endif
