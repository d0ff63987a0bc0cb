#include "base/text.h"

#include <ctype.h>
#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool text_starts_with(struct text text, struct text prefix)
{
    return text.length >= prefix.length &&
           text_equal((struct text){text.data, prefix.length}, prefix);
}

bool text_ends_with(struct text text, struct text suffix)
{
    return text.length >= suffix.length &&
           text_equal(text_after(text, text.length - suffix.length), suffix);
}

int text_compare(struct text left, struct text right)
{
    size_t common = MIN(left.length, right.length);
    int order = common ? memcmp(left.data, right.data, common) : 0;

    return order ? order : (left.length > right.length) - (left.length < right.length);
}

const char *text_find(struct text text, struct text part)
{
    if (!part.length)
        return text.data ? text.data : "";
    if (text.length < part.length)
        return NULL;

    /* Setting memmem up costs more than a few false starts. */
    for (int tries = 0; tries < 8; tries++) {
        const char *start = memchr(text.data, *part.data, text.length - part.length + 1);

        if (!start || part.length == 1 || memcmp(start, part.data, part.length) == 0)
            return start;
        text = text_between(start + 1, text_end(text));
    }
    return memmem(text.data, text.length, part.data, part.length);
}

static struct text skip_spaces(struct text text)
{
    while (text.length && char_is_space(text.data[0]))
        text = text_after(text, 1);
    return text;
}

struct text text_trim(struct text text)
{
    text = skip_spaces(text);
    while (text.length && char_is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

bool text_is_blank(struct text text)
{
    return !skip_spaces(text).length;
}

bool text_next_word(struct text *rest, struct text *word)
{
    struct text start = skip_spaces(*rest);
    size_t length = 0;

    while (length < start.length && !char_is_space(start.data[length]))
        length++;

    *word = (struct text){start.data, length};
    *rest = text_after(start, length);
    return length > 0;
}

bool text_next_line(struct text *rest, struct text *line)
{
    if (!rest->length)
        return false;

    const char *newline = memchr(rest->data, '\n', rest->length);
    *line = newline ? text_between(rest->data, newline) : *rest;
    *rest = text_after(*rest, line->length + (newline != NULL));

    if (line->length && line->data[line->length - 1] == '\r')
        line->length--;
    return true;
}

uint64_t text_hash(struct text text)
{
    return XXH3_64bits(text.data, text.length);
}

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
