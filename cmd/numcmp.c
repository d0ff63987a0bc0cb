/* Compares an output with its reference, numbers within a tolerance. */
#include "base/path.h"
#include "num/folder.h"
#include "num/options.h"
#include "suite/depfile.h"

static struct string_list excluded;
static const char *depfile;

static const struct command_option own_options[] = {
    {0, "exclude", "GLOB", "leave these files of a folder out", .strings = &excluded},
    DEPFILE_OPTION(depfile),
    NUM_OUTPUT_OPTIONS(num_output_options),
    {0}};

static struct command command = {
    .name = "numcmp",
    .usage = "[OPTION]... EXPECTED [ACTUAL]\n"
             "[OPTION]... EXPECTED -- COMMAND...",
    .summary = "Compare an output with a reference: numbers within a tolerance, the rest as text.",
    .example = "./simulate | numcmp -r 1e-6 -a 1e-12 --ignore-lines '^#' ref/wave.txt",
    .takes_command = true,
    .writes_data = num_output_is_text};

static void compare_files(struct num_comparison comparison, char *const *program,
                          struct num_output *output)
{
    const char *path = comparison.expected.path;
    const char *title = num_output_options.title ? num_output_options.title : path_name(path);
    struct report_test test = report_ids_test(
        &output->ids, report_ids_suite(&output->ids, path, NULL), NULL, title, FILE_PLACE(path));
    struct process_status status = {0};
    struct process_pipe pipe;
    struct num_result result;
    struct diag diag = {0};

    if (program) {
        if (!process_pipe_open(&pipe, program, &diag)) {
            num_output_trouble(output, &diag);
            return;
        }
        comparison.actual = (struct num_data){.input = &pipe.input};
    }

    double started = process_clock();
    bool compared = num_compare(&comparison, &result, &diag);

    if (program)
        status = process_pipe_close(&pipe);
    test.seconds = process_clock() - started;

    if ((!program || num_output_heed(output, test, program[0], status)) && compared)
        num_output_add(output, test, &result, NULL);
    if (!compared)
        num_output_trouble(output, &diag);
    num_result_free(&result);
}

static void compare(const struct num_rules *rules, struct operands operands,
                    struct num_output *output)
{
    const char *expected = operands.items[0];
    const char *actual = operands.count > 1 ? operands.items[1] : "-";
    struct num_comparison comparison = {rules,
                                        {expected},
                                        {actual},
                                        num_output_options.most_shown,
                                        .wants_series = num_output_options.report};

    if (path_is_folder(expected) && !operands.command)
        num_compare_folders(&comparison, &excluded, output);
    else
        compare_files(comparison, operands.command, output);
}

static void check_operands(struct operands operands)
{
    if (!operands.count || operands.count > (operands.command ? 1 : 2))
        command_usage_error("name a reference, then at most one output or command");

    bool reference_is_stdin = strcmp(operands.items[0], "-") == 0;
    bool output_is_stdin =
        operands.count == 2 ? strcmp(operands.items[1], "-") == 0 : !operands.command;

    if (reference_is_stdin && (output_is_stdin || operands.command))
        command_usage_error("the reference and the output cannot both use stdin");
    if (reference_is_stdin || output_is_stdin)
        command_refuse_terminal_input();
}

int main(int argc, char **argv)
{
    command.options = num_options_table(own_options, false);

    struct operands operands = command_parse(&command, argc, argv);
    struct num_rules rules = {0};
    struct num_output output;
    struct diag diag = {0};

    check_operands(operands);
    num_output_start(&output);
    if (num_options_apply(&rules, &diag))
        compare(&rules, operands, &output);
    else
        num_output_trouble(&output, &diag);

    if (!depfile_write(depfile, num_output_options.runner.report.output, &diag))
        num_output_trouble(&output, &diag);

    num_rules_free(&rules);
    return command_finish(num_output_finish(&output));
}
