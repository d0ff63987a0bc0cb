#include "bundle/archive.h"

#include "bundle/library.h"

enum {
    TAR_MAGIC_OFFSET = 257
};

// clang-format off
#define MAGIC(bytes) {bytes, sizeof(bytes) - 1}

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

locale_t archive_use_utf8(void)
{
    static locale_t utf8;

    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return uselocale(utf8);
}

const char *archive_reason(struct archive *archive)
{
    const char *reason = archive_error_string(archive);

    return reason && *reason ? reason : "it is cut short or malformed";
}
