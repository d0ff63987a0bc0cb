#include "bundle/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 64 * 1024,
    TAR_RECORD_SIZE = 512,
    TAR_MAGIC_OFFSET = 257,
    /* Before 1980 in every time zone, so that zip stores its earliest date everywhere. */
    FIXED_TIME = 2 * 24 * 60 * 60
};

struct archive_format {
    const char *name;
    const char *suffixes[2];
    struct text magic;
    int container; /* GNU tar keeps a name's bytes, whatever they are */
    int filter;
    const char *options;
};

#define MAGIC(bytes)                                                                               \
    {                                                                                              \
        bytes, sizeof(bytes) - 1                                                                   \
    }

// clang-format off
static const struct archive_format formats[] = {
    {"tar", {".tar"}, {0}, ARCHIVE_FORMAT_TAR_GNUTAR, ARCHIVE_FILTER_NONE, ""},
    {"gz", {".gz", ".tgz"}, MAGIC("\x1F\x8B"), ARCHIVE_FORMAT_TAR_GNUTAR, ARCHIVE_FILTER_GZIP,
     "gzip:!timestamp"},
    {"xz", {".xz", ".txz"}, MAGIC("\xFD" "7zXZ"), ARCHIVE_FORMAT_TAR_GNUTAR, ARCHIVE_FILTER_XZ, ""},
    {"zst", {".zst", ".tzst"}, MAGIC("\x28\xB5\x2F\xFD"), ARCHIVE_FORMAT_TAR_GNUTAR,
     ARCHIVE_FILTER_ZSTD, "zstd:threads=1"},
    {"zip", {".zip"}, MAGIC("PK\3\4"), ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, ""},
};
// clang-format on

const struct archive_format *archive_format_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcmp(name, formats[i].name) == 0)
            return &formats[i];
    }
    return NULL;
}

const struct archive_format *archive_format_of_path(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (size_t j = 0; j < 2 && formats[i].suffixes[j]; j++) {
            if (text_ends_with(text_of(path), text_of(formats[i].suffixes[j])))
                return &formats[i];
        }
    }
    return NULL;
}

const struct archive_format *archive_format_of_content(struct text head)
{
    if (head.length > TAR_MAGIC_OFFSET &&
        text_starts_with(text_after(head, TAR_MAGIC_OFFSET), TEXT("ustar")) &&
        memchr(head.data, '\0', TAR_MAGIC_OFFSET))
        return &formats[0];

    for (size_t i = 1; i < COUNT_OF(formats); i++) {
        if (text_starts_with(head, formats[i].magic))
            return &formats[i];
    }
    return NULL;
}

bool archive_has_signature(struct text head)
{
    return archive_format_of_content(head) != NULL;
}

const char *archive_format_label(const struct archive_format *format)
{
    return (format ? format : formats)->name;
}

const char *archive_library_versions(void)
{
    static char *versions;

    if (!versions)
        versions = xstrdup(archive_version_details());
    return versions;
}

/* libarchive converts names by the locale. Returns the one to go back to. */
static locale_t use_utf8(void)
{
    static locale_t utf8;

    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return uselocale(utf8);
}

static const char *reason_of(struct archive *archive)
{
    const char *reason = archive_error_string(archive);

    return reason && *reason ? reason : "it is cut short or malformed";
}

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
        diag_set(diag, NO_PLACE, "cannot write the archive: %s", reason_of(packer->archive));
    return well;
}

struct packer *packer_open(FILE *stream, const struct archive_format *format, struct diag *diag)
{
    struct packer *packer = xmalloc(sizeof(*packer));
    struct archive *archive = archive_write_new();

    *packer = (struct packer){archive, archive_entry_new(), stream};
    if (!archive || !packer->entry)
        memory_exhausted();

    format = format ? format : formats;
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
    locale_t locale = is_zip ? use_utf8() : (locale_t)0;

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

struct unpacker {
    struct archive *archive;
    const struct input *input;
    struct buffer block;
    bool holds_head;
    unpacker_listener *listen;
    void *listener_context;
};

static la_ssize_t read_block(struct archive *archive, void *context, const void **bytes)
{
    struct unpacker *unpacker = context;
    struct diag diag = {0};
    ssize_t count = (ssize_t)unpacker->block.length;

    if (!unpacker->holds_head)
        count = input_read(unpacker->input, unpacker->block.data, BLOCK_SIZE, &diag);
    unpacker->holds_head = false;

    if (count < 0)
        archive_set_error(archive, EIO, "%s", diag.message);
    else if (unpacker->listen)
        unpacker->listen(unpacker->listener_context,
                         (struct text){unpacker->block.data, (size_t)count});

    diag_free(&diag);
    *bytes = unpacker->block.data;
    return count;
}

static int unpacker_fail(const struct unpacker *unpacker, const char *reason, struct diag *diag)
{
    struct text said = text_trim(text_of(reason ? reason : reason_of(unpacker->archive)));

    diag_set(diag, FILE_PLACE(unpacker->input->name), "cannot read the archive: %.*s",
             TEXT_ARG(said));
    return -1;
}

struct unpacker *unpacker_open_with(const struct input *input, struct text head,
                                    unpacker_listener *listen, void *context, struct diag *diag)
{
    struct unpacker *unpacker = xmalloc(sizeof(*unpacker));
    struct archive *archive = archive_read_new();

    if (!archive)
        memory_exhausted();
    *unpacker = (struct unpacker){archive, input, {0}, head.length > 0, listen, context};
    buffer_add(&unpacker->block, head);
    buffer_reserve(&unpacker->block, BLOCK_SIZE);

    /* Not all that libarchive knows: for some it would run other programs. */
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip_streamable(archive);
    if (archive_read_open(archive, unpacker, NULL, read_block, NULL) == ARCHIVE_OK)
        return unpacker;

    unpacker_fail(unpacker, NULL, diag);
    unpacker_close(unpacker);
    return NULL;
}

struct unpacker *unpacker_open(const struct input *input, struct text head, struct diag *diag)
{
    return unpacker_open_with(input, head, NULL, NULL, diag);
}

/* libarchive takes the end of its input for the end of a tar, which is really a record of zeros. */
static bool has_proper_end(struct archive *archive)
{
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_TAR ||
           archive_filter_bytes(archive, 0) - archive_read_header_position(archive) >=
               TAR_RECORD_SIZE;
}

int unpacker_next(struct unpacker *unpacker, struct member *member, struct diag *diag)
{
    struct archive_entry *entry;
    locale_t locale = use_utf8();
    int status = archive_read_next_header(unpacker->archive, &entry);
    const char *name = status == ARCHIVE_OK ? archive_entry_pathname(entry) : NULL;

    uselocale(locale);
    if (status == ARCHIVE_EOF)
        return has_proper_end(unpacker->archive) ? 0
                                                 : unpacker_fail(unpacker, "it is cut short", diag);
    if (!name)
        return unpacker_fail(unpacker, NULL, diag);

    *member = (struct member){name, MEMBER_OTHER, archive_entry_mode(entry) & 0100};
    if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry))
        member->kind = MEMBER_FILE;
    else if (archive_entry_filetype(entry) == AE_IFDIR)
        member->kind = MEMBER_FOLDER;
    return 1;
}

ssize_t unpacker_read(struct unpacker *unpacker, void *bytes, size_t size, struct diag *diag)
{
    la_ssize_t count = archive_read_data(unpacker->archive, bytes, size);

    return count < 0 ? unpacker_fail(unpacker, NULL, diag) : count;
}

bool unpacker_read_all(struct unpacker *unpacker, struct buffer *content, size_t limit,
                       struct diag *diag)
{
    size_t start = content->length;
    char block[BLOCK_SIZE];
    ssize_t count;

    while ((count = unpacker_read(unpacker, block, sizeof(block), diag)) > 0) {
        if (content->length - start + (size_t)count > limit)
            return diag_set(diag, FILE_PLACE(unpacker->input->name),
                            "a member is larger than the limit of %zu bytes", limit);
        buffer_add(content, (struct text){block, (size_t)count});
    }
    return count == 0;
}

void unpacker_close(struct unpacker *unpacker)
{
    archive_read_free(unpacker->archive);
    buffer_free(&unpacker->block);
    free(unpacker);
}
