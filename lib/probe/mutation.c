#include "probe/mutation.h"

#include <fcntl.h>
#include <unistd.h>

#include "probe/survey.h"
#include "report/covered.h"
#include "report/ids.h"
#include "suite/depfile.h"

/* A mutant's test may take this long, and this many times as long as the slowest sound one. */
static const double least_timeout = 2;
static const double timeout_factor = 10;

struct trial {
    const struct mutant *mutant;
    struct report_test test;
};

struct mutation {
    const struct mutation_options *options;
    struct runner *runner;
    struct jury jury;
    struct survey survey;
    struct mutants mutants;
    struct report_ids ids;
    LIST(struct trial) trials;

    struct covered_share killed;
    size_t timed_out;
    size_t unreached;
    size_t broken;
};

static bool read_suites(struct mutation *mutation, struct diag *diag)
{
    for (size_t i = 0; i < mutation->options->suite_count; i++) {
        const struct compiled_suite *suite =
            jury_add_suite(&mutation->jury, mutation->options->suites[i], diag);

        if (!suite)
            return false;
        if (suite->is_narrowed)
            runner_mark_focused(mutation->runner);
    }
    return true;
}

static void find_mutants(void *argument)
{
    struct mutation *mutation = argument;

    TABLE_EACH (entry, mutation->survey.probes->files) {
        const struct probed_file *file = entry->value;

        if (file->by_node)
            mutants_find(&mutation->mutants, file);
    }
}

static bool prepare(struct mutation *mutation, struct diag *diag)
{
    struct runner_options options = *mutation->options->runner;

    if (options.timeout < 0)
        options.timeout = (struct runner_options)RUNNER_DEFAULTS.timeout;
    if (!read_suites(mutation, diag) ||
        !survey_make(&mutation->survey, &mutation->jury, &options, diag))
        return false;

    const struct error *error = error_catch(find_mutants, mutation);

    if (error)
        error_to_diag(error, diag);
    return !error;
}

/* A suite of the report is a module, and a group a declaration. */
static void select_trials(struct mutation *mutation)
{
    const struct report_group *suite = NULL;
    const struct report_group *group = NULL;
    struct mutant last = {0};

    LIST_EACH (mutant, mutation->mutants) {
        const struct listing *listing = mutant->listing;

        if (!suite || listing != last.listing)
            suite = report_ids_suite(&mutation->ids, listing->path, NULL);
        if (!node_same(mutant->declaration, last.declaration))
            group = report_ids_group(&mutation->ids, suite, NULL,
                                     declaration_title(mutant->declaration), NO_PLACE);
        last = *mutant;

        struct place place = {NULL, listing_line(listing, mutant->start)};
        struct report_test test =
            report_ids_test(&mutation->ids, group, NULL, mutant->title, place);

        test.tags = mutant->kind;
        if (runner_select(mutation->runner, &test, 1))
            HEAP_ADD(mutation->trials, (struct trial){mutant, test});
    }
}

/* The warnings and traces of faulty code are of no use to anyone. */
static void silence_worker(void)
{
    static bool is_silent;
    int nowhere = is_silent ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);

    is_silent = true;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

/* Sends the finding as one byte, and then the message. */
static void try_mutant(void *context, struct pool_job *job)
{
    struct mutation *mutation = context;
    const struct mutant *mutant = mutation->trials.items[job->number].mutant;
    struct hearing hearing = {survey_panel(&mutation->survey, &mutation->jury, mutant), mutant,
                              .job = job};
    struct buffer *out = &job->result;

    silence_worker();
    jury_hear(&mutation->jury, &hearing);
    buffer_add_char(out, (char)hearing.finding);

    if (hearing.finding == FINDING_FAILED)
        buffer_printf(out, "killed by %s", hearing.failed_test->id);
    else if (!hearing.tests_run)
        buffer_add_string(out, "survived: no test runs this code");
    else
        buffer_printf(out, "survived %zu test%s", hearing.tests_run,
                      hearing.tests_run == 1 ? "" : "s");
}

static const char *describe_death(struct process_status status)
{
    struct buffer message = HEAP_BUFFER;

    buffer_add_string(&message, "killed: a test ");
    process_describe(status, &message);
    return buffer_string(&message);
}

static bool take_finding(void *context, const struct pool_result *result)
{
    struct mutation *mutation = context;
    const struct mutant *mutant = mutation->trials.items[result->number].mutant;
    struct report_test test = mutation->trials.items[result->number].test;
    enum finding finding = result->finished ? (enum finding)result->bytes.data[0] : FINDING_FAILED;

    if (finding == FINDING_BROKEN) {
        mutation->broken++;
        return true;
    }

    test.status = finding == FINDING_FAILED ? STATUS_PASS : STATUS_FAIL;
    test.seconds = result->status.seconds;
    test.expected.text = mutant_line(mutant, false);
    test.actual.text = mutant_line(mutant, true);
    test.expected.type = "source";
    test.actual.type = "mutant";
    test.message =
        result->finished ? text_after(result->bytes, 1) : text_of(describe_death(result->status));
    runner_add(mutation->runner, &test);

    mutation->killed.total++;
    mutation->killed.ran += finding == FINDING_FAILED;
    mutation->timed_out += !result->finished && result->status.end == PROCESS_TIMED_OUT;
    mutation->unreached += !survey_panel(&mutation->survey, &mutation->jury, mutant).count;
    return true;
}

static void note_score(const struct mutation *mutation)
{
    struct covered_share killed = mutation->killed;
    struct buffer note = HEAP_BUFFER;

    buffer_printf(&note, "Mutation score %.1f%%: %zu of %zu killed", covered_percent(killed),
                  killed.ran, killed.total);
    if (mutation->timed_out)
        buffer_printf(&note, " (%zu by a timeout)", mutation->timed_out);
    if (killed.ran < killed.total)
        buffer_printf(&note, ", %zu survived", killed.total - killed.ran);
    if (mutation->unreached)
        buffer_printf(&note, " (%zu in code that no test runs)", mutation->unreached);
    if (mutation->broken)
        buffer_printf(&note, "; %zu more did not compile", mutation->broken);
    if (killed.total)
        runner_note(mutation->runner, "%s.", buffer_string(&note));
}

static bool run_trials(struct mutation *mutation, struct diag *diag)
{
    const struct runner_options *options = mutation->options->runner;
    struct pool_plan plan = {
        mutation->trials.count, options->jobs, options->timeout, mutation, try_mutant, take_finding,
    };

    if (options->timeout < 0)
        plan.timeout = least_timeout + timeout_factor * mutation->survey.longest_seconds;
    if (!pool_run(&plan, diag))
        return false;

    note_score(mutation);
    return true;
}

int mutation_run(const struct mutation_options *options)
{
    struct report_run run = {.engine = engine_name(options->engine),
                             .subject = options->stylesheet};
    struct mutation mutation = {
        options,
        runner_start(options->runner, run),
        {options->engine, engine_operand_uri(options->stylesheet), HEAP_TABLE},
    };
    struct diag diag = {0};
    bool is_prepared = prepare(&mutation, &diag);

    if (is_prepared)
        select_trials(&mutation);
    if (!is_prepared || !run_trials(&mutation, &diag))
        runner_trouble(mutation.runner, &diag);

    if (!options->runner->list &&
        !depfile_write(options->depfile, options->runner->report.output, &diag))
        runner_trouble(mutation.runner, &diag);

    int status = runner_finish(mutation.runner);

    report_ids_free(&mutation.ids);
    return status;
}
