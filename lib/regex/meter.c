#include "regex/meter.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    BYTES_A_STEP = 16, /* in a run of one class, which has no callouts */

    /* What a callout tells PCRE2. */
    GO_ON = 0,
    BACKTRACK = 1
};

void regex_visits_start(struct regex_visits *visits, size_t source_length)
{
    regex_visits_free(visits);
    visits->place_count = source_length + 1;
    visits->places = xcalloc(visits->place_count, sizeof(*visits->places));
}

static unsigned char *byte_of(const struct buffer *bits, size_t position)
{
    return (unsigned char *)bits->data + position / CHAR_BIT;
}

static unsigned bit_of(size_t position)
{
    return 1U << position % CHAR_BIT;
}

void regex_visits_forget(struct regex_visits *visits, size_t position)
{
    for (size_t i = 0; i < visits->place_count; i++) {
        if (position / CHAR_BIT < visits->places[i].length)
            *byte_of(&visits->places[i], position) &= ~bit_of(position);
    }
}

void regex_visits_free(struct regex_visits *visits)
{
    for (size_t i = 0; i < visits->place_count; i++)
        buffer_free(&visits->places[i]);
    free(visits->places);
    *visits = (struct regex_visits){.serial = visits->serial + 1};
}

/* What has failed from a place and position once will fail again. */
static int visit(struct regex_visits *visits, size_t place, size_t position)
{
    struct buffer *bits = &visits->places[place];

    if (position / CHAR_BIT >= bits->length) {
        size_t missing = position / CHAR_BIT + 1 - bits->length;

        visits->size += missing;
        if (visits->size > REGEX_MOST_MEMORY)
            return PCRE2_ERROR_NOMEMORY;
        buffer_add_repeated(bits, 0, missing);
    }

    if (*byte_of(bits, position) & bit_of(position))
        return BACKTRACK;
    *byte_of(bits, position) |= bit_of(position);
    return GO_ON;
}

static void move_start(struct regex_meter *meter, size_t start)
{
    meter->debt -= MIN(meter->debt, (start - meter->start) * meter->steps_a_byte);
    meter->start = meter->position = start;
}

int regex_meter_step(pcre2_callout_block *block, void *state)
{
    struct regex_meter *meter = state;
    size_t position = block->current_position;
    bool remembers = meter->visits && block->callout_number;
    int verdict = remembers ? visit(meter->visits, block->pattern_position, position) : GO_ON;

    if (block->start_match > meter->start)
        move_start(meter, block->start_match);

    /* First visits are free: the subject has only so many. */
    if (!remembers || verdict == BACKTRACK)
        meter->debt += 1 + (position - MIN(position, meter->position)) / BYTES_A_STEP;
    meter->position = position;
    return meter->debt > meter->most_debt ? PCRE2_ERROR_MATCHLIMIT : verdict;
}
