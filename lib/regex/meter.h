/*
 * Watches a search through PCRE2's callouts. PCRE2's own limit starts afresh at every position and
 * overlooks runs of one class, so it does not bound the whole. Only lib/regex uses this.
 */
#ifndef XTC_REGEX_METER_H
#define XTC_REGEX_METER_H

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/buffer.h"

enum {
    REGEX_MOST_MEMORY = 1 << 30
};

/* Where the searches of one scan have been. A zeroed one has no room. */
struct regex_visits {
    struct buffer *places; /* by a callout's offset in the program: a bit for each position */
    size_t place_count;
    size_t size;
    uint64_t serial; /* tells the scans apart */
};

/* Empties them, for a program whose source has this length, and gives them a new serial. */
void regex_visits_start(struct regex_visits *visits, size_t source_length);

/* The next search starts here, where the last match may have ended rather than failed. */
void regex_visits_forget(struct regex_visits *visits, size_t position);

void regex_visits_free(struct regex_visits *visits);

/*
 * Each step adds to a debt, and each byte that the start of the search moves on pays some of it
 * off. So linear work never owes much, and a runaway is stopped as soon in a long subject.
 */
struct regex_meter {
    size_t debt;
    size_t most_debt;
    size_t steps_a_byte;
    size_t start;
    size_t position;             /* at the last callout */
    struct regex_visits *visits; /* may be NULL */
};

/* A callout for a meter. It ends a search with PCRE2_ERROR_MATCHLIMIT or _NOMEMORY. */
int regex_meter_step(pcre2_callout_block *block, void *state);

#endif
