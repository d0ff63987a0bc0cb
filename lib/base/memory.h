/* Allocation that does not fail: exhausted memory ends the process as trouble. */
#ifndef XTC_BASE_MEMORY_H
#define XTC_BASE_MEMORY_H

#include <stddef.h>
#include <stdnoreturn.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define UNUSED __attribute__((unused))
#define RETURNS_NONNULL __attribute__((returns_nonnull))

noreturn void memory_exhausted(void);

/* The caller frees the results with free(). */
void *xmalloc(size_t size) RETURNS_NONNULL;
void *xcalloc(size_t count, size_t size) RETURNS_NONNULL;
void *xrealloc(void *block, size_t size) RETURNS_NONNULL;
char *xstrdup(const char *string) RETURNS_NONNULL;
char *xstrndup(const char *string, size_t length) RETURNS_NONNULL;
char *xasprintf(const char *format, ...) PRINTF_LIKE(1) RETURNS_NONNULL;

/* Asks for huge pages in a large block that will be filled: a page fault costs microseconds. */
void memory_expect_use(void *block, size_t size);

/* Copies a block that is no longer needed, and gives its pages back to the system on the way. */
void memory_transfer(void *target, void *source, size_t size);

/* A source of memory that nobody frees by hand. Containers take one; NULL there means malloc. */
typedef void *allocator(size_t size);

/* Moves the first `used` bytes of `block` into a block of `size` bytes. */
void *memory_resize(allocator *allocate, void *block, size_t used, size_t size) RETURNS_NONNULL;

#endif
