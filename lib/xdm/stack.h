/* The stack that stylesheets recurse on, and the guard that turns its end into an error. */
#ifndef XTC_XDM_STACK_H
#define XTC_XDM_STACK_H

#include <stdint.h>

#include "base/memory.h"

enum {
    STACK_DEFAULT_MEGABYTES = 256
};

/*
 * Runs `body` on a stack of its own and exits with its status. Heap pointers on the old stack are
 * no longer seen, so a command calls this before it uses the heap.
 */
noreturn void stack_run(size_t megabytes, int (*body)(void *argument), void *argument);

/* The size in use. The limit on chains of tail calls grows with it. */
size_t stack_megabytes(void);

extern uintptr_t stack_limit;
void stack_limit_reached(void);

/* Every recursion that input can drive calls this. It raises an error that cannot be caught. */
static inline void stack_check(void)
{
    if ((uintptr_t)__builtin_frame_address(0) < stack_limit)
        stack_limit_reached();
}

#endif
