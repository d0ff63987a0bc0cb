/*
 * Splitting a large file into two documents that two threads can parse. The first is the file up to
 * a start tag, with the open elements closed; the second has the same prolog, opens them
 * again and has the rest.
 *
 * The split is a guess, made by a scan that does not check the XML. It was right if both halves are
 * well-formed and agree on the namespaces of those elements.
 */
#ifndef XTC_XML_SPLIT_H
#define XTC_XML_SPLIT_H

#include <pthread.h>

#include "xml/parse.h"

struct xml_half {
    struct xml_split *split;
    off_t offset;       /* of the next byte of the file */
    struct buffer tags; /* that close the shared elements, or the prolog and those that open them */
    size_t tags_read;
};

struct xml_split {
    const struct input *input;
    off_t size;
    off_t earliest; /* the first half may read up to here before the scan has ended */

    pthread_mutex_t scanning;
    off_t point;  /* `size` when there is no split: the first half is then the whole file */
    size_t depth; /* the number of shared elements */
    struct xml_half halves[2];
};

/* Whether the source is a file that is worth splitting. */
bool xml_split_suits(const struct xml_source *source);

/* The same thread then calls xml_split_scan(). */
void xml_split_start(struct xml_split *split, const struct input *input);

/* Finds the split, if there is one, while another thread may already parse the first half. */
bool xml_split_scan(struct xml_split *split);

/* The source of half 0 or 1. */
struct xml_source xml_split_source(struct xml_split *split, int half,
                                   const struct xml_source *whole);

void xml_split_free(struct xml_split *split);

#endif
