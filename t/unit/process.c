/* Spawning, the worker pool and digests. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../tap.h"
#include "base/digest.h"
#include "base/pool.h"
#include "base/shell.h"

static struct process_result run_script(const char *script, struct process_request request)
{
    struct process_result result;
    struct diag diag = {0};

    request.arguments = (const char *[]){"sh", "-c", script, NULL};
    if (!process_run(&request, &result, &diag))
        abort();
    return result;
}

static void check_script(const char *script, struct process_request request, const char *expected,
                         const char *title)
{
    struct process_result result = run_script(script, request);
    struct buffer seen = {0};

    buffer_printf(&seen, "%s|%s|", buffer_string(&result.out.bytes),
                  buffer_string(&result.err.bytes));
    process_describe(result.status, &seen);
    tap_text(buffer_text(&seen), expected, title);
    buffer_free(&seen);
    process_result_free(&result);
}

/* Every process started meanwhile inherits the pipe, so it ends only when all are gone. */
static void check_all_gone(const int witness[2], const char *title)
{
    struct pollfd end = {.fd = witness[0], .events = POLLIN};

    close(witness[1]);
    for (int i = 0; i < 100 && !end.revents; i++)
        process_poll(&end, 1, 1);
    tap_check(end.revents & POLLHUP, "%s", title);
    close(witness[0]);
}

static void test_process(void)
{
    const char *settings[] = {"ONE=1", "HOME", "ONE=2"};
    struct process_request plain = {0};
    struct process_result result;
    struct diag diag = {0};
    int witness[2];

    check_script("cat; printf e >&2; exit 3", (struct process_request){.input = TEXT("in")},
                 "in|e|exited with status 3", "stdin, both streams and the status");
    check_script("printf a; printf b >&2", (struct process_request){.merge_streams = true},
                 "ab||exited with status 0", "merged streams");
    check_script("kill -SEGV $$", plain, "||was killed by SIGSEGV", "a signal");
    check_script("printf %s \"$ONE ${HOME-none} $PWD\"",
                 (struct process_request){.folder = "/", .settings = {settings, 3}},
                 "2 none /||exited with status 0", "environment and folder");
    check_script("printf ab; head -c 900000 /dev/zero; printf yz",
                 (struct process_request){.capture_limit = 4}, "abyz||exited with status 0",
                 "a capped capture keeps both ends");

    if (pipe(witness) != 0)
        abort();
    check_script("sleep 100 & sleep 100", (struct process_request){.timeout = 0.1},
                 "||timed out after 0.1 s", "a timeout");
    check_script("sleep 100 & printf x", plain, "x||exited with status 0",
                 "a background process is not waited for");
    check_all_gone(witness, "the process groups are killed");

    plain.arguments = (const char *[]){"no such program", NULL};
    tap_check(!process_run(&plain, &result, &diag) && !process_succeeded(result.status) &&
                  strstr(diag.message, "cannot run no such program"),
              "a missing program is no exit status");
    diag_free(&diag);
}

static void test_pipe(void)
{
    char *arguments[] = {(char[]){"sh"}, (char[]){"-c"}, (char[]){"seq 99999; exit 4"}, NULL};
    struct process_pipe pipe;
    struct diag diag = {0};
    char first = 0;

    tap_check(process_pipe_open(&pipe, arguments, &diag) &&
                  input_read(&pipe.input, &first, 1, &diag) == 1 && first == '1' &&
                  process_pipe_close(&pipe).code == 4,
              "a pipe gives its status, also when it is not read to the end");
}

static void test_quoting(void)
{
    struct buffer script = {0};

    buffer_add_string(&script, "printf '[%s]' ");
    shell_add_word(&script, "it's $HOME `a` \"*\"\n\\");
    buffer_add_char(&script, ' ');
    shell_add_word(&script, "");
    check_script(buffer_string(&script), (struct process_request){0},
                 "[it's $HOME `a` \"*\"\n\\][]||exited with status 0", "quoted words stay words");
    buffer_free(&script);
}

/* Each job is a string of steps: `c` crashes, `e` exits, `h` hangs, `s` spawns, others are echoed.
 */
struct script {
    const char *const *jobs;
    struct buffer seen;
};

static void act(void *context, struct pool_job *job)
{
    const char *steps = ((struct script *)context)->jobs[job->number];

    for (; steps[job->step]; pool_end_step(job)) {
        char step = steps[job->step];

        if (step == 'c')
            raise(SIGKILL);
        if (step == 'e')
            _exit(0);
        if (step == 'h')
            pause();
        if (step == 's')
            run_script("sleep 100", (struct process_request){0});
        buffer_add_char(&job->result, step);
    }
}

static bool note(void *context, const struct pool_result *result)
{
    struct buffer *seen = &((struct script *)context)->seen;

    buffer_printf(seen, "[%.*s", TEXT_ARG(result->bytes));
    if (!result->finished)
        process_describe(result->status, seen);
    buffer_add_char(seen, ']');
    return !text_is(result->bytes, "!");
}

static bool stand_in(void *context UNUSED, struct pool_job *job, struct process_status status)
{
    buffer_add_char(&job->result, status.end == PROCESS_TIMED_OUT ? 'T' : 'X');
    return true;
}

static void check_pool(const char *const *jobs, struct pool_plan plan, const char *expected,
                       const char *title)
{
    struct script script = {jobs};
    struct diag diag = {0};

    while (jobs[plan.job_count])
        plan.job_count++;
    plan.context = &script;
    plan.work = act;
    plan.deliver = note;

    if (!pool_run(&plan, &diag))
        abort();
    tap_text(buffer_text(&script.seen), expected, title);
    buffer_free(&script.seen);
}

static void test_pool(void)
{
    int witness[2];

    if (pipe(witness) != 0)
        abort();

    check_pool((const char *[]){NULL}, (struct pool_plan){0}, "", "no jobs");
    for (unsigned long workers = 1; workers <= 3; workers += 2)
        check_pool((const char *[]){"s", "1", "2c", "3", "e", "4", NULL},
                   (struct pool_plan){.workers = workers, .timeout = 1},
                   "[timed out after 1 s][1][2was killed by SIGKILL][3][exited with status 0][4]",
                   "results come in order past a timeout, a crash and an exit");
    check_pool((const char *[]){"1c2h3", "c", "4", NULL},
               (struct pool_plan){.timeout = 1, .recover = stand_in}, "[1X2T3][X][4]",
               "a job goes on after a lost step");
    check_pool((const char *[]){"1", "!", "s", "h", NULL}, (struct pool_plan){.workers = 4},
               "[1][!]", "the receiver can stop the pool");
    check_all_gone(witness, "nothing outlives the pool");
}

static void repeat_number(void *context UNUSED, struct pool_job *job)
{
    buffer_add_repeated(&job->result, (char)job->number, job->number % 1000 ? 1 : 300000);
}

static bool count_right(void *context, const struct pool_result *result)
{
    size_t *right = context;

    *right += result->number == *right && result->bytes.length == (*right % 1000 ? 1 : 300000) &&
              result->bytes.data[result->bytes.length - 1] == (char)*right;
    return true;
}

static void test_many_jobs(void)
{
    size_t right = 0;
    struct pool_plan plan = {25000, 3, 60, &right, repeat_number, count_right};
    struct diag diag = {0};

    tap_check(pool_run(&plan, &diag) && right == plan.job_count, "many jobs, small and large");
}

static void announce_and_spawn(void *context, struct pool_job *job UNUSED)
{
    char *script = xasprintf("echo >/dev/fd/%d; sleep 100", *(const int *)context);

    run_script(script, (struct process_request){0});
    _exit(0);
}

static void test_interrupt(int number)
{
    int witness[2];
    char byte;

    if (pipe(witness) != 0)
        abort();
    fflush(stdout);

    pid_t child = fork();
    if (child == 0)
        _exit(pool_run(&(struct pool_plan){2, 2, 0, &witness[1], announce_and_spawn, note},
                       &(struct diag){0}));

    for (int i = 0; i < 2; i++) {
        if (read(witness[0], &byte, 1) != 1)
            abort();
    }
    kill(child, number);
    tap_check(process_wait(child, 0).code == number, "signal %d ends the caller", number);
    check_all_gone(witness, "and its workers, and what they spawned");
}

int main(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});

    test_process();
    test_pipe();
    test_quoting();
    test_pool();
    test_many_jobs();
    test_interrupt(SIGTERM);
    test_interrupt(SIGKILL);
    tap_text(text_of(digest_of(TEXT("abc")).hex),
             "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", "SHA-256");
    return tap_finish();
}
