#include "base/arena.h"

#include <stdlib.h>

enum {
    CHUNK_SIZE = 16 * 1024,
    ALIGNMENT = 8
};

struct arena_chunk {
    struct arena_chunk *previous;
    char bytes[];
};

static char *add_chunk(struct arena *arena, size_t size)
{
    struct arena_chunk *chunk = xcalloc(1, sizeof(*chunk) + size);

    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > CHUNK_SIZE / 4)
        return add_chunk(arena, size);

    if (size >= arena->left) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->left = CHUNK_SIZE;
    }

    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    return arena_string(arena, (struct text){bytes, size});
}

char *arena_string(struct arena *arena, struct text text)
{
    char *copy = arena_alloc(arena, text.length + 1);

    text_copy(copy, text);
    return copy;
}

char *arena_strdup(struct arena *arena, const char *string)
{
    return string ? arena_string(arena, text_of(string)) : NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *chunk = arena->chunks;

        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (struct arena){0};
}
