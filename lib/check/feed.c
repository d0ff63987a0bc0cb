#include "check/feed.h"

#include <inttypes.h>

#include "base/path.h"
#include "base/process.h"
#include "base/shell.h"
#include "bundle/archive.h"
#include "instance/listing.h"
#include "xdm/heap.h"

enum {
    BLOCK_SIZE = 64 * 1024
};

struct feed {
    feed_taker *take;
    void *context;
    struct diag *diag;
    const char *name;
    struct feed_facts *facts;

    const char *folder; /* that holds what the manifest lists; NULL for an archive */
    uint64_t taken;

    /* Of the manifest. */
    size_t lines;
    uint64_t listed;
    bool is_counted;
};

static void hand_over(struct feed *feed, const char *name, const char *path, struct text text)
{
    struct feed_document document = {heap_string(text_of(name)), path, text, .facts = feed->facts};

    if (!listing_parse_name(text_of(path_name(document.name)), &document.fault))
        document.fault = TEXT("");
    feed->taken++;
    feed->take(feed->context, &document);
}

static bool take_listed_file(struct feed *feed, struct text name)
{
    const char *path = heap_adopt(path_join(feed->folder, heap_string(name)));
    struct buffer content = HEAP_BUFFER;
    struct text fault;

    if (!listing_parse_name(name, &fault))
        return diag_set(feed->diag, FILE_PLACE(feed->name), "'%.*s' is not the name of an instance",
                        TEXT_ARG(name));
    if (!input_read_file(path, &content, feed->diag))
        return false;

    hand_over(feed, path, path, buffer_text(&content));
    return true;
}

static void note_option(struct feed_facts *facts, struct text name, struct text argument)
{
    if (text_is(name, "shard"))
        facts->shard = heap_string(argument);

    buffer_add_char(&facts->options, ' ');
    shell_add_word(&facts->options, heap_printf("--%.*s", TEXT_ARG(name)));
    if (argument.length) {
        buffer_add_char(&facts->options, ' ');
        shell_add_word(&facts->options, heap_string(argument));
    }
}

/* Takes whole lines. */
static bool read_manifest_lines(struct feed *feed, struct text rest)
{
    struct listing_line line;

    if (!feed->lines && rest.length && !listing_is_first_line(rest))
        return diag_set(feed->diag, FILE_PLACE(feed->name),
                        "this is not a manifest that this version of xsd-gen writes");

    for (; listing_next(&rest, &line); feed->lines++) {
        struct text kind = line.fields[0];
        bool is_instance = text_is(kind, "valid") || text_is(kind, "invalid");

        feed->listed += is_instance;
        feed->is_counted = text_is(kind, "count") &&
                           text_is(line.fields[1], heap_printf("%" PRIu64, feed->listed));
        if (text_is(kind, "schema"))
            feed->facts->schema = heap_string(line.fields[1]);
        if (text_is(kind, "option"))
            note_option(feed->facts, line.fields[1], line.fields[2]);
        if (is_instance && feed->folder && !take_listed_file(feed, line.fields[1]))
            return false;
    }
    return true;
}

static bool check_count(const struct feed *feed)
{
    if (!feed->is_counted)
        return diag_set(feed->diag, FILE_PLACE(feed->name), "the manifest is cut short");
    if (feed->listed != feed->taken)
        return diag_set(feed->diag, FILE_PLACE(feed->name),
                        "the manifest lists %" PRIu64 " instances, but there are %" PRIu64,
                        feed->listed, feed->taken);
    return true;
}

static bool read_folder(struct feed *feed, const char *folder)
{
    struct buffer manifest = HEAP_BUFFER;

    feed->folder = folder;
    feed->name = heap_adopt(path_join(folder, LISTING_NAME));
    if (!path_is_file(feed->name))
        return diag_set(feed->diag, FILE_PLACE(folder),
                        "the folder has no " LISTING_NAME "; name its files instead");
    return input_read_file(feed->name, &manifest, feed->diag) &&
           read_manifest_lines(feed, buffer_text(&manifest)) && check_count(feed);
}

/* A block at a time, as it is as long as the archive is. */
static bool read_packed_manifest(struct feed *feed, struct unpacker *unpacker)
{
    struct buffer pending = HEAP_BUFFER;
    ssize_t size;

    while ((size = unpacker_read(unpacker, buffer_reserve(&pending, BLOCK_SIZE), BLOCK_SIZE,
                                 feed->diag)) > 0) {
        const char *last = memrchr(pending.data + pending.length, '\n', (size_t)size);
        size_t whole = last ? (size_t)(last + 1 - pending.data) : 0;

        if (!read_manifest_lines(feed, (struct text){pending.data, whole}))
            return false;
        pending.length += (size_t)size - whole;
        memmove(pending.data, pending.data + whole, pending.length);
    }
    return size == 0;
}

static bool read_member(struct feed *feed, struct unpacker *unpacker, const struct member *member)
{
    const char *name = path_name(member->name);
    struct buffer content = {0};
    struct text fault;

    if (member->kind == MEMBER_FILE && strcmp(name, LISTING_NAME) == 0)
        return read_packed_manifest(feed, unpacker);
    if (member->kind != MEMBER_FILE || !listing_parse_name(text_of(name), &fault))
        return true;

    bool is_read = unpacker_read_all(unpacker, &content, FEED_LARGEST_MEMBER, feed->diag);
    struct text text = heap_text(buffer_text(&content));

    buffer_free(&content);
    if (is_read)
        hand_over(feed, name, NULL, text);
    return is_read;
}

static bool read_archive(struct feed *feed, const struct input *input, struct text head)
{
    struct unpacker *unpacker = unpacker_open(input, head, feed->diag);
    struct member member;
    int status;

    if (!unpacker)
        return false;

    do
        status = unpacker_next(unpacker, &member, feed->diag);
    while (status > 0 && read_member(feed, unpacker, &member));
    unpacker_close(unpacker);

    if (!status && !feed->lines)
        return diag_set(feed->diag, FILE_PLACE(feed->name),
                        "the archive has no " LISTING_NAME ", so instances may be missing");
    return !status && check_count(feed);
}

static bool read_input(struct feed *feed, const struct input *input)
{
    struct buffer content = HEAP_BUFFER;
    ssize_t size;

    feed->name = heap_string(text_of(input->name));
    do {
        size = input_read(input, buffer_reserve(&content, ARCHIVE_SIGNATURE_SIZE),
                          ARCHIVE_SIGNATURE_SIZE - content.length, feed->diag);
        content.length += size > 0 ? (size_t)size : 0;
    } while (size > 0 && content.length < ARCHIVE_SIGNATURE_SIZE);

    if (size < 0)
        return false;
    if (!content.length)
        return diag_set(feed->diag, FILE_PLACE(feed->name),
                        "the input is empty: it has neither instances nor a manifest");
    if (archive_has_signature(buffer_text(&content)))
        return read_archive(feed, input, buffer_text(&content));
    if (!input_read_all(input, &content, feed->diag))
        return false;

    hand_over(feed, feed->name, input->has_path ? feed->name : NULL, buffer_text(&content));
    return true;
}

const struct feed_facts *feed_read(const char *operand, feed_taker *take, void *context,
                                   struct diag *diag)
{
    struct feed feed = {take, context, diag,
                        .facts = HEAP_NEW(struct feed_facts, .options = HEAP_BUFFER)};
    struct input input;

    if (strcmp(operand, "-") != 0 && path_is_folder(operand))
        return read_folder(&feed, operand) ? feed.facts : NULL;
    if (!input_open(&input, operand, diag))
        return NULL;

    bool is_read = read_input(&feed, &input);

    input_close(&input);
    return is_read ? feed.facts : NULL;
}
