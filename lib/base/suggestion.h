/* Finds what a misspelt word was meant to be. */
#ifndef XTC_BASE_SUGGESTION_H
#define XTC_BASE_SUGGESTION_H

#include "base/text.h"

/* Set `word`, offer each candidate, and read `best`, which points to one of them. */
struct suggestion {
    struct text word;
    const char *best; /* NULL while no candidate is close */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
