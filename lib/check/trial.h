/* Transforms one document in memory, and finds what is wrong with the result. All in the heap. */
#ifndef XTC_CHECK_TRIAL_H
#define XTC_CHECK_TRIAL_H

#include "check/feed.h"
#include "report/report.h"
#include "suite/engine.h"

struct trial_options {
    const struct engine_options *engine;
    const char *stylesheet;
    const char *schema; /* of the results; may be NULL */
    struct string_list assertions;
    struct string_list namespaces; /* PREFIX=URI */
};

struct trial_plan;

/* Compiles all that the options name. They are kept, and the hooks copied. */
const struct trial_plan *trial_prepare(const struct trial_options *options,
                                       const struct xslt_options *hooks, struct diag *diag);

/*
 * Gives a status and, for a failure, the results and messages as `outputs`. Each of the
 * `properties` is a cause of failure: its name is the same wherever that cause shows, and its text
 * says how it shows here.
 */
struct report_test trial_run(const struct trial_plan *plan, const struct feed_document *document);

/* The document as a tree; empty, with `diag` set, when it is not well-formed. */
struct value trial_parse(const struct feed_document *document, struct diag *diag);

#endif
