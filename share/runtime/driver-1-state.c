/*
 * The runtime of a tg driver in C is four files, which tg-gen joins in the order of their numbers.
 * This one has the script's tables, and `tg_state`, which all processes of a run share.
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
    volatile int is_in_code;
    volatile double deadline;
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
