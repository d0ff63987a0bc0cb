/* Tells regressions from known failures. */
#include "baseline/filter.h"

static struct report_options options;
static bool updates;

static const struct command command = {
    .name = "xtc-regress",
    .usage = "[OPTION]... BASELINE [REPORT]...",
    .summary = "Mark the known failures in test reports, so that only regressions fail.",
    .example = "tspec-run tests | xtc-regress regression.xml | xtc-text",
    .options =
        (const struct command_option[]){
            {0, "update", NULL, "create or rewrite the baseline", .flag = &updates},
            REPORT_READER_OPTIONS(options),
            {0},
        },
};

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);
    struct diag diag = {0};

    if (!operands.count || strcmp(operands.items[0], "-") == 0)
        command_usage_error("name the baseline's file");
    if (operands.count == 1)
        command_refuse_terminal_input();

    struct report_output *output = report_output_open(&options, &diag);
    if (!output)
        return command_trouble(&diag);

    struct baseline_request request = {
        .path = operands.items[0],
        .updates = updates,
        .options = &options,
        .reports = operands.items + 1,
        .report_count = operands.count - 1,
    };

    baseline_filter(&request, output);
    return report_output_finish(output);
}
