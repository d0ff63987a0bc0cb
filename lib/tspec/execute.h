/* Runs a tool on one test, stage by stage, and judges its exit status. */
#ifndef XTC_TSPEC_EXECUTE_H
#define XTC_TSPEC_EXECUTE_H

#include "tspec/config.h"

/* Its parts are in the heap. */
struct tspec_outcome {
    enum report_status status;
    const char *message;
    struct text source;  /* the files that were written for the test */
    const char *command; /* the last one, for a reader */

    /* What the last command printed, normalised. */
    struct text streams[STREAM_COUNT];
    bool is_cut[STREAM_COUNT];
};

/* `scratch` is an empty folder. `timeout` is for all stages together; 0 for none. */
struct tspec_outcome tspec_execute(const struct tspec_config *config, const struct tspec_test *test,
                                   const char *scratch, double timeout);

/* Frees a diagnostic, and gives it as the message of a test. */
const char *tspec_take_message(struct diag *diag);

#endif
