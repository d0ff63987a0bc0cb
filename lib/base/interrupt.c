#include "base/interrupt.h"

#include <limits.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/command.h"

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

static struct interrupt_hook *volatile hooks;
static sigset_t mask_before_hold;
static struct buffer deadline_message;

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

static void die_at_deadline(int number UNUSED)
{
    UNUSED ssize_t written = write(STDERR_FILENO, deadline_message.data, deadline_message.length);

    interrupt_run_hooks();
    _exit(EXIT_TROUBLE);
}

void interrupt_set_deadline(double seconds)
{
    if (seconds <= 0)
        return;

    int64_t microseconds = (int64_t)(MIN(seconds, INT_MAX) * 1e6) + 1;
    struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};

    buffer_printf(&deadline_message, "%s: error: timed out after %g s\n", command_name(), seconds);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = die_at_deadline}, NULL);
    setitimer(ITIMER_REAL, &timer, NULL);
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
