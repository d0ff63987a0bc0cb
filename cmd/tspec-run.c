/* Runs a tool on the tests that tests.xml files describe. */
#include "base/path.h"
#include "suite/depfile.h"
#include "tspec/corpus.h"
#include "tspec/depend.h"
#include "tspec/run.h"
#include "xml/resolve.h"

static struct runner_options options = RUNNER_DEFAULTS;
static const char *config_path;
static const char *depfile;
static bool updates;

static const struct command command = {
    .name = "tspec-run",
    .usage = "[OPTION]... [DIR]...",
    .summary = "Run a tool on the tests.xml files of folder trees, and write a report.",
    .example = "tspec-run -c gcc.xml tests | xtc-regress regression.xml | xtc-text",
    .options =
        (const struct command_option[]){
            {'c', "config", "FILE", "the tool's adapter (" TSPEC_CONFIG_NAME ")",
             .string = &config_path},
            {0, "update", NULL, "rewrite this tool's exact expectations", .flag = &updates},
            DEPFILE_OPTION(depfile),
            {0, "catalog", "FILE", "resolve URIs through this XML catalog",
             .parse = xml_catalog_option},
            RUNNER_OPTIONS(options),
            {0}},
};

static const char *default_config(const char *first_operand)
{
    const char *beside_tests = heap_adopt(path_join(first_operand, TSPEC_CONFIG_NAME));

    return !path_is_file(TSPEC_CONFIG_NAME) && path_is_file(beside_tests) ? beside_tests
                                                                          : TSPEC_CONFIG_NAME;
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);
    struct runner *runner = runner_start(&options, (struct report_run){0});
    char *const here[] = {(char[]){"."}};
    char *const *paths = operands.count ? operands.items : here;
    struct tspec_corpus corpus = {0};
    struct tspec_config config = {0};
    struct diag diag = {0};

    if (tspec_config_read(&config, config_path ? config_path : default_config(paths[0]), &diag)) {
        runner_describe(runner, (struct report_run){.tool = config.tool});
        tspec_corpus_read(&corpus, paths, operands.count ? operands.count : 1, runner);

        /* What could not be read may share an expected file. */
        if (updates && corpus.is_incomplete)
            diag_warn(NO_PLACE, "nothing is updated until the whole corpus can be read");
        tspec_run(&config, corpus.tests, &options, updates && !corpus.is_incomplete, runner);
        if (depfile)
            tspec_note_dependencies(&config, corpus.tests);
    } else {
        runner_trouble(runner, &diag);
    }

    if (!options.list && !depfile_write(depfile, options.report.output, &diag))
        runner_trouble(runner, &diag);

    int status = runner_finish(runner);
    report_ids_free(&corpus.ids);
    return status;
}
