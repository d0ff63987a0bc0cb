/* Gets a test's inputs ready: finds its files, and writes its sources and wrapped fragments. */
#ifndef XTC_TSPEC_INPUTS_H
#define XTC_TSPEC_INPUTS_H

#include "tspec/config.h"

/* Adds their absolute paths to `values->files`, and appends what it wrote to `source`. */
bool tspec_prepare_inputs(const struct tspec_config *config, const struct tspec_test *test,
                          struct template_values *values, struct buffer *source, struct diag *diag);

#endif
