#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/interrupt.h"

enum {
    DEFAULT_CAPTURE_LIMIT = 1024 * 1024,
    READ_SIZE = 16 * 1024,
    /* More than a pipe holds: what follows is from a process that left the group. */
    MOST_FINAL_READS = 128
};

/* Another thread may take our SIGCHLD, so no wait is longer than this. */
static const double longest_wait = 0.1;

double process_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void process_describe(struct process_status status, struct buffer *out)
{
    if (status.end == PROCESS_EXITED)
        buffer_printf(out, "exited with status %d", status.code);
    else if (status.end == PROCESS_TIMED_OUT)
        buffer_printf(out, "timed out after %g s", status.seconds);
    else if (sigabbrev_np(status.code))
        buffer_printf(out, "was killed by SIG%s", sigabbrev_np(status.code));
    else
        buffer_printf(out, "was killed by signal %d", status.code);
}

static void wake_up(int number UNUSED)
{
}

void process_expect_children(void)
{
    static bool expecting;
    struct sigaction action = {.sa_handler = wake_up, .sa_flags = SA_RESTART | SA_NOCLDSTOP};

    if (!expecting)
        sigaction(SIGCHLD, &action, NULL);
    expecting = true;
}

struct process_status process_wait(pid_t child, double started)
{
    int status = W_EXITCODE(0, SIGKILL); /* never a success, should the wait fail */

    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;

    double seconds = process_clock() - started;
    if (WIFEXITED(status))
        return (struct process_status){PROCESS_EXITED, WEXITSTATUS(status), seconds};
    return (struct process_status){PROCESS_SIGNALLED, WTERMSIG(status), seconds};
}

void process_poll(struct pollfd *watched, size_t count, double seconds)
{
    sigset_t mask;

    seconds = seconds < 0 ? 0 : seconds < longest_wait ? seconds : longest_wait;
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    sigdelset(&mask, SIGCHLD);

    for (size_t i = 0; i < count; i++)
        watched[i].revents = 0;
    ppoll(watched, count, &(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, &mask);
}

static void close_if_open(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static bool names_same_variable(const char *left, const char *right)
{
    size_t length = strcspn(left, "=");

    return length == strcspn(right, "=") && memcmp(left, right, length) == 0;
}

static bool is_changed_by(const char *entry, struct string_list settings, size_t first)
{
    for (size_t i = first; i < settings.count; i++) {
        if (names_same_variable(entry, settings.items[i]))
            return true;
    }
    return false;
}

/* The caller frees the array, not its strings. */
static const char **changed_environment(struct string_list settings)
{
    struct string_list entries = {0};

    for (char **entry = environ; *entry; entry++) {
        if (!is_changed_by(*entry, settings, 0))
            LIST_ADD(entries, *entry);
    }
    for (size_t i = 0; i < settings.count; i++) {
        if (strchr(settings.items[i], '=') && !is_changed_by(settings.items[i], settings, i + 1))
            LIST_ADD(entries, settings.items[i]);
    }

    LIST_ADD(entries, NULL);
    return entries.items;
}

/* `streams` become its stdin, stdout and stderr; where one is -1 it keeps ours. */
static bool spawn(const struct process_request *request, const int streams[3], bool own_group,
                  pid_t *child, struct diag *diag)
{
    const char **environment = changed_environment(request->settings);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t no_signals;

    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i] >= 0)
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    if (request->folder)
        posix_spawn_file_actions_addchdir_np(&actions, request->folder);

    sigemptyset(&no_signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | (own_group ? POSIX_SPAWN_SETPGROUP : 0));

    process_expect_children();
    int error = posix_spawnp(child, request->arguments[0], &actions, &attributes,
                             (char *const *)request->arguments, (char *const *)environment);

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(environment);

    if (error)
        diag_set(diag, NO_PLACE, "cannot run %s: %s", request->arguments[0], strerror(error));
    return !error;
}

/* Input goes into a file in memory, which the program may read at any pace or not at all. */
static int open_input(const struct process_request *request, struct diag *diag)
{
    const char *path = request->input_path ? request->input_path : "/dev/null";
    bool is_inline = !request->input_path && request->input.length;
    int descriptor =
        is_inline ? memfd_create("stdin", MFD_CLOEXEC) : open(path, O_RDONLY | O_CLOEXEC);

    if (descriptor >= 0 && is_inline &&
        pwrite(descriptor, request->input.data, request->input.length, 0) !=
            (ssize_t)request->input.length)
        close_if_open(&descriptor);

    if (descriptor < 0)
        diag_set_errno(diag, request->input_path, is_inline ? "store the input" : "read");
    return descriptor;
}

static bool open_pipe(int *reading_end, int *writing_end, struct diag *diag)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0) {
        diag_set_errno(diag, NULL, "create a pipe");
        return false;
    }

    *reading_end = ends[0];
    *writing_end = ends[1];
    return true;
}

struct running {
    pid_t child;
    struct pollfd streams[2];
    struct process_capture *captures[2];
    size_t limit;
    const struct process_request *request;
};

static void drop_middle(const struct running *running, struct process_capture *capture)
{
    struct buffer *bytes = &capture->bytes;
    size_t limit = running->limit;

    if (bytes->length <= limit)
        return;
    if (running->request->inspect)
        running->request->inspect(running->request->context, buffer_text(bytes));

    size_t excess = bytes->length - limit;
    memmove(bytes->data + limit / 2, bytes->data + limit / 2 + excess, limit - limit / 2);
    bytes->length = limit;
    capture->omitted += excess;
}

/* Reads what comes within `seconds`, and says whether anything did. */
static bool capture_some(struct running *running, double seconds)
{
    bool came = false;

    process_poll(running->streams, 2, seconds);
    for (size_t i = 0; i < 2; i++) {
        struct process_capture *capture = running->captures[i];
        char block[READ_SIZE];

        if (!running->streams[i].revents)
            continue;

        ssize_t count = read(running->streams[i].fd, block, sizeof(block));
        if (count > 0)
            buffer_add(&capture->bytes, (struct text){block, (size_t)count});
        else
            close_if_open(&running->streams[i].fd);
        if (capture->bytes.length / 2 > running->limit)
            drop_middle(running, capture);
        came = came || count > 0;
    }
    return came;
}

/* It is not reaped, so that its number still names its group. */
static bool has_ended(pid_t child)
{
    siginfo_t state = {0};

    return waitid(P_PID, (id_t)child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid;
}

static void kill_group(void *context)
{
    const struct running *running = context;

    if (running->child > 0) {
        kill(-running->child, SIGKILL);
        kill(running->child, SIGKILL);
    }
}

/* Captures until the program ends. False at the deadline. */
static bool capture_until_end(struct running *running, double started, double timeout)
{
    sigset_t child_signal;
    sigset_t old_mask;
    bool ended;

    /* Blocked outside the poll, so that it cannot come between the check and the wait. */
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &child_signal, &old_mask);

    while (!(ended = has_ended(running->child))) {
        double left = timeout > 0 ? started + timeout - process_clock() : longest_wait;

        if (left <= 0)
            break;
        capture_some(running, left);
    }

    pthread_sigmask(SIG_SETMASK, &old_mask, NULL);
    return ended;
}

static void capture_rest(struct running *running)
{
    for (int i = 0; i < MOST_FINAL_READS; i++) {
        if ((running->streams[0].fd < 0 && running->streams[1].fd < 0) || !capture_some(running, 0))
            break;
    }

    for (size_t i = 0; i < 2; i++) {
        close_if_open(&running->streams[i].fd);
        drop_middle(running, running->captures[i]);
    }
}

static bool start(const struct process_request *request, struct running *running, struct diag *diag)
{
    int ends[3] = {open_input(request, diag), -1, -1};
    bool started = ends[0] >= 0 && open_pipe(&running->streams[0].fd, &ends[1], diag) &&
                   (request->merge_streams || open_pipe(&running->streams[1].fd, &ends[2], diag));

    if (started) {
        int streams[3] = {ends[0], ends[1], request->merge_streams ? ends[1] : ends[2]};

        interrupt_hold();
        started = spawn(request, streams, true, &running->child, diag);
        interrupt_release();
    }

    for (size_t i = 0; i < 3; i++)
        close_if_open(&ends[i]);
    return started;
}

bool process_run(const struct process_request *request, struct process_result *result,
                 struct diag *diag)
{
    struct running running = {
        .streams = {{.fd = -1, .events = POLLIN}, {.fd = -1, .events = POLLIN}},
        .captures = {&result->out, &result->err},
        .limit = request->capture_limit ? request->capture_limit : DEFAULT_CAPTURE_LIMIT,
        .request = request,
    };
    struct interrupt_hook hook = {kill_group, &running};
    double start_time = process_clock();

    *result = (struct process_result){.status = {PROCESS_EXITED, 127}};
    interrupt_add(&hook);
    bool started = start(request, &running, diag);
    bool in_time = started && capture_until_end(&running, start_time, request->timeout);

    kill_group(&running);
    interrupt_remove(&hook);
    capture_rest(&running);

    if (started)
        result->status = process_wait(running.child, start_time);
    if (started && !in_time)
        result->status = (struct process_status){PROCESS_TIMED_OUT, 0, request->timeout};
    return started;
}

void process_result_free(struct process_result *result)
{
    buffer_free(&result->out.bytes);
    buffer_free(&result->err.bytes);
}

bool process_pipe_open(struct process_pipe *pipe, char *const *arguments, struct diag *diag)
{
    struct process_request request = {.arguments = (const char *const *)arguments};
    int streams[3] = {-1, -1, -1};

    *pipe = (struct process_pipe){.started = process_clock()};
    if (!open_pipe(&pipe->input.descriptor, &streams[1], diag))
        return false;

    bool started = spawn(&request, streams, false, &pipe->child, diag);
    close(streams[1]);
    if (started)
        pipe->input.name = xasprintf("<%s>", arguments[0]);
    else
        close(pipe->input.descriptor);
    return started;
}

struct process_status process_pipe_close(struct process_pipe *pipe)
{
    struct diag ignored = {0};
    char block[READ_SIZE];

    while (input_read(&pipe->input, block, sizeof(block), &ignored) > 0)
        continue;

    diag_free(&ignored);
    input_close(&pipe->input);
    return process_wait(pipe->child, pipe->started);
}
