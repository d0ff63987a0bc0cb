/* What a tests.xml holds; tests.xml(5) describes it. All of it lives in the heap. */
#ifndef XTC_TSPEC_SUITE_H
#define XTC_TSPEC_SUITE_H

#include "report/ids.h"
#include "tspec/pattern.h"

#define TSPEC_FILE_NAME "tests.xml"
#define TSPEC_STAGES "check compile run"
#define TSPEC_STREAMS "both stdout stderr"

enum tspec_stage {
    STAGE_UNNAMED = -1,
    STAGE_CHECK,
    STAGE_COMPILE,
    STAGE_RUN,
    STAGE_COUNT
};

enum tspec_stream {
    STREAM_BOTH,
    STREAM_OUT,
    STREAM_ERROR,
    STREAM_COUNT
};

enum {
    TSPEC_HIGHEST_STATUS = 255,
    TSPEC_ANY_REJECTION = -1
};

/* Text that is written in place, or stands in a file. */
struct tspec_content {
    struct text text;
    const char *file; /* as written; NULL for text */
};

enum tspec_check_kind {
    CHECK_CONTAINS,
    CHECK_LACKS,
    CHECK_MATCHES,
    CHECK_EXACT,
    CHECK_NUMERIC,
    CHECK_ORACLE
};

struct tspec_check {
    enum tspec_check_kind kind;
    const char *tool; /* NULL for all */
    enum tspec_stream stream;
    struct tspec_content content;
    struct regex *pattern;
    struct text rules; /* as in numrules(5) */
    const char *oracle;
    const char *variant;
    const char *store; /* absolute; NULL for the default */
    size_t ordinal;    /* among the file's <exact> elements */
};

enum tspec_input_kind {
    INPUT_FILE,
    INPUT_FILTER,
    INPUT_SOURCE,
    INPUT_FRAGMENT
};

struct tspec_input {
    enum tspec_input_kind kind;
    const char *name; /* a file's name, a glob, or a fragment's kind */
    struct text text;
};

struct tspec_suite {
    const char *path;   /* absolute */
    const char *folder; /* absolute */
    struct text bytes;  /* as they were read */
    struct value root;
};

struct tspec_case {
    const struct tspec_suite *suite;
    LIST(struct tspec_input) inputs;
    struct string_list arguments;
    struct tspec_content standard_input;
    const char *skip; /* NULL, or the reason */
    double timeout;   /* 0 for the run's */

    bool is_negative;
    int status; /* or TSPEC_ANY_REJECTION */
    enum tspec_stage stage;
    LIST(struct tspec_check) checks;
};

/* A test case, or what it becomes for one match of its filter. */
struct tspec_test {
    const struct tspec_case *description;
    struct report_test identity;
    const char *match; /* relative to the suite's folder */
    const char *fault; /* why it cannot run */
};

struct tspec_tests {
    struct tspec_test *items;
    size_t count;
    size_t capacity;
};

bool tspec_suite_open(struct tspec_suite *suite, const char *path, struct diag *diag);

/* The element's `tool`, or NULL. Anything but one word is a mistake: it would name no tool. */
const char *tspec_tool_attribute(struct value element, struct diag *diag);

/* The inherited tags, which may be NULL, and those of the element. */
const char *tspec_add_tags(const char *inherited, struct value element);

/* Adds all the tests of an open suite, or none. */
bool tspec_suite_read(const struct tspec_suite *suite, const char *tags, struct report_ids *ids,
                      struct tspec_tests *tests, struct diag *diag);

/* The absolute path of a name that is relative to the suite. */
const char *tspec_path(const struct tspec_suite *suite, const char *name);

/* The name of a file, filter or source in this test; NULL for a fragment. */
const char *tspec_input_name(const struct tspec_test *test, const struct tspec_input *input);

/* A name with {name} and {stem} filled in. */
const char *tspec_fill_name(const struct tspec_test *test, const char *name);

/* The absolute path of the content's file in this test; NULL for text. */
const char *tspec_content_path(const struct tspec_test *test, struct tspec_content content);

/* Whether it is for this tool. A tool's own <exact> stands in for the shared ones. */
bool tspec_check_applies(const struct tspec_case *description, const struct tspec_check *check,
                         const char *tool);

#endif
