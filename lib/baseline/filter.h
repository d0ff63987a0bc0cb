/* Judges reports by a baseline, as xtc-regress(1) describes. */
#ifndef XTC_BASELINE_FILTER_H
#define XTC_BASELINE_FILTER_H

#include "report/output.h"

struct baseline_request {
    const char *path;
    bool updates;
    const struct report_options *options;
    char *const *reports; /* none for stdin */
    size_t report_count;
};

/* Whatever goes wrong becomes trouble in the output. */
void baseline_filter(const struct baseline_request *request, struct report_output *output);

#endif
