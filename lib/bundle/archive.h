/* Tar and zip archives as streams, through libarchive. The same members give the same bytes. */
#ifndef XTC_BUNDLE_ARCHIVE_H
#define XTC_BUNDLE_ARCHIVE_H

#include <stdio.h>

#include "base/input.h"

struct archive_format;

/* By name (tar, gz, xz, zst, zip) or by a file's suffix; NULL when unknown. */
const struct archive_format *archive_format_named(const char *name);
const struct archive_format *archive_format_of_path(const char *path);
const char *archive_format_label(const struct archive_format *format);

/* Of libarchive and its compressors. Only equal versions are sure to write equal bytes. */
const char *archive_library_versions(void);

struct packer;

/* A NULL format is plain tar. Errors in writing stay in the stream, for ferror(). */
struct packer *packer_open(FILE *stream, const struct archive_format *format, struct diag *diag);

/* Adds a regular file. */
bool packer_add(struct packer *packer, const char *name, struct text content, struct diag *diag);

/* The same piece by piece: exactly `size` bytes must follow. */
bool packer_begin(struct packer *packer, const char *name, uint64_t size, bool executable,
                  struct diag *diag);
bool packer_write(struct packer *packer, struct text bytes, struct diag *diag);

/* Both free the packer. An abandoned archive has no end, so that readers see it as cut short. */
bool packer_finish(struct packer *packer, struct diag *diag);
void packer_abandon(struct packer *packer);

enum {
    ARCHIVE_SIGNATURE_SIZE = 512
};

/* Whether input that starts with `head` (the signature's size, or all of it) is an archive. */
bool archive_has_signature(struct text head);
const struct archive_format *archive_format_of_content(struct text head);

enum member_kind {
    MEMBER_FILE,
    MEMBER_FOLDER,
    MEMBER_OTHER /* a link, device or the like */
};

struct member {
    const char *name; /* valid until the next member */
    enum member_kind kind;
    bool executable;
};

struct unpacker;

/* Reads any of the formats. `head` is what the caller has already read from `input`. */
struct unpacker *unpacker_open(const struct input *input, struct text head, struct diag *diag);

/* The same, and `listen` sees the head and every byte that is taken from the input. */
typedef void unpacker_listener(void *context, struct text bytes);
struct unpacker *unpacker_open_with(const struct input *input, struct text head,
                                    unpacker_listener *listen, void *context, struct diag *diag);

/* 1 for a member, 0 at the end, else -1: also when the end is missing, or more follows it. */
int unpacker_next(struct unpacker *unpacker, struct member *member, struct diag *diag);

/* Reads the current member like input_read(). */
ssize_t unpacker_read(struct unpacker *unpacker, void *bytes, size_t size, struct diag *diag);

/* Appends the current member, and fails when it has more than `limit` bytes. */
bool unpacker_read_all(struct unpacker *unpacker, struct buffer *content, size_t limit,
                       struct diag *diag);

/* Leaves the input open. */
void unpacker_close(struct unpacker *unpacker);

#endif
