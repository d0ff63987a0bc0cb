/*
 * A job of the pool is a unit. Each test has two steps, the way to it and its judging, so that a
 * death shows whether it lay in the code under test, which all the tests share, or in one test.
 */
#include "suite/run.h"

#include "base/pool.h"
#include "base/shell.h"
#include "base/uri.h"
#include "base/utf8.h"
#include "report/cut.h"
#include "suite/depfile.h"
#include "suite/show.h"
#include "xdm/atomic.h"
#include "xdm/map.h"

enum {
    STEPS_PER_TEST = 2,
    /* The bytes of a value that a unit's passing tests share, and the least that each one gets. */
    UNIT_ALLOWANCE = 4096,
    LEAST_ALLOWANCE = 512
};

/* What a worker sends: a kind, a length, and that many bytes. */
enum record_kind {
    RECORD_TEST,
    RECORD_FILES,
    RECORD_TROUBLE,
    RECORD_NEWS
};

struct record_head {
    size_t kind;
    size_t length;
};

/* The selected tests of a unit. */
struct selection {
    const struct compiled_unit *unit;
    LIST(size_t) tests;
};

struct session {
    const struct suite_run *run;
    struct suite_program *program;
    LIST(struct selection) selections;
    bool in_trouble;
};

struct worker {
    const struct selection *selection;
    struct pool_job *job;
    double started;

    /* Most tests of a unit show the same result. */
    struct value last_value;
    struct report_value last_shown;
};

/* Returns where the content starts, for end_record(). */
static size_t begin_record(struct buffer *out, enum record_kind kind)
{
    struct record_head head = {kind};

    buffer_add(out, (struct text){(const char *)&head, sizeof(head)});
    return out->length;
}

static void end_record(struct buffer *out, size_t start)
{
    size_t length = out->length - start;

    memcpy(out->data + start - sizeof(length), &length, sizeof(length));
}

static void add_record(struct buffer *out, enum record_kind kind, const char *string)
{
    size_t start = begin_record(out, kind);

    buffer_add_string(out, string);
    end_record(out, start);
}

static void add_test(struct buffer *out, const struct compiled_unit *unit, struct report_test test)
{
    size_t start = begin_record(out, RECORD_TEST);

    if (unit->setup.length)
        test.source =
            text_of(heap_printf("%.*s\n%.*s", TEXT_ARG(unit->setup), TEXT_ARG(test.source)));
    report_test_pack(&test, out);
    end_record(out, start);
}

/* The test that the job has come to, or NULL after the last. */
static const struct report_test *current_test(const struct selection *selection,
                                              const struct pool_job *job)
{
    size_t position = job->step / STEPS_PER_TEST;

    return position < selection->tests.count
               ? &selection->unit->tests.items[selection->tests.items[position]]
               : NULL;
}

static void send_test(struct worker *worker, const struct report_test *test)
{
    add_test(&worker->job->result, worker->selection->unit, *test);

    do
        pool_end_step(worker->job);
    while (worker->job->step % STEPS_PER_TEST);
}

static void send_skipped(struct worker *worker)
{
    const struct report_test *test;

    while ((test = current_test(worker->selection, worker->job)) && test->status == STATUS_SKIP)
        send_test(worker, test);
}

static struct report_value show_actual(struct worker *worker, struct value value)
{
    if (!worker->last_shown.type || !value_is_same(worker->last_value, value)) {
        worker->last_value = value;
        worker->last_shown = value_show(value);
    }
    return worker->last_shown;
}

static struct report_items outputs_of(const struct judgement *judgement, size_t limit)
{
    LIST(struct report_item) items = {0};
    struct buffer messages = HEAP_BUFFER;
    struct value documents = judgement->result_documents;
    const struct map_entry *entry;

    VALUE_EACH (message, judgement->messages) {
        bool is_text = value_is_empty(node_first_element(message));

        buffer_add(&messages, is_text ? node_string(message) : value_show(message).text);
        buffer_add_char(&messages, '\n');
    }
    if (messages.length)
        HEAP_ADD(items, (struct report_item){"xsl:message", buffer_text(&messages)});

    for (size_t position = 0;
         !value_is_empty(documents) && (entry = map_next(documents, &position));)
        HEAP_ADD(items, (struct report_item){heap_string(atomic_text(entry->key)),
                                             value_show(entry->value).text});

    LIST_EACH (item, items)
        item->text = cut_middle(item->text, limit, HEAP_NEW(struct buffer, .allocate = heap_bytes));
    return (struct report_items){items.items, items.count};
}

/* The start of a value that passed; nobody compares it. */
static void shorten(struct report_value *value, size_t limit)
{
    if (value->text.length <= limit)
        return;

    size_t kept = utf8_character_start(value->text, limit);

    value->cut_after = value->text.length - kept;
    value->text.length = kept;
    value->is_xml = false;
}

static void begin(void *user, size_t index UNUSED)
{
    struct worker *worker = user;

    pool_end_step(worker->job);
}

static void judged(void *user, size_t index, const struct judgement *judgement)
{
    struct worker *worker = user;
    const struct compiled_unit *unit = worker->selection->unit;
    struct report_test test = unit->tests.items[index];
    size_t allowance = UNIT_ALLOWANCE / unit->tests.count;

    if (allowance < LEAST_ALLOWANCE)
        allowance = LEAST_ALLOWANCE;

    test.status = judgement->status;
    test.seconds = process_clock() - worker->started;
    test.outputs = outputs_of(judgement, test.status == STATUS_PASS ? allowance : CUT_LIMIT);
    if (judgement->message)
        test.message = text_of(judgement->message);
    if (judgement->has_expected)
        test.expected = value_show(judgement->expected);
    if (judgement->has_actual)
        test.actual = show_actual(worker, judgement->actual);

    if (test.status == STATUS_PASS) {
        shorten(&test.expected, allowance);
        shorten(&test.actual, allowance);
    }
    if (judgement->is_trouble && judgement->message)
        add_record(&worker->job->result, RECORD_TROUBLE, judgement->message);

    send_test(worker, &test);
    send_skipped(worker);
    worker->started = process_clock();
}

static void add_findings(struct session *session, struct buffer *out)
{
    size_t files = begin_record(out, RECORD_FILES);

    depfile_pack(out);
    end_record(out, files);

    if (session->run->give_news) {
        size_t start = begin_record(out, RECORD_NEWS);

        session->run->give_news(session->run->user, out);
        end_record(out, start);
    }
}

static void work(void *context, struct pool_job *job)
{
    struct session *session = context;
    const struct selection *selection = &session->selections.items[job->number];
    struct worker worker = {selection, job, process_clock()};
    struct value wanted = VALUE_EMPTY;

    send_skipped(&worker);
    for (size_t i = job->step / STEPS_PER_TEST; i < selection->tests.count; i++) {
        size_t index = selection->tests.items[i];

        if (selection->unit->tests.items[index].status != STATUS_SKIP)
            sequence_add(&wanted, value_integer((int64_t)index + 1));
    }

    program_run_unit(session->program, selection->unit, wanted,
                     &(struct unit_observer){&worker, begin, judged});
    add_findings(session, &job->result);
}

/* A death in a test is its error alone. One on the way to it is that of all that are left. */
static bool recover(void *context, struct pool_job *job, struct process_status status)
{
    const struct session *session = context;
    const struct selection *selection = &session->selections.items[job->number];
    bool in_test = job->step % STEPS_PER_TEST;
    struct buffer message = HEAP_BUFFER;
    struct pool_job rest = *job;

    buffer_add_string(&message, in_test ? "the test " : "the code under test ");
    process_describe(status, &message);

    for (const struct report_test *next; (next = current_test(selection, &rest));
         rest.step += STEPS_PER_TEST) {
        struct report_test test = *next;

        if (test.status != STATUS_SKIP) {
            test.message = buffer_text(&message);
            test.seconds = rest.step == job->step ? status.seconds : 0;
        }
        add_test(&job->result, selection->unit, test);
        if (in_test)
            break;
    }
    return in_test;
}

static void take_record(struct session *session, enum record_kind kind, struct text bytes)
{
    const struct suite_run *run = session->run;
    struct diag diag = {0};

    if (kind == RECORD_TEST) {
        runner_add_packed(run->runner, bytes);
    } else if (kind == RECORD_FILES) {
        depfile_unpack(bytes);
    } else if (kind == RECORD_NEWS) {
        run->take_news(run->user, bytes);
    } else if (!session->in_trouble) {
        session->in_trouble = true;
        diag_set(&diag, NO_PLACE, "the stylesheet is broken: %.*s", TEXT_ARG(bytes));
        runner_trouble(run->runner, &diag);
    }
}

static bool deliver(void *context, const struct pool_result *result)
{
    struct text rest = result->bytes;
    struct record_head head;

    while (rest.length) {
        memcpy(&head, rest.data, sizeof(head));
        rest = text_after(rest, sizeof(head));
        take_record(context, head.kind, (struct text){rest.data, head.length});
        rest = text_after(rest, head.length);
    }
    return true;
}

static void select_units(struct session *session)
{
    struct runner *runner = session->run->runner;

    LIST_EACH (unit, session->run->suite->units) {
        struct selection selection = {unit};

        if (!runner_select(runner, unit->tests.items, unit->tests.count))
            continue;

        for (size_t i = 0; i < unit->tests.count; i++) {
            if (runner_matches(runner, &unit->tests.items[i]))
                HEAP_ADD(selection.tests, i);
        }
        HEAP_ADD(session->selections, selection);
    }
}

static void describe(const struct suite_run *run)
{
    const struct compiled_suite *suite = run->suite;
    const char *module = run->program.module_uri ? run->program.module_uri : suite->module_uri;
    struct buffer feeder = HEAP_BUFFER;

    runner_describe(run->runner, (struct report_run){
                                     .engine = engine_name(run->program.engine),
                                     .subject = module ? heap_adopt(uri_for_display(module)) : NULL,
                                 });
    if (suite->is_narrowed)
        runner_mark_focused(run->runner);

    buffer_add_string(&feeder, suite->path && suite->path[0] == '-' ? "xtc-gen ./" : "xtc-gen ");
    shell_add_word(&feeder, suite->path ? suite->path : "SUITE");
    runner_set_feeder(run->runner, buffer_string(&feeder));
}

void suite_run(const struct suite_run *run)
{
    struct session session = {run};
    struct diag diag = {0};

    describe(run);
    select_units(&session);
    if (run->options->list)
        return;

    session.program = program_compile(run->suite, &run->program, &diag);

    struct pool_plan plan = {
        session.selections.count,
        run->options->jobs,
        run->options->timeout,
        &session,
        work,
        deliver,
        recover,
    };
    if (!session.program || !pool_run(&plan, &diag))
        runner_trouble(run->runner, &diag);
}
