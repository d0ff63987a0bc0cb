/*
 * Positions of characters in UTF-8. A few landmarks stand in for an index. They are static, so they
 * keep their texts alive, and texts that overlap one are known to share its bytes.
 */
#include "base/memory.h"
#include "base/utf8.h"
#include "xdm/strings.h"

enum {
    SHORT_TEXT = 64,
    LANDMARK_COUNT = 4
};

struct landmark {
    const char *start;
    const char *end;
    size_t length;    /* in characters */
    const char *last; /* the place that was last asked for */
    size_t last_index;
};

static struct landmark landmarks[LANDMARK_COUNT];

static size_t distance(const char *from, const char *to)
{
    return (uintptr_t)from < (uintptr_t)to ? (uintptr_t)to - (uintptr_t)from
                                           : (uintptr_t)from - (uintptr_t)to;
}

static ptrdiff_t characters_between(const char *from, const char *to)
{
    return from < to ? (ptrdiff_t)utf8_length(text_between(from, to))
                     : -(ptrdiff_t)utf8_length(text_between(to, from));
}

static bool is_ascii_around(const struct landmark *landmark, struct text text)
{
    return landmark->length == distance(landmark->start, landmark->end) &&
           (uintptr_t)landmark->start <= (uintptr_t)text.data &&
           (uintptr_t)text_end(text) <= (uintptr_t)landmark->end;
}

/* Moving a landmark to a text that mostly overlaps it costs only the difference. */
static bool try_moving(struct landmark *landmark, struct text text)
{
    const char *end = text_end(text);

    if (distance(landmark->start, text.data) + distance(landmark->end, end) > text.length / 2)
        return false;

    landmark->length +=
        characters_between(text.data, landmark->start) + characters_between(landmark->end, end);
    *landmark = (struct landmark){text.data, end, landmark->length, text.data};
    return true;
}

/* The landmark of exactly this text, or of ASCII around it. */
static struct landmark *landmark_for(struct text text)
{
    static size_t oldest;

    for (struct landmark *known = landmarks; known < landmarks + LANDMARK_COUNT; known++) {
        if ((known->start == text.data && known->end == text_end(text)) ||
            is_ascii_around(known, text))
            return known;
    }

    /* The original stays, since a loop may come back to it. */
    struct landmark *fresh = &landmarks[oldest++ % LANDMARK_COUNT];

    for (size_t age = 0; age < LANDMARK_COUNT; age++) {
        struct landmark copy = landmarks[(oldest + LANDMARK_COUNT - 2 - age) % LANDMARK_COUNT];

        if (try_moving(&copy, text)) {
            *fresh = copy;
            return fresh;
        }
    }

    *fresh = (struct landmark){text.data, text_end(text), utf8_length(text), text.data};
    return fresh;
}

size_t string_length(struct text text)
{
    if (text.length <= SHORT_TEXT)
        return utf8_length(text);

    const struct landmark *landmark = landmark_for(text);

    return is_ascii_around(landmark, text) ? text.length : landmark->length;
}

static const char *step_forward(const char *place, const char *end, size_t count)
{
    /* So many bytes hold at most so many characters. */
    while (count > SHORT_TEXT) {
        const char *stop = place + count;

        while (utf8_is_continuation(*stop))
            stop--;
        count -= utf8_length(text_between(place, stop));
        place = stop;
    }

    for (; count && place < end; count--) {
        do
            place++;
        while (place < end && utf8_is_continuation(*place));
    }
    return place;
}

static const char *step_back(const char *place, size_t count)
{
    while (count)
        count -= !utf8_is_continuation(*--place);
    return place;
}

struct text string_skip(struct text text, size_t count)
{
    const char *end = text_end(text);

    if (count >= text.length)
        return (struct text){end, 0};
    if (count <= SHORT_TEXT)
        return text_between(step_forward(text.data, end, count), end);

    struct landmark *landmark = landmark_for(text);

    if (is_ascii_around(landmark, text))
        return text_after(text, count);
    if (count >= landmark->length)
        return (struct text){end, 0};

    if (count < landmark->last_index / 2)
        landmark->last = step_forward(text.data, end, count);
    else if (count < landmark->last_index)
        landmark->last = step_back(landmark->last, landmark->last_index - count);
    else if (count - landmark->last_index < landmark->length - count)
        landmark->last = step_forward(landmark->last, end, count - landmark->last_index);
    else
        landmark->last = step_back(end, landmark->length - count);
    landmark->last_index = count;
    return text_between(landmark->last, end);
}
