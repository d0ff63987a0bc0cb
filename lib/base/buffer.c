#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/utf8.h"

enum {
    SMALLEST_CAPACITY = 47
};

void buffer_grow(struct buffer *buffer, size_t extra)
{
    if (extra > SIZE_MAX / 4 - buffer->length)
        memory_exhausted();

    size_t capacity = MAX(MAX(buffer->length + extra + 1, 2 * buffer->capacity), SMALLEST_CAPACITY);

    buffer->data = memory_resize(buffer->allocate, buffer->data, buffer->length, capacity);
    buffer->capacity = capacity;
}

void buffer_add_code_point(struct buffer *buffer, int32_t code_point)
{
    if (code_point < 0x80) {
        buffer_add_char(buffer, (char)code_point);
        return;
    }

    char *room = buffer_reserve(buffer, UTF8_MAX_BYTES);
    buffer->length += utf8_encode(code_point, room);
}

void buffer_add_repeated(struct buffer *buffer, char c, size_t count)
{
    memset(buffer_reserve(buffer, count), c, count);
    buffer->length += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    char *room = buffer_reserve(buffer, strlen(format));
    size_t size = buffer->capacity - buffer->length;
    va_list again;

    va_copy(again, arguments);
    int length = vsnprintf(room, size, format, arguments);
    if (length < 0)
        memory_exhausted();
    if ((size_t)length >= size)
        vsnprintf(buffer_reserve(buffer, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);

    buffer->length += (size_t)length;
}

char *buffer_string(struct buffer *buffer)
{
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->data;
}

char *buffer_detach(struct buffer *buffer)
{
    char *string = buffer_string(buffer);

    *buffer = (struct buffer){.allocate = buffer->allocate};
    return string;
}

void buffer_free(struct buffer *buffer)
{
    if (!buffer->allocate)
        free(buffer->data);
    *buffer = (struct buffer){.allocate = buffer->allocate};
}
