#include "xdm/heap.h"

#include <stdlib.h>

#include <gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>

#include "base/sanitizer.h"

enum {
    /* Short runs never collect, and longer ones seldom. */
    FIRST_HEAP_SIZE = 32 * 1024 * 1024,
    BYTES_BETWEEN_COLLECTIONS = 16 * 1024 * 1024
};

void *heap_free_blocks[2][HEAP_SMALL_GRANULES + 1];
void *heap_scratch;

static int collector_kinds[2];

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>

/* Until the next collection, the sanitizer watches the bytes after each new block. */
static LIST(char *) guards;

static void *take_guarded(enum heap_kind kind, size_t size)
{
    char *block = GC_malloc_kind(size + HEAP_GRANULE, collector_kinds[kind]);

    if (!block || size > SIZE_MAX - HEAP_GRANULE)
        memory_exhausted();
    ASAN_POISON_MEMORY_REGION(block + size, HEAP_GRANULE);
    LIST_ADD(guards, block + size);
    return block;
}

static void drop_guards(void)
{
    LIST_EACH (guard, guards)
        ASAN_UNPOISON_MEMORY_REGION(*guard, HEAP_GRANULE);
    guards.count = 0;
}

/* Locals must stay on the real stack, and the leak checker cannot see into the heap. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "detect_stack_use_after_return=0:detect_leaks=0";
}
#endif

/* The collector takes the free blocks back: it follows no links between blocks without pointers. */
static void before_collection(void)
{
    memset(heap_free_blocks, 0, sizeof(heap_free_blocks));
    heap_scratch = NULL;
#ifdef HAS_ADDRESS_SANITIZER
    drop_guards();
#endif
}

static void on_heap_resize(GC_word size UNUSED)
{
    char *start = GC_least_plausible_heap_addr;

    memory_expect_use(start, (size_t)((char *)GC_greatest_plausible_heap_addr - start));
}

static void start_collector(void)
{
    static bool started;

    if (started)
        return;
    started = true;

    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS);
    GC_set_dont_precollect(1);
    GC_INIT();
    GC_set_start_callback(before_collection);
    GC_set_on_heap_resize(on_heap_resize);
    GC_expand_hp(FIRST_HEAP_SIZE);

    /* Unlike the collector's normal kind, this one needs no spare word at a block's end. */
    collector_kinds[HEAP_POINTERS] = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 1, 1);
    collector_kinds[HEAP_BYTES] = GC_I_PTRFREE;
}

void *heap_take_slowly(enum heap_kind kind, size_t size)
{
    size_t granules = (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
    void *block = NULL;

    start_collector();
    if (!granules)
        return heap_take(kind, 1);
#ifdef HAS_ADDRESS_SANITIZER
    return take_guarded(kind, size);
#endif

    if (granules > HEAP_SMALL_GRANULES)
        block = GC_malloc_kind(size, collector_kinds[kind]);
    else
        GC_generic_malloc_many(granules * HEAP_GRANULE, collector_kinds[kind], &block);
    if (!block)
        memory_exhausted();
    if (granules > HEAP_SMALL_GRANULES)
        return block;

    heap_free_blocks[kind][granules] = block;
    return heap_take(kind, size);
}

char *heap_string(struct text text)
{
    char *copy = heap_bytes(text.length + 1);

    *text_copy(copy, text) = '\0';
    return copy;
}

char *heap_vprintf(const char *format, va_list arguments)
{
    struct buffer buffer = HEAP_BUFFER;

    buffer_vprintf(&buffer, format, arguments);
    return buffer_string(&buffer);
}

char *heap_printf(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *string = heap_vprintf(format, arguments);
    va_end(arguments);
    return string;
}

char *heap_adopt(char *string)
{
    char *copy = string ? heap_string(text_of(string)) : NULL;

    free(string);
    return copy;
}

struct cleanup {
    void (*release)(void *resource);
    void *resource;
};

static void run_cleanup(void *owner UNUSED, void *data)
{
    const struct cleanup *cleanup = data;

    cleanup->release(cleanup->resource);
}

void heap_on_collect(void *owner, void (*release)(void *resource), void *resource)
{
    GC_register_finalizer_no_order(owner, run_cleanup, HEAP_NEW(struct cleanup, release, resource),
                                   NULL, NULL);
}

void heap_use_stack(void *bottom)
{
    /* Told before it starts, the collector need not read /proc to find the stack. */
    GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = bottom});
}
