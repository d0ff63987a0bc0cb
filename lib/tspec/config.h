/* A tool's adapter and selection; testConfig.xml(5) describes them. All lives in the heap. */
#ifndef XTC_TSPEC_CONFIG_H
#define XTC_TSPEC_CONFIG_H

#include "tspec/suite.h"
#include "tspec/template.h"

#define TSPEC_CONFIG_NAME "testConfig.xml"

struct tspec_command {
    enum tspec_stage stage;
    struct template_words words;
    bool rejects[TSPEC_HIGHEST_STATUS + 1];
};

struct tspec_wrapper {
    const char *kind;
    const char *file;
    struct text text;
};

struct tspec_variable {
    const char *name;
    struct tspec_template value;
    bool is_removed;
};

struct tspec_replacement {
    struct regex *pattern;
    struct text text;
};

/* Whichever parts it has must all match. */
struct tspec_selector {
    bool excludes;
    const char *tag;
    const char *path;
    const char *reason;
};

struct tspec_config {
    const char *tool;
    const char *folder; /* absolute */
    size_t output_limit;
    LIST(struct tspec_command) commands; /* in the order of the stages */
    LIST(struct tspec_wrapper) wrappers;
    LIST(struct tspec_variable) variables;
    LIST(struct tspec_replacement) replacements;
    LIST(struct regex *) crashes;
    LIST(struct tspec_selector) selectors;
};

extern const char *const tspec_stage_names[STAGE_COUNT];

/* It also makes the entries of our own PATH absolute. */
bool tspec_config_read(struct tspec_config *config, const char *path, struct diag *diag);

/* The command whose result the test judges; NULL when the tool lacks that stage. */
const struct tspec_command *tspec_judged_command(const struct tspec_config *config,
                                                 const struct tspec_case *description);

/* Why this tool does not run the test, or NULL. */
const char *tspec_reason_to_skip(const struct tspec_config *config, const struct tspec_test *test);

#endif
