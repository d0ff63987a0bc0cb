#include "base/suggestion.h"

#include <ctype.h>
#include <sys/param.h>

enum {
    LONGEST_SUGGESTION = 48
};

/* Insertions, deletions, replacements and swaps of neighbours, ignoring ASCII case. */
static size_t edit_distance(struct text from, struct text to)
{
    size_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];

    for (size_t i = 0; i <= from.length; i++) {
        for (size_t j = 0; j <= to.length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }

            const char *left = &from.data[i - 1];
            const char *right = &to.data[j - 1];
            bool differ = tolower((unsigned char)*left) != tolower((unsigned char)*right);

            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && left[0] == right[-1] && left[-1] == right[0])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[from.length][to.length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    struct text offered = text_of(candidate);

    if (offered.length > LONGEST_SUGGESTION || suggestion->word.length > LONGEST_SUGGESTION)
        return;

    size_t distance = edit_distance(suggestion->word, offered);
    if (distance > 1 + suggestion->word.length / 5)
        return;

    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
