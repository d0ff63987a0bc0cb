#include "xdm/builder.h"

#include <sys/param.h>

#include "base/command.h"

enum {
    /* Up to here, a finished tree is copied into one block of the right size. */
    LARGEST_PACKED_TREE = 1024,
    LARGE_ARRAY = 64 * 1024,
    LARGE_GROWTH = 4
};

uint64_t tree_next_serial(void)
{
    static uint64_t serial;

    return ++serial;
}

/* Moves an array to a block of its own from `allocate`, without ever holding it twice. */
static void relocate(struct buffer *array, allocator *allocate, size_t capacity)
{
    struct buffer moved = {.allocate = allocate};

    buffer_grow(&moved, capacity);
    memory_expect_use(moved.data, moved.capacity);
    memory_transfer(moved.data, array->data, array->length);
    moved.length = array->length;
    buffer_free(array);
    *array = moved;
}

/* Room that is never used costs nothing, and moving a large array does, so those grow faster. */
static void grow(struct buffer *array, size_t size)
{
    if (array->length > LARGE_ARRAY)
        relocate(array, array->allocate, size + LARGE_GROWTH * array->length);
    else
        buffer_grow(array, size);
}

static inline char *reserve(struct buffer *array, size_t size)
{
    if (array->capacity - array->length <= size)
        grow(array, size);
    return array->data + array->length;
}

static inline void check_sizes(size_t node_count, size_t text_length)
{
    if (node_count >= NO_PARENT)
        command_die("a tree has more than %u nodes", NO_PARENT - 1);
    if (text_length > UINT32_MAX)
        command_die("a tree has more than 4 GB of text");
}

static inline struct node *add_node(struct builder *builder, unsigned code, const struct name *name)
{
    struct node *node = (struct node *)reserve(&builder->nodes, sizeof(*node));

    check_sizes(++builder->count, 0);
    builder->nodes.length += sizeof(*node);
    builder->in_text = false;

    node->code = code | (name ? name->id << NODE_NAME_SHIFT : 0);
    node->parent = builder->open;
    return node;
}

static inline void add_content(struct buffer *buffer, struct text content)
{
    check_sizes(0, buffer->length + content.length);
    text_copy(reserve(buffer, content.length), content);
    buffer->length += content.length;
}

static inline void add_leaf(struct builder *builder, unsigned code, const struct name *name,
                            struct text content)
{
    struct buffer *buffer = code == NODE_TEXT ? &builder->text : &builder->values;
    struct node *node = add_node(builder, code, name);

    node->offset = (uint32_t)buffer->length;
    node->length = (uint32_t)content.length;
    add_content(buffer, content);
}

static void open_element(struct sink *sink, const struct tag *tag)
{
    struct builder *builder = (struct builder *)sink;

    add_node(builder, NODE_ELEMENT, tag->name)->scope = tag->scope->id;
    builder->open = builder->count - 1;

    for (size_t i = 0; i < tag->attribute_count; i++) {
        const struct attribute *attribute = &tag->attributes[i];

        add_leaf(builder, NODE_ATTRIBUTE | attribute->flags, attribute->name, attribute->value);
    }
}

static void close_node(struct sink *sink)
{
    struct builder *builder = (struct builder *)sink;
    struct node *node = builder_node(builder, builder->open);

    node->end = builder->count;
    builder->open = node->parent;
    builder->in_text = false;
}

static void add_text(struct sink *sink, struct text text)
{
    struct builder *builder = (struct builder *)sink;

    if (builder->in_text) {
        add_content(&builder->text, text);
        builder_node(builder, builder->count - 1)->length += (uint32_t)text.length;
    } else {
        add_leaf(builder, NODE_TEXT, NULL, text);
        builder->in_text = true;
    }
}

void builder_add_raw_text(struct builder *builder, struct text text)
{
    add_leaf(builder, NODE_TEXT, NULL, text);
    builder_node(builder, builder->count - 1)->code |= NODE_IS_RAW;
}

static void add_comment(struct sink *sink, struct text text)
{
    add_leaf((struct builder *)sink, NODE_COMMENT, NULL, text);
}

static void add_instruction(struct sink *sink, const struct name *target, struct text data)
{
    add_leaf((struct builder *)sink, NODE_INSTRUCTION, target, data);
}

static struct buffer inline_buffer(void *bytes, size_t size)
{
    return (struct buffer){.data = bytes, .capacity = size, .allocate = heap_bytes};
}

void builder_start(struct builder *builder, const char *base_uri)
{
    static const struct sink_methods methods = {open_element, close_node,  add_text,
                                                add_text,     add_comment, add_instruction};

    builder->sink.methods = &methods;
    builder->nodes = inline_buffer(builder->inline_nodes, sizeof(builder->inline_nodes));
    builder->text = inline_buffer(builder->inline_text, sizeof(builder->inline_text));
    builder->values = inline_buffer(builder->inline_values, sizeof(builder->inline_values));
    builder->count = 0;
    builder->open = NO_PARENT;
    builder->in_text = false;
    builder->base_uri = base_uri;
}

void builder_start_permanent(struct builder *builder, size_t expected_size)
{
    builder_start(builder, NULL);
    relocate(&builder->nodes, NULL, expected_size + expected_size / 2);
    relocate(&builder->text, NULL, expected_size);
    relocate(&builder->values, NULL, expected_size / 2);
}

void builder_move_to_heap(struct builder *builder)
{
    relocate(&builder->nodes, heap_bytes, builder->nodes.length);
    relocate(&builder->text, heap_bytes, builder->text.length);
    relocate(&builder->values, heap_bytes, builder->values.length);
}

void builder_discard(struct builder *builder)
{
    buffer_free(&builder->nodes);
    buffer_free(&builder->text);
    buffer_free(&builder->values);
}

static void take_rest(struct buffer *array, const struct buffer *other, size_t start)
{
    size_t size = other->length - start;

    memory_transfer(reserve(array, size), other->data + start, size);
    array->length += size;
}

void builder_take(struct builder *builder, struct builder *other, uint32_t start)
{
    check_sizes((size_t)builder->count + other->count - start,
                MAX(builder->text.length + other->text.length,
                    builder->values.length + other->values.length));
    take_rest(&builder->nodes, &other->nodes, start * sizeof(struct node));
    take_rest(&builder->text, &other->text, 0);
    take_rest(&builder->values, &other->values, 0);
    builder->count += other->count - start;
}

void builder_open_document(struct builder *builder)
{
    add_node(builder, NODE_DOCUMENT, NULL)->scope = EMPTY_SCOPE.id;
    builder->open = 0;
}

/* The content of a buffer, moved off the stack if it is still there. */
static const char *keep(const struct buffer *buffer, const void *inline_bytes)
{
    struct text content = buffer_text(buffer);

    return content.data == inline_bytes ? heap_string(content) : content.data;
}

struct tree *builder_finish(struct builder *builder)
{
    size_t size = builder->nodes.length + builder->text.length + builder->values.length;
    bool packed = size <= LARGEST_PACKED_TREE;
    struct tree *tree = heap_alloc(sizeof(*tree) + (packed ? size : 0));

    while (builder->open != NO_PARENT)
        close_node(&builder->sink);

    if (packed) {
        char *text = text_copy((char *)(tree + 1), buffer_text(&builder->nodes));
        char *values = text_copy(text, buffer_text(&builder->text));

        text_copy(values, buffer_text(&builder->values));
        tree->nodes = (const struct node *)(tree + 1);
        tree->text = text;
        tree->values = values;
    } else {
        tree->nodes = (const struct node *)keep(&builder->nodes, builder->inline_nodes);
        tree->text = keep(&builder->text, builder->inline_text);
        tree->values = keep(&builder->values, builder->inline_values);
    }

    tree->count = builder->count;
    tree->serial = tree_next_serial();
    tree->base_uri = builder->base_uri;
    return tree;
}

struct value node_new(enum node_kind kind, const struct name *name, struct text content,
                      const char *base_uri)
{
    struct tree *tree = heap_alloc(sizeof(*tree) + sizeof(struct node));
    struct node *node = (struct node *)(tree + 1);

    node->code = kind | (name ? name->id << NODE_NAME_SHIFT : 0);
    node->parent = NO_PARENT;
    node->length = value_string(content).size;

    tree->nodes = node;
    tree->text = tree->values = content.data ? content.data : "";
    tree->count = 1;
    tree->serial = tree_next_serial();
    tree->base_uri = base_uri;
    return tree_node(tree, 0);
}

struct value document_of_text(struct text content, const char *base_uri)
{
    struct tree *tree = heap_alloc(sizeof(*tree) + 2 * sizeof(struct node));
    struct node *nodes = (struct node *)(tree + 1);

    tree->count = content.length ? 2 : 1;
    nodes[0] = (struct node){NODE_DOCUMENT, NO_PARENT, .end = tree->count};
    nodes[1] = (struct node){NODE_TEXT, 0, .length = value_string(content).size};

    tree->nodes = nodes;
    tree->text = tree->values = content.data ? content.data : "";
    tree->serial = tree_next_serial();
    tree->base_uri = base_uri;
    return tree_node(tree, 0);
}
