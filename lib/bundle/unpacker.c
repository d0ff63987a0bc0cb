/*
 * Reads an archive; see bundle/archive.h. libarchive ignores what follows the end, which may be
 * another archive. So that we can see it, one reader decompresses and feeds a second.
 */
#include <errno.h>
#include <stdlib.h>

#include "bundle/library.h"

enum {
    BLOCK_SIZE = 64 * 1024,
    TAR_RECORD_SIZE = 512,

    /* A zip ends in its directory, perhaps two records for large files, and an end record. */
    ZIP_MOST_DIRECTORY_BYTES = 128 * 1024 * 1024,
    ZIP_LARGE_RECORDS_SIZE = 76,
    ZIP_END_SIZE = 22,
    ZIP_END_DIRECTORY_SIZE_OFFSET = 12,
    ZIP_END_COMMENT_SIZE_OFFSET = 20
};

/* A reader of libarchive, and what it has been given. */
struct stage {
    struct archive *archive;
    archive_read_callback *read;
    struct text last_block; /* that was not empty */
    int64_t given;
};

struct unpacker {
    struct stage decompressor;
    struct stage container;
    const struct input *input;
    struct buffer block;
    bool holds_head;
    unpacker_listener *listen;
    void *listener_context;
};

static la_ssize_t give(struct stage *stage, struct text block, const void **bytes)
{
    if (block.length)
        stage->last_block = block;
    stage->given += (int64_t)block.length;
    *bytes = block.data;
    return (la_ssize_t)block.length;
}

static la_ssize_t read_input(struct archive *archive, void *context, const void **bytes)
{
    struct unpacker *unpacker = context;
    struct diag diag = {0};
    ssize_t count = (ssize_t)unpacker->block.length;

    if (!unpacker->holds_head)
        count = input_read(unpacker->input, unpacker->block.data, BLOCK_SIZE, &diag);
    unpacker->holds_head = false;

    if (count < 0) {
        archive_set_error(archive, EIO, "%s", diag.message);
        diag_free(&diag);
        return -1;
    }

    struct text block = {unpacker->block.data, (size_t)count};
    if (unpacker->listen)
        unpacker->listen(unpacker->listener_context, block);
    return give(&unpacker->decompressor, block, bytes);
}

static la_ssize_t read_decompressed(struct archive *archive, void *context, const void **bytes)
{
    struct unpacker *unpacker = context;
    size_t size = 0;
    la_int64_t offset;
    int status = archive_read_data_block(unpacker->decompressor.archive, bytes, &size, &offset);

    if (status != ARCHIVE_OK && status != ARCHIVE_EOF) {
        archive_set_error(archive, EIO, "%s", archive_reason(unpacker->decompressor.archive));
        return -1;
    }
    return give(&unpacker->container, (struct text){*bytes, size}, bytes);
}

static int fail_for(const struct unpacker *unpacker, const char *reason, struct diag *diag)
{
    struct text said = text_trim(text_of(reason));

    diag_set(diag, FILE_PLACE(unpacker->input->name), "cannot read the archive: %.*s",
             TEXT_ARG(said));
    return -1;
}

static int unpacker_fail(const struct unpacker *unpacker, const struct stage *stage,
                         struct diag *diag)
{
    return fail_for(unpacker, archive_reason(stage->archive), diag);
}

static bool open_stage(struct unpacker *unpacker, const struct stage *stage)
{
    return archive_read_open(stage->archive, unpacker, NULL, stage->read, NULL) == ARCHIVE_OK;
}

static bool open_stages(struct unpacker *unpacker, struct diag *diag)
{
    const struct stage *decompressor = &unpacker->decompressor;
    const struct stage *container = &unpacker->container;
    struct archive_entry *all;

    /* Not all that libarchive knows: for some it would run other programs. */
    archive_read_support_filter_gzip(decompressor->archive);
    archive_read_support_filter_xz(decompressor->archive);
    archive_read_support_filter_zstd(decompressor->archive);
    archive_read_support_format_raw(decompressor->archive);
    archive_read_support_format_tar(container->archive);
    archive_read_support_format_zip_streamable(container->archive);

    if (!open_stage(unpacker, decompressor) ||
        archive_read_next_header(decompressor->archive, &all) != ARCHIVE_OK)
        unpacker_fail(unpacker, decompressor, diag);
    else if (!open_stage(unpacker, container))
        unpacker_fail(unpacker, container, diag);
    else
        return true;
    return false;
}

struct unpacker *unpacker_open_with(const struct input *input, struct text head,
                                    unpacker_listener *listen, void *context, struct diag *diag)
{
    struct unpacker *unpacker = xmalloc(sizeof(*unpacker));

    *unpacker = (struct unpacker){
        .decompressor = {archive_read_new(), read_input},
        .container = {archive_read_new(), read_decompressed},
        .input = input,
        .holds_head = head.length > 0,
        .listen = listen,
        .listener_context = context,
    };
    if (!unpacker->decompressor.archive || !unpacker->container.archive)
        memory_exhausted();
    buffer_add(&unpacker->block, head);
    buffer_reserve(&unpacker->block, BLOCK_SIZE);

    if (open_stages(unpacker, diag))
        return unpacker;
    unpacker_close(unpacker);
    return NULL;
}

struct unpacker *unpacker_open(const struct input *input, struct text head, struct diag *diag)
{
    return unpacker_open_with(input, head, NULL, NULL, diag);
}

/* What a stage that has ended did not use. */
struct remainder {
    uint64_t size;
    bool has_data;     /* other than the zeros that pad an archive */
    struct buffer all; /* of a zip */
};

static bool is_zip(const struct stage *stage)
{
    return (archive_format(stage->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

/* The little that libarchive has copied from earlier blocks is only counted. */
static bool read_remainder(struct unpacker *unpacker, struct stage *stage, struct remainder *rest)
{
    struct text block = stage->last_block;
    const void *bytes;
    la_ssize_t count;

    rest->size = (uint64_t)(stage->given - archive_filter_bytes(stage->archive, -1));
    if (rest->size < block.length)
        block = text_after(block, block.length - rest->size);

    do {
        for (size_t i = 0; i < block.length && !rest->has_data; i++)
            rest->has_data = block.data[i] != 0;
        if (is_zip(stage))
            buffer_add(&rest->all, block);
        if (is_zip(stage) ? rest->size > ZIP_MOST_DIRECTORY_BYTES : rest->has_data)
            return true;

        count = stage->read(stage->archive, unpacker, &bytes);
        block = (struct text){bytes, count > 0 ? (size_t)count : 0};
        rest->size += block.length;
    } while (count > 0);
    return count == 0;
}

static uint64_t little_endian(const char *bytes, size_t size)
{
    uint64_t number = 0;

    while (size--)
        number = number << 8 | (unsigned char)bytes[size];
    return number;
}

/* Whether it is one directory with its end record and comment (APPNOTE.TXT 4.3.16), and no more. */
static bool is_zip_directory(const struct remainder *rest)
{
    struct text all = buffer_text(&rest->all);

    for (size_t tail = ZIP_END_SIZE; tail <= all.length; tail++) {
        const char *end = text_end(all) - tail;

        if (memcmp(end, "PK\5\6", 4) == 0 &&
            little_endian(end + ZIP_END_COMMENT_SIZE_OFFSET, 2) == tail - ZIP_END_SIZE)
            return rest->size - tail <=
                   little_endian(end + ZIP_END_DIRECTORY_SIZE_OFFSET, 4) + ZIP_LARGE_RECORDS_SIZE;
    }
    return false;
}

static int check_remainder(struct unpacker *unpacker, struct stage *stage, struct diag *diag)
{
    struct remainder rest = {0};
    int result = 0;

    if (!read_remainder(unpacker, stage, &rest))
        result = unpacker_fail(unpacker, stage, diag);
    else if (is_zip(stage) && !is_zip_directory(&rest))
        result = fail_for(unpacker, "it is cut short, or more follows its end", diag);
    else if (!is_zip(stage) && rest.has_data)
        result = fail_for(unpacker, "more follows its end; name each archive as an operand", diag);

    buffer_free(&rest.all);
    return result;
}

static int check_end(struct unpacker *unpacker, struct diag *diag)
{
    struct archive *archive = unpacker->container.archive;
    int64_t end_size = archive_filter_bytes(archive, 0) - archive_read_header_position(archive);

    /* libarchive takes the end of its input for the end of a tar, which is a record of zeros. */
    if (!is_zip(&unpacker->container) && end_size < TAR_RECORD_SIZE)
        return fail_for(unpacker, "it is cut short", diag);
    if (check_remainder(unpacker, &unpacker->container, diag) < 0)
        return -1;
    return check_remainder(unpacker, &unpacker->decompressor, diag);
}

int unpacker_next(struct unpacker *unpacker, struct member *member, struct diag *diag)
{
    struct archive_entry *entry;
    locale_t locale = archive_use_utf8();
    int status = archive_read_next_header(unpacker->container.archive, &entry);
    const char *name = status == ARCHIVE_OK ? archive_entry_pathname(entry) : NULL;

    uselocale(locale);
    if (status == ARCHIVE_EOF)
        return check_end(unpacker, diag);
    if (!name)
        return unpacker_fail(unpacker, &unpacker->container, diag);

    *member = (struct member){name, MEMBER_OTHER, archive_entry_mode(entry) & 0100};
    if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry))
        member->kind = MEMBER_FILE;
    else if (archive_entry_filetype(entry) == AE_IFDIR)
        member->kind = MEMBER_FOLDER;
    return 1;
}

ssize_t unpacker_read(struct unpacker *unpacker, void *bytes, size_t size, struct diag *diag)
{
    la_ssize_t count = archive_read_data(unpacker->container.archive, bytes, size);

    return count < 0 ? unpacker_fail(unpacker, &unpacker->container, diag) : count;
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
    archive_read_free(unpacker->container.archive);
    archive_read_free(unpacker->decompressor.archive);
    buffer_free(&unpacker->block);
    free(unpacker);
}
