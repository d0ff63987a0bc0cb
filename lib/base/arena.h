/* Many small blocks that are freed together. A zeroed arena is empty. */
#ifndef XTC_BASE_ARENA_H
#define XTC_BASE_ARENA_H

#include "base/memory.h"
#include "base/text.h"

struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t left;
};

/* Zeroed, and aligned for any pointer or number. */
void *arena_alloc(struct arena *arena, size_t size) RETURNS_NONNULL;

/* Copies, each with a NUL after it. The last gives NULL for NULL. */
void *arena_copy(struct arena *arena, const void *bytes, size_t size) RETURNS_NONNULL;
char *arena_string(struct arena *arena, struct text text) RETURNS_NONNULL;
char *arena_strdup(struct arena *arena, const char *string);

/* Frees every block and leaves the arena empty. */
void arena_free(struct arena *arena);

#endif
