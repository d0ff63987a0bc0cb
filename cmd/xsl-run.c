/* Runs a compiled suite, or transforms a document. */
#include "base/interrupt.h"
#include "base/outfile.h"
#include "base/uri.h"
#include "probe/coverage.h"
#include "suite/depfile.h"

static struct engine_options engine = ENGINE_DEFAULTS;
static struct runner_options tests = {.timeout = -1}; /* only a suite has a limit by default */
static const char *base;
static const char *depfile;
static bool covers;

static const struct command_option options[] = {
    ENGINE_ENTRY_OPTIONS(engine),
    ENGINE_OPTIONS(engine),
    {0, "base", "PATH", "the file or folder that a piped source comes from", .string = &base},
    DEPFILE_OPTION(depfile),
    COVERAGE_OPTIONS(covers, tests.report),
    RUNNER_OPTIONS(tests),
    REPORT_FOCUS_OPTION(tests.report),
    {0},
};

static bool is_transformation(struct operands operands)
{
    return operands.count >= 2 || engine.initial_template || engine.initial_mode;
}

static const struct command command = {
    .name = "xsl-run",
    .usage = "[OPTION]... [STYLESHEET] < COMPILED-SUITE\n"
             "[OPTION]... STYLESHEET SOURCE\n"
             "[OPTION]... --initial-template NAME STYLESHEET [SOURCE]",
    .summary = "Run a compiled suite and write its report, or transform a document.",
    .example = "xtc-gen price.xspec | xsl-run | xtc-text\n"
               "xsl-run -p currency=EUR price.xsl order.xml",
    .options = options,
    .writes_data = is_transformation,
};

static int run_suite(void *argument)
{
    const struct operands *operands = argument;
    struct runner *runner = runner_start(&tests, (struct report_run){0});
    struct diag diag = {0};
    struct suite_run run = {compiled_suite_read(NULL, &diag), {&engine}, runner, &tests};

    if (operands->count)
        run.program.module_uri = engine_operand_uri(operands->items[0]);

    if (run.suite && covers)
        coverage_run_suite(run);
    else if (run.suite)
        suite_run(&run);
    else
        runner_trouble(runner, &diag);

    if (!tests.list && !depfile_write(depfile, tests.report.output, &diag))
        runner_trouble(runner, &diag);
    return runner_finish(runner);
}

struct transformation_request {
    const char *stylesheet;
    struct transformer_job job;
};

static void compile_and_run(void *argument)
{
    const struct transformation_request *request = argument;
    const char *uri = engine_operand_uri(request->stylesheet);

    transformer_run(transformer_compile(&engine, uri, NULL), &request->job);
}

static int transform(void *argument)
{
    const struct operands *operands = argument;
    struct transformation_request request = {operands->items[0]};
    struct input input = {0};
    struct xml_source source = {.input = &input};
    struct outfile output;
    struct diag diag = {0};

    if (operands->count == 2) {
        if (!input_open(&input, operands->items[1], &diag))
            return command_trouble(&diag);

        if (!input.has_path && base)
            source.uri = heap_adopt(uri_from_place(base));
        request.job.source = &source;
        request.job.parsing = engine.uses_libxslt ? NULL : document_start(&source);
    }

    if (!outfile_open(&output, tests.report.output, &diag))
        return command_trouble(&diag);
    request.job.stream = output.stream;
    request.job.output_uri = heap_adopt(uri_from_path(output.path ? output.path : "./"));

    const struct error *error = error_catch(compile_and_run, &request);
    if (error) {
        outfile_abandon(&output);
        error_print(error);
        return EXIT_TROUBLE;
    }

    if (!outfile_commit(&output, &diag) || !depfile_write(depfile, tests.report.output, &diag))
        return command_trouble(&diag);
    return command_finish(EXIT_WELL);
}

int main(int argc, char **argv)
{
    static struct operands operands;

    operands = command_parse(&command, argc, argv);
    bool transforms = operands.count == 2 || engine.initial_template;

    if (operands.count > 2)
        command_usage_error("one stylesheet and one source at a time");
    if (engine.initial_template && (!operands.count || engine.initial_mode))
        command_usage_error("--initial-template needs a stylesheet, and no --initial-mode");
    if (engine.initial_mode && !transforms)
        command_usage_error("--initial-mode needs a source; `-` is stdin");
    covers = coverage_is_asked(covers, &tests.report, &engine);
    if (transforms && (tests.only.count || tests.list || tests.shard_count || covers))
        command_usage_error(
            "--only, --list, --shard and --coverage are for suites, which take no source");

    if (transforms) {
        interrupt_set_deadline(tests.timeout);
        stack_run(engine.stack_megabytes, transform, &operands);
    }

    if (tests.timeout < 0)
        tests.timeout = (struct runner_options)RUNNER_DEFAULTS.timeout;
    command_refuse_terminal_input();
    stack_run(engine.stack_megabytes, run_suite, &operands);
}
