#include "xdm/document.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "xdm/halves.h"
#include "xdm/loader.h"
#include "xml/library.h"
#include "xml/split.h"

enum {
    SMALLEST_WORTH_A_THREAD = 32 * 1024
};

/* The parse of a document or half of one, into a permanent tree. */
struct task {
    struct xml_source source;
    struct loader loader;
    bool parsed;
    struct diag diag;
};

/* A call on a thread of its own or, without one, at the time it is waited for. */
struct worker {
    void *(*run)(void *argument);
    void *argument;
    pthread_t thread;
    bool has_thread;
};

struct document_job {
    struct worker worker;
    struct task whole;
    const struct xml_source *source;
};

static void task_prepare(struct task *task, struct xml_source source, size_t expected_size)
{
    *task = (struct task){source, {.source = &task->source}};
    builder_start_permanent(&task->loader.builder, expected_size);
}

static void *task_run(void *argument)
{
    struct task *task = argument;

    task->parsed = loader_run(&task->loader, &task->diag);
    return NULL;
}

static void worker_start(struct worker *worker, void *(*run)(void *argument), void *argument)
{
    *worker = (struct worker){run, argument};
    worker->has_thread = pthread_create(&worker->thread, NULL, run, argument) == 0;
}

static void worker_wait(struct worker *worker)
{
    if (worker->has_thread)
        pthread_join(worker->thread, NULL);
    else
        worker->run(worker->argument);
}

static void task_discard(struct task *task)
{
    loader_discard(&task->loader);
    diag_free(&task->diag);
}

/* The places of external entities are not joined. */
static bool is_plain_half(const struct task *half)
{
    return half->parsed && !half->loader.entity_starts.count;
}

/* Whether `first` now has the outcome. If not, the halves did not fit, or one had a mistake. */
static bool parse_in_halves(struct task *first, struct xml_split *split)
{
    struct xml_source second_half = xml_split_source(split, 1, &first->source);
    struct worker worker;
    struct task second;

    worker_start(&worker, task_run, first);
    if (!xml_split_scan(split)) {
        worker_wait(&worker);
        return true;
    }

    task_prepare(&second, second_half, (size_t)split->size / 2);
    task_run(&second);
    worker_wait(&worker);

    bool joined = is_plain_half(first) && is_plain_half(&second) &&
                  halves_join(&first->loader.builder, &second.loader.builder, split->depth);
    task_discard(&second);
    return joined;
}

static void *job_run(void *argument)
{
    struct document_job *job = argument;
    const struct xml_source *source = job->source;
    struct xml_split split;

    if (xml_split_suits(source)) {
        xml_split_start(&split, source->input);
        task_prepare(&job->whole, xml_split_source(&split, 0, source), (size_t)split.size);
        bool is_done = parse_in_halves(&job->whole, &split);

        xml_split_free(&split);
        if (is_done)
            return NULL;
        task_discard(&job->whole);
    }

    task_prepare(&job->whole, *source, 0);
    return task_run(&job->whole);
}

static bool is_small_file(const struct input *input)
{
    struct stat status;

    return input && fstat(input->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size < SMALLEST_WORTH_A_THREAD;
}

struct document_job *document_start(const struct xml_source *source)
{
    struct document_job *job = xcalloc(1, sizeof(*job));

    job->source = source;
    job->worker = (struct worker){job_run, job};
    xml_library_start();
    if (!is_small_file(source->input))
        worker_start(&job->worker, job_run, job);
    return job;
}

static struct value task_finish(struct task *task, struct diag *diag)
{
    if (task->parsed)
        return loader_finish(&task->loader);

    loader_discard(&task->loader);
    diag_free(diag);
    *diag = task->diag;
    return VALUE_EMPTY;
}

struct value document_wait(struct document_job *job, struct diag *diag)
{
    worker_wait(&job->worker);
    struct value document = task_finish(&job->whole, diag);

    free(job);
    return document;
}

struct value document_parse(const struct xml_source *source, struct diag *diag)
{
    struct document_job job = {.source = source};

    xml_library_start();
    job_run(&job);
    builder_move_to_heap(&job.whole.loader.builder);
    return task_finish(&job.whole, diag);
}

struct value document_read_code(const char *operand, struct diag *diag)
{
    struct input input;

    if (!input_open(&input, operand, diag))
        return VALUE_EMPTY;

    struct xml_source source = {.input = &input, .trusted = true, .places = true};
    struct value document = document_parse(&source, diag);
    input_close(&input);
    return document;
}
