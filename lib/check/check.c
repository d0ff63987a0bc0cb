/*
 * Documents go to the workers a batch at a time. Passes are reported at once. Failures wait for the
 * end, when the manifest has named the schema that their first examples are shrunk by.
 */
#include "check/check.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/shell.h"
#include "instance/shrink.h"
#include "probe/coverage.h"
#include "report/ids.h"
#include "suite/depfile.h"
#include "xsd/model.h"

enum {
    BATCH_DOCUMENTS = 8192,
    BATCH_BYTES = 32 * 1024 * 1024,
    SHRUNK_CAUSES = 100
};

struct waiting {
    struct feed_document document;
    struct report_test test;
};

struct cause {
    const char *name;
    LIST(struct failure *) failures; /* those that are filed under it */

    /* The document in which it first showed, or what that was shrunk to, and the outcome there. */
    struct feed_document example;
    struct report_test outcome;
    bool may_shrink;
    bool is_shrunk;
    const struct xsd_schema *schema;
};

struct failure {
    struct report_test test;
    struct text others;          /* the messages of its further causes */
    LIST(struct cause *) firsts; /* the causes that it is the first to show */
};

struct check {
    const struct check_options *options;
    struct runner *runner;
    const struct trial_plan *plan;
    struct probes *probes; /* NULL without coverage */
    struct report_ids ids;
    const struct report_group *suite;
    const struct xsd_schema *input_schema;

    LIST(struct waiting) batch;
    size_t batch_bytes;
    struct table causes;
    struct table schemas; /* by path; the check itself for one that cannot be read */
};

/* A job that shrinks the example of one cause. */
struct shrinking {
    const struct check *check;
    const struct cause *cause;
    struct pool_job *job;
    double start;
};

static void run_pool(struct check *check, struct pool_plan plan)
{
    struct diag diag = {0};

    plan.workers = check->options->runner->jobs;
    plan.timeout = check->options->runner->timeout;
    plan.context = check;
    if (plan.job_count && !pool_run(&plan, &diag))
        runner_trouble(check->runner, &diag);
}

static void try_document(void *context, struct pool_job *job)
{
    const struct check *check = context;
    double start = process_clock();
    struct report_test outcome = trial_run(check->plan, &check->batch.items[job->number].document);

    outcome.seconds = process_clock() - start;
    if (check->probes)
        probes_give_news(check->probes, &job->result);
    depfile_pack(&job->result);
    report_test_pack(&outcome, &job->result);
}

static struct report_items copy_items(struct report_items items)
{
    struct report_item *copies = HEAP_ARRAY(struct report_item, items.count);

    for (size_t i = 0; i < items.count; i++)
        copies[i] = (struct report_item){heap_string(text_of(items.items[i].name)),
                                         heap_text(items.items[i].text)};
    return (struct report_items){copies, items.count};
}

/* The last outcome in `bytes`, in the heap. */
static bool unpack_outcome(struct text bytes, struct report_test *outcome)
{
    struct arena arena = {0};
    struct report_test packed;
    bool is_found = false;

    while (report_test_unpack(&bytes, &packed, &arena)) {
        is_found = true;
        if (bytes.length)
            continue;

        *outcome = (struct report_test){.status = packed.status,
                                        .seconds = packed.seconds,
                                        .source = heap_text(packed.source),
                                        .outputs = copy_items(packed.outputs),
                                        .properties = copy_items(packed.properties)};
    }
    arena_free(&arena);
    return is_found;
}

static struct report_test outcome_of_death(struct process_status status)
{
    struct buffer cause = HEAP_BUFFER;

    buffer_add_string(&cause, "the transformation ");
    process_describe(status, &cause);

    const char *text = buffer_string(&cause);

    return (struct report_test){
        .status = STATUS_ERROR,
        .seconds = status.seconds,
        .properties = {HEAP_NEW(struct report_item, text, text_of(text)), 1}};
}

/* A failure is filed under the first cause that is new, or else under its first. */
static void file_failure(struct check *check, const struct waiting *waiting,
                         const struct report_test *outcome, bool may_shrink)
{
    struct failure *failure = HEAP_NEW(struct failure, waiting->test);
    const struct report_item *items = outcome->properties.items;

    for (size_t i = 0; i < outcome->properties.count; i++) {
        struct table_entry *entry = table_enter(&check->causes, text_of(items[i].name));

        if (!entry->value) {
            entry->value = HEAP_NEW(struct cause, items[i].name, .example = waiting->document,
                                    .outcome = *outcome, .may_shrink = may_shrink);
            HEAP_ADD(failure->firsts, entry->value);
        }
    }

    struct cause *home = failure->firsts.count ? failure->firsts.items[0]
                                               : table_get(&check->causes, text_of(items[0].name));
    struct buffer others = HEAP_BUFFER;

    for (size_t i = 0; i < outcome->properties.count; i++) {
        if (strcmp(items[i].name, home->name) != 0)
            buffer_printf(&others, "\nalso: %.*s", TEXT_ARG(items[i].text));
    }

    failure->test.status = outcome->status;
    failure->test.seconds = outcome->seconds;
    failure->test.message = report_item_text(outcome->properties, home->name);
    failure->others = buffer_text(&others);
    HEAP_ADD(home->failures, failure);
}

static bool deliver_outcome(void *context, const struct pool_result *result)
{
    struct check *check = context;
    struct waiting *waiting = &check->batch.items[result->number];
    struct report_test outcome;
    struct text rest = result->bytes;

    if (check->probes)
        probes_take_news(check->probes, &rest, NULL, NULL);

    bool is_finished = result->finished && unpack_outcome(depfile_unpack(rest), &outcome);

    if (!is_finished)
        outcome = outcome_of_death(result->status);
    if (outcome.status != STATUS_PASS) {
        file_failure(check, waiting, &outcome, is_finished && !waiting->document.fault.length);
        return true;
    }

    waiting->test.status = STATUS_PASS;
    waiting->test.seconds = outcome.seconds;
    runner_add(check->runner, &waiting->test);
    return true;
}

static void run_batch(struct check *check)
{
    run_pool(check, (struct pool_plan){check->batch.count, .work = try_document,
                                       .deliver = deliver_outcome});
    check->batch.count = check->batch_bytes = 0;
}

static void take_document(void *context, const struct feed_document *document)
{
    struct check *check = context;
    const char *name =
        document->path ? heap_adopt(path_for_display(document->path)) : document->name;
    struct report_test test =
        report_ids_test(&check->ids, check->suite, NULL, name, FILE_PLACE(document->path));

    if (document->fault.length)
        test.tags = heap_printf("invalid %.*s", TEXT_ARG(document->fault));
    if (!runner_select(check->runner, &test, 1))
        return;

    HEAP_ADD(check->batch, (struct waiting){*document, test});
    check->batch_bytes += document->text.length;
    if (check->batch.count == BATCH_DOCUMENTS || check->batch_bytes >= BATCH_BYTES)
        run_batch(check);
}

static bool still_fails(void *context, struct text text)
{
    const struct shrinking *shrinking = context;
    struct feed_document candidate = shrinking->cause->example;
    double timeout = shrinking->check->options->runner->timeout;

    if (timeout > 0 && process_clock() - shrinking->start > timeout)
        return false;

    candidate.text = text;

    struct report_test outcome = trial_run(shrinking->check->plan, &candidate);
    bool fails = report_item_text(outcome.properties, shrinking->cause->name).data;

    outcome.source = text;
    if (fails)
        report_test_pack(&outcome, &shrinking->job->result);
    pool_end_step(shrinking->job);
    return fails;
}

static void shrink_example(void *context, struct pool_job *job)
{
    const struct check *check = context;
    struct shrinking shrinking = {check, check->causes.items[job->number].value, job,
                                  process_clock()};
    struct diag diag = {0};
    struct value document =
        shrinking.cause->schema ? trial_parse(&shrinking.cause->example, &diag) : VALUE_EMPTY;

    if (!value_is_empty(document))
        shrink_document(shrinking.cause->schema, xsd_node_from_tree(node_first_element(document)),
                        still_fails, &shrinking);
    diag_free(&diag);
}

/* A job that died has still handed over the best that it had found. */
static bool deliver_shrunk(void *context, const struct pool_result *result)
{
    const struct check *check = context;
    struct cause *cause = check->causes.items[result->number].value;

    cause->is_shrunk = unpack_outcome(result->bytes, &cause->outcome);
    if (cause->is_shrunk)
        cause->example.text = cause->outcome.source;
    return true;
}

static const struct xsd_schema *schema_at(struct check *check, const char *path)
{
    struct table_entry *entry = table_enter(&check->schemas, text_of(path));
    struct diag diag = {0};

    if (!entry->value)
        entry->value = (void *)xsd_schema_read(path, &diag);
    if (!entry->value) {
        runner_note(check->runner, "The inputs are not shrunk: %s: %s", path, diag.message);
        diag_free(&diag);
        entry->value = check;
    }
    return entry->value == check ? NULL : entry->value;
}

static void shrink_examples(struct check *check)
{
    size_t count = check->causes.count < SHRUNK_CAUSES ? check->causes.count : SHRUNK_CAUSES;

    for (size_t i = 0; i < count; i++) {
        struct cause *cause = check->causes.items[i].value;
        const char *path = cause->example.facts->schema;

        if (cause->may_shrink && check->input_schema)
            cause->schema = check->input_schema;
        else if (cause->may_shrink && path && path_is_file(path))
            cause->schema = schema_at(check, path);
    }
    run_pool(check, (struct pool_plan){count, .work = shrink_example, .deliver = deliver_shrunk});
}

/* The first cause is the test's own; the names of the others' outputs say which they are for. */
static void attach_examples(struct failure *failure)
{
    LIST(struct report_item) outputs = {0};

    LIST_EACH (entry, failure->firsts) {
        const struct cause *cause = *entry;
        const char *suffix =
            entry == failure->firsts.items ? "" : heap_printf(" for: %s", cause->name);

        HEAP_ADD(outputs,
                 (struct report_item){
                     heap_printf("%s%s", cause->is_shrunk ? "shrunk input" : "input", suffix),
                     cause->example.text});
        for (size_t i = 0; i < cause->outcome.outputs.count && (cause->is_shrunk || !*suffix);
             i++) {
            struct report_item output = cause->outcome.outputs.items[i];

            HEAP_ADD(outputs,
                     (struct report_item){heap_printf("%s%s", output.name, suffix), output.text});
        }
    }
    failure->test.outputs = (struct report_items){outputs.items, outputs.count};
}

static void report_failures(struct check *check)
{
    TABLE_EACH (entry, check->causes) {
        const struct cause *cause = entry->value;
        const struct report_group *group =
            report_ids_group(&check->ids, check->suite, NULL, cause->name, NO_PLACE);

        LIST_EACH (failure, cause->failures) {
            struct report_test *test = &(*failure)->test;

            /* The message must fit the example that is shown. */
            if ((*failure)->firsts.count)
                test->message = report_item_text(cause->outcome.properties, cause->name);
            test->message = text_of(
                heap_printf("%.*s%.*s", TEXT_ARG(test->message), TEXT_ARG((*failure)->others)));
            test->group = group;
            attach_examples(*failure);
            runner_add(check->runner, test);
        }
    }
}

/* So that the command which reruns a failure makes its input again. */
static void name_feeder(struct check *check, const struct feed_facts *facts)
{
    struct buffer feeder = HEAP_BUFFER;

    buffer_printf(&feeder, "xsd-gen -q%.*s ", TEXT_ARG(buffer_text(&facts->options)));
    shell_add_word(&feeder, heap_adopt(path_for_display(facts->schema)));
    runner_set_feeder(check->runner, buffer_string(&feeder));
}

static void read_operand(struct check *check, const char *operand)
{
    struct diag diag = {0};
    const struct feed_facts *facts = feed_read(operand, take_document, check, &diag);

    if (!facts) {
        runner_trouble(check->runner, &diag);
        return;
    }

    if (facts->schema && strcmp(operand, "-") == 0)
        name_feeder(check, facts);
    if (facts->shard && strcmp(facts->shard, "1/1") != 0) {
        runner_mark_filtered(check->runner);
        runner_note(check->runner, "These instances are only shard %s of xsd-gen's.", facts->shard);
    }
}

static bool prepare(struct check *check, struct diag *diag)
{
    const struct check_options *options = check->options;
    struct xslt_options hooks = {0};

    if (options->covers) {
        check->probes = probes_start();
        probes_watch(check->probes, engine_operand_uri(options->trial.stylesheet));
        hooks = probes_hooks(check->probes);
    }

    check->plan = trial_prepare(&options->trial, &hooks, diag);
    if (check->plan && options->input_schema)
        check->input_schema = xsd_schema_read(options->input_schema, diag);
    return check->plan && (!options->input_schema || check->input_schema);
}

int check_run(const struct check_options *options)
{
    const char *stylesheet = options->trial.stylesheet;
    struct report_run run = {.engine = engine_name(options->trial.engine), .subject = stylesheet};
    struct check check = {options, runner_start(options->runner, run), .causes = HEAP_TABLE,
                          .schemas = HEAP_TABLE};
    struct diag diag = {0};

    if (!prepare(&check, &diag)) {
        runner_trouble(check.runner, &diag);
        return runner_finish(check.runner);
    }

    check.suite = report_ids_suite(&check.ids, stylesheet, NULL);
    if (!options->operand_count)
        read_operand(&check, "-");
    for (size_t i = 0; i < options->operand_count; i++)
        read_operand(&check, options->operands[i]);
    run_batch(&check);
    shrink_examples(&check);
    report_failures(&check);
    if (check.probes)
        coverage_report(check.probes, check.runner);

    if (!options->runner->list &&
        !depfile_write(options->depfile, options->runner->report.output, &diag))
        runner_trouble(check.runner, &diag);

    int status = runner_finish(check.runner);

    report_ids_free(&check.ids);
    return status;
}
