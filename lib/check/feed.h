/* The input documents of a check: from xsd-gen's archives and folders, or from files. */
#ifndef XTC_CHECK_FEED_H
#define XTC_CHECK_FEED_H

#include "base/diag.h"

enum {
    FEED_LARGEST_MEMBER = 1 << 30
};

/* What the manifest of some documents says. It may be complete only after the last of them. */
struct feed_facts {
    const char *schema;    /* its path; NULL when unknown */
    struct buffer options; /* of xsd-gen, each after a space and quoted for the shell */
    const char *shard;     /* K/N, or NULL */
};

/* All of it lives in the heap. */
struct feed_document {
    const char *name;
    const char *path; /* NULL unless it is a file */
    struct text text;
    struct text fault; /* empty unless it is labelled invalid */
    const struct feed_facts *facts;
};

typedef void feed_taker(void *context, const struct feed_document *document);

/*
 * Hands over the documents of an operand, where `-` is stdin. An archive or folder whose manifest
 * is missing, or does not agree with it, is an error. The facts live in the heap.
 */
const struct feed_facts *feed_read(const char *operand, feed_taker *take, void *context,
                                   struct diag *diag);

#endif
