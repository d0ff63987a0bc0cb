/* The memory of a function with cache="yes". Arguments are the same when they are identical. */
#include "xslt/declaration/function.h"

/* It keeps the arguments alive, since its key has their addresses. */
struct memo_entry {
    const void *result;
    struct value arguments[];
};

static void add_bytes(struct buffer *key, const void *bytes, size_t size)
{
    buffer_add(key, (struct text){bytes, size});
}

static void add_item(struct buffer *key, struct value item)
{
    buffer_add_char(key, (char)item.type);
    if (!value_is_atomic(item) || value_is_small_integer(item)) {
        add_bytes(key, &item.integer, sizeof(item.integer));
        add_bytes(key, &item.extra, sizeof(item.extra));
        add_bytes(key, &item.size, sizeof(item.size));
    } else if (item.type == TYPE_QNAME) {
        add_bytes(key, &item.name->id, sizeof(item.name->id));
    } else {
        struct text text = item_string(item);

        add_bytes(key, &text.length, sizeof(text.length));
        buffer_add(key, text);
    }
}

const void **memo_find(struct table *memo, const struct value *arguments, size_t count)
{
    char room[256];
    struct buffer key = {.data = room, .capacity = sizeof(room), .allocate = heap_bytes};

    for (size_t i = 0; i < count; i++) {
        VALUE_EACH (item, arguments[i])
            add_item(&key, item);
        buffer_add_char(&key, TYPE_EMPTY);
    }

    struct memo_entry *entry = table_get(memo, buffer_text(&key));
    if (!entry) {
        entry = heap_alloc(sizeof(*entry) + count * sizeof(*arguments));
        memcpy(entry->arguments, arguments, count * sizeof(*arguments));
        memo->allocate = heap_alloc;
        table_put(memo, heap_text(buffer_text(&key)), entry);
    }
    return &entry->result;
}
