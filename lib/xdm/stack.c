#include "xdm/stack.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <ucontext.h>

#include "base/command.h"
#include "base/sanitizer.h"
#include "xdm/error.h"

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

enum {
    MEGABYTE = 1024 * 1024,
    /* Below the limit: room for libraries, and for raising the error. */
    RESERVE = MEGABYTE,
    USUAL_MEGABYTES = 8,
    /* Under `ulimit -v`, the stack takes at most this part of the address space. */
    SHARE_OF_SPACE = 4
};

/* Until stack_run() or the first check sets it, every check fails. */
uintptr_t stack_limit = UINTPTR_MAX;

static size_t stack_size;
static int (*stack_body)(void *argument);
static void *stack_argument;

size_t stack_megabytes(void)
{
    return stack_size ? stack_size / MEGABYTE : USUAL_MEGABYTES;
}

static void guard_system_stack(void)
{
    size_t size = (size_t)USUAL_MEGABYTES * MEGABYTE;
    struct rlimit limit;

    if (getrlimit(RLIMIT_STACK, &limit) == 0)
        size = MIN(size, limit.rlim_cur);
    stack_limit = (uintptr_t)__builtin_frame_address(0) - size / 4 * 3;
}

void stack_limit_reached(void)
{
    if (stack_limit == UINTPTR_MAX) {
        guard_system_stack();
        return;
    }

    error_raise_fatal(
        "XPDY0130", "the recursion is too deep for %zu MB of stack; if it does end, raise --stack",
        stack_megabytes());
}

static void enter_body(void)
{
#ifdef HAS_ADDRESS_SANITIZER
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
#endif
    exit(stack_body(stack_argument));
}

noreturn void stack_run(size_t megabytes, int (*body)(void *argument), void *argument)
{
    static ucontext_t context;
    struct rlimit space = {RLIM_INFINITY};

    getrlimit(RLIMIT_AS, &space);
    megabytes = MIN(megabytes, space.rlim_cur / SHARE_OF_SPACE / MEGABYTE);
    stack_size = MAX(megabytes, 1) * MEGABYTE;
    stack_body = body;
    stack_argument = argument;

    getcontext(&context);
    size_t size = stack_size + RESERVE;
    char *stack = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED)
        command_die("there is no room for %zu MB of stack; lower --stack", megabytes);

    stack_limit = (uintptr_t)stack + RESERVE;
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    makecontext(&context, enter_body, 0);
    heap_use_stack(stack + size);

#ifdef HAS_ADDRESS_SANITIZER
    __sanitizer_start_switch_fiber(NULL, stack, size);
#endif
    setcontext(&context);
    abort();
}
