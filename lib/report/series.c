#include "report/series.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_STRETCHES = 512
};

enum feature {
    HIGHEST_EXPECTED,
    LOWEST_EXPECTED,
    HIGHEST_ACTUAL,
    LOWEST_ACTUAL,
    LARGEST_ERROR,
    FAILURE,
    NOT_FINITE,
    FEATURE_COUNT
};

/* For each feature, the first point with the highest score. */
struct series_stretch {
    double scores[FEATURE_COUNT];
    size_t positions[FEATURE_COUNT];
    struct report_point points[FEATURE_COUNT];
};

static inline void offer(struct series_stretch *stretch, enum feature feature, double score,
                         size_t position, const struct report_point *point)
{
    if (score > stretch->scores[feature]) {
        stretch->scores[feature] = score;
        stretch->positions[feature] = position;
        stretch->points[feature] = *point;
    }
}

static void join_pairs(struct series_thinner *thinner)
{
    for (size_t i = 0; i < thinner->count / 2; i++) {
        const struct series_stretch *second = &thinner->stretches[2 * i + 1];
        struct series_stretch joined = thinner->stretches[2 * i];

        for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
            offer(&joined, feature, second->scores[feature], second->positions[feature],
                  &second->points[feature]);
        thinner->stretches[i] = joined;
    }
    thinner->count /= 2;
    thinner->width *= 2;
}

static void begin_stretch(struct series_thinner *thinner)
{
    if (!thinner->width)
        thinner->width = 1;
    if (thinner->count == MOST_STRETCHES)
        join_pairs(thinner);
    if (thinner->count == thinner->capacity) {
        thinner->capacity = thinner->capacity ? 2 * thinner->capacity : 2;
        thinner->stretches =
            xrealloc(thinner->stretches, thinner->capacity * sizeof(*thinner->stretches));
    }

    struct series_stretch *stretch = &thinner->stretches[thinner->count++];
    *stretch = (struct series_stretch){0};
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
        stretch->scores[feature] = -INFINITY;
    thinner->room = thinner->width;
}

void series_add(struct series_thinner *thinner, struct report_point point)
{
    if (!thinner->room)
        begin_stretch(thinner);
    thinner->room--;

    struct series_stretch *stretch = &thinner->stretches[thinner->count - 1];
    size_t position = ++thinner->total;

    if (point.failed)
        offer(stretch, FAILURE, 0, position, &point);
    if (isfinite(point.expected)) {
        offer(stretch, HIGHEST_EXPECTED, point.expected, position, &point);
        offer(stretch, LOWEST_EXPECTED, -point.expected, position, &point);
    }
    if (isfinite(point.actual)) {
        offer(stretch, HIGHEST_ACTUAL, point.actual, position, &point);
        offer(stretch, LOWEST_ACTUAL, -point.actual, position, &point);
    }
    if (isfinite(point.expected) && isfinite(point.actual))
        offer(stretch, LARGEST_ERROR, fabs(point.actual - point.expected), position, &point);
    else
        offer(stretch, NOT_FINITE, 0, position, &point);
}

/* The feature whose point is the first after `position`, or FEATURE_COUNT. */
static enum feature next_feature(const struct series_stretch *stretch, size_t position)
{
    enum feature next = FEATURE_COUNT;

    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (stretch->positions[feature] > position &&
            (next == FEATURE_COUNT || stretch->positions[feature] < stretch->positions[next]))
            next = feature;
    }
    return next;
}

struct report_series series_result(struct series_thinner *thinner, const char *name)
{
    size_t count = 0;

    thinner->kept =
        xrealloc(thinner->kept, (thinner->count * FEATURE_COUNT + 1) * sizeof(*thinner->kept));

    for (size_t i = 0; i < thinner->count; i++) {
        const struct series_stretch *stretch = &thinner->stretches[i];

        for (enum feature feature = next_feature(stretch, 0); feature != FEATURE_COUNT;
             feature = next_feature(stretch, stretch->positions[feature]))
            thinner->kept[count++] = stretch->points[feature];
    }
    return (struct report_series){name, thinner->kept, count, thinner->total};
}

void series_free(struct series_thinner *thinner)
{
    free(thinner->stretches);
    free(thinner->kept);
    *thinner = (struct series_thinner){0};
}
