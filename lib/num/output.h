/* Shows the results of comparisons as text or as a report, and gives the exit status. */
#ifndef XTC_NUM_OUTPUT_H
#define XTC_NUM_OUTPUT_H

#include "base/outfile.h"
#include "base/process.h"
#include "num/compare.h"
#include "report/ids.h"
#include "report/runner.h"

struct num_output_options {
    struct runner_options runner;
    bool report;
    bool verbose;
    unsigned long most_shown;
    const char *title;
};

/* Those of this process. */
extern struct num_output_options num_output_options;

/* For `writes_data` in a `struct command`. */
bool num_output_is_text(struct operands operands);

// clang-format off
/* Rows for a table of `struct command_option`. */
#define NUM_OUTPUT_OPTIONS(options)                                                                \
    {'n', "show", "N", "show the first N differences (10)", .count = &(options).most_shown},       \
    {'v', "verbose", NULL, "sum up a match too", .flag = &(options).verbose},                      \
    {'q', "quiet", NULL, "give only the status", .flag = &(options).runner.report.quiet},          \
    {0, "report", NULL, "write a report instead of text", .flag = &(options).report},              \
    {0, "title", "TEXT", "name the test in the report", .string = &(options).title},               \
    {'o', "output", "FILE", "write to FILE", .string = &(options).runner.report.output,            \
     .names_report = true},                                                                        \
    {0, "exit-zero", NULL, "exit 0 on differences (trouble is still 2)",                           \
     .flag = &(options).runner.report.exit_zero}
// clang-format on

struct num_output {
    struct report_ids ids;
    struct runner *runner; /* NULL for text */
    struct outfile file;
    struct buffer first_failure;
    size_t failures;
    bool has_trouble;
};

void num_output_start(struct num_output *output);

/*
 * Adds a test, with its status from `result`; with none it has its own status and message.
 * `heading` names it in text, and may be NULL.
 */
void num_output_add(struct num_output *output, struct report_test test, struct num_result *result,
                    const char *heading);

/* Adds the test as an error, unless the program succeeded. Returns whether it did. */
bool num_output_heed(struct num_output *output, struct report_test test, const char *program,
                     struct process_status status);

/* Frees the diagnostic. */
void num_output_trouble(struct num_output *output, struct diag *diag);

int num_output_finish(struct num_output *output);

#endif
