/* Makes a tool's output the same wherever the corpus and the scratch folder are. */
#ifndef XTC_TSPEC_NORMALISE_H
#define XTC_TSPEC_NORMALISE_H

#include "tspec/config.h"

/*
 * Shortens the paths of a test, then applies the configuration's replacements. The result is in the
 * heap. False when a pattern reaches a limit.
 */
bool tspec_normalise(const struct tspec_config *config, const struct template_values *values,
                     struct text *output, struct diag *diag);

#endif
