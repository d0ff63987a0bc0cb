/* Finds the tests.xml files of folder trees, and reads their tests in a fixed order. */
#ifndef XTC_TSPEC_CORPUS_H
#define XTC_TSPEC_CORPUS_H

#include "report/runner.h"
#include "tspec/suite.h"

/* Keep it where the collector sees it. Free `ids` after the last use of the tests. */
struct tspec_corpus {
    struct tspec_tests tests;
    struct report_ids ids;
    bool is_incomplete; /* something could not be read */
};

/*
 * Each path is a folder or a file; one that is named twice is read once. What cannot be read is
 * trouble for the runner, and the rest is still read.
 */
void tspec_corpus_read(struct tspec_corpus *corpus, char *const *paths, size_t count,
                       struct runner *runner);

#endif
