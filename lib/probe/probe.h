/*
 * Probes count what runs of a stylesheet and of the modules that it includes and imports. They go
 * in before the rewrites, which then move nothing that is counted; see xtc-coverage(7). Workers
 * count, and send news to the process that forked them. All in the heap.
 */
#ifndef XTC_PROBE_PROBE_H
#define XTC_PROBE_PROBE_H

#include "probe/listing.h"
#include "report/report.h"
#include "xslt/xslt.h"

/* Which of a node's probes one is. */
enum probe_slot {
    SLOT_BODY,
    SLOT_INSTRUCTION,
    SLOT_THEN,
    SLOT_ELSE,
    SLOT_EXPRESSION /* XPath's `then` is this plus twice its offset, and `else` is one more */
};

/* The same code has the same probe, however often it is compiled. */
struct probe {
    uint64_t count; /* since the last news */
    uint64_t total; /* of the news that was taken */
    uint32_t node;
    uint32_t slot;
    enum probe_kind kind;
    bool is_told;
    size_t number;      /* from 0, in this process */
    struct probe *next; /* of the node */
};

struct probed_file {
    const char *uri;
    const char *path;
    struct value document;  /* empty until it has been compiled, or told of */
    struct probe **by_node; /* NULL until then */
    LIST(struct probe *) probes;
};

struct probes {
    struct table files; /* by path */
    size_t count;
};

/* From now until probes_stop(), the rewrites keep counted code in place. */
struct probes *probes_start(void) RETURNS_NONNULL;
void probes_stop(void);

/* Names a stylesheet to count, before it is compiled. */
void probes_watch(struct probes *probes, const char *uri);

/* What to compile with. Its `user` is the probes. */
struct xslt_options probes_hooks(struct probes *probes);

/* The file that a module's URI stands for, or NULL. */
const char *module_path(const char *uri);

/* In a worker: appends what was counted and compiled since the last call. */
void probes_give_news(void *probes, struct buffer *news);

typedef void probe_listener(void *context, const struct probe *probe);

/* Takes one such piece off `rest`, if any. `listen` may be NULL; it gets each probe that ran. */
void probes_take_news(struct probes *probes, struct text *rest, probe_listener *listen,
                      void *context);

/* For probe/plant.c: the watched file at a URI or NULL, and a node's probe, made when new. */
struct probed_file *probes_file(const struct probes *probes, const char *uri);
struct probe *probes_enter(struct probes *probes, struct probed_file *file, struct value node,
                           uint32_t slot, enum probe_kind kind);

#endif
