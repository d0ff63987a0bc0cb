#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "base/command.h"

enum {
    HUGE_PAGE = 2 * 1024 * 1024
};

noreturn void memory_exhausted(void)
{
    command_die("out of memory");
}

static void *checked(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

void *xmalloc(size_t size)
{
    return checked(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

char *xstrdup(const char *string)
{
    return checked(strdup(string));
}

char *xstrndup(const char *string, size_t length)
{
    return checked(strndup(length ? string : "", length));
}

char *xasprintf(const char *format, ...)
{
    va_list arguments;
    char *string;

    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);

    return checked(length < 0 ? NULL : string);
}

/* Gives the advice for the huge pages that lie wholly in a block. */
static void advise(char *block, size_t size, int advice)
{
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;

    if (size >= skipped + HUGE_PAGE)
        madvise(block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, advice);
}

void memory_expect_use(void *block, size_t size)
{
    advise(block, size, MADV_HUGEPAGE);
}

void memory_transfer(void *target, void *source, size_t size)
{
    for (size_t done = 0, step; done < size; done += step) {
        char *from = (char *)source + done;

        step = MIN(size - done, HUGE_PAGE - (uintptr_t)from % HUGE_PAGE);
        memcpy((char *)target + done, from, step);
        advise(from, step, MADV_DONTNEED);
    }
}

void *memory_resize(allocator *allocate, void *block, size_t used, size_t size)
{
    if (!allocate)
        return xrealloc(block, size);

    void *larger = allocate(size);
    if (used)
        memcpy(larger, block, used);
    return larger;
}
