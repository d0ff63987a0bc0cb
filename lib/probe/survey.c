/*
 * The suites first run as mutants will, without probes. Then each unit runs alone in a new
 * transformation, so it evaluates for itself the globals, keys and cached functions that it needs.
 */
#include "probe/survey.h"

#include "suite/depfile.h"

struct surveyor {
    struct survey *survey;
    struct jury *jury;
    struct diag *diag;
    size_t juror; /* whose news is being taken */
};

static void add_failure(const struct hearing *hearing, struct buffer *out)
{
    const struct report_test *test = hearing->failed_test;

    if (hearing->finding == FINDING_FAILED)
        buffer_printf(out, "a test fails without any mutant: %s\n", test->id);
    if (hearing->finding != FINDING_PASSED)
        buffer_add_string(out, hearing->message);
}

/* Sends the time, the files that were read, and then any failure. */
static void run_plainly(void *context, struct pool_job *job)
{
    const struct surveyor *surveyor = context;
    struct hearing hearing = {surveyor->jury->everyone, .job = job};

    jury_hear(surveyor->jury, &hearing);
    buffer_add(&job->result, (struct text){(const char *)&hearing.longest_seconds, sizeof(double)});
    depfile_pack(&job->result);
    add_failure(&hearing, &job->result);
}

static bool take_death(const struct surveyor *surveyor, const struct pool_result *result)
{
    struct buffer cause = HEAP_BUFFER;

    process_describe(result->status, &cause);
    return diag_set(surveyor->diag, NO_PLACE, "without any mutant, a test %s",
                    buffer_string(&cause));
}

static bool take_failure(const struct surveyor *surveyor, struct text failure)
{
    return !failure.length || diag_set(surveyor->diag, NO_PLACE, "%.*s", TEXT_ARG(failure));
}

static bool take_plain_run(void *context, const struct pool_result *result)
{
    const struct surveyor *surveyor = context;

    if (!result->finished)
        return take_death(surveyor, result);

    memcpy(&surveyor->survey->longest_seconds, result->bytes.data, sizeof(double));
    return take_failure(surveyor, depfile_unpack(text_after(result->bytes, sizeof(double))));
}

static void trace(void *context, struct pool_job *job)
{
    const struct surveyor *surveyor = context;
    struct hearing hearing = {{&job->number, 1}, .probes = surveyor->survey->probes, .job = job};

    jury_hear(surveyor->jury, &hearing);
    probes_give_news(hearing.probes, &job->result);
    add_failure(&hearing, &job->result);
}

static void note_reach(void *context, const struct probe *probe)
{
    const struct surveyor *surveyor = context;
    struct survey *survey = surveyor->survey;

    while (survey->panels.count <= probe->number)
        HEAP_ADD(survey->panels, (struct panel){0});
    HEAP_ADD(survey->panels.items[probe->number], surveyor->juror);
}

static bool take_trace(void *context, const struct pool_result *result)
{
    struct surveyor *surveyor = context;
    struct text rest = result->bytes;

    if (!result->finished)
        return take_death(surveyor, result);

    surveyor->juror = result->number;
    probes_take_news(surveyor->survey->probes, &rest, note_reach, surveyor);
    return take_failure(surveyor, rest);
}

static bool run(struct surveyor *surveyor, struct pool_plan plan,
                const struct runner_options *options)
{
    plan.workers = options->jobs;
    plan.timeout = options->timeout;
    plan.context = surveyor;
    return pool_run(&plan, surveyor->diag) && !surveyor->diag->message;
}

bool survey_make(struct survey *survey, struct jury *jury, const struct runner_options *options,
                 struct diag *diag)
{
    struct surveyor surveyor = {survey, jury, diag};
    struct pool_plan plain = {jury->jurors.count > 0, .work = run_plainly,
                              .deliver = take_plain_run};
    struct pool_plan traced = {jury->jurors.count, .work = trace, .deliver = take_trace};

    if (!run(&surveyor, plain, options))
        return false;

    survey->probes = probes_start();

    bool is_made = jury_convene(jury, survey->probes, diag) && run(&surveyor, traced, options);

    probes_stop();
    return is_made;
}

struct panel survey_panel(const struct survey *survey, const struct jury *jury,
                          const struct mutant *mutant)
{
    if (!mutant->guard)
        return jury->everyone;
    return mutant->guard->number < survey->panels.count
               ? survey->panels.items[mutant->guard->number]
               : (struct panel){0};
}
