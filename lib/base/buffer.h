/* A growing string of bytes. A zeroed buffer is empty and uses malloc. */
#ifndef XTC_BASE_BUFFER_H
#define XTC_BASE_BUFFER_H

#include <stdarg.h>

#include "base/memory.h"
#include "base/text.h"

struct buffer {
    char *data; /* ends in NUL only after buffer_string() */
    size_t length;
    size_t capacity;
    allocator *allocate;
};

void buffer_grow(struct buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes and returns it. The caller adds what it used to `length`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->length <= extra)
        buffer_grow(buffer, extra);
    return buffer->data + buffer->length;
}

static inline void buffer_add(struct buffer *buffer, struct text text)
{
    text_copy(buffer_reserve(buffer, text.length), text);
    buffer->length += text.length;
}

static inline void buffer_add_char(struct buffer *buffer, char c)
{
    *buffer_reserve(buffer, 1) = c;
    buffer->length++;
}

static inline void buffer_add_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, text_of(string));
}

static inline struct text buffer_text(const struct buffer *buffer)
{
    return (struct text){buffer->data ? buffer->data : "", buffer->length};
}

void buffer_add_code_point(struct buffer *buffer, int32_t code_point);
void buffer_add_repeated(struct buffer *buffer, char c, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);

/* The content, NUL-terminated. It stays the buffer's. */
char *buffer_string(struct buffer *buffer) RETURNS_NONNULL;

/* The content, NUL-terminated, for the caller to free. Leaves the buffer empty. */
char *buffer_detach(struct buffer *buffer) RETURNS_NONNULL;

void buffer_free(struct buffer *buffer);

#endif
