#include "xdm/builder.h"

#include <stdlib.h>

#include "base/command.h"

enum {
    /* Up to here, a finished tree is copied into one block of the right size. */
    LARGEST_PACKED_TREE = 1024,
    LARGE_ARRAY = 64 * 1024
};

uint64_t tree_next_serial(void)
{
    static uint64_t serial;

    return ++serial;
}

static struct node *node_at(const struct builder *builder, uint32_t index)
{
    return (struct node *)builder->nodes.data + index;
}

/* Room that is never used costs nothing, and moving a large array does, so those grow faster. */
static inline char *reserve(struct buffer *buffer, size_t size)
{
    if (buffer->capacity - buffer->length <= size)
        buffer_grow(
            buffer,
            size + (buffer->allocate && buffer->length > LARGE_ARRAY ? 3 * buffer->length : 0));
    return buffer->data + buffer->length;
}

static inline struct node *add_node(struct builder *builder, unsigned code, const struct name *name)
{
    struct node *node = (struct node *)reserve(&builder->nodes, sizeof(*node));

    if (++builder->count == NO_PARENT)
        command_die("a tree has more than %u nodes", NO_PARENT - 1);
    builder->nodes.length += sizeof(*node);
    builder->in_text = false;

    node->code = code | (name ? name->id << NODE_NAME_SHIFT : 0);
    node->parent = builder->open;
    return node;
}

static inline void add_content(struct buffer *buffer, struct text content)
{
    if (buffer->length + content.length > UINT32_MAX)
        command_die("a tree has more than 4 GB of text");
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
    struct node *node = node_at(builder, builder->open);

    node->end = builder->count;
    builder->open = node->parent;
    builder->in_text = false;
}

static void add_text(struct sink *sink, struct text text)
{
    struct builder *builder = (struct builder *)sink;

    if (builder->in_text) {
        add_content(&builder->text, text);
        node_at(builder, builder->count - 1)->length += (uint32_t)text.length;
    } else {
        add_leaf(builder, NODE_TEXT, NULL, text);
        builder->in_text = true;
    }
}

void builder_add_raw_text(struct builder *builder, struct text text)
{
    add_leaf(builder, NODE_TEXT, NULL, text);
    node_at(builder, builder->count - 1)->code |= NODE_IS_RAW;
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

static struct buffer large_buffer(size_t size)
{
    struct buffer buffer = {0};

    memory_expect_use(buffer_reserve(&buffer, size), size);
    return buffer;
}

void builder_start_permanent(struct builder *builder, size_t expected_size)
{
    builder_start(builder, NULL);
    builder->nodes = large_buffer(expected_size + expected_size / 2);
    builder->text = large_buffer(expected_size);
    builder->values = large_buffer(expected_size / 2);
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

/* The indexes of the last element at each depth, from the document node on. */
static bool find_last_elements(const struct builder *builder, uint32_t *indexes, size_t depth)
{
    size_t last_depth = 0;

    for (uint32_t i = builder->count - 1; i > 0; i = node_at(builder, i)->parent)
        last_depth++;
    for (uint32_t i = builder->count - 1, level = last_depth; i > 0;
         i = node_at(builder, i)->parent) {
        if (level <= depth)
            indexes[level] = i;
        level--;
    }
    return last_depth >= depth;
}

/* Gives the index after the shared elements and their attributes, or 0 when they differ. */
static uint32_t match_shared(const struct builder *first, const uint32_t *in_first,
                             const struct builder *second, uint32_t *in_second, size_t depth)
{
    uint32_t index = 1;

    for (size_t level = 1; level <= depth; level++) {
        const struct node *ours = node_at(first, in_first[level]);

        if (index >= second->count || ours->code != node_at(second, index)->code ||
            ours->scope != node_at(second, index)->scope)
            return 0;

        in_second[level] = index++;
        while (index < second->count && stored_kind(node_at(second, index)) == NODE_ATTRIBUTE)
            index++;
    }
    return index;
}

bool builder_join(struct builder *first, const struct builder *second, size_t depth)
{
    uint32_t *in_first = xcalloc(2 * (depth + 1), sizeof(*in_first));
    uint32_t *in_second = in_first + depth + 1;
    bool fits = find_last_elements(first, in_first, depth);
    uint32_t start = fits ? match_shared(first, in_first, second, in_second, depth) : 0;
    uint32_t shift = first->count - start;

    for (uint32_t i = start, level = depth; start && i < second->count; i++) {
        struct node node = *node_at(second, i);

        while (node.parent < in_second[level])
            level--;
        node.parent = node.parent < start ? in_first[level] : node.parent + shift;

        if (stored_kind(&node) == NODE_ELEMENT)
            node.end += shift;
        else
            node.offset += (stored_kind(&node) == NODE_TEXT ? first->text : first->values).length;
        *add_node(first, 0, NULL) = node;
    }

    for (size_t level = 1; start && level <= depth; level++)
        node_at(first, in_first[level])->end = node_at(second, in_second[level])->end + shift;
    add_content(&first->text, buffer_text(&second->text));
    add_content(&first->values, buffer_text(&second->values));

    free(in_first);
    return start != 0;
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
