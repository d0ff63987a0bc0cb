/* Notes, for a dependency file, what a run rests on besides the XML files that it parsed. */
#ifndef XTC_TSPEC_DEPEND_H
#define XTC_TSPEC_DEPEND_H

#include "tspec/config.h"

/* The programs, the files that commands name, inputs, expected files and oracles. */
void tspec_note_dependencies(const struct tspec_config *config, struct tspec_tests tests);

#endif
