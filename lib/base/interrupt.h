/* Cleaning up when a signal (INT, TERM, HUP, QUIT or PIPE) is about to end the process. */
#ifndef XTC_BASE_INTERRUPT_H
#define XTC_BASE_INTERRUPT_H

/* `run` is called in a signal handler, so it may use only async-signal-safe functions. */
struct interrupt_hook {
    void (*run)(void *context);
    void *context;
    struct interrupt_hook *next;
};

/* The hook stays the caller's until it is removed. The latest runs first, and none after a fork. */
void interrupt_add(struct interrupt_hook *hook);
void interrupt_remove(struct interrupt_hook *hook);

/* Runs the hooks and drops them, for a process that is about to end abruptly. */
void interrupt_run_hooks(void);

/* After that long, says so, runs the hooks and ends the process as trouble. 0 is no limit. */
void interrupt_set_deadline(double seconds);

/* Signals wait between these two, which do not nest. */
void interrupt_hold(void);
void interrupt_release(void);

/* For a new child: drops the parent's hooks, and makes sure that SIGTERM ends it. */
void interrupt_reset(void);

#endif
