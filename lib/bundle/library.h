/* What the packer and the unpacker share of libarchive. */
#ifndef XTC_BUNDLE_LIBRARY_H
#define XTC_BUNDLE_LIBRARY_H

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "bundle/archive.h"

struct archive_format {
    const char *name;
    const char *suffixes[2];
    struct text magic;
    int container; /* GNU tar keeps a name's bytes, whatever they are */
    int filter;
    const char *options;
};

/* libarchive converts names by the locale. Returns the one to go back to with uselocale(). */
locale_t archive_use_utf8(void);

/* Why the last call failed. It stays the archive's. */
const char *archive_reason(struct archive *archive);

#endif
