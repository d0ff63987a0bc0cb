/* What the verbs of toracle do and print. Each is false for trouble. */
#ifndef XTC_ORACLE_VERBS_H
#define XTC_ORACLE_VERBS_H

#include "num/output.h"
#include "oracle/store.h"

struct oracle_call {
    struct oracle store;
    struct num_output output; /* its stream takes whatever a verb prints */
    struct diag diag;

    struct operands operands; /* those after the verb */
    struct text rules;
    const char *variant;
    const char *note;
    unsigned long revision; /* 0 for none */
    bool all;
    bool force;
    bool pending;
};

bool oracle_run_put(struct oracle_call *call);
bool oracle_run_get(struct oracle_call *call);
bool oracle_run_list(struct oracle_call *call);
bool oracle_run_check(struct oracle_call *call);
bool oracle_run_review(struct oracle_call *call);
bool oracle_run_accept(struct oracle_call *call);
bool oracle_run_log(struct oracle_call *call);
bool oracle_run_verify(struct oracle_call *call);
bool oracle_run_prune(struct oracle_call *call);
bool oracle_run_restore(struct oracle_call *call);

#endif
