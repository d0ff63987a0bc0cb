#include "num/output.h"

struct num_output_options num_output_options = {.most_shown = NUM_DEFAULT_SHOWN};

bool num_output_is_text(UNUSED struct operands operands)
{
    return !num_output_options.report;
}

void num_output_start(struct num_output *output)
{
    const struct num_output_options *options = &num_output_options;
    struct diag diag = {0};

    *output = (struct num_output){0};
    if (options->report)
        output->runner = runner_start(&options->runner, (struct report_run){0});
    else if (!outfile_open(&output->file, options->runner.report.output, &diag))
        num_output_trouble(output, &diag);
}

static void write_text(const struct num_output *output, const struct report_test *test,
                       const struct num_result *result, const char *heading)
{
    const struct num_output_options *options = &num_output_options;
    FILE *stream = output->file.stream;

    if (!stream || (options->runner.report.quiet && !options->runner.report.output) ||
        (test->status == STATUS_PASS && !options->verbose))
        return;

    if (heading)
        fprintf(stream, "== %s\n", heading);
    if (result)
        fprintf(stream, "%.*s%.*s", TEXT_ARG(buffer_text(&result->details)),
                TEXT_ARG(buffer_text(&result->summary)));
    else if (heading)
        fprintf(stream, "%.*s\n", TEXT_ARG(test->message));
}

void num_output_add(struct num_output *output, struct report_test test, struct num_result *result,
                    const char *heading)
{
    if (result && !num_output_options.most_shown)
        result->details.length = 0;
    if (result)
        num_result_fill_test(result, &test);
    if (output->runner) {
        runner_add(output->runner, &test);
        return;
    }

    struct text reason;
    write_text(output, &test, result, heading);
    if (test.status != STATUS_PASS && !output->failures++ && text_next_line(&test.message, &reason))
        buffer_printf(&output->first_failure, "%s: %.*s", test.title, TEXT_ARG(reason));
}

bool num_output_heed(struct num_output *output, struct report_test test, const char *program,
                     struct process_status status)
{
    struct buffer message = {0};

    if (process_succeeded(status))
        return true;

    buffer_printf(&message, "%s ", program);
    process_describe(status, &message);
    test.status = STATUS_ERROR;
    test.message = buffer_text(&message);
    num_output_add(output, test, NULL, NULL);
    buffer_free(&message);
    return false;
}

void num_output_trouble(struct num_output *output, struct diag *diag)
{
    output->has_trouble = true;
    if (output->runner)
        runner_trouble(output->runner, diag);
    else if (!num_output_options.runner.report.quiet)
        diag_print(diag);
    diag_free(diag);
}

static int finish_text(struct num_output *output)
{
    const struct report_options *options = &num_output_options.runner.report;
    struct diag diag = {0};

    if (output->file.stream && output->has_trouble)
        outfile_abandon(&output->file);
    else if (output->file.stream && !outfile_commit(&output->file, &diag))
        num_output_trouble(output, &diag);

    if (output->failures > 1)
        buffer_printf(&output->first_failure, " (the first of %zu that fail)", output->failures);
    if (output->failures && !options->quiet)
        fprintf(stderr, "%s: %s\n", command_name(), buffer_string(&output->first_failure));

    if (output->has_trouble)
        return EXIT_TROUBLE;
    return output->failures && !options->exit_zero ? EXIT_FAILED : EXIT_WELL;
}

int num_output_finish(struct num_output *output)
{
    int status = output->runner ? runner_finish(output->runner) : finish_text(output);

    report_ids_free(&output->ids);
    buffer_free(&output->first_failure);
    return status;
}
