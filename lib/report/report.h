/*
 * What a report holds; xtc-report(5) describes its XML. A report is a stream of events: runs, and
 * in them tests, coverage, notes and trouble.
 *
 * These structures own nothing. Whoever fills one keeps its parts alive for the call that takes it,
 * and a receiver copies what it keeps. An absent part is NULL, 0, or a text with NULL data. Any
 * bytes may stand in any string.
 */
#ifndef XTC_REPORT_REPORT_H
#define XTC_REPORT_REPORT_H

#include "base/arena.h"
#include "base/diag.h"

#define REPORT_VERSION "1"

/* A test that nobody gave a status is an error. */
enum report_status {
    STATUS_ERROR,
    STATUS_FAIL,
    STATUS_XPASS,
    STATUS_XFAIL,
    STATUS_SKIP,
    STATUS_PASS
};

#define STATUS_COUNT (STATUS_PASS + 1)

/* A suite when it has no parent, else a group of tests inside one. */
struct report_group {
    const struct report_group *parent;
    const char *id;
    const char *title;
    const char *file;
    unsigned line;
};

struct report_value {
    struct text text;
    bool is_xml;      /* serialized nodes, which are compared as trees */
    const char *type; /* shown beside the value, such as "xs:integer+" */
    /* Bytes left out before and after `text`. The writer cuts long values and adds to these. */
    size_t cut_before;
    size_t cut_after;
};

/* A named text: "stdout", "xsl:message", a file's name, a property's name. */
struct report_item {
    const char *name;
    struct text text;
};

struct report_items {
    const struct report_item *items;
    size_t count;
};

struct report_point {
    double x; /* a row or line number */
    double expected;
    double actual;
    bool failed;
};

/* One column of numbers, to be plotted. report/series.h thins a long one. */
struct report_series {
    const char *name;
    const struct report_point *points;
    size_t count;
    size_t total; /* the number of points before thinning */
};

struct report_test {
    const struct report_group *group; /* the innermost group, or the suite */
    const char *id;                   /* from report/ids.h */
    const char *title;
    const char *file;
    unsigned line;
    const char *tags; /* separated by spaces */
    double seconds;
    enum report_status status;
    bool regression; /* a failure that the baseline does not know */

    struct text message; /* why it failed or was skipped; the first line should stand alone */
    struct text reason;  /* why the baseline expects it to fail */
    struct text source;
    struct report_value expected;
    struct report_value actual;
    struct report_items outputs;
    struct report_items properties;  /* short facts, such as a seed or a reference's name */
    struct report_items attachments; /* each text is a path, relative to the working directory */
    const struct report_series *series;
    size_t series_count;
    const char *rerun; /* a shell command */
    size_t position;   /* in a shard: of its unit in the whole run. The runner sets it. */
};

/* What one call of a runner did. */
struct report_run {
    const char *runner;  /* the command's name */
    const char *tool;    /* the program under test, where tests serve several */
    const char *engine;  /* the XSLT processor */
    const char *subject; /* the file under test */
    const char *started; /* an xs:dateTime */
    unsigned shard;      /* from 1; 0 when the run is whole */
    unsigned shard_count;

    /* The rest is known only at REPORT_RUN_END. */
    double seconds;
    const char *selection; /* equal in all shards of one run */
    bool filtered;         /* --only left tests out */
    bool focused;          /* a suite's focus left tests out */
    bool allow_focus;
    bool allow_empty;
    double fail_under; /* the percentage of lines that must be covered */
};

enum probe_kind {
    PROBE_TEMPLATE,
    PROBE_FUNCTION,
    PROBE_INSTRUCTION,
    PROBE_BRANCH
};

#define PROBE_KIND_COUNT (PROBE_BRANCH + 1)

/* A counted piece of code. Probes that agree in all but `count` are the same, and add up. */
struct report_probe {
    enum probe_kind kind;
    unsigned line;
    unsigned column;
    unsigned index; /* tells apart the probes of one kind at one place */
    const char *name;
    uint64_t count;
};

/* All probes of one source file, also those that never ran. */
struct report_coverage {
    const char *file;
    struct text source; /* in UTF-8 */
    const struct report_probe *probes;
    size_t count;
};

enum report_event_kind {
    REPORT_RUN,
    REPORT_RUN_END,
    REPORT_TEST,
    REPORT_COVERAGE,
    REPORT_NOTE,   /* a line for the reader, such as a score */
    REPORT_TROUBLE /* the only one that may come outside a run */
};

struct report_event {
    enum report_event_kind kind;
    const struct report_run *run; /* the current run */
    const struct report_test *test;
    const struct report_coverage *coverage;
    const char *text; /* of a note or of trouble */
};

typedef void report_handler(void *context, const struct report_event *event);

extern const char *const report_status_names[STATUS_COUNT];
extern const char *const probe_kind_names[PROBE_KIND_COUNT];

/* Whether it fails a run: fail, error or xpass. */
static inline bool report_status_is_bad(enum report_status status)
{
    return status <= STATUS_XPASS;
}

/* Reads "K/N", where K is from 1 to N. */
bool report_parse_shard(struct text text, unsigned *shard, unsigned *count);

/* The outermost group, or NULL. */
const struct report_group *report_suite_of(const struct report_test *test);

/* An id without the part that is the suite's or group's, if it has one. */
const char *report_local_id(const char *id, const struct report_group *group);

/* Appends what the shards of one run have in common, and no other run has. */
void report_add_shard_key(struct buffer *out, const struct report_run *run);

/* Appends the titles of the test's groups below its suite, then its own, between " > ". */
void report_add_full_title(struct buffer *out, const struct report_test *test);

/* Appends text that is safe on a terminal and on one line: control characters are made visible. */
void report_add_line(struct buffer *out, struct text text);

/* The first item of that name; NULL data when there is none. */
struct text report_item_text(struct report_items items, const char *name);

/*
 * A test as bytes, with its groups, for a pipe between processes of one program. Packing appends;
 * unpacking takes one test off `rest` and is false at the end. The unpacked test points into the
 * bytes and the arena.
 */
void report_test_pack(const struct report_test *test, struct buffer *out);
bool report_test_unpack(struct text *rest, struct report_test *test, struct arena *arena);

#endif
