#include "xpath/data_file.h"

#include <sys/param.h>
#include <unistd.h>

#include "xdm/document.h"
#include "xpath/library/json.h"
#include "xpath/text_file.h"

enum {
    BLOCK_SIZE = 4096
};

/* An input whose start has been read already. */
struct replay {
    const struct input *input;
    struct text start;
};

static ssize_t read_again(void *reader, void *bytes, size_t size, struct diag *diag)
{
    struct replay *replay = reader;
    size_t length = MIN(size, replay->start.length);

    if (!length)
        return input_read(replay->input, bytes, size, diag);

    memcpy(bytes, replay->start.data, length);
    replay->start = text_after(replay->start, length);
    return (ssize_t)length;
}

/* Reads up to the first visible ASCII character, in any Unicode encoding; NUL for a failure. */
static char read_start(const struct input *input, struct buffer *bytes, struct diag *diag)
{
    for (;;) {
        char *block = buffer_reserve(bytes, BLOCK_SIZE);
        ssize_t length = input_read(input, block, BLOCK_SIZE, diag);

        if (!length)
            diag_set(diag, FILE_PLACE(input->name), "it is empty: there is neither XML nor JSON");
        if (length <= 0)
            return '\0';

        bytes->length += (size_t)length;
        for (ssize_t i = 0; i < length; i++) {
            if (block[i] > ' ' && (unsigned char)block[i] < 0x7F)
                return block[i];
        }
    }
}

bool data_file_read(const struct input *input, const char *uri, struct value *data,
                    struct diag *diag)
{
    struct buffer bytes = HEAP_BUFFER;
    char first = read_start(input, &bytes, diag);

    if (first == '<') {
        struct replay replay = {input, buffer_text(&bytes)};
        /* A file that can be read afresh can be parsed in halves. */
        bool is_rewound = lseek(input->descriptor, -(off_t)bytes.length, SEEK_CUR) >= 0;
        struct xml_source source = {is_rewound ? NULL : read_again, &replay, input,
                                    .uri = input->has_path ? NULL : uri};

        *data = document_parse(&source, diag);
        return !value_is_empty(*data);
    }

    if (!first || !input_read_all(input, &bytes, diag))
        return false;
    *data = json_parse(
        text_decode(buffer_text(&bytes), &(struct text_hints){input->name, .is_json = true}),
        input->name);
    return true;
}

const struct scope *data_file_namespaces(struct value data)
{
    if (!value_is_node(data))
        return &EMPTY_SCOPE;

    const struct scope *outermost = node_scope(node_first_element(data));
    const struct scope *all = outermost;
    uint32_t last = outermost->id;

    for (uint32_t i = 0; i < data.tree->count; i++) {
        const struct node *node = &data.tree->nodes[i];

        if (stored_kind(node) == NODE_ELEMENT && node->scope != last) {
            last = node->scope;
            all = scope_merge(scope_by_id(last), all);
        }
    }
    return scope_bind(all, NO_NAME, scope_lookup(outermost, NO_NAME));
}
