#include "base/interrupt.h"

#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

#include "base/memory.h"

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

static struct interrupt_hook *volatile hooks;
static sigset_t mask_before_hold;

static sigset_t fatal_set(void)
{
    sigset_t set;

    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaddset(&set, fatal_signals[i]);
    return set;
}

void interrupt_run_hooks(void)
{
    for (const struct interrupt_hook *hook = hooks; hook; hook = hook->next)
        hook->run(hook->context);
    hooks = NULL;
}

static void run_hooks_and_die(int number)
{
    interrupt_run_hooks();
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that our caller had us ignore, as nohup does, stays ignored. */
static void catch_signal(int number, bool even_if_ignored)
{
    struct sigaction action = {.sa_handler = run_hooks_and_die, .sa_mask = fatal_set()};
    struct sigaction old;

    sigaction(number, NULL, &old);
    if (even_if_ignored || old.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

void interrupt_add(struct interrupt_hook *hook)
{
    static bool catching;

    hook->next = hooks;
    hooks = hook;

    for (size_t i = 0; !catching && i < COUNT_OF(fatal_signals); i++)
        catch_signal(fatal_signals[i], false);
    catching = true;
}

void interrupt_remove(struct interrupt_hook *hook)
{
    struct interrupt_hook *volatile *link = &hooks;

    while (*link && *link != hook)
        link = &(*link)->next;
    if (*link)
        *link = hook->next;
}

void interrupt_hold(void)
{
    sigset_t set = fatal_set();

    pthread_sigmask(SIG_BLOCK, &set, &mask_before_hold);
}

void interrupt_release(void)
{
    pthread_sigmask(SIG_SETMASK, &mask_before_hold, NULL);
}

void interrupt_reset(void)
{
    sigset_t set = fatal_set();

    hooks = NULL;
    catch_signal(SIGTERM, true);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
