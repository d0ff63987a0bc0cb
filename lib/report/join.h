/*
 * Makes the shards of a run one run again, with its tests in their original order. Shards are held
 * in memory until the end; all else passes at once. Unless every shard is there exactly once, none
 * is joined, so that the verdict stays what it was.
 */
#ifndef XTC_REPORT_JOIN_H
#define XTC_REPORT_JOIN_H

#include "report/report.h"

struct joiner;

struct joiner *joiner_start(report_handler *handler, void *context) RETURNS_NONNULL;

/* A report_handler for a `struct joiner`. */
void joiner_add(void *context, const struct report_event *event);

/* Passes on what was held, and frees the joiner. */
void joiner_finish(struct joiner *joiner);

#endif
