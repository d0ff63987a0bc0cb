/* A store of reference outputs. */
#include "base/suggestion.h"
#include "num/options.h"
#include "oracle/verbs.h"
#include "suite/depfile.h"

/* What a verb takes. */
enum {
    RULES = 1,
    OUTPUT = 2,       /* of a program, in a file or on stdin */
    REPORT = 4,       /* it can write one */
    ALL = 8,          /* --all in place of names */
    FORCE = 16,       /* --force */
    REVISION = 32,    /* --revision */
    PENDING = 64,     /* --pending */
    READS_STDIN = 128 /* when it has no operand */
};

static const struct verb {
    const char *name;
    bool (*run)(struct oracle_call *call);
    size_t fewest_operands;
    size_t most_operands;
    unsigned takes;
} verbs[] = {{"init", NULL, 0, 1, 0},
             {"put", oracle_run_put, 1, 2, RULES | OUTPUT | FORCE},
             {"get", oracle_run_get, 1, 1, REVISION | PENDING},
             {"list", oracle_run_list, 0, SIZE_MAX, PENDING},
             {"check", oracle_run_check, 1, 2, RULES | OUTPUT | REPORT},
             {"review", oracle_run_review, 0, SIZE_MAX, REPORT | ALL},
             {"accept", oracle_run_accept, 1, SIZE_MAX, RULES | ALL | FORCE},
             {"log", oracle_run_log, 0, 1, 0},
             {"verify", oracle_run_verify, 0, 1, REPORT},
             {"prune", oracle_run_prune, 0, SIZE_MAX, FORCE | READS_STDIN},
             {"restore", oracle_run_restore, 1, 1, ALL | REVISION}};

static struct oracle_call call;
static const char *folder;
static const char *depfile;

static const struct command_option own_options[] = {
    {'s', "store", "DIR", "use this store ($TORACLE_STORE, or oracle)", .string = &folder},
    {0, "variant", "WORD", "mean this variant only", .string = &call.variant},
    {'m', "note", "TEXT", "record why, with put and accept", .string = &call.note},
    {0, "revision", "N", "get or restore this version", .count = &call.revision},
    {0, "pending", NULL, "get or list rejected outputs", .flag = &call.pending},
    {0, "all", NULL, "accept all pending outputs, or restore all pruned", .flag = &call.all},
    {'f', "force", NULL, "put, accept or prune in spite of the guards", .flag = &call.force},
    DEPFILE_OPTION(depfile),
    NUM_OUTPUT_OPTIONS(num_output_options),
    {0}};

static struct command command = {
    .name = "toracle",
    .usage = "init [DIR]\n"
             "put|check [OPTION]... NAME [FILE | -- COMMAND...]\n"
             "get [OPTION]... NAME\n"
             "list|review [OPTION]... [NAME]...\n"
             "accept [OPTION]... NAME... | --all\n"
             "log|verify [OPTION]... [NAME]\n"
             "prune [OPTION]... [REPORT]...\n"
             "restore [OPTION]... NAME | --all",
    .summary = "Keep reference outputs with their rules, and check new outputs against them.",
    .example = "toracle init && toracle put -r 1e-6 wave -- ./sim && ./sim | toracle check wave",
    .takes_command = true,
    .writes_data = num_output_is_text};

static const struct verb *find_verb(const char *name)
{
    struct suggestion suggestion = {text_of(name)};

    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        if (strcmp(verb->name, name) == 0)
            return verb;
        suggestion_offer(&suggestion, verb->name);
    }

    if (suggestion.best)
        command_usage_error("there is no verb '%s'; did you mean '%s'?", name, suggestion.best);
    command_usage_error("there is no verb '%s'", name);
}

static void refuse_unless(const struct verb *verb, unsigned takes, bool given, const char *what)
{
    if (given && !(verb->takes & takes))
        command_usage_error("%s does not take %s", verb->name, what);
}

static void check_usage(const struct verb *verb)
{
    size_t count = call.operands.count;
    bool has_command = call.operands.command != NULL;

    refuse_unless(verb, RULES, num_options_given(), "rules");
    refuse_unless(verb, OUTPUT, has_command, "a command");
    refuse_unless(verb, REPORT, num_output_options.report, "--report");
    refuse_unless(verb, ALL, call.all, "--all");
    refuse_unless(verb, FORCE, call.force, "--force");
    refuse_unless(verb, REVISION, call.revision, "--revision");
    refuse_unless(verb, PENDING, call.pending, "--pending");

    if (count + has_command > (call.all ? 0 : verb->most_operands))
        command_usage_error("too many operands for %s", verb->name);
    if (count < verb->fewest_operands && !call.all)
        command_usage_error("%s needs a name%s", verb->name, verb->takes & ALL ? ", or --all" : "");
    if ((verb->takes & OUTPUT && count + has_command == 1) || (verb->takes & READS_STDIN && !count))
        command_refuse_terminal_input();
}

static bool run(const struct verb *verb, struct num_rules *rules)
{
    if (!verb->run)
        return oracle_create(&call.store, call.operands.count ? call.operands.items[0] : folder,
                             &call.diag);
    if (!oracle_open(&call.store, folder, &call.diag) || !num_options_apply(rules, &call.diag))
        return false;

    call.rules = buffer_text(&rules->source);
    return call.output.has_trouble || verb->run(&call);
}

int main(int argc, char **argv)
{
    command.options = num_options_table(own_options, false);
    call.operands = command_parse(&command, argc, argv);
    if (!call.operands.count)
        command_usage_error("name a verb");

    const struct verb *verb = find_verb(*call.operands.items++);
    struct num_rules rules = {0};

    call.operands.count--;
    check_usage(verb);

    num_output_start(&call.output);
    if (!run(verb, &rules))
        num_output_trouble(&call.output, &call.diag);
    if (!depfile_write(depfile, num_output_options.runner.report.output, &call.diag))
        num_output_trouble(&call.output, &call.diag);

    oracle_close(&call.store);
    num_rules_free(&rules);
    return command_finish(num_output_finish(&call.output));
}
