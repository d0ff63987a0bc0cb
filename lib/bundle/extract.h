/* Unpacks a bundle into a folder. */
#ifndef XTC_BUNDLE_EXTRACT_H
#define XTC_BUNDLE_EXTRACT_H

#include "bundle/read.h"

/*
 * Writes the members as regular files below `folder`, following no link on the way. A file is put
 * in place only when it is whole. Refuses at once a bundle of more than `limit` bytes.
 */
bool bundle_extract(struct bundle *bundle, const char *folder, uint64_t limit, struct diag *diag);

#endif
