/* Cuts a test script into parts: a keyword in column 1, and the indented lines that follow it. */
#ifndef XTC_TG_PARTS_H
#define XTC_TG_PARTS_H

#include "base/diag.h"
#include "base/list.h"

/* Those of a test case stand in their order there. */
enum tg_keyword {
    TG_FAIL_HANDLING,
    TG_ERROR_HANDLING,
    TG_CONTEXT,
    TG_EXCEPTIONS,
    TG_CODE,
    TG_TITLE,
    TG_DEFINE,
    TG_PREPARE,
    TG_TEST,
    TG_PASS,
    TG_CLEANUP,
    TG_UNKNOWN,
    TG_NO_KEYWORD /* the first part: what precedes all keywords */
};

extern const char *const tg_keyword_names[TG_UNKNOWN];

/* Code that starts in column 1 of a line. Spaces stand for what is not code. */
struct tg_chunk {
    struct text text;
    unsigned line;
};

struct tg_part {
    enum tg_keyword keyword;
    struct text word; /* in the source: the keyword as written, or the whole line of a title */
    struct tg_chunk chunk;
};

/* Starts zeroed. The chunks point into `copy`, which is as long as the source. */
struct tg_parts {
    LIST(struct tg_part) list;
    struct buffer copy;
};

/* The source must outlive the parts. Free them either way. */
bool tg_parts_read(struct tg_parts *parts, struct text source, const char *file, struct diag *diag);
void tg_parts_free(struct tg_parts *parts);

/* What follows the stars of a title. All three lie in the source. */
struct tg_title {
    struct text label;  /* "(17)"; empty when there is none, where it would stand */
    struct text digits; /* "17" */
    struct text text;
};

struct tg_title tg_title_of(const struct tg_part *part);

/* Takes letters, digits and underscores off `rest`. */
struct text tg_take_word(struct text *rest);

/* Compares in any letter case. */
bool tg_word_is(struct text word, const char *expected);

#endif
