/* Writes an archive; see bundle/archive.h. */
#include <stdlib.h>

#include "bundle/library.h"

enum {
    /* Before 1980 in every time zone, so that zip stores its earliest date everywhere. */
    FIXED_TIME = 2 * 24 * 60 * 60
};

struct packer {
    struct archive *archive;
    struct archive_entry *entry;
    FILE *stream; /* NULL once abandoned */
};

static la_ssize_t write_block(struct archive *archive UNUSED, void *context, const void *bytes,
                              size_t size)
{
    const struct packer *packer = context;

    if (packer->stream)
        fwrite(bytes, 1, size, packer->stream);
    return (la_ssize_t)size;
}

static bool packer_check(struct packer *packer, bool well, struct diag *diag)
{
    if (!well)
        diag_set(diag, NO_PLACE, "cannot write the archive: %s", archive_reason(packer->archive));
    return well;
}

struct packer *packer_open(FILE *stream, const struct archive_format *format, struct diag *diag)
{
    struct packer *packer = xmalloc(sizeof(*packer));
    struct archive *archive = archive_write_new();

    *packer = (struct packer){archive, archive_entry_new(), stream};
    if (!archive || !packer->entry)
        memory_exhausted();

    format = format ? format : archive_format_named("tar");
    bool opened = archive_write_set_format(archive, format->container) == ARCHIVE_OK &&
                  archive_write_add_filter(archive, format->filter) == ARCHIVE_OK &&
                  archive_write_set_options(archive, format->options) == ARCHIVE_OK &&
                  archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                  archive_write_open(archive, packer, NULL, write_block, NULL) == ARCHIVE_OK;

    if (packer_check(packer, opened, diag))
        return packer;
    packer_abandon(packer);
    return NULL;
}

bool packer_begin(struct packer *packer, const char *name, uint64_t size, bool executable,
                  struct diag *diag)
{
    struct archive_entry *entry = archive_entry_clear(packer->entry);
    bool is_zip = archive_format(packer->archive) == ARCHIVE_FORMAT_ZIP;
    locale_t locale = is_zip ? archive_use_utf8() : (locale_t)0;

    archive_entry_copy_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (executable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, FIXED_TIME, 0);
    int status = archive_write_header(packer->archive, entry);

    uselocale(locale);
    return packer_check(packer, status == ARCHIVE_OK, diag);
}

bool packer_write(struct packer *packer, struct text bytes, struct diag *diag)
{
    while (bytes.length) {
        la_ssize_t count = archive_write_data(packer->archive, bytes.data, bytes.length);

        if (count <= 0)
            return packer_check(packer, false, diag);
        bytes = text_after(bytes, (size_t)count);
    }
    return true;
}

bool packer_add(struct packer *packer, const char *name, struct text content, struct diag *diag)
{
    return packer_begin(packer, name, content.length, false, diag) &&
           packer_write(packer, content, diag);
}

bool packer_finish(struct packer *packer, struct diag *diag)
{
    bool closed = packer_check(packer, archive_write_close(packer->archive) == ARCHIVE_OK, diag);

    packer_abandon(packer);
    return closed;
}

void packer_abandon(struct packer *packer)
{
    packer->stream = NULL;
    archive_write_free(packer->archive);
    archive_entry_free(packer->entry);
    free(packer);
}
