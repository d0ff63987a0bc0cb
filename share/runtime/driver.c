/*
 * Each step runs in a child process. That of a test case ends with it. That of a code part takes
 * over the rest of the run, so that later cases see what it did. All share `tg_state`.
 */
#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define TG_API static __attribute__((unused))

/* After a jump out of the test call, compilers doubt the variables that it sets. */
#ifdef __clang__
#define TG_ALLOW_JUMPS _Pragma("clang diagnostic ignored \"-Wsometimes-uninitialized\"")
#else
#define TG_ALLOW_JUMPS                                                                             \
    _Pragma("GCC diagnostic ignored \"-Wclobbered\"")                                              \
        _Pragma("GCC diagnostic ignored \"-Wmaybe-uninitialized\"")
#endif

enum {
    TG_ERROR_STATUS = 255,
    TG_TEXT_SIZE = 1024
};

enum tg_mode {
    TG_OFF,
    TG_NUMBERS,
    TG_TITLES,
    TG_FULL
};

enum tg_part {
    TG_DEFINE,
    TG_PREPARE,
    TG_TEST,
    TG_RESULT,
    TG_CLEANUP,
    TG_CODE
};

enum tg_progress {
    TG_NO_PATH,
    TG_PATH_ONLY,
    TG_MET_BY_PATH,
    TG_MET_BY_PREDICATE
};

struct tg_path {
    enum {
        TG_NORMAL,
        TG_SIGNAL,
        TG_EXIT,
        TG_TIMEOUT
    } kind;
    int code;
};

struct tg_clause {
    struct tg_path path;
    const char *spelling;
    int has_predicate;
    unsigned line;
};

struct tg_step {
    void (*run)(void);
    unsigned line;
    unsigned number; /* 0 for a code part */
    const struct tg_clause *clauses;
    unsigned clause_count;
    const char *expected;
    const char *title;
};

struct tg_settings {
    const struct tg_step *steps;
    const char *script;
    unsigned case_count;
    int has_code;
    enum tg_mode passing;
    enum tg_mode failing;
    int speaks_tap;
    int stops_on_failure;
    int stops_on_error;
    double timeout;
};

/* What a line of TAP will say. */
struct tg_outcome {
    int is_failure;
    int is_error;
    unsigned line;
    char message[TG_TEXT_SIZE];
};

struct tg_case_state {
    struct tg_path taken;
    char taken_name[TG_TEXT_SIZE / 8];
    enum tg_progress reached;
    unsigned clause_line;
    int is_judged;
    struct tg_outcome outcome;
};

static struct tg_state {
    const struct tg_step *volatile unfinished; /* the first step that has not run to its end */
    enum tg_part part;
    unsigned line;
    struct tg_case_state latest;
    struct tg_outcome of_code;
    int any_case_ran;
    int any_failure;
    int any_error;
    int is_stopped;
    int is_finished;
} * tg_state;

static struct tg_settings tg_settings;
static const struct tg_step *tg_step;
static FILE *tg_out;
static pid_t tg_process;
static sigjmp_buf tg_jump;
static _Thread_local volatile sig_atomic_t tg_is_in_test;

/* Those that end a process. */
static const struct {
    int number;
    const char *name;
} tg_signals[] = {
    {SIGABRT, "SIGABRT"},
    {SIGALRM, "SIGALRM"},
    {SIGBUS, "SIGBUS"},
    {SIGFPE, "SIGFPE"},
    {SIGHUP, "SIGHUP"},
    {SIGILL, "SIGILL"},
    {SIGINT, "SIGINT"},
    {SIGKILL, "SIGKILL"},
    {SIGPIPE, "SIGPIPE"},
    {SIGQUIT, "SIGQUIT"},
    {SIGSEGV, "SIGSEGV"},
    {SIGSYS, "SIGSYS"},
    {SIGTERM, "SIGTERM"},
    {SIGTRAP, "SIGTRAP"},
    {SIGUSR1, "SIGUSR1"},
    {SIGUSR2, "SIGUSR2"},
    {SIGXCPU, "SIGXCPU"},
    {SIGXFSZ, "SIGXFSZ"},
    {0, NULL},
};

static _Noreturn void tg_die(const char *call)
{
    perror(call);
    _exit(TG_ERROR_STATUS);
}

/* Output */

static void tg_describe(struct tg_path path, char *name, size_t size)
{
    if (path.kind == TG_NORMAL || path.kind == TG_TIMEOUT)
        snprintf(name, size, "%s", path.kind == TG_NORMAL ? "=>" : "timeout");
    else
        snprintf(name, size, "%s %d", path.kind == TG_EXIT ? "exit" : "signal", path.code);

    for (size_t i = 0; path.kind == TG_SIGNAL && tg_signals[i].name; i++) {
        if (tg_signals[i].number == path.code)
            snprintf(name, size, "signal %s", tg_signals[i].name);
    }
}

/* On one line, with a backslash before each backslash and `special`. */
static void tg_put_escaped(const char *lead, const char *text, char special)
{
    fputs(lead, tg_out);
    for (; *text; text++) {
        if (*text == '\\' || *text == special)
            fputc('\\', tg_out);
        fputc((unsigned char)*text < ' ' ? ' ' : *text, tg_out);
    }
}

/*
 * No outcome means that it did not run. A failure starts a new line, in case stderr is mixed in and
 * has left one open.
 */
static void tg_put_point(unsigned number, const char *title, const struct tg_outcome *outcome)
{
    int is_bad = outcome && (outcome->is_failure || outcome->is_error);

    fprintf(tg_out, "%s %u", is_bad ? "\nnot ok" : "ok", number);
    tg_put_escaped(" - ", title, '#');
    fputs(outcome ? "\n" : " # SKIP the run was stopped\n", tg_out);
    if (!is_bad)
        return;

    fputs(outcome->is_error ? "  ---\n  status: error\n" : "  ---\n", tg_out);
    tg_put_escaped("  message: \"", outcome->message, '"');
    tg_put_escaped("\"\n  file: \"", tg_settings.script, '"');
    fprintf(tg_out, "\"\n  line: %u\n  ...\n", outcome->line);
}

/* Keeps a problem for TAP, or else names its place on stderr. */
static void tg_note(struct tg_outcome *outcome, unsigned line, const char *message)
{
    size_t used = strlen(outcome->message);

    if (!tg_settings.speaks_tap)
        fprintf(stderr, "%s:%u: %s\n", tg_settings.script, line, message);
    if (!used)
        outcome->line = line;
    if (snprintf(outcome->message + used, TG_TEXT_SIZE - used, "%s%s", used ? "; " : "", message) <
        0)
        tg_die("snprintf");
}

static void tg_show(enum tg_mode mode, const char *verdict, const char *why)
{
    if (tg_settings.speaks_tap || mode == TG_OFF)
        return;

    fflush(stdout);
    if (mode == TG_NUMBERS)
        fprintf(tg_out, "(%u) %s\n", tg_step->number, verdict);
    else
        fprintf(tg_out, "(%u)  %s\n      ...%s\n", tg_step->number, tg_step->title, verdict);
    if (mode == TG_FULL)
        fprintf(tg_out, "         (%s)\n", why);
    fflush(tg_out);
}

static void tg_report_error(const char *what)
{
    static const char *const parts[] = {"define", "prepare", "test", "result", "cleanup", "code"};
    int is_code = !tg_step->number;
    struct tg_outcome *outcome = is_code ? &tg_state->of_code : &tg_state->latest.outcome;
    char message[TG_TEXT_SIZE];

    snprintf(message, sizeof(message), "%.200s in %s part %s %u", what, parts[tg_state->part],
             is_code ? "at line" : "of test case", is_code ? tg_step->line : tg_step->number);
    if (!tg_settings.speaks_tap)
        fprintf(tg_out, "ERROR: %s.\n", message);
    fflush(tg_out);
    tg_note(outcome, tg_state->line, message);

    outcome->is_error = 1;
    tg_state->any_error = 1;
    tg_state->is_stopped |= tg_settings.stops_on_error;
}

/* Inside a test case */

static void tg_enter(enum tg_part part, unsigned line)
{
    tg_state->part = part;
    tg_state->line = line;
}

static int tg_can_jump(void)
{
    return tg_is_in_test && getpid() == tg_process;
}

static void tg_on_signal(int number)
{
    if (tg_can_jump()) {
        tg_state->latest.taken = (struct tg_path){TG_SIGNAL, number};
        siglongjmp(tg_jump, 1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static struct tg_path tg_path_of(int status)
{
    return WIFEXITED(status) ? (struct tg_path){TG_EXIT, WEXITSTATUS(status)}
                             : (struct tg_path){TG_SIGNAL, WTERMSIG(status)};
}

/* A handler is not told the status. A copy of the process goes on with exit() to reveal it. */
static void tg_on_exit(void)
{
    int status;

    if (!tg_can_jump())
        return;

    fflush(NULL);
    pid_t copy = fork();
    if (copy > 0 && waitpid(copy, &status, 0) == copy) {
        tg_state->latest.taken = tg_path_of(status);
        siglongjmp(tg_jump, 1);
    }
}

/* Handlers that the script has set stay as they are. */
TG_API void tg_begin_test(unsigned line)
{
    static char room[1 << 16];
    stack_t stack = {.ss_sp = room, .ss_size = sizeof(room)};
    struct sigaction action = {.sa_handler = tg_on_signal, .sa_flags = SA_ONSTACK};
    struct sigaction old;
    int script_errno = errno;

    fflush(stdout);
    sigaltstack(&stack, NULL);
    for (size_t i = 0; tg_signals[i].name; i++) {
        if (sigaction(tg_signals[i].number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(tg_signals[i].number, &action, NULL);
    }
    atexit(tg_on_exit);

    tg_enter(TG_TEST, line);
    tg_is_in_test = 1;
    errno = script_errno;
}

static int tg_is_taken(struct tg_path path)
{
    return path.kind == tg_state->latest.taken.kind && path.code == tg_state->latest.taken.code;
}

static void tg_begin_result(void)
{
    struct tg_case_state *latest = &tg_state->latest;

    latest->clause_line = tg_step->clauses[0].line;
    tg_enter(TG_RESULT, latest->clause_line);
    tg_describe(latest->taken, latest->taken_name, sizeof(latest->taken_name));

    for (unsigned i = tg_step->clause_count; i-- > 0;) {
        const struct tg_clause *clause = &tg_step->clauses[i];

        if (tg_is_taken(clause->path)) {
            snprintf(latest->taken_name, sizeof(latest->taken_name), "%s", clause->spelling);
            latest->clause_line = clause->line;
        }
    }
}

/* A process that the test call forked has no say in the verdict. */
TG_API void tg_end_test(void)
{
    int script_errno = errno;

    tg_is_in_test = 0;
    if (getpid() != tg_process)
        _exit(0);
    tg_begin_result();
    errno = script_errno;
}

/* Whether the clause's predicate is to be evaluated. */
static int tg_tries(unsigned index)
{
    const struct tg_clause *clause = &tg_step->clauses[index];

    if (!tg_is_taken(clause->path) || tg_state->latest.reached >= TG_MET_BY_PATH)
        return 0;

    tg_state->line = clause->line;
    tg_state->latest.reached = clause->has_predicate ? TG_PATH_ONLY : TG_MET_BY_PATH;
    return clause->has_predicate;
}

TG_API void tg_meet_predicate(void)
{
    tg_state->latest.reached = TG_MET_BY_PREDICATE;
}

static void tg_judge(void)
{
    static const char *const endings[] = {"' was expected", "was taken, but predicate is FALSE",
                                          "was taken", "was taken and predicate is TRUE"};
    struct tg_case_state *latest = &tg_state->latest;
    int is_unexpected = latest->reached == TG_NO_PATH;
    char why[TG_TEXT_SIZE];

    snprintf(why, sizeof(why), "path `%s' %s%.800s%s", latest->taken_name,
             is_unexpected ? "when `" : "", is_unexpected ? tg_step->expected : "",
             endings[latest->reached]);
    latest->is_judged = 1;
    tg_state->part = TG_CLEANUP;
    if (latest->reached >= TG_MET_BY_PATH) {
        tg_show(tg_settings.passing, "pass.", why);
        return;
    }

    latest->outcome.is_failure = 1;
    tg_state->any_failure = 1;
    tg_state->is_stopped |= tg_settings.stops_on_failure;
    tg_show(tg_settings.failing, "FAIL.", why);
    if (tg_settings.speaks_tap || tg_settings.failing != TG_OFF)
        tg_note(&latest->outcome, latest->clause_line, why);
}

/* Processes */

static double tg_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The end of a child, and the requests to end the run that are not ignored. */
static sigset_t tg_awaited_signals(void)
{
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    struct sigaction action;
    sigset_t awaited;

    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    for (size_t i = 0; i < sizeof(requests) / sizeof(requests[0]); i++) {
        if (sigaction(requests[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&awaited, requests[i]);
    }
    return awaited;
}

/* A test case is a process group, and nothing of it is left. */
static struct tg_path tg_await(pid_t child, const sigset_t *awaited)
{
    const struct timespec interval = {0, 50 * 1000 * 1000};
    double deadline = tg_clock() + tg_settings.timeout;
    pid_t target = tg_step->number ? -child : child;
    int has_timed_out = 0;
    int status;
    pid_t ended;

    while (!(ended = waitpid(child, &status, WNOHANG))) {
        int number = sigtimedwait(awaited, NULL, &interval);

        if (number > 0 && number != SIGCHLD) {
            kill(target, tg_step->number ? SIGKILL : number);
            _exit(128 + number);
        }
        if (tg_settings.timeout > 0 && tg_state->unfinished == tg_step && tg_clock() > deadline) {
            kill(target, SIGKILL);
            kill(child, SIGKILL);
            has_timed_out = 1;
        }
    }

    if (ended < 0)
        tg_die("waitpid");
    if (tg_step->number)
        kill(target, SIGKILL);
    return has_timed_out ? (struct tg_path){TG_TIMEOUT, 0} : tg_path_of(status);
}

/* Returns 1 in the child. The parent returns 0 when the child has ended, and learns how. */
static int tg_fork(struct tg_path *end)
{
    struct sigaction plain = {.sa_handler = SIG_DFL};
    struct sigaction old_action;
    sigset_t awaited = tg_awaited_signals();
    sigset_t old_mask;

    fflush(NULL);
    sigprocmask(SIG_BLOCK, &awaited, &old_mask);
    sigaction(SIGCHLD, &plain, &old_action);

    pid_t child = fork();
    if (child < 0)
        tg_die("fork");
    if (tg_step->number)
        setpgid(child, child);
    if (child)
        *end = tg_await(child, &awaited);
    else
        tg_process = getpid();

    sigaction(SIGCHLD, &old_action, NULL);
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    return !child;
}

/* In the child. Only that of a code part returns. */
static void tg_end_step(void)
{
    fflush(NULL);
    if (getpid() != tg_process)
        _exit(0);

    tg_state->unfinished = tg_step + 1;
    if (tg_step->number)
        _exit(0);
}

/* A test call that ended its process still took a path, but no predicate can be asked. */
static void tg_report_death(struct tg_path end)
{
    char name[TG_TEXT_SIZE / 8];

    if (tg_state->part == TG_TEST) {
        tg_state->latest.taken = end;
        tg_begin_result();
        for (unsigned i = 0; i < tg_step->clause_count; i++)
            tg_tries(i);
        if (tg_state->latest.reached != TG_PATH_ONLY) {
            tg_judge();
            return;
        }
        tg_report_error("no process left for the predicate");
        return;
    }

    tg_describe(end, name, sizeof(name));
    tg_report_error(name);
}

static void tg_run_case(void)
{
    struct tg_path end;

    memset(&tg_state->latest, 0, sizeof(tg_state->latest));
    tg_state->any_case_ran = 1;
    tg_enter(TG_DEFINE, tg_step->line);
    if (tg_fork(&end)) {
        tg_step->run();
        tg_end_step();
    }

    if (tg_state->unfinished == tg_step)
        tg_report_death(end);
    else if (!tg_state->latest.is_judged)
        tg_report_error("return");
}

static void tg_run_code(void)
{
    struct tg_path end;

    tg_enter(TG_CODE, tg_step->line);
    if (tg_fork(&end)) {
        tg_step->run();
        tg_end_step();
    } else if (tg_state->unfinished == tg_step) {
        tg_report_death(end);
    } else {
        _exit(tg_state->is_finished && end.kind == TG_EXIT ? end.code : TG_ERROR_STATUS);
    }
}

static _Noreturn void tg_finish(void)
{
    const char *total = tg_state->any_failure ? "FAIL" : "pass";
    int has_run = tg_state->any_case_ran || tg_state->of_code.is_error;

    if (tg_state->any_error && tg_settings.stops_on_error)
        total = "UNDEFINED";

    if (!tg_settings.speaks_tap)
        fprintf(tg_out, "\nTotal test result: %s%s\n\n", total,
                tg_state->any_error ? ",\nthere were errors." : ".");
    else if (tg_settings.has_code)
        tg_put_point(tg_settings.case_count + 1, "code parts", has_run ? &tg_state->of_code : NULL);
    if (fflush(tg_out) != 0 || ferror(tg_out))
        tg_die("stdout");

    tg_state->is_finished = 1;
    exit(tg_state->any_error ? TG_ERROR_STATUS : tg_state->any_failure);
}

static _Noreturn void tg_run_from(const struct tg_step *first)
{
    for (tg_step = first; tg_step->run; tg_step++) {
        int runs = !tg_state->is_stopped;

        tg_state->unfinished = tg_step;
        if (runs && tg_step->number)
            tg_run_case();
        else if (runs)
            tg_run_code();

        if (tg_settings.speaks_tap && tg_step->number)
            tg_put_point(tg_step->number, tg_step->title, runs ? &tg_state->latest.outcome : NULL);
    }
    tg_finish();
}

/* TAP keeps stdout to itself: all else that is printed goes to stderr. */
static _Noreturn void tg_main(struct tg_settings settings)
{
    int protection = PROT_READ | PROT_WRITE;

    tg_settings = settings;
    tg_state = mmap(NULL, sizeof(*tg_state), protection, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tg_state == MAP_FAILED)
        tg_die("mmap");

    tg_out = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
    if (!tg_out || (settings.speaks_tap && dup2(STDERR_FILENO, STDOUT_FILENO) < 0))
        tg_die("stdout");
    setvbuf(stdout, NULL, _IOLBF, 0);

    if (settings.speaks_tap) {
        fprintf(tg_out, "TAP version 13\n1..%u\n", settings.case_count + !!settings.has_code);
        tg_put_escaped("# suite: ", settings.script, '\\');
        fputc('\n', tg_out);
    }
    tg_run_from(settings.steps);
}

/* For scripts. The first four speak of the latest test case. */

TG_API int tg_passed(void)
{
    return tg_state->latest.is_judged && !tg_state->latest.outcome.is_failure;
}

TG_API int tg_failed(void)
{
    return tg_state->any_case_ran && !tg_passed();
}

TG_API const char *tg_taken_path(void)
{
    return tg_state->latest.taken_name;
}

TG_API int tg_path_was(const char *path)
{
    return strcasecmp(path, tg_taken_path()) == 0;
}

TG_API _Noreturn void tg_terminate(void)
{
    tg_state->is_stopped = 1;
    tg_end_step();
    tg_run_from(tg_step + 1);
}
