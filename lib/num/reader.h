/*
 * A view that slides over a source, less the lines and parts that the rules ignore. It holds a
 * fixed stretch of bytes, or one line where patterns need that. NUM_PADDING NUL bytes follow it.
 */
#ifndef XTC_NUM_READER_H
#define XTC_NUM_READER_H

#include "num/rules.h"
#include "num/source.h"

enum {
    NUM_HISTORY = 120, /* bytes of a line that stay in view behind `at` */
    NUM_LONGEST_TOKEN = 16 * 1024,
    NUM_LONGEST_LINE = 4 * 1024 * 1024 /* that can be held whole */
};

struct num_reader {
    const char *at;
    const char *limit; /* a token that starts before this is whole, with what must follow it */
    const char *end;
    const char *start;
    uint64_t line;  /* of `at`; whoever moves past a line end counts it */
    bool is_binary; /* its first bytes hold a NUL */
    bool failed;    /* `diag` is set, and the view stays empty */
    const char *name;

    /* Private. */
    const struct num_rules *rules;
    struct diag *diag;
    struct num_source *source;
    struct buffer window;
    size_t offset; /* of the first unread byte in the window */
    bool source_ended;
    bool by_line;
    bool rest_differs;
    uint64_t lines_read;
    struct buffer kept;
    struct buffer spare;
};

/* Close it whatever this returns. `diag` also takes later errors. */
bool num_reader_open(struct num_reader *reader, struct num_data data, bool decodes,
                     struct diag *diag);

/* Starts the view. With `by_line` it is always one whole line, ending in LF. */
void num_reader_start(struct num_reader *reader, const struct num_rules *rules, bool by_line);

/* Moves the view on, once `at` has reached `limit`. False when nothing is left. */
bool num_reader_fill(struct num_reader *reader);

/* Moves both readers past the whole lines in which their bytes agree. */
void num_readers_skip_same(struct num_reader *left, struct num_reader *right);

/* The number of bytes from `at` in which two views agree. */
size_t num_readers_common_length(const struct num_reader *left, const struct num_reader *right);

/* Whether this is the last byte of an LF, a CRLF or a lone CR. Without branches, for vectors. */
static inline bool num_is_line_end(const char *at)
{
    return (at[0] == '\n') | ((at[0] == '\r') & (at[1] != '\n') & (at[1] != '\r'));
}

/* The line ends in a text. It may read the byte after it. */
uint64_t num_count_lines(struct text text);

/* Ends the reading with an error, unless one has ended it already. Returns false. */
bool num_reader_fail(struct num_reader *reader, uint64_t line, const char *message);

void num_reader_close(struct num_reader *reader);

#endif
