/*
 * Each step runs in a child process. That of a test case ends with it. That of a code part takes
 * over the rest of the run, so that later cases see what it did. When an error stops the run, no
 * memory need be kept for after it, and the first such child runs the later code parts itself.
 */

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

/* Whether a step runs that this process answers for. */
static int tg_is_watching(void)
{
    if (!tg_step->number && tg_settings.stops_on_error)
        return tg_state->is_in_code;
    return tg_state->unfinished == tg_step;
}

/* A test case is a process group, and nothing of it is left. */
static struct tg_path tg_await(pid_t child, const sigset_t *awaited)
{
    const struct timespec interval = {0, 50 * 1000 * 1000};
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
        if (tg_settings.timeout > 0 && tg_is_watching() && tg_clock() > tg_state->deadline) {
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

    tg_state->is_in_code = 0;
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

        if (tg_state->latest.reached == TG_PATH_ONLY)
            tg_report_error("no process left for the predicate");
        else
            tg_judge();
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
    static int is_watched;
    struct tg_path end;

    fflush(NULL);
    tg_enter(TG_CODE, tg_step->line);
    tg_state->is_in_code = 1;
    if (is_watched || tg_fork(&end)) {
        is_watched = tg_settings.stops_on_error;
        tg_step->run();
        tg_end_step();
    } else if (tg_is_watching()) {
        tg_step = tg_state->unfinished;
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

        tg_state->deadline = tg_clock() + tg_settings.timeout;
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
