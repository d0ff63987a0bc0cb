#include "bundle/read.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "base/path.h"

enum {
    BLOCK_SIZE = 64 * 1024
};

struct bundle {
    const struct input *input;
    struct unpacker *unpacker;
    struct manifest manifest;

    size_t begun; /* members, apart from the manifest */
    bool in_member;
    uint64_t size;
    struct digester content;

    /* For a thorough reading. */
    struct digester original;
    struct digester copy;
    FILE *copy_stream;
    struct packer *copier;
};

static void digest_original(void *bundle, struct text bytes)
{
    digester_add(&((struct bundle *)bundle)->original, bytes);
}

static ssize_t digest_copy(void *bundle, const char *bytes, size_t size)
{
    digester_add(&((struct bundle *)bundle)->copy, (struct text){bytes, size});
    return (ssize_t)size;
}

static int damaged(const struct bundle *bundle, const char *what, const char *how,
                   struct diag *diag)
{
    diag_set(diag, FILE_PLACE(bundle->input->name), "the bundle is damaged: %s %s", what, how);
    return -1;
}

/* A bundle from other libraries, or compressed by another program, has other bytes by right. */
static bool start_copy(struct bundle *bundle, struct text head, struct text manifest,
                       struct diag *diag)
{
    const struct archive_format *format = archive_format_named(bundle->manifest.format);
    const struct archive_format *found = archive_format_of_content(head);

    if (!format || (found && found != format) ||
        strcmp(bundle->manifest.libraries, archive_library_versions()) != 0)
        return true;

    bundle->copy_stream = fopencookie(bundle, "w", (cookie_io_functions_t){.write = digest_copy});
    if (!bundle->copy_stream)
        memory_exhausted();

    bundle->copier = packer_open(bundle->copy_stream, format, diag);
    return bundle->copier && packer_add(bundle->copier, MANIFEST_NAME, manifest, diag);
}

static bool read_manifest(struct bundle *bundle, struct buffer *content, struct diag *diag)
{
    struct member member;
    int found = unpacker_next(bundle->unpacker, &member, diag);

    if (found < 0)
        return false;
    if (!found || member.kind != MEMBER_FILE || strcmp(member.name, MANIFEST_NAME) != 0)
        return diag_set(diag, FILE_PLACE(bundle->input->name),
                        "this archive is no bundle: it does not start with a manifest");

    return unpacker_read_all(bundle->unpacker, content, MANIFEST_LIMIT, diag) &&
           manifest_read(&bundle->manifest, buffer_text(content), bundle->input->name, diag);
}

struct bundle *bundle_open(const struct input *input, struct text head, bool thorough,
                           struct diag *diag)
{
    struct bundle *bundle = xcalloc(1, sizeof(*bundle));
    struct buffer manifest = {0};

    bundle->input = input;
    digester_start(&bundle->original);
    digester_start(&bundle->copy);
    bundle->unpacker =
        unpacker_open_with(input, head, thorough ? digest_original : NULL, bundle, diag);

    bool opened = bundle->unpacker && read_manifest(bundle, &manifest, diag) &&
                  (!thorough || start_copy(bundle, head, buffer_text(&manifest), diag));

    buffer_free(&manifest);
    if (opened)
        return bundle;
    bundle_close(bundle);
    return NULL;
}

const struct manifest *bundle_manifest(const struct bundle *bundle)
{
    return &bundle->manifest;
}

ssize_t bundle_read(struct bundle *bundle, void *bytes, size_t size, struct diag *diag)
{
    if (!bundle->in_member)
        return 0;

    const struct manifest_entry *entry = &bundle->manifest.entries.items[bundle->begun - 1];
    ssize_t count = unpacker_read(bundle->unpacker, bytes, size, diag);
    if (count < 0)
        return -1;

    struct text piece = {bytes, (size_t)count};
    bundle->size += piece.length;
    if (count ? bundle->size > entry->size : bundle->size != entry->size)
        return damaged(bundle, entry->name, "has the wrong size", diag);

    digester_add(&bundle->content, piece);
    if (bundle->copier && !packer_write(bundle->copier, piece, diag))
        return -1;
    if (!count && strcmp(digester_finish(&bundle->content).hex, entry->digest.hex) != 0)
        return damaged(bundle, entry->name, "has the wrong checksum", diag);

    bundle->in_member = count > 0;
    return count;
}

/* libarchive composes the accents in a zip's names. */
static bool is_same_name(const char *found, const char *listed)
{
    if (strcmp(found, listed) == 0)
        return true;

    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)listed);
    bool same = composed && strcmp(found, composed) == 0;

    free(composed);
    return same;
}

static int compare_with_copy(struct bundle *bundle, struct diag *diag)
{
    struct packer *copier = bundle->copier;

    bundle->copier = NULL;
    if (!packer_finish(copier, diag))
        return -1;
    fflush(bundle->copy_stream);

    if (strcmp(digester_finish(&bundle->original).hex, digester_finish(&bundle->copy).hex) != 0)
        return damaged(bundle, "its members are whole,", "but the bytes around them are not", diag);
    return 0;
}

int bundle_next(struct bundle *bundle, const struct manifest_entry **entry, struct diag *diag)
{
    char block[BLOCK_SIZE];
    struct member member;

    while (bundle->in_member) {
        if (bundle_read(bundle, block, sizeof(block), diag) < 0)
            return -1;
    }

    int found = unpacker_next(bundle->unpacker, &member, diag);
    if (found < 0)
        return -1;
    if (bundle->begun == bundle->manifest.entries.count) {
        if (found)
            return damaged(bundle, "a member", "is not in the manifest", diag);
        return bundle->copier ? compare_with_copy(bundle, diag) : 0;
    }

    const struct manifest_entry *listed = &bundle->manifest.entries.items[bundle->begun++];
    if (!found || member.kind != MEMBER_FILE || !is_same_name(member.name, listed->name))
        return damaged(bundle, listed->name, "is missing", diag);
    if (bundle->copier && !packer_begin(bundle->copier, listed->name, listed->size,
                                        listed->role == ROLE_PROGRAM, diag))
        return -1;

    bundle->in_member = true;
    bundle->size = 0;
    digester_start(&bundle->content);
    *entry = listed;
    return 1;
}

void bundle_close(struct bundle *bundle)
{
    if (bundle->copier)
        packer_abandon(bundle->copier);
    if (bundle->copy_stream)
        fclose(bundle->copy_stream);
    if (bundle->unpacker)
        unpacker_close(bundle->unpacker);
    manifest_free(&bundle->manifest);
    free(bundle);
}

bool bundle_holds_report(const char *path)
{
    struct diag ignored = {0};
    struct input input;
    bool holds_report = false;

    if (path && path_is_file(path) && input_open(&input, path, &ignored)) {
        struct bundle *bundle = bundle_open(&input, TEXT(""), false, &ignored);

        if (bundle) {
            LIST_EACH (entry, bundle->manifest.entries)
                holds_report |= entry->role == ROLE_REPORT;
            bundle_close(bundle);
        }
        input_close(&input);
    }

    diag_free(&ignored);
    return holds_report;
}

bool bundle_read_head(const struct input *input, struct buffer *head, struct diag *diag)
{
    while (head->length < ARCHIVE_SIGNATURE_SIZE) {
        char *room = buffer_reserve(head, ARCHIVE_SIGNATURE_SIZE);
        ssize_t count = input_read(input, room, ARCHIVE_SIGNATURE_SIZE, diag);

        if (count <= 0)
            return count == 0;
        head->length += (size_t)count;
    }
    return true;
}
