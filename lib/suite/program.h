/*
 * Runs a compiled suite in this process: compile it once, then run any unit any number of times.
 * It lives in the heap, and runs on the stack of xdm/stack.h. For isolation, time limits and a
 * report, see suite/run.h.
 */
#ifndef XTC_SUITE_PROGRAM_H
#define XTC_SUITE_PROGRAM_H

#include "suite/compiled.h"
#include "suite/engine.h"

struct program_options {
    const struct engine_options *engine;
    const char *module_uri; /* in place of the suite's own; may be NULL */

    /* May be NULL. It has only `user` and hooks, which serve the suite and the module. */
    const struct xslt_options *hooks;

    /* May be NULL. On our engine, only these units are compiled, and no other can run. */
    const struct compiled_units *units;
};

/* NULL, with the suite's own file and line in `diag`, when the suite or module is broken. */
struct suite_program *program_compile(const struct compiled_suite *suite,
                                      const struct program_options *options, struct diag *diag);

/* Whether the module, which the suite calls externally, does not compile as it stands. */
bool program_lacks_module(const struct suite_program *program);

/* What became of one test. */
struct judgement {
    enum report_status status;
    const char *message; /* NULL for a pass */
    bool is_trouble;     /* the module is broken, which an external call finds out late */

    bool has_expected;
    bool has_actual;
    struct value expected;
    struct value actual;
    struct value messages;         /* a document node for each xsl:message of the unit so far */
    struct value result_documents; /* a map from each one's href; or empty */
};

struct unit_observer {
    void *user;

    /* The code under test has run, and this test is about to be judged. May be NULL. */
    void (*begin)(void *user, size_t test);

    /* Called once for each wanted test, in order. */
    void (*judged)(void *user, size_t test, const struct judgement *judgement);
};

/*
 * `wanted` has the numbers of the tests to run, from 1 and ascending, none of them skipped. The
 * observer gets indexes, from 0. No error is raised: it becomes the judgement of the tests that it
 * concerns. Global variables and documents are shared with the program's earlier units.
 */
void program_run_unit(struct suite_program *program, const struct compiled_unit *unit,
                      struct value wanted, const struct unit_observer *observer);

#endif
