#include "report/split.h"

#define END_TAG TEXT("</xtc-report>")

enum {
    READ_SIZE = 64 * 1024
};

static struct text not_taken(const struct splitter *splitter)
{
    return text_after(buffer_text(&splitter->pending), splitter->taken);
}

static void take(struct splitter *splitter, size_t count)
{
    const char *bytes = not_taken(splitter).data;

    for (size_t i = 0; i < count; i++)
        splitter->lines += bytes[i] == '\n';
    splitter->taken += count;
}

static void read_more(struct splitter *splitter)
{
    struct buffer *pending = &splitter->pending;
    struct text rest = not_taken(splitter);

    if (rest.length)
        memmove(pending->data, rest.data, rest.length);
    pending->length = rest.length;
    splitter->taken = 0;

    ssize_t count = splitter->read(splitter->source, buffer_reserve(pending, READ_SIZE), READ_SIZE,
                                   &splitter->failure);
    if (count > 0)
        pending->length += (size_t)count;
    else
        splitter->at_end = true;
}

/* Takes at most `size` bytes of the current document; none only at its end. */
static struct text take_piece(struct splitter *splitter, size_t size)
{
    while (splitter->in_document) {
        struct text rest = not_taken(splitter);
        struct text piece = {rest.data, rest.length < size ? rest.length : size};
        const char *tag = text_find(piece, END_TAG);

        if (tag) {
            piece.length = (size_t)(tag - piece.data) + END_TAG.length;
            splitter->in_document = false;
        } else if (!splitter->at_end || piece.length < rest.length) {
            /* These may be the start of the tag. */
            piece.length -= piece.length < END_TAG.length ? piece.length : END_TAG.length - 1;
        }

        if (piece.length || splitter->at_end) {
            take(splitter, piece.length);
            return piece;
        }
        read_more(splitter);
    }
    return TEXT("");
}

ssize_t splitter_read(void *context, void *bytes, size_t size, struct diag *diag UNUSED)
{
    struct text piece = take_piece(context, size);

    text_copy(bytes, piece);
    return (ssize_t)piece.length;
}

bool splitter_next(struct splitter *splitter)
{
    while (take_piece(splitter, READ_SIZE).length)
        continue;

    for (;;) {
        struct text rest = not_taken(splitter);

        if (rest.length && !char_is_space(rest.data[0]))
            return splitter->in_document = true;
        if (rest.length)
            take(splitter, 1);
        else if (splitter->at_end)
            return false;
        else
            read_more(splitter);
    }
}

void splitter_free(struct splitter *splitter)
{
    buffer_free(&splitter->pending);
    diag_free(&splitter->failure);
}
