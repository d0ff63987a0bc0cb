/* A module's text as its author sees it, and where each node stands in that. All in the heap. */
#ifndef XTC_PROBE_LISTING_H
#define XTC_PROBE_LISTING_H

#include "xdm/tree.h"

/*
 * Offsets into the text. `content` follows an element's start tag or an attribute's opening quote,
 * and an attribute starts with the space before it. `end` is 0 for a node that is not written
 * there: one from an entity, or a default of the DTD.
 */
struct span {
    size_t start;
    size_t content;
    size_t end;
};

struct listing {
    const char *path;
    struct value document;
    struct text text;   /* in UTF-8 */
    struct span *spans; /* by the nodes' indexes */
    LIST(size_t) line_starts;
    LIST(size_t) character_counts; /* before each of the equal blocks of the text */
};

/* `document` was parsed from that file, with places. Raises an error when it cannot be read. */
const struct listing *listing_read(const char *path, struct value document);

/* The line of an offset, and its column in characters. Both count from 1. */
unsigned listing_line(const struct listing *listing, size_t offset);
unsigned listing_column(const struct listing *listing, size_t offset);

/* The offset at which a node is written, or else the nearest element around it. */
size_t listing_start(const struct listing *listing, struct value node);

/* Where a byte of an attribute's or text's value is written. False past an entity or CDATA. */
bool listing_find(const struct listing *listing, struct value node, size_t index, size_t *offset);

/* A declaration in a few words, such as `template match="a" mode="b"`. */
const char *declaration_title(struct value declaration);

#endif
