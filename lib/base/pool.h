/*
 * Runs numbered jobs in forked workers, which see all that the caller had prepared. A job's crash
 * or endless loop costs no other job its result. A worker takes many jobs, one after another; its
 * stdout goes to stderr. No worker outlives pool_run() or the calling process.
 */
#ifndef XTC_BASE_POOL_H
#define XTC_BASE_POOL_H

#include "base/process.h"

struct pool_job {
    size_t number;
    size_t step;          /* 0, unless the job has steps: see pool_end_step() */
    struct buffer result; /* starts empty */
};

struct pool_result {
    size_t number;
    struct text bytes; /* valid during the call */
    bool finished;     /* else `status` says how its worker ended, and `bytes` has whole steps */
    struct process_status status;
};

struct pool_plan {
    size_t job_count;
    unsigned long workers; /* 0 for one a processor */
    double timeout;        /* in seconds, for a job or each of its steps; 0 for none */
    void *context;

    /* In a worker: appends to job->result. */
    void (*work)(void *context, struct pool_job *job);

    /* In the caller's process, for each job in order. False stops the pool. */
    bool (*deliver)(void *context, const struct pool_result *result);

    /*
     * Optional; in the caller's process, when a worker dies in job->step. It may append a stand-in
     * for that step to job->result. If it returns true, `work` is called again at the next step.
     */
    bool (*recover)(void *context, struct pool_job *job, struct process_status status);
};

/* False when no worker could be started. */
bool pool_run(const struct pool_plan *plan, struct diag *diag);

/* In a worker: hands over the result so far, adds one to job->step and restarts the timeout. */
void pool_end_step(struct pool_job *job);

#endif
