/* Inside a test case: which path the test call took, and whether a clause accepts it. */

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

TG_API void tg_predicate(_Bool holds)
{
    if (holds)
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
