/* The numbers in an output as a table, or a template for such outputs. */
#include "base/outfile.h"
#include "num/cut.h"
#include "num/options.h"

static const char *output;
static bool is_flat;
static bool drafts;
static bool is_quiet;

static const struct command_option own_options[] = {
    {0, "flat", NULL, "write one number a line", .flag = &is_flat},
    {0, "draft", NULL, "write a template that the files match", .flag = &drafts},
    {'o', "output", "FILE", "write to FILE", .string = &output},
    {'q', "quiet", NULL, "do not say why the status is 2", .flag = &is_quiet},
    {0}};

static struct command command = {
    .name = "numcut",
    .usage = "[OPTION]... [FILE]\n"
             "[OPTION]... --draft [FILE]...",
    .summary = "Write the numbers in a program's output as a table, or draft a template for it.",
    .example = "numcut --only-lines '^step' run.log > run.tsv"};

static bool convert(const struct num_rules *rules, struct operands operands, struct diag *diag)
{
    struct outfile file;

    if (!outfile_open(&file, output, diag))
        return false;
    if (drafts ? num_draft(rules, operands.items, operands.count, file.stream, diag)
               : num_cut(rules, (struct num_data){operands.items[0]}, is_flat, file.stream, diag))
        return outfile_commit(&file, diag);

    outfile_abandon(&file);
    return false;
}

int main(int argc, char **argv)
{
    static char standard_input[] = "-";

    command.options = num_options_table(own_options, true);

    struct operands operands = command_parse(&command, argc, argv);
    struct num_rules rules = {0};
    struct diag diag = {0};

    if (operands.count > 1 && !drafts)
        command_usage_error("name one file at most");
    if (drafts && is_flat)
        command_usage_error("only one of --draft and --flat can be given");
    if (!operands.count) {
        command_refuse_terminal_input();
        operands.items[operands.count++] = standard_input;
    }

    bool converted = num_options_apply(&rules, &diag) && convert(&rules, operands, &diag);
    if (!converted && !is_quiet)
        diag_print(&diag);

    diag_free(&diag);
    num_rules_free(&rules);
    return converted ? command_finish(EXIT_WELL) : EXIT_TROUBLE;
}
