/* What is learnt of the sound stylesheet before any mutant runs. */
#ifndef XTC_PROBE_SURVEY_H
#define XTC_PROBE_SURVEY_H

#include "probe/jury.h"
#include "report/runner.h"

struct survey {
    struct probes *probes;
    LIST(struct panel) panels; /* by a probe's number: the jurors that reach it */
    double longest_seconds;    /* that a unit took */
};

/* Fills a zeroed survey. False when the stylesheet or a suite is broken, or a test fails. */
bool survey_make(struct survey *survey, struct jury *jury, const struct runner_options *options,
                 struct diag *diag);

/* The jurors whose verdict a mutant may change. */
struct panel survey_panel(const struct survey *survey, const struct jury *jury,
                          const struct mutant *mutant);

#endif
