/* Several reports or shards as one report. */
#include "report/join.h"
#include "report/output.h"
#include "report/reader.h"

static struct report_options options;

static const struct command command = {
    .name = "xtc-merge",
    .usage = "[OPTION]... [REPORT]...",
    .summary = "Join test reports, and the shards of a run, into one report.",
    .example = "xtc-merge --complete shard-*.xml -o report.xml",
    .options = (const struct command_option[]){REPORT_READER_OPTIONS(options), {0}},
};

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);
    struct diag diag = {0};

    if (!operands.count)
        command_refuse_terminal_input();

    struct report_output *output = report_output_open(&options, &diag);
    if (!output)
        return command_trouble(&diag);

    struct joiner *joiner = joiner_start(report_output_add, output);
    report_read(operands.items, operands.count, joiner_add, joiner);
    joiner_finish(joiner);
    return report_output_finish(output);
}
