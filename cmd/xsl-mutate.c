/* Plants faults in a stylesheet, and reports those that its suites miss. */
#include "probe/mutation.h"
#include "suite/depfile.h"

static struct engine_options engine = ENGINE_DEFAULTS;
static struct runner_options tests = {.timeout = -1};
static struct mutation_options mutation = {&engine, &tests};

static const struct command_option options[] = {
    ENGINE_OPTIONS(engine),
    DEPFILE_OPTION(mutation.depfile),
    RUNNER_OPTIONS(tests),
    REPORT_FOCUS_OPTION(tests.report),
    {0},
};

static const struct command command = {
    .name = "xsl-mutate",
    .usage = "[OPTION]... STYLESHEET SUITE...",
    .summary =
        "Plant one small fault at a time in a stylesheet, and report those that no test finds.\n"
        "Each mutant is a test. Without --timeout, the suites' own speed sets the limit.",
    .example = "xsl-mutate price.xsl price.xspec | xtc-text",
    .options = options,
};

static int run(UNUSED void *argument)
{
    return mutation_run(&mutation);
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (operands.count < 2)
        command_usage_error("a stylesheet and at least one suite are needed");
    if (engine.uses_libxslt)
        command_usage_error("mutants need the default engine, not libxslt");
    for (size_t i = 1; i < operands.count; i++) {
        if (strcmp(operands.items[i], "-") == 0)
            command_refuse_terminal_input();
    }

    mutation.stylesheet = operands.items[0];
    mutation.suites = operands.items + 1;
    mutation.suite_count = operands.count - 1;
    stack_run(engine.stack_megabytes, run, NULL);
}
