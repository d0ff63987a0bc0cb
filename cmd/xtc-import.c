/* TAP or JUnit XML as a report. */
#include "import/import.h"

static struct runner_options options;
static struct importer importer;
static const char *tool;

static const char *parse_format(const char *argument, void *target)
{
    enum import_format *format = target;

    if (strcmp(argument, "tap") == 0)
        *format = IMPORT_TAP;
    else if (strcmp(argument, "junit") == 0)
        *format = IMPORT_JUNIT;
    else
        return "expected tap or junit";
    return NULL;
}

static const struct command_option option_table[] = {
    {0, "from", "FORMAT", "read tap or junit (by the first character)", .parse = parse_format,
     .target = &importer.format},
    {0, "suite", "NAME", "the name of the suite, with which ids start",
     .string = &importer.suite_name},
    {0, "tool", "NAME", "the program under test, for baselines", .string = &tool},
    REPORT_OPTIONS(options.report),
    {0},
};

static const struct command command = {
    .name = "xtc-import",
    .usage = "[OPTION]... [FILE]...\n[OPTION]... -- COMMAND...",
    .summary = "Turn TAP or JUnit XML into a test report.",
    .example = "xtc-import -- ./driver | xtc-html > report.html",
    .options = option_table,
    .takes_command = true,
};

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (operands.command && operands.count)
        command_usage_error("give files or a command, not both");
    if (!operands.command && !operands.count)
        command_refuse_terminal_input();

    importer.runner = runner_start(&options, (struct report_run){.tool = tool});
    if (operands.command)
        import_command(&importer, operands.command);
    else if (!operands.count)
        import_file(&importer, NULL);
    for (size_t i = 0; i < operands.count; i++)
        import_file(&importer, operands.items[i]);

    int status = runner_finish(importer.runner);
    importer_free(&importer);
    return status;
}
