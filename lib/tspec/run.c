#include "tspec/run.h"

#include "base/pool.h"
#include "oracle/store.h"
#include "report/cut.h"
#include "tspec/checks.h"
#include "tspec/scratch.h"
#include "tspec/update.h"

struct batch {
    const struct tspec_config *config;
    const struct runner_options *options;
    struct runner *runner;
    LIST(const struct tspec_test *) selected;
    struct scratch scratch;
    struct tspec_update *update; /* NULL without --update */
    struct arena held;           /* what the update holds */
};

struct item_list {
    struct report_item *items;
    size_t count;
    size_t capacity;
};

static struct report_items properties_of(const struct tspec_test *test, const char *command)
{
    struct item_list properties = {0};

    if (command)
        HEAP_ADD(properties, (struct report_item){"command", text_of(command)});

    /* Those of other tools too, so that pruning by this report keeps them. */
    LIST_EACH (check, test->description->checks) {
        if (check->kind == CHECK_ORACLE)
            HEAP_ADD(properties,
                     (struct report_item){ORACLE_PROPERTY,
                                          text_of(tspec_fill_name(test, check->oracle))});
    }
    return (struct report_items){properties.items, properties.count};
}

/* Cut here already, so that long outputs do not pile up behind a slow test. */
static struct report_items outputs_of(const struct tspec_outcome *outcome)
{
    struct item_list outputs = {0};

    for (enum tspec_stream stream = STREAM_OUT; stream < STREAM_COUNT; stream++) {
        struct buffer room = HEAP_BUFFER;
        const char *name = stream == STREAM_OUT ? "stdout" : "stderr";

        if (outcome->is_cut[stream])
            name = heap_printf("%s, past the output limit", name);
        if (outcome->streams[stream].length)
            HEAP_ADD(outputs, (struct report_item){
                                  name, cut_middle(outcome->streams[stream], CUT_LIMIT, &room)});
    }
    return (struct report_items){outputs.items, outputs.count};
}

static struct tspec_outcome outcome_of(struct batch *batch, const struct tspec_test *test)
{
    const char *reason = tspec_reason_to_skip(batch->config, test);
    double timeout = test->description->timeout;
    struct diag diag = {0};

    if (reason)
        return (struct tspec_outcome){STATUS_SKIP, reason};
    if (test->fault)
        return (struct tspec_outcome){STATUS_ERROR, test->fault};

    const char *scratch = scratch_take(&batch->scratch, &diag);
    if (!scratch)
        return (struct tspec_outcome){STATUS_ERROR, tspec_take_message(&diag)};

    if (!timeout || !batch->options->timeout)
        timeout = batch->options->timeout;
    return tspec_execute(batch->config, test, scratch, timeout);
}

static void work(void *context, struct pool_job *job)
{
    struct batch *batch = context;
    const struct tspec_test *test = batch->selected.items[job->number];
    double started = process_clock();
    struct tspec_outcome outcome = outcome_of(batch, test);
    struct report_test result = {.status = outcome.status, .outputs = outputs_of(&outcome)};

    if (outcome.message)
        result.message = text_of(outcome.message);

    LIST_EACH (check, test->description->checks) {
        if (outcome.status == STATUS_PASS &&
            tspec_check_applies(test->description, check, batch->config->tool) &&
            !(batch->update && tspec_update_defers(batch->update, check, &outcome, &result)))
            tspec_check_output(test, check, &outcome, &result);
    }

    bool is_bad = report_status_is_bad(result.status);
    result.source = is_bad ? outcome.source : (struct text){0};
    result.properties = properties_of(test, is_bad ? outcome.command : NULL);
    result.seconds = process_clock() - started;
    report_test_pack(&result, &job->result);
}

static struct report_test lost_result(const struct tspec_test *test, struct process_status status)
{
    struct buffer message = HEAP_BUFFER;

    buffer_add_string(&message, "the process that ran this test ");
    process_describe(status, &message);
    return (struct report_test){.status = STATUS_ERROR,
                                .message = buffer_text(&message),
                                .properties = properties_of(test, NULL)};
}

static bool deliver(void *context, const struct pool_result *delivered)
{
    struct batch *batch = context;
    const struct tspec_test *test = batch->selected.items[delivered->number];
    struct text bytes = delivered->bytes;
    struct report_test result;

    if (batch->update)
        bytes.data = arena_string(&batch->held, bytes);
    if (!delivered->finished || !report_test_unpack(&bytes, &result, &batch->held))
        result = lost_result(test, delivered->status);

    result.group = test->identity.group;
    result.id = test->identity.id;
    result.title = test->identity.title;
    result.file = test->identity.file;
    result.line = test->identity.line;
    result.tags = test->identity.tags;

    if (batch->update) {
        tspec_update_add(batch->update, test, &result);
    } else {
        runner_add(batch->runner, &result);
        arena_free(&batch->held);
    }
    return true;
}

static bool run_selected(struct batch *batch, struct diag *diag)
{
    struct pool_plan plan = {batch->selected.count, batch->options->jobs, .context = batch,
                             .work = work, .deliver = deliver};

    if (!scratch_open(&batch->scratch, diag))
        return false;

    bool has_run = pool_run(&plan, diag);
    scratch_close(&batch->scratch);
    return has_run;
}

void tspec_run(const struct tspec_config *config, struct tspec_tests tests,
               const struct runner_options *options, bool updates, struct runner *runner)
{
    struct batch batch = {config, options, runner};
    struct diag diag = {0};

    LIST_EACH (test, tests) {
        if (runner_select(runner, &test->identity, 1))
            HEAP_ADD(batch.selected, test);
    }
    if (!batch.selected.count)
        return;

    if (updates)
        batch.update = tspec_update_start(tests, config->tool);
    if (!run_selected(&batch, &diag))
        runner_trouble(runner, &diag);
    if (updates)
        tspec_update_finish(batch.update, runner);
    arena_free(&batch.held);
}
