/* Thins a column of any length to a few thousand points in flat memory, without losing peaks. */
#ifndef XTC_REPORT_SERIES_H
#define XTC_REPORT_SERIES_H

#include "report/report.h"

/*
 * Starts zeroed. Of each stretch of points it keeps the least and greatest expected and actual
 * value, the largest error, the first failure and the first value that is not finite.
 */
struct series_thinner {
    struct series_stretch *stretches;
    size_t count;
    size_t capacity;
    size_t width; /* points in a full stretch */
    size_t room;  /* points that the last stretch still takes */
    size_t total;
    struct report_point *kept;
};

/* Points come in the order of x. */
void series_add(struct series_thinner *thinner, struct report_point point);

/* The points stay the thinner's, until its next use. */
struct report_series series_result(struct series_thinner *thinner, const char *name);

void series_free(struct series_thinner *thinner);

#endif
