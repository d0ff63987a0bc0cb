/* The memory of a function with cache="yes". Arguments are the same when they are identical. */
#include "xslt/declaration/function.h"

enum {
    KEY_ROOM = 256,
    LONGEST_SPELT = 64 /* items or bytes of an argument that is spelt out in every key */
};

/* What starts the key of an entry. */
enum {
    KEY_OF_CALL = 'c',
    KEY_OF_ADDRESS = 'a', /* of a long argument; its result is the entry for the content */
    KEY_OF_CONTENT = 'v'
};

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

static void add_items(struct buffer *key, struct value items)
{
    VALUE_EACH (item, items)
        add_item(key, item);
}

static struct memo_entry *enter(struct table *memo, struct text key, const struct value *arguments,
                                size_t count)
{
    struct memo_entry *entry = table_get(memo, key);

    if (!entry) {
        entry = heap_alloc(sizeof(*entry) + count * sizeof(*arguments));
        memcpy(entry->arguments, arguments, count * sizeof(*arguments));
        memo->allocate = heap_alloc;
        table_put(memo, heap_text(key), entry);
    }
    return entry;
}

/* What stands for all long arguments with this content. One that comes again is not read again. */
static const void *token_for(struct table *memo, struct value argument)
{
    char address[1 + sizeof(argument)] = {KEY_OF_ADDRESS};

    memcpy(address + 1, &argument, sizeof(argument));
    struct memo_entry *entry = enter(memo, (struct text){address, sizeof(address)}, &argument, 1);

    if (!entry->result) {
        struct buffer key = HEAP_BUFFER;

        buffer_add_char(&key, KEY_OF_CONTENT);
        add_items(&key, argument);
        entry->result = enter(memo, buffer_text(&key), &argument, 1);
    }
    return entry->result;
}

static bool is_long(struct value argument)
{
    return (!value_is_item(argument) || type_is_textual(argument.type)) &&
           argument.size > LONGEST_SPELT;
}

const void **memo_find(struct table *memo, const struct value *arguments, size_t count)
{
    char room[KEY_ROOM];
    struct buffer key = {.data = room, .capacity = sizeof(room), .allocate = heap_bytes};

    buffer_add_char(&key, KEY_OF_CALL);
    for (size_t i = 0; i < count; i++) {
        if (is_long(arguments[i])) {
            const void *token = token_for(memo, arguments[i]);

            buffer_add_char(&key, TYPE_VECTOR);
            add_bytes(&key, (const void *)&token, sizeof(token));
        } else {
            add_items(&key, arguments[i]);
        }
        buffer_add_char(&key, TYPE_EMPTY);
    }
    return &enter(memo, buffer_text(&key), arguments, count)->result;
}
