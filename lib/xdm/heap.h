/*
 * The garbage-collected heap of lib/xdm and the layers above it. Nothing in it is freed by hand,
 * and a pointer into the middle of a block keeps the block alive.
 *
 * The collector sees the stack, static variables and blocks from heap_alloc(). It does not see
 * malloc'ed memory, which therefore never holds the only pointer to a block. Only the main thread
 * uses the heap.
 */
#ifndef XTC_XDM_HEAP_H
#define XTC_XDM_HEAP_H

#include "base/buffer.h"
#include "base/list.h"
#include "base/table.h"

enum {
    HEAP_GRANULE = 16,
    HEAP_SMALL_GRANULES = 24
};

enum heap_kind {
    HEAP_POINTERS,
    HEAP_BYTES
};

/* Free small blocks by kind and size, linked through their first word. */
extern void *heap_free_blocks[2][HEAP_SMALL_GRANULES + 1];

/* The one pointer that each collection clears before it starts: see xdm/note.h. */
extern void *heap_scratch;

void *heap_take_slowly(enum heap_kind kind, size_t size) RETURNS_NONNULL;

static inline void *heap_take(enum heap_kind kind, size_t size)
{
    size_t granules = (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
    void **block = granules <= HEAP_SMALL_GRANULES ? heap_free_blocks[kind][granules] : NULL;

    if (!block)
        return heap_take_slowly(kind, size);

    heap_free_blocks[kind][granules] = *block;
    *block = NULL;
    return block;
}

/* Zeroed memory that may hold pointers. */
static inline void *heap_alloc(size_t size)
{
    return heap_take(HEAP_POINTERS, size);
}

/* Memory that holds no pointers. It is not zeroed. */
static inline void *heap_bytes(size_t size)
{
    return heap_take(HEAP_BYTES, size);
}

static inline void *heap_copy(const void *block, size_t size)
{
    return size ? memcpy(heap_alloc(size), block, size) : NULL;
}

/* As heap_alloc() and heap_copy(), for memory that holds no pointers. */
static inline void *heap_zeroed_bytes(size_t size)
{
    return memset(heap_bytes(size), 0, size);
}

static inline void *heap_copy_bytes(const void *block, size_t size)
{
    return text_copy(heap_bytes(size), (struct text){block, size}) - size;
}

/* HEAP_NEW(struct point, .x = 1) */
#define HEAP_NEW(type, ...) ((type *)heap_copy(&(type){__VA_ARGS__}, sizeof(type)))
#define HEAP_ARRAY(type, count) ((type *)heap_alloc((count) * sizeof(type)))

/* Empty containers of lib/base that grow in the heap, and LIST_ADD for a list that does. */
#define HEAP_BUFFER ((struct buffer){.allocate = heap_bytes})
#define HEAP_TABLE ((struct table){.allocate = heap_alloc})
#define HEAP_ADD(list, ...) LIST_ADD_WITH(heap_alloc, list, __VA_ARGS__)

/* NUL-terminated copies. heap_adopt() frees its malloc'ed argument, and passes NULL through. */
char *heap_string(struct text text) RETURNS_NONNULL;
char *heap_printf(const char *format, ...) PRINTF_LIKE(1) RETURNS_NONNULL;
char *heap_vprintf(const char *format, va_list arguments) RETURNS_NONNULL;
char *heap_adopt(char *string);

static inline struct text heap_text(struct text text)
{
    return (struct text){heap_string(text), text.length};
}

/* Has `release(resource)` called some time after `owner`, the start of a block, is unreachable. */
void heap_on_collect(void *owner, void (*release)(void *resource), void *resource);

/* Tells the collector that the program now runs on the stack that ends at `bottom`. */
void heap_use_stack(void *bottom);

#endif
