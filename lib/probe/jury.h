/* The suites that judge mutants. Each hearing compiles anew, so none sees another's values. */
#ifndef XTC_PROBE_JURY_H
#define XTC_PROBE_JURY_H

#include "base/pool.h"
#include "probe/mutant.h"
#include "suite/program.h"

/* A unit that has tests to run. */
struct juror {
    const struct compiled_suite *suite;
    const struct compiled_unit *unit;
    struct value wanted;
};

/* The numbers of some jurors, ascending. */
struct panel {
    size_t *items;
    size_t count;
    size_t capacity;
};

/* Starts with its first two members and HEAP_TABLE. It lives on the stack or in the heap. */
struct jury {
    const struct engine_options *engine;
    const char *module_uri;
    struct table modules; /* the parsed ones, by URI */
    LIST(struct juror) jurors;
    struct panel everyone;

    /* Whether the sound module compiles only with the static parameters of external calls. */
    bool needs_parameters;
};

/* Reads an XTC or XSpec suite. NULL, with `diag` set, when it is broken. */
const struct compiled_suite *jury_add_suite(struct jury *jury, const char *operand,
                                            struct diag *diag);

/* Compiles the first suite without its units, with probes that thus see the module's files. */
bool jury_convene(struct jury *jury, struct probes *probes, struct diag *diag);

enum finding {
    FINDING_PASSED,
    FINDING_FAILED,
    FINDING_BROKEN /* it does not compile */
};

struct hearing {
    struct panel panel;
    const struct mutant *mutant; /* at most one of these two */
    struct probes *probes;
    struct pool_job *job; /* a step ends before each juror */

    /* Set by jury_hear(). */
    enum finding finding;
    const struct report_test *failed_test;
    const char *message; /* unless all passed */
    size_t tests_run;
    double longest_seconds; /* of a step */
};

/* In a worker: runs the panel's units until one fails. */
void jury_hear(struct jury *jury, struct hearing *hearing);

#endif
