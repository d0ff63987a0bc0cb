/* A parsed test script, as tg-script(5) describes it. */
#ifndef XTC_TG_SCRIPT_H
#define XTC_TG_SCRIPT_H

#include "base/arena.h"
#include "tg/parts.h"

enum tg_language {
    TG_ADA,
    TG_C
};

enum tg_path {
    TG_NORMAL,
    TG_EXCEPTION,
    TG_SIGNAL,
    TG_EXIT
};

struct tg_clause {
    unsigned line;
    enum tg_path path;
    const char *operand;       /* the exception, signal or status */
    const char *spelling;      /* of the path in the driver's output */
    struct tg_chunk predicate; /* its line is 0 when there is none */
};

typedef LIST(struct tg_chunk) tg_chunks;

/* A test case, or a code part. */
struct tg_step {
    size_t number; /* 0 for a code part */
    unsigned line;
    struct text title;
    tg_chunks define;
    tg_chunks prepare;
    struct tg_chunk body; /* the test call, or the code */
    LIST(struct tg_clause) clauses;
    const char *expected; /* the different paths of the clauses, between bars */
    tg_chunks cleanup;
};

struct tg_exception {
    const char *name;
    unsigned line;
};

/* Set the first two; the rest starts zeroed. */
struct tg_script {
    const char *file;
    enum tg_language language;

    bool stops_on_failure;
    bool stops_on_error;
    tg_chunks context;
    LIST(struct tg_exception) exceptions;
    tg_chunks define;
    LIST(struct tg_step) steps;
    size_t case_count;

    struct tg_parts parts;
    struct arena arena;
};

/* Warnings go to stderr. The source must outlive the script. Free it either way. */
bool tg_script_parse(struct tg_script *script, struct text source, struct diag *diag);
void tg_script_free(struct tg_script *script);

#endif
