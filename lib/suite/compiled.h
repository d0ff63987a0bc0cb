/* A compiled suite as its host reads it; see xtc-compiled(5). All of it lives in the heap. */
#ifndef XTC_SUITE_COMPILED_H
#define XTC_SUITE_COMPILED_H

#include "report/report.h"
#include "suite/names.h"
#include "xdm/error.h"
#include "xdm/tree.h"

struct compiled_unit {
    size_t number;       /* 0 when all of its tests are skipped */
    const char *invokes; /* "rules", "template", "function", "code", ... */
    const struct name *name;
    struct value parameters; /* the names of a template's, as xs:QName */
    struct text setup;       /* source text that its tests share */
    struct value code;       /* its xsl:template */

    /* Named, placed and with their source. A skipped one has its status and message too. */
    LIST(struct report_test) tests;
};

struct compiled_units {
    const struct compiled_unit **items;
    size_t count;
    size_t capacity;
};

/* From this line of the stylesheet on, the code comes from that place in the suite. */
struct compiled_line {
    unsigned line;
    struct source origin;
};

struct compiled_suite {
    struct value document;
    const char *uri;        /* that the stylesheet goes by */
    const char *path;       /* of the suite; NULL when it came from a pipe */
    const char *module_uri; /* NULL when the suite names none */
    const char *folder_uri;
    bool is_external;
    bool takes_default_mode;
    bool is_narrowed;    /* by focus */
    bool has_assertions; /* an xsl:assert of its own, which must then be checked */

    struct value declarations; /* the top-level elements that any unit may need */
    LIST(struct compiled_unit) units;
    size_t highest_number;    /* of a unit */
    LIST(const char *) files; /* the URIs of the suite's own */
    LIST(struct compiled_line) lines;
};

/* Reads a file, or stdin for NULL or `-`. NULL, with advice in `diag`, for anything else. */
const struct compiled_suite *compiled_suite_read(const char *operand, struct diag *diag);

/* The same for a stylesheet in memory, such as suite_generate() gives. */
const struct compiled_suite *compiled_suite_of(struct text stylesheet, struct diag *diag);

/* The error with the suite's own files and lines, and what explains it on further lines. */
void compiled_error_to_diag(const struct compiled_suite *suite, const struct error *error,
                            struct diag *diag);

/* A copy of the stylesheet with only these units, at a cost that the others do not add to. */
struct value compiled_excerpt(const struct compiled_suite *suite, struct compiled_units units);

#endif
