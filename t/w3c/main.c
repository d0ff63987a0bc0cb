/* w3c-run: the W3C's QT3 or XSLT 3.0 suite, in process. */
#include <sys/resource.h>

#include "base/command.h"
#include "base/pool.h"
#include "base/sanitizer.h"
#include "environment.h"
#include "judge.h"
#include "xdm/stack.h"
#include "xpath/expr.h"

static struct string_list globs;
static const char *known_path;
static unsigned long workers;
static double timeout = 60;
static bool is_verbose;
static bool counts_sets;
static bool skips_rewrites;

static const struct command_option options[] = {
    {0, "only", "GLOB", "run only the sets and cases with such a name", .strings = &globs},
    {0, "known", "FILE", "succeed if exactly the cases in FILE fail", .string = &known_path},
    {0, "no-rewrite", NULL, "turn the compiler's rewrites off", .flag = &skips_rewrites},
    {0, "sets", NULL, "give the counts of each set", .flag = &counts_sets},
    {0, "timeout", "SECONDS", "the limit for a case; 0 for none", .number = &timeout},
    {'j', "jobs", "N", "run N cases at a time", .count = &workers},
    {'v', "verbose", NULL, "show the test, the expected and the actual", .flag = &is_verbose},
    {0},
};

static const struct command command = {
    .name = "w3c-run",
    .usage = "[OPTION...] CATALOG.xml",
    .summary = "Runs the W3C's QT3 or XSLT 3.0 test suite, and names the cases that fail.",
    .example = "w3c-run -v --only 'fn-substring*' build/w3c/qt3tests/catalog.xml",
    .options = options,
};

struct counts {
    size_t passed;
    size_t failed;
};

struct session {
    struct test_cases cases;
    struct table known; /* by name; the value becomes NULL once the case has run */
    struct counts all;
    struct counts set;
    size_t surprises;
};

/* A line has a case's name, and then its reason. One that starts with `#` is a comment. */
static bool read_known(struct table *known, struct diag *diag)
{
    struct buffer content = HEAP_BUFFER;
    struct text line;
    struct text name;

    if (!input_read_file(known_path, &content, diag))
        return false;

    for (struct text rest = buffer_text(&content); text_next_line(&rest, &line);) {
        if (text_next_word(&line, &name) && name.data[0] != '#')
            table_put(known, name, heap_string(line));
    }
    return true;
}

/* The result of a job is empty for a pass, and else the reason. */
static void work(void *context, struct pool_job *job)
{
    const struct session *session = context;

    judge_case(&session->cases.items[job->number], is_verbose, &job->result);
}

static void count(struct counts *counts, bool passed)
{
    counts->passed += passed;
    counts->failed += !passed;
}

static void print_failure(const struct test_case *test, const struct pool_result *result,
                          bool is_known)
{
    struct buffer reason = HEAP_BUFFER;

    buffer_add(&reason, result->bytes);
    if (!result->finished) {
        process_describe(result->status, &reason);
        buffer_add_char(&reason, '\n');
    }
    printf("%s %s (%s): %s", is_known ? "known" : "FAIL", test->name, test->set,
           buffer_string(&reason));
}

static bool deliver(void *context, const struct pool_result *result)
{
    struct session *session = context;
    const struct test_case *test = &session->cases.items[result->number];
    bool passed = result->finished && !result->bytes.length;
    bool is_known = table_get(&session->known, text_of(test->name));

    count(&session->all, passed);
    count(&session->set, passed);
    session->surprises += passed == is_known;

    if (is_known)
        table_put(&session->known, text_of(test->name), NULL);
    if (!passed)
        print_failure(test, result, is_known);
    else if (is_known)
        printf("FIXED %s (%s): take it out of %s\n", test->name, test->set, known_path);

    if (result->number + 1 == session->cases.count || test[1].set != test->set) {
        if (counts_sets)
            printf("set %s: %zu passed, %zu failed\n", test->set, session->set.passed,
                   session->set.failed);
        session->set = (struct counts){0};
    }
    return true;
}

static void report_stale(struct session *session)
{
    TABLE_EACH (entry, session->known) {
        if (entry->value) {
            printf("STALE %.*s: take it out of %s\n", TEXT_ARG(entry->key), known_path);
            session->surprises++;
        }
    }
}

/* A case that never stops allocating fails alone. The sanitizer needs more than any limit. */
static void limit_memory(void)
{
#ifndef HAS_ADDRESS_SANITIZER
    const rlim_t bytes = (rlim_t)4 << 30;

    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
#endif
}

static int run(void *path)
{
    struct session session = {catalog_read(path, &globs), HEAP_TABLE};
    struct pool_plan plan = {session.cases.count, workers, timeout, &session, work, deliver};
    struct diag diag = {0};

    limit_memory();
    environment_prepare_process();
    expr_rewrites = !skips_rewrites;

    if (!session.cases.count)
        diag_set(&diag, FILE_PLACE(path), "there is no case to run");
    if (diag.message || (known_path && !read_known(&session.known, &diag)) ||
        !pool_run(&plan, &diag))
        return command_trouble(&diag);

    if (!globs.count)
        report_stale(&session);
    printf("%zu passed, %zu failed\n", session.all.passed, session.all.failed);
    return command_finish(session.surprises ? EXIT_FAILED : EXIT_WELL);
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (operands.count != 1)
        command_usage_error("name one catalog");
    stack_run(STACK_DEFAULT_MEGABYTES, run, operands.items[0]);
}
