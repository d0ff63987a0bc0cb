/* Tests a stylesheet on generated documents, against a schema and assertions. */
#include "base/utf8.h"
#include "check/check.h"
#include "probe/coverage.h"
#include "suite/depfile.h"

static struct engine_options engine = ENGINE_DEFAULTS;
static struct runner_options tests = RUNNER_DEFAULTS;
static struct check_options check = {{&engine}, &tests};

static const char *parse_namespace(const char *argument, UNUSED void *target)
{
    const char *equals = strchr(argument, '=');

    if (!equals || !utf8_is_valid(text_of(argument)) ||
        (equals > argument && !utf8_is_ncname(text_between(argument, equals))))
        return "expected PREFIX=URI";

    LIST_ADD(check.trial.namespaces, argument);
    return NULL;
}

static const char *parse_assertion(const char *argument, UNUSED void *target)
{
    LIST_ADD(check.trial.assertions, argument);
    return utf8_is_valid(text_of(argument)) ? NULL : "this is not UTF-8";
}

static const struct command_option options[] = {
    {0, "schema", "FILE", "the schema that results must be valid by",
     .string = &check.trial.schema},
    {0, "assert", "XPATH", "must hold of each result; has $source and $result (repeatable)",
     .parse = parse_assertion},
    {0, "ns", "PREFIX=URI", "declare a prefix; `=URI` sets the default namespace",
     .parse = parse_namespace},
    {0, "input-schema", "FILE", "shrink failing inputs by this schema",
     .string = &check.input_schema},
    ENGINE_ENTRY_OPTIONS(engine),
    ENGINE_OPTIONS(engine),
    DEPFILE_OPTION(check.depfile),
    COVERAGE_OPTIONS(check.covers, tests.report),
    RUNNER_OPTIONS(tests),
    {0},
};

static const struct command command = {
    .name = "xsl-check",
    .usage = "[OPTION]... STYLESHEET [INPUT]...",
    .summary = "Transform the documents that xsd-gen makes, check the results and write a report.",
    .example = "xsd-gen order.xsd | xsl-check order2invoice.xsl --schema invoice.xsd | xtc-text",
    .options = options,
};

static int run(UNUSED void *argument)
{
    return check_run(&check);
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (!operands.count)
        command_usage_error("a stylesheet is needed");
    if (engine.initial_template && engine.initial_mode)
        command_usage_error("only one of --initial-template and --initial-mode can be given");
    if (operands.count == 1)
        command_refuse_terminal_input();

    check.covers = coverage_is_asked(check.covers, &tests.report, &engine);
    check.trial.stylesheet = operands.items[0];
    check.operands = operands.items + 1;
    check.operand_count = operands.count - 1;
    stack_run(engine.stack_megabytes, run, NULL);
}
