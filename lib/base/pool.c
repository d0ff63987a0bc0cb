/*
 * Workers take job numbers from a counter in shared memory, so nothing is sent to them, and a job
 * costs one write. Each publishes its job and start time in a slot; the parent sleeps until results
 * come or the earliest deadline passes.
 */
#include "base/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/interrupt.h"

#define NO_JOB SIZE_MAX

enum {
    READ_SIZE = 64 * 1024,
    /* Values of a slot's `started`, beside times in microseconds. */
    SLOT_IDLE = 0,
    SLOT_CONDEMNED = -1
};

/* A short run is over before more workers would pay, so they start this far apart. */
static const double hiring_interval = 0.001;

/* A worker gets this long after SIGTERM to kill what it has spawned. */
static const double grace_period = 1;

/* At a step's end the worker changes `started`, and at its deadline the parent: the first wins. */
struct slot {
    _Alignas(64) _Atomic int64_t started;
    atomic_size_t job;
};

struct shared {
    atomic_size_t next_job;
    struct slot slots[];
};

/* Stands before each piece of a result in the pipe. */
struct frame {
    size_t job;
    size_t length;
    size_t is_last;
    double seconds;
};

struct worker {
    volatile pid_t process; /* 0 when there is none */
    struct buffer received;
    double kill_time;
};

/* A job from its first news until its delivery. */
struct progress {
    struct pool_job job;
    struct process_status status;
    bool ended;
    bool finished;
};

struct pool {
    const struct pool_plan *plan;
    struct shared *shared;
    size_t size;
    struct worker *workers;
    struct pollfd *pipes;
    size_t alive;
    double hired_time;
    struct progress **progress;
    size_t delivered;
};

/* In a worker. */
static struct {
    struct slot *slot;
    int pipe;
    double started;
} self;

static void begin_step(void)
{
    self.started = process_clock();
    self.slot->started = (int64_t)(self.started * 1e6) + 1;
}

static void send_step(struct pool_job *job, bool is_last)
{
    static struct buffer message;
    struct frame frame = {job->number, job->result.length, is_last, process_clock() - self.started};

    if (atomic_exchange(&self.slot->started, SLOT_IDLE) == SLOT_CONDEMNED)
        _exit(EXIT_FAILURE);

    message.length = 0;
    buffer_add(&message, (struct text){(const char *)&frame, sizeof(frame)});
    buffer_add(&message, buffer_text(&job->result));
    job->result.length = 0;

    for (struct text rest = buffer_text(&message); rest.length;) {
        ssize_t count = write(self.pipe, rest.data, rest.length);

        if (count < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        if (count > 0)
            rest = text_after(rest, (size_t)count);
    }
}

void pool_end_step(struct pool_job *job)
{
    send_step(job, false);
    job->step++;
    begin_step();
}

static noreturn void work(const struct pool *pool, struct pool_job job)
{
    for (;; job.number = NO_JOB, job.step = 0) {
        if (job.number == NO_JOB)
            job.number = atomic_fetch_add(&pool->shared->next_job, 1);
        if (job.number >= pool->plan->job_count)
            break;

        self.slot->job = job.number;
        begin_step();
        pool->plan->work(pool->plan->context, &job);
        send_step(&job, true);
    }

    fflush(stdout);
    _exit(EXIT_SUCCESS);
}

static void become_worker(const struct pool *pool, size_t index, int pipe, pid_t parent)
{
    interrupt_reset();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);

    for (size_t i = 0; i < pool->size; i++) {
        if (pool->pipes[i].fd >= 0)
            close(pool->pipes[i].fd);
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    self.slot = &pool->shared->slots[index];
    self.pipe = pipe;
}

/* Starts a worker in an empty place, on the given step or, with NO_JOB, on the next job. */
static bool hire(struct pool *pool, size_t index, size_t job, size_t step)
{
    pid_t parent = getpid();
    int ends[2];

    pool->hired_time = process_clock();
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;

    pool->shared->slots[index].started = SLOT_IDLE;
    pool->shared->slots[index].job = job;
    pool->pipes[index].fd = ends[0];
    fflush(NULL);

    interrupt_hold();
    pid_t child = fork();
    if (child == 0) {
        become_worker(pool, index, ends[1], parent);
        work(pool, (struct pool_job){job, step});
    }
    pool->workers[index].process = child > 0 ? child : 0;
    interrupt_release();

    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        pool->pipes[index].fd = -1;
        return false;
    }
    pool->alive++;
    return true;
}

static struct progress *progress_of(struct pool *pool, size_t job)
{
    if (!pool->progress[job]) {
        pool->progress[job] = xcalloc(1, sizeof(struct progress));
        pool->progress[job]->job.number = job;
    }
    return pool->progress[job];
}

static void take_frames(struct pool *pool, struct buffer *received)
{
    struct text rest = buffer_text(received);
    struct frame frame;

    while (rest.length >= sizeof(frame)) {
        memcpy(&frame, rest.data, sizeof(frame));
        if (rest.length - sizeof(frame) < frame.length || frame.job >= pool->plan->job_count)
            break;

        struct progress *progress = progress_of(pool, frame.job);
        buffer_add(&progress->job.result, (struct text){rest.data + sizeof(frame), frame.length});
        progress->job.step++;
        progress->status.seconds += frame.seconds;
        progress->ended = progress->finished = frame.is_last;
        rest = text_after(rest, sizeof(frame) + frame.length);
    }

    if (rest.length != received->length)
        memmove(received->data, rest.data, rest.length);
    received->length = rest.length;
}

static struct process_status reap(struct pool *pool, size_t index)
{
    struct worker *worker = &pool->workers[index];
    int64_t started = pool->shared->slots[index].started;
    pid_t process = worker->process;

    close(pool->pipes[index].fd);
    pool->pipes[index].fd = -1;
    pool->alive--;
    worker->process = 0;
    worker->received.length = 0;

    struct process_status status =
        process_wait(process, started > 0 ? (double)started / 1e6 : process_clock());
    if (worker->kill_time)
        status = (struct process_status){PROCESS_TIMED_OUT, 0, pool->plan->timeout};
    worker->kill_time = 0;
    return status;
}

static void handle_departure(struct pool *pool, size_t index)
{
    const struct pool_plan *plan = pool->plan;
    struct process_status status = reap(pool, index);
    size_t job = pool->shared->slots[index].job;

    if (job >= plan->job_count || job < pool->delivered || progress_of(pool, job)->ended)
        return;

    struct progress *progress = progress_of(pool, job);
    if (plan->recover && plan->recover(plan->context, &progress->job, status) &&
        hire(pool, index, job, ++progress->job.step))
        return;

    progress->status = status;
    progress->ended = true;
}

static void receive(struct pool *pool, size_t index)
{
    struct buffer *received = &pool->workers[index].received;
    ssize_t count = read(pool->pipes[index].fd, buffer_reserve(received, READ_SIZE), READ_SIZE);

    if (count > 0) {
        received->length += (size_t)count;
        take_frames(pool, received);
    } else if (count == 0 || errno != EINTR) {
        handle_departure(pool, index);
    }
}

/* Kills a worker that is past its deadline. Returns when to look at it again. */
static double watch(struct pool *pool, size_t index, double now)
{
    struct worker *worker = &pool->workers[index];
    struct slot *slot = &pool->shared->slots[index];
    int64_t started = slot->started;

    if (!worker->process || pool->plan->timeout <= 0)
        return INFINITY;
    if (worker->kill_time) {
        if (now >= worker->kill_time)
            kill(worker->process, SIGKILL);
        return now + grace_period;
    }

    double deadline = (started > 0 ? (double)started / 1e6 : now) + pool->plan->timeout;
    if (deadline <= now &&
        atomic_compare_exchange_strong(&slot->started, &started, SLOT_CONDEMNED)) {
        worker->kill_time = now + grace_period;
        kill(worker->process, SIGTERM);
    }
    return deadline;
}

/* Starts another worker if that is due. Returns when the next one will be. */
static double hire_if_due(struct pool *pool, double now)
{
    size_t index = 0;

    if (pool->alive == pool->size || pool->shared->next_job >= pool->plan->job_count)
        return INFINITY;

    if (!pool->alive || now >= pool->hired_time + hiring_interval) {
        while (pool->workers[index].process)
            index++;
        hire(pool, index, NO_JOB, 0);
    }
    return pool->hired_time + hiring_interval;
}

static void wait_for_news(struct pool *pool, double now, double until)
{
    for (size_t i = 0; i < pool->size; i++) {
        double next_look = watch(pool, i, now);

        until = next_look < until ? next_look : until;
    }

    process_poll(pool->pipes, pool->size, until - now);
    for (size_t i = 0; i < pool->size; i++) {
        if (pool->pipes[i].revents)
            receive(pool, i);
    }
}

static void forget(struct pool *pool, size_t job)
{
    if (pool->progress[job])
        buffer_free(&pool->progress[job]->job.result);
    free(pool->progress[job]);
    pool->progress[job] = NULL;
}

/* Delivers the results that are next in order. False when there is no more to do. */
static bool deliver(struct pool *pool)
{
    const struct pool_plan *plan = pool->plan;

    while (pool->delivered < plan->job_count) {
        const struct progress *progress = pool->progress[pool->delivered];

        if (!progress || !progress->ended)
            return true;

        struct pool_result result = {pool->delivered, buffer_text(&progress->job.result),
                                     progress->finished, progress->status};
        bool wanted = plan->deliver(plan->context, &result);

        forget(pool, pool->delivered++);
        if (!wanted)
            break;
    }
    return false;
}

static bool supervise(struct pool *pool, struct diag *diag)
{
    while (deliver(pool)) {
        double now = process_clock();
        double next_hiring = hire_if_due(pool, now);

        if (pool->alive) {
            wait_for_news(pool, now, next_hiring);
        } else if (pool->delivered >= pool->shared->next_job) {
            return diag_set_errno(diag, NULL, "start a worker");
        } else {
            /* Its worker was killed between taking the job and saying so. */
            struct progress *progress = progress_of(pool, pool->delivered);

            progress->status = (struct process_status){PROCESS_SIGNALLED, SIGKILL};
            progress->ended = true;
        }
    }
    return true;
}

static void dismiss_all(void *context)
{
    const struct pool *pool = context;

    for (size_t i = 0; i < pool->size; i++) {
        if (pool->workers[i].process) {
            kill(pool->workers[i].process, SIGTERM);
            kill(pool->workers[i].process, SIGCONT);
        }
    }
    for (size_t i = 0; i < pool->size; i++) {
        pid_t process = pool->workers[i].process;

        pool->workers[i].process = 0;
        if (process)
            process_wait(process, 0);
    }
}

static size_t pool_size(const struct pool_plan *plan)
{
    size_t size = plan->workers;
    cpu_set_t processors;

    if (!size && sched_getaffinity(0, sizeof(processors), &processors) == 0)
        size = (size_t)CPU_COUNT(&processors);
    if (size > plan->job_count)
        size = plan->job_count;
    return size ? size : 1;
}

static void release(struct pool *pool)
{
    for (size_t i = 0; i < pool->size; i++) {
        if (pool->pipes[i].fd >= 0)
            close(pool->pipes[i].fd);
        buffer_free(&pool->workers[i].received);
    }
    for (size_t job = pool->delivered; job < pool->plan->job_count; job++)
        forget(pool, job);

    free(pool->progress);
    free(pool->pipes);
    free(pool->workers);
}

bool pool_run(const struct pool_plan *plan, struct diag *diag)
{
    struct pool pool = {.plan = plan, .size = pool_size(plan)};
    struct interrupt_hook hook = {dismiss_all, &pool};
    size_t shared_size = sizeof(struct shared) + pool.size * sizeof(struct slot);

    pool.shared =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pool.shared == MAP_FAILED)
        return diag_set_errno(diag, NULL, "start a worker");

    pool.workers = xcalloc(pool.size, sizeof(*pool.workers));
    pool.pipes = xcalloc(pool.size, sizeof(*pool.pipes));
    pool.progress = xcalloc(plan->job_count + 1, sizeof(*pool.progress));
    for (size_t i = 0; i < pool.size; i++)
        pool.pipes[i] = (struct pollfd){.fd = -1, .events = POLLIN};

    process_expect_children();
    interrupt_add(&hook);
    bool done = supervise(&pool, diag);
    dismiss_all(&pool);
    interrupt_remove(&hook);

    release(&pool);
    munmap(pool.shared, shared_size);
    return done;
}
