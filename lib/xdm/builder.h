/* Making trees. A builder is a sink; it lives on the stack, and needs no freeing. */
#ifndef XTC_XDM_BUILDER_H
#define XTC_XDM_BUILDER_H

#include "xdm/tree.h"

enum {
    BUILDER_INLINE_NODES = 8,
    BUILDER_INLINE_BYTES = 96
};

struct builder {
    struct sink sink;
    struct buffer nodes;
    struct buffer text;
    struct buffer values;
    uint32_t count;
    uint32_t open; /* the index of the innermost open node */
    bool in_text;  /* whether more text joins the last node */
    const char *base_uri;

    /* A small tree needs no allocation until it is finished. */
    struct node inline_nodes[BUILDER_INLINE_NODES];
    char inline_text[BUILDER_INLINE_BYTES];
    char inline_values[BUILDER_INLINE_BYTES];
};

/* The root is a document node if builder_open_document() comes first, else the first element. */
void builder_start(struct builder *builder, const char *base_uri);

/*
 * The tree's arrays come from malloc and are never freed, so that any thread can build them.
 * `expected_size` is that of the XML, or 0.
 */
void builder_start_permanent(struct builder *builder, size_t expected_size);

/* For a permanent builder, on the main thread: its tree can be collected after all. */
void builder_move_to_heap(struct builder *builder);

/* Frees the arrays of a permanent builder that is not going to be finished. */
void builder_discard(struct builder *builder);

/* Appends the other's nodes from `start` on, as they are, and its text. The other is spoiled. */
void builder_take(struct builder *builder, struct builder *other, uint32_t start);

static inline struct node *builder_node(const struct builder *builder, uint32_t index)
{
    return (struct node *)builder->nodes.data + index;
}

void builder_open_document(struct builder *builder);

/* A text node of its own, with NODE_IS_RAW. */
void builder_add_raw_text(struct builder *builder, struct text text);

/* Returns the tree. Its details are the caller's to set. Only the main thread finishes one. */
struct tree *builder_finish(struct builder *builder) RETURNS_NONNULL;

/* A parentless attribute, text, comment, instruction or namespace node. It shares `content`. */
struct value node_new(enum node_kind kind, const struct name *name, struct text content,
                      const char *base_uri);

/* A document with one text node or, for the empty text, none. It shares `content`. */
struct value document_of_text(struct text content, const char *base_uri);

uint64_t tree_next_serial(void);

#endif
