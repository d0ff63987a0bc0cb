/* What some reports showed of each test, and how much of each tool's tests they cover. */
#ifndef XTC_BASELINE_SURVEY_H
#define XTC_BASELINE_SURVEY_H

#include "baseline/baseline.h"

/* It lives in the heap. */
struct survey {
    struct table tests;  /* to a baseline_entry with the worst status: pass, fail, error or skip */
    struct table suites; /* those that had a test */
    struct table tools;  /* to whether a run was partial */
    bool is_whole;       /* the user says that no suite was left out */
};

struct survey survey_start(bool is_whole);
void survey_add(struct survey *survey, const struct report_event *event);

/* Whether the reports should have held a listed test, and do not. */
bool survey_misses(const struct survey *survey, const struct baseline_entry *entry);

/* The part of an id before `::`. */
const char *survey_suite_of(const char *id);

/* Brings the baseline at `path` in line with the survey, and lists the changes on stderr. */
bool survey_update(const struct survey *survey, const char *path, struct diag *diag);

#endif
