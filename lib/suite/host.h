/* What the parts of a running suite share. */
#ifndef XTC_SUITE_HOST_H
#define XTC_SUITE_HOST_H

#include "suite/program.h"

/* The module as external calls use it, with one set of static parameters and packages. */
struct external_module {
    struct value static_parameters;
    struct value configuration;
    const struct stylesheet *stylesheet;
    const struct error *error; /* why it does not compile */
};

/* The unit that is running. */
struct unit_state {
    const struct unit_observer *observer;
    struct value wanted; /* the tests that have no judgement yet */
    bool in_test;        /* the first of them has begun */
    bool lacks_focus;
    struct judgement judgement;
};

struct suite_program {
    const struct compiled_suite *suite;
    const struct engine_options *engine;
    const char *module_uri;
    struct xslt_options module_options;
    struct xslt_settings settings;
    struct transformation *transformation;

    const struct compiled_units *units; /* those to compile; NULL for all */
    const char **refusals; /* by a unit's number: why it cannot run on libxslt, or NULL */
    struct libxslt_module *foreign;
    LIST(struct external_module) externals;

    struct unit_state unit;
};

/* The functions in our namespace. */
extern struct builtin_set host_functions;
extern const struct builtin external_functions[];

/* Gives the test that has begun its judgement. */
void host_judge(struct suite_program *program, enum report_status status, const char *message);

/* Compiles the module for external calls ahead of them. It raises nothing. */
void external_prepare(struct suite_program *program);

/* The key of a result document: its URI, relative to the suite's folder where it lies below. */
struct value host_document_key(const struct suite_program *program, const char *uri);

#endif
