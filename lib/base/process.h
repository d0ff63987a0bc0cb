/* Running other programs, never through a shell. */
#ifndef XTC_BASE_PROCESS_H
#define XTC_BASE_PROCESS_H

#include <poll.h>

#include "base/input.h"
#include "base/list.h"

enum process_end {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT
};

struct process_status {
    enum process_end end;
    int code;       /* the exit status, or the signal */
    double seconds; /* how long it ran */
};

static inline bool process_succeeded(struct process_status status)
{
    return status.end == PROCESS_EXITED && status.code == 0;
}

/* Appends "exited with status 3", "was killed by SIGSEGV" or "timed out after 2 s". */
void process_describe(struct process_status status, struct buffer *out);

struct process_request {
    const char *const *arguments; /* ends in NULL; the first is looked up in our own PATH */
    const char *folder;           /* where it runs; NULL for here */
    struct string_list settings;  /* changes to the environment: NAME=VALUE sets, NAME removes */
    struct text input;            /* its stdin, unless `input_path` is set */
    const char *input_path;
    double timeout;       /* in seconds; 0 for none */
    size_t capture_limit; /* for each stream; 0 for 1 MiB */
    bool merge_streams;   /* stderr goes into `out` too */

    /* Optional: sees a long stream in overlapping parts, before the middle of each is dropped. */
    void (*inspect)(void *context, struct text part);
    void *context;
};

/* Of a stream past the limit, the first and the last half of the limit are kept. */
struct process_capture {
    struct buffer bytes;
    size_t omitted;
};

struct process_result {
    struct process_status status;
    struct process_capture out;
    struct process_capture err;
};

/*
 * Runs a program in a process group of its own, which is killed when the program ends, at the
 * timeout, and when we are interrupted. False when it cannot start. Either way, free the result.
 */
bool process_run(const struct process_request *request, struct process_result *result,
                 struct diag *diag);
void process_result_free(struct process_result *result);

/* The program after `--`: it shares our stdin, stderr and process group, and we read its stdout. */
struct process_pipe {
    struct input input; /* named after the program; closed by process_pipe_close() */
    pid_t child;
    double started;
};

bool process_pipe_open(struct process_pipe *pipe, char *const *arguments, struct diag *diag);

/* Discards what is left of the output, so that the program ends as it would have, and waits. */
struct process_status process_pipe_close(struct process_pipe *pipe);

/* Seconds on a clock that never steps back, and is the same in all processes. */
double process_clock(void);

/* For those who fork by themselves. Call this first: an inherited setting could hide the status. */
void process_expect_children(void);
struct process_status process_wait(pid_t child, double started);

/* Like poll(), but may return early, and does when a child ends. */
void process_poll(struct pollfd *watched, size_t count, double seconds);

#endif
