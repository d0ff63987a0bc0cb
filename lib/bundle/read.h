/* Reads a bundle as a stream, and holds every member to the manifest. */
#ifndef XTC_BUNDLE_READ_H
#define XTC_BUNDLE_READ_H

#include "bundle/archive.h"
#include "bundle/manifest.h"

struct bundle;

/*
 * `head` is what the caller has already read from `input`. A thorough reading also packs the
 * members again, and at the end compares the bytes, which finds damage outside the members too.
 */
struct bundle *bundle_open(const struct input *input, struct text head, bool thorough,
                           struct diag *diag);

const struct manifest *bundle_manifest(const struct bundle *bundle);

/* Checks the rest of the current member and goes on: 1 for a member, 0 at the end, else -1. */
int bundle_next(struct bundle *bundle, const struct manifest_entry **entry, struct diag *diag);

/* Like input_read(). It returns 0 only when the member was whole and right. */
ssize_t bundle_read(struct bundle *bundle, void *bytes, size_t size, struct diag *diag);

void bundle_close(struct bundle *bundle);

/* Whether `path`, which may be NULL, names a bundle whose manifest lists a report. */
bool bundle_holds_report(const char *path);

/* Appends input until `head` has ARCHIVE_SIGNATURE_SIZE bytes or more, or the input ends. */
bool bundle_read_head(const struct input *input, struct buffer *head, struct diag *diag);

#endif
