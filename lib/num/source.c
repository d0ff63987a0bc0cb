#include "num/source.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/spool.h"

enum {
    SIGNATURE_SIZE = 10,
    PAGE_BYTES = 4096,
    BLOCK_SIZE = 64 * 1024
};

/* Bytes that were read to see what a stream is, and are given out first. */
struct head {
    char bytes[SIGNATURE_SIZE];
    struct text rest;
};

/* Three stages: raw bytes, decompressed ("plain") ones, decoded ones. */
struct num_source {
    struct input own;
    const struct input *input; /* NULL for a text */
    struct text text;
    const char *name;

    struct head raw_head;
    struct archive *archive;
    char *compressed;
    int64_t compressed_size; /* that libarchive has been given */
    struct diag *diag;       /* for libarchive's callback */

    struct head plain_head;
    bool is_utf16;
    iconv_t decoder;
    struct buffer undecoded;
};

typedef ssize_t stage(struct num_source *source, char *bytes, size_t size, struct diag *diag);

static ssize_t take(struct text *rest, char *bytes, size_t size)
{
    struct text part = {rest->data, size < rest->length ? size : rest->length};

    text_copy(bytes, part);
    *rest = text_after(*rest, part.length);
    return (ssize_t)part.length;
}

static ssize_t read_raw(struct num_source *source, char *bytes, size_t size, struct diag *diag)
{
    if (source->raw_head.rest.length)
        return take(&source->raw_head.rest, bytes, size);
    if (source->input)
        return input_read(source->input, bytes, size, diag);
    return take(&source->text, bytes, size);
}

static bool refuse_compressed(const struct num_source *source, struct diag *diag)
{
    const char *reason = archive_error_string(source->archive);

    return diag_set(diag, FILE_PLACE(source->name), "cannot decompress: %s",
                    reason ? reason : "it is damaged or cut short");
}

/* libarchive stops without a word at what follows a gzip or bzip2 stream. */
static bool check_nothing_follows(const struct num_source *source, struct diag *diag)
{
    return archive_filter_bytes(source->archive, -1) == source->compressed_size ||
           diag_set(diag, FILE_PLACE(source->name),
                    "cannot decompress: other bytes follow the compressed ones");
}

static ssize_t read_plain(struct num_source *source, char *bytes, size_t size, struct diag *diag)
{
    if (source->plain_head.rest.length)
        return take(&source->plain_head.rest, bytes, size);
    if (!source->archive)
        return read_raw(source, bytes, size, diag);

    source->diag = diag;
    ssize_t count = archive_read_data(source->archive, bytes, size);
    if (count < 0)
        refuse_compressed(source, diag);
    else if (count || check_nothing_follows(source, diag))
        return count;
    return -1;
}

static ssize_t read_utf16(struct num_source *source, char *bytes, size_t size, struct diag *diag)
{
    struct buffer *undecoded = &source->undecoded;
    size_t room = size;

    for (;;) {
        char *next = buffer_reserve(undecoded, BLOCK_SIZE) - undecoded->length;
        bool is_invalid =
            iconv(source->decoder, &next, &undecoded->length, &bytes, &room) == (size_t)-1 &&
            errno == EILSEQ;

        memmove(undecoded->data, next, undecoded->length);
        if (room < size)
            return (ssize_t)(size - room);

        ssize_t count = read_plain(source, undecoded->data + undecoded->length, BLOCK_SIZE, diag);
        if (is_invalid || (!count && undecoded->length)) {
            diag_set(diag, FILE_PLACE(source->name), "the UTF-16 is invalid or cut short");
            return -1;
        }
        if (count <= 0)
            return count;
        undecoded->length += (size_t)count;
    }
}

ssize_t num_source_read(struct num_source *source, char *bytes, size_t size, struct diag *diag)
{
    return (source->is_utf16 ? read_utf16 : read_plain)(source, bytes, size, diag);
}

static bool peek(struct num_source *source, stage *read, struct head *head, struct diag *diag)
{
    size_t length = 0;
    ssize_t count = 1;

    while (length < SIGNATURE_SIZE &&
           (count = read(source, head->bytes + length, SIGNATURE_SIZE - length, diag)) > 0)
        length += (size_t)count;

    head->rest = (struct text){head->bytes, length};
    return count >= 0;
}

static la_ssize_t feed_archive(UNUSED struct archive *archive, void *context, const void **bytes)
{
    struct num_source *source = context;
    ssize_t count = read_raw(source, source->compressed, BLOCK_SIZE, source->diag);

    *bytes = source->compressed;
    source->compressed_size += count > 0 ? count : 0;
    return count;
}

static bool start_decompressing(struct num_source *source, struct diag *diag)
{
    struct text head = source->raw_head.rest;
    struct archive_entry *entry;
    int filter;

    if (text_starts_with(head, TEXT("\x1F\x8B")))
        filter = ARCHIVE_FILTER_GZIP;
    else if (text_starts_with(head, TEXT("\xFD\x37zXZ")))
        filter = ARCHIVE_FILTER_XZ;
    else if (text_starts_with(head, TEXT("\x28\xB5\x2F\xFD")))
        filter = ARCHIVE_FILTER_ZSTD;
    else if (text_starts_with(head, TEXT("BZh")) && text_ends_with(head, TEXT("1AY&SY")))
        filter = ARCHIVE_FILTER_BZIP2;
    else
        return true;

    source->archive = archive_read_new();
    source->compressed = xmalloc(BLOCK_SIZE);
    source->diag = diag;
    archive_read_support_filter_by_code(source->archive, filter);
    archive_read_support_format_raw(source->archive);
    archive_read_support_format_empty(source->archive);

    if (archive_read_open(source->archive, source, NULL, feed_archive, NULL) != ARCHIVE_OK ||
        archive_filter_code(source->archive, 0) != filter)
        return refuse_compressed(source, diag);

    int status = archive_read_next_header(source->archive, &entry);
    if (status == ARCHIVE_EOF) {
        if (!check_nothing_follows(source, diag))
            return false;
        archive_read_free(source->archive);
        source->archive = NULL;
    }
    return status >= ARCHIVE_OK || refuse_compressed(source, diag);
}

static bool start_decoding(struct num_source *source, struct diag *diag)
{
    if (!peek(source, read_plain, &source->plain_head, diag))
        return false;
    if (!text_starts_with(source->plain_head.rest, TEXT("\xFF\xFE")) &&
        !text_starts_with(source->plain_head.rest, TEXT("\xFE\xFF")))
        return true;

    source->decoder = iconv_open("UTF-8", "UTF-16");
    source->is_utf16 = (intptr_t)source->decoder != -1;
    return source->is_utf16 || diag_set_errno(diag, source->name, "read UTF-16");
}

struct num_source *num_source_open(struct num_data data, bool decodes, struct diag *diag)
{
    struct num_source *source = xcalloc(1, sizeof(*source));

    if (data.path && !input_open(&source->own, data.path, diag)) {
        free(source);
        return NULL;
    }

    source->input = data.path ? &source->own : data.input;
    source->text = data.text;
    source->name = data.name ? data.name : source->input ? source->input->name : "<text>";

    if (peek(source, read_raw, &source->raw_head, diag) && start_decompressing(source, diag) &&
        (!decodes || start_decoding(source, diag)))
        return source;

    num_source_close(source);
    return NULL;
}

const char *num_source_name(const struct num_source *source)
{
    return source->name;
}

/* Where a plain file is being read, or -1 for any other source. */
static off_t plain_offset(const struct num_source *source)
{
    if (!source->input || source->archive || source->is_utf16)
        return -1;
    return lseek(source->input->descriptor, 0, SEEK_CUR);
}

/* Some processors copy four times as fast to a place that lies in its page as the source does. */
static char *align_like(char *room, off_t offset)
{
    return room + ((uintptr_t)offset - (uintptr_t)room) % PAGE_BYTES;
}

bool num_source_rests_match(const struct num_source *left, const struct num_source *right)
{
    off_t left_offset = plain_offset(left);
    off_t right_offset = plain_offset(right);

    if (left_offset < 0 || right_offset < 0)
        return false;

    char *room = xmalloc(2 * (BLOCK_SIZE + PAGE_BYTES));
    char *one = align_like(room, left_offset);
    char *other = align_like(one + BLOCK_SIZE, right_offset);
    ssize_t count;
    bool match;

    do {
        count = pread(left->input->descriptor, one, BLOCK_SIZE, left_offset);
        match = count >= 0 &&
                pread(right->input->descriptor, other, BLOCK_SIZE, right_offset) == count &&
                memcmp(one, other, (size_t)count) == 0;
        left_offset += count;
        right_offset += count;
    } while (match && count);

    free(room);
    return match;
}

void num_source_close(struct num_source *source)
{
    if (!source)
        return;

    if (source->archive)
        archive_read_free(source->archive);
    if (source->is_utf16)
        iconv_close(source->decoder);
    if (source->input == &source->own)
        input_close(&source->own);
    buffer_free(&source->undecoded);
    free(source->compressed);
    free(source);
}

static bool copy_to_spool(struct num_source *source, FILE *spool, struct diag *diag)
{
    char *block = xmalloc(BLOCK_SIZE);
    ssize_t count = 0;

    while (!ferror(spool) && (count = read_plain(source, block, BLOCK_SIZE, diag)) > 0)
        fwrite(block, 1, (size_t)count, spool);

    free(block);
    return count >= 0 && spool_rewind(spool, diag);
}

bool num_data_spool(struct num_data data, struct input *copy, struct diag *diag)
{
    struct num_source *source = num_source_open(data, false, diag);
    FILE *spool = source ? spool_open(diag) : NULL;
    bool copied = spool && copy_to_spool(source, spool, diag);
    int descriptor = copied ? fcntl(fileno(spool), F_DUPFD_CLOEXEC, 0) : -1;

    if (descriptor >= 0)
        *copy = (struct input){descriptor, xstrdup(source->name)};
    else if (copied)
        diag_set_errno(diag, source->name, "keep a copy");

    if (spool)
        fclose(spool);
    num_source_close(source);
    return descriptor >= 0;
}
