/* Instances of an XML Schema that cover it systematically. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/outfile.h"
#include "instance/batch.h"
#include "instance/plan.h"
#include "report/runner.h"
#include "suite/depfile.h"
#include "xdm/stack.h"
#include "xml/resolve.h"

enum {
    SHOWN_SHORTFALLS = 5
};

static struct grammar_options grammar_options;
static struct generator_options options;
static struct batch_options batch = {.grammar = &grammar_options};
static struct runner_options shards;
static const char *folder;
static const char *depfile;
static bool has_strategy;
static bool counts;
static bool prints;
static bool prints_one;
static bool prints_plan;
static bool is_quiet;

static const char *parse_strategy(const char *argument, UNUSED void *target)
{
    has_strategy = true;
    for (options.strategy = 0; options.strategy < STRATEGY_COUNT; options.strategy++) {
        if (strcmp(argument, strategy_names[options.strategy]) == 0)
            return NULL;
    }
    return "expected each, pairwise, all or weighted";
}

static const char *parse_number(const char *argument, UNUSED void *target)
{
    bool is_percent = text_ends_with(text_of(argument), TEXT("%"));
    char *end;

    errno = 0;
    options.percent = is_percent ? strtod(argument, &end) : 0;
    options.count = is_percent ? 0 : (uint64_t)strtoll(argument, &end, 10);

    if (!char_is_digit(*argument) || errno || end[is_percent] || options.percent > 100 ||
        (!options.count && options.percent <= 0))
        return "expected a count from 1, or a percentage up to 100%";
    return NULL;
}

static const char *parse_max_occurs(const char *argument, UNUSED void *target)
{
    char *end;

    grammar_options.max_occurs = strtoul(argument, &end, 10);
    if (*end || !grammar_options.max_occurs || grammar_options.max_occurs >= GRAMMAR_IMPOSSIBLE)
        return "expected a number from 1 to 999999";
    return NULL;
}

static const struct command command = {
    .name = "xsd-gen",
    .usage = "[OPTION]... [SCHEMA]",
    .summary = "Generate documents that cover an XML Schema, as a tar stream.",
    .example = "xsd-gen order.xsd | xsl-check order2invoice.xsl --schema invoice.xsd | xtc-text",
    .options =
        (const struct command_option[]){
            {0, "root", "NAME", "the root element", .string = &grammar_options.root},
            {0, "strategy", "NAME", "each (the default), pairwise, all or weighted",
             .parse = parse_strategy},
            {'n', "number", "COUNT", "how many; or a percentage of all, such as 5%",
             .parse = parse_number},
            {0, "invalid", NULL, "make documents with one fault each",
             .flag = &options.wants_invalid},
            {0, "valid", NULL, "with --invalid, make the valid ones too",
             .flag = &options.wants_valid},
            {0, "max-occurs", "N", "repeat nothing more than N times (unbounded: 3)",
             .parse = parse_max_occurs},
            {0, "seed", "N", "vary the values and the random choices (0)",
             .count = &grammar_options.seed},
            {0, "shard", "K/N", "make the Kth of N parts", .parse = runner_parse_shard,
             .target = &shards},
            {0, "plan", "FILE", "use the weights and values in this plan", .string = &batch.plan},
            {0, "values", "FILE", "take values from a document or a CSV file (repeatable)",
             .strings = &batch.values},
            {'d', "directory", "DIR", "write files into DIR", .string = &folder},
            {'o', "output", "FILE", "write to FILE", .string = &batch.path},
            {0, "tspec", NULL, "add a tests.xml for tspec-run", .flag = &batch.has_tests},
            {0, "print", NULL, "write the documents as text, to be read", .flag = &prints},
            {0, "one", NULL, "write only the first document", .flag = &prints_one},
            {0, "count", NULL, "write only how many there will be", .flag = &counts},
            {0, "print-plan", NULL, "write only a plan to edit", .flag = &prints_plan},
            {'q', "quiet", NULL, "leave out the summary", .flag = &is_quiet},
            DEPFILE_OPTION(depfile),
            XML_OPTIONS,
            {0},
        },
};

static void check_output_options(void)
{
    if (!!folder + prints + prints_one + counts + prints_plan > 1)
        command_usage_error(
            "only one of -d, --print, --one, --count and --print-plan can be given");
    if (folder && batch.path)
        command_usage_error("only one of -d and -o can be given");
    if (batch.has_tests && (prints || prints_one))
        command_usage_error("--tspec needs an archive or -d");
}

static void settle_strategy(void)
{
    if (!has_strategy && (options.count || options.percent > 0))
        options.strategy = STRATEGY_WEIGHTED;
    if (options.percent > 0 && options.strategy != STRATEGY_WEIGHTED)
        command_usage_error("a percentage needs --strategy weighted");
    if (prints_one && (shards.shard || (options.wants_valid && options.wants_invalid)))
        command_usage_error("--one cannot go with --shard, nor with both --valid and --invalid");
    if (prints_one)
        options =
            (struct generator_options){options.strategy, 1, .wants_invalid = options.wants_invalid};
    if (options.strategy == STRATEGY_WEIGHTED && !options.count && options.percent <= 0 &&
        !prints_plan)
        command_usage_error("--strategy weighted needs -n");

    options.wants_valid |= !options.wants_invalid;
    options.shard = shards.shard;
    options.shard_count = shards.shard_count;
}

static void settle_form(void)
{
    if (folder) {
        batch.form = BATCH_FOLDER;
        batch.path = folder;
    } else if (prints || prints_one) {
        batch.form = prints ? BATCH_READABLE : BATCH_BARE;
    } else if (!counts && !prints_plan && !batch.path && isatty(STDOUT_FILENO)) {
        command_usage_error("not writing an archive to a terminal; use --print, -d or a pipe");
    }
}

static struct grammar *read_grammar(const char *operand, struct diag *diag)
{
    const struct xsd_schema *schema = xsd_schema_read(operand, diag);

    grammar_options.supply = supply_new();
    if (!schema || (batch.plan && !plan_read(grammar_options.supply, batch.plan, diag)))
        return NULL;

    LIST_EACH (path, batch.values) {
        if (!supply_read_values(grammar_options.supply, schema, *path, diag))
            return NULL;
    }
    return grammar_build(schema, &grammar_options, diag);
}

static bool write_plan(const struct grammar *grammar, struct diag *diag)
{
    struct outfile output;

    if (!outfile_open(&output, batch.path, diag))
        return false;

    plan_write(grammar, output.stream);
    return outfile_commit(&output, diag);
}

static bool write_count(struct generator *generator, struct diag *diag)
{
    uint64_t count;

    return generator_count(generator, &count, diag) &&
           outfile_write(batch.path,
                         text_of(heap_printf("%s%" PRIu64 "\n",
                                             count == COUNTLESS ? "at least " : "", count)),
                         diag);
}

static void summarize(const struct generator *generator)
{
    const struct grammar *grammar = generator->grammar;
    struct buffer coverage = HEAP_BUFFER;

    for (size_t i = 0; i < grammar->shortfalls.count && i < SHOWN_SHORTFALLS; i++)
        diag_warn(grammar->shortfalls.items[i].place, "not exercised: %s",
                  grammar->shortfalls.items[i].message);
    if (grammar->shortfalls.count > SHOWN_SHORTFALLS)
        diag_warn(NO_PLACE, "%zu more are not exercised; the manifest lists all",
                  grammar->shortfalls.count - SHOWN_SHORTFALLS);

    coverage_summarize(generator->coverage, &coverage);
    if (options.wants_valid)
        fprintf(stderr, "xsd-gen: %" PRIu64 " valid; coverage: %s\n", generator->valid_count,
                buffer_string(&coverage));
    if (options.wants_invalid)
        fprintf(stderr, "xsd-gen: %" PRIu64 " invalid, with one fault each\n",
                generator->invalid_count);
}

static bool generate(struct grammar *grammar, struct diag *diag)
{
    struct generator *generator = generator_new(grammar, options, diag);

    if (!generator)
        return false;
    if (counts)
        return write_count(generator, diag);
    if (!batch_write(generator, batch, diag))
        return false;

    if (!is_quiet && !prints_one)
        summarize(generator);
    return true;
}

static int run(void *operand)
{
    struct diag diag = {0};
    struct grammar *grammar = read_grammar(operand, &diag);

    if (!grammar || !depfile_write(depfile, batch.path, &diag) ||
        !(prints_plan ? write_plan(grammar, &diag) : generate(grammar, &diag)))
        return command_trouble(&diag);
    return command_finish(EXIT_WELL);
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (operands.count > 1)
        command_usage_error("only one schema can be given");
    if (!operands.count)
        command_refuse_terminal_input();

    check_output_options();
    settle_strategy();
    settle_form();
    stack_run(STACK_DEFAULT_MEGABYTES, run, operands.count ? operands.items[0] : NULL);
}
