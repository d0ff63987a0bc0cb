#include "tspec/execute.h"

#include <math.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/process.h"
#include "base/shell.h"
#include "tspec/inputs.h"
#include "tspec/normalise.h"

enum {
    LONGEST_CRASH_LINE = 300
};

struct execution {
    const struct tspec_config *config;
    const struct tspec_test *test;
    const struct tspec_command *judged;
    struct template_values values;
    double timeout;
    double started;
    const char *crash; /* the line that shows one */
    struct tspec_outcome outcome;
    struct diag diag;
};

static bool expand(struct execution *run, const struct tspec_template *template,
                   struct string_list *out)
{
    return template_expand(template, &run->values, out) ||
           diag_set(&run->diag, NO_PLACE, "{file}, {name} and {stem} need a test with a file");
}

/* Of a name with a slash: what an earlier stage built, else the file beside the configuration. */
static const char *locate_program(const struct execution *run, const struct tspec_command *command,
                                  const char *name)
{
    if (*name == '/' || !strchr(name, '/'))
        return name;

    const char *built = heap_adopt(path_join(run->values.scratch, name));
    if (command != run->config->commands.items && path_is_file(built))
        return name;
    return heap_adopt(path_absolute(heap_adopt(path_join(run->config->folder, name))));
}

static bool expand_command(struct execution *run, const struct tspec_command *command,
                           struct string_list *words)
{
    struct buffer line = HEAP_BUFFER;

    LIST_EACH (word, command->words) {
        if (!expand(run, word, words))
            return false;
    }
    if (!words->count)
        return diag_set(&run->diag, NO_PLACE, "the command is empty for this test");

    words->items[0] = locate_program(run, command, words->items[0]);
    HEAP_ADD(*words, NULL);
    shell_add_words(&line, (char *const *)words->items);
    run->outcome.command = heap_string(
        template_replace(buffer_text(&line), text_of(run->values.scratch), TEXT("{scratch}")));
    return true;
}

static bool expand_environment(struct execution *run, struct string_list *settings)
{
    HEAP_ADD(*settings, "LC_ALL=C.UTF-8");
    HEAP_ADD(*settings, "LANGUAGE");
    HEAP_ADD(*settings, heap_printf("TMPDIR=%s", run->values.scratch));
    HEAP_ADD(*settings, heap_printf("PWD=%s", run->values.scratch));

    LIST_EACH (variable, run->config->variables) {
        struct string_list value = {0};

        if (variable->is_removed) {
            HEAP_ADD(*settings, variable->name);
            continue;
        }
        if (!expand(run, &variable->value, &value))
            return false;

        HEAP_ADD(*settings, heap_printf("%s=%s", variable->name, value.items[0]));
        /* The program is looked up in the worker's own PATH. */
        if (strcmp(variable->name, "PATH") == 0)
            setenv("PATH", value.items[0], true);
    }
    return true;
}

static const char *line_around(struct text text, struct text part)
{
    const char *start = part.data;
    const char *end = part.data;

    while (start > text.data && start[-1] != '\n' && part.data - start < LONGEST_CRASH_LINE)
        start--;
    while (end < text_end(text) && *end != '\n' && end - part.data < LONGEST_CRASH_LINE)
        end++;
    return heap_string(text_between(start, end));
}

static void look_for_crash(void *context, struct text output)
{
    struct execution *run = context;

    LIST_EACH (pattern, run->config->crashes) {
        if (!output.length || run->crash || run->diag.message)
            return;

        struct regex_scan scan = regex_scan(*pattern, output);
        struct text match;

        if (regex_scan_next(&scan, &match, 1, &run->diag) == REGEX_MATCH)
            run->crash = line_around(output, match);
    }
}

static bool keep_stream(struct execution *run, enum tspec_stream stream,
                        const struct process_capture *capture)
{
    struct tspec_outcome *outcome = &run->outcome;

    outcome->streams[stream] = buffer_text(&capture->bytes);
    outcome->is_cut[stream] = capture->omitted > 0;
    look_for_crash(run, outcome->streams[stream]);
    return tspec_normalise(run->config, &run->values, &outcome->streams[stream], &run->diag);
}

static bool keep_output(struct execution *run, const struct process_result *result)
{
    struct tspec_outcome *outcome = &run->outcome;
    struct buffer both = HEAP_BUFFER;

    if (!keep_stream(run, STREAM_OUT, &result->out) ||
        !keep_stream(run, STREAM_ERROR, &result->err))
        return false;

    buffer_add(&both, outcome->streams[STREAM_OUT]);
    if (both.length && outcome->streams[STREAM_ERROR].length && both.data[both.length - 1] != '\n')
        buffer_add_char(&both, '\n');
    buffer_add(&both, outcome->streams[STREAM_ERROR]);

    outcome->streams[STREAM_BOTH] = buffer_text(&both);
    outcome->is_cut[STREAM_BOTH] = outcome->is_cut[STREAM_OUT] || outcome->is_cut[STREAM_ERROR];
    return !run->diag.message;
}

static bool run_command(struct execution *run, const struct tspec_command *command,
                        struct process_status *status)
{
    struct process_request request = {.folder = run->values.scratch,
                                      .capture_limit = run->config->output_limit,
                                      .inspect = look_for_crash,
                                      .context = run};
    struct string_list words = {0};
    struct process_result result;

    if (!expand_command(run, command, &words) || !expand_environment(run, &request.settings))
        return false;

    request.arguments = words.items;
    if (run->timeout > 0)
        request.timeout = fmax(run->started + run->timeout - process_clock(), 1e-6);
    if (command == run->judged) {
        request.input = run->test->description->standard_input.text;
        request.input_path = tspec_content_path(run->test, run->test->description->standard_input);
    }
    if (request.input_path && path_is_folder(request.input_path))
        return diag_set(&run->diag, FILE_PLACE(request.input_path), "stdin cannot be a folder");

    bool ran = process_run(&request, &result, &run->diag) && keep_output(run, &result);
    *status = result.status;
    if (status->end == PROCESS_TIMED_OUT)
        status->seconds = run->timeout;
    process_result_free(&result);
    return ran;
}

static void conclude(struct execution *run, const struct tspec_command *command,
                     struct process_status status, enum report_status verdict, const char *remark)
{
    struct buffer message = HEAP_BUFFER;

    if (run->config->commands.count > 1)
        buffer_printf(&message, "at the %s stage, ", tspec_stage_names[command->stage]);
    buffer_printf(&message, "%s ", run->config->tool);
    process_describe(status, &message);
    buffer_add_string(&message, remark);

    run->outcome.status = verdict;
    run->outcome.message = buffer_string(&message);
}

static const char *remark_on_failure(int wanted)
{
    if (wanted == TSPEC_ANY_REJECTION)
        return ": it accepted what it should reject";
    return wanted ? heap_printf(" instead of %d", wanted) : ": it rejected what it should accept";
}

static void judge(struct execution *run, const struct tspec_command *command,
                  struct process_status status)
{
    int wanted = command == run->judged ? run->test->description->status : 0;
    bool has_exited = status.end == PROCESS_EXITED;
    bool has_rejected = has_exited && command->rejects[status.code];

    if (run->crash) {
        struct text line = text_of(run->crash);

        tspec_normalise(run->config, &run->values, &line, &run->diag);
        conclude(run, command, status, STATUS_ERROR,
                 heap_printf(", and its output shows a crash: %.*s", TEXT_ARG(line)));
    } else if (!has_exited) {
        conclude(run, command, status, STATUS_ERROR, "");
    } else if (wanted == TSPEC_ANY_REJECTION ? has_rejected : status.code == wanted) {
        run->outcome.status = STATUS_PASS;
    } else if (has_rejected || status.code == 0) {
        conclude(run, command, status, STATUS_FAIL, remark_on_failure(wanted));
    } else {
        conclude(run, command, status, STATUS_ERROR, ", which is not in its reject list");
    }
}

/* In a variable, or in a command that this test runs. */
static bool uses(const struct execution *run, enum placeholder placeholder)
{
    LIST_EACH (variable, run->config->variables) {
        if (template_uses(&variable->value, placeholder))
            return true;
    }

    for (const struct tspec_command *command = run->config->commands.items; command <= run->judged;
         command++) {
        LIST_EACH (word, command->words) {
            if (template_uses(word, placeholder))
                return true;
        }
    }
    return false;
}

/* A tool may find what is written into its scratch folder by itself, but no other file. */
static bool has_unseen_file(const struct execution *run)
{
    static const enum placeholder ways[] = {PLACEHOLDER_FILES, PLACEHOLDER_FILE, PLACEHOLDER_NAME,
                                            PLACEHOLDER_STEM, PLACEHOLDER_FOLDER};
    const struct tspec_case *description = run->test->description;

    if (description->standard_input.file)
        return false;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (uses(run, ways[i]))
            return false;
    }

    LIST_EACH (input, description->inputs) {
        if (input->kind == INPUT_FILE || input->kind == INPUT_FILTER)
            return true;
    }
    return false;
}

/* A tool that is not told of its input would accept, or reject, every test alike. */
static bool passes_inputs(struct execution *run)
{
    if (run->values.arguments.count && !uses(run, PLACEHOLDER_ARGS))
        return diag_set(&run->diag, NO_PLACE,
                        "the test has an <arg>, but the command has no {args}");
    if (has_unseen_file(run))
        return diag_set(&run->diag, NO_PLACE,
                        "the test has a <file>, but the command has no {files}");
    return true;
}

static void run_stages(struct execution *run)
{
    struct process_status status;

    for (const struct tspec_command *command = run->config->commands.items;
         command <= run->judged && run_command(run, command, &status); command++) {
        judge(run, command, status);
        if (run->outcome.status != STATUS_PASS)
            return;
    }
}

struct tspec_outcome tspec_execute(const struct tspec_config *config, const struct tspec_test *test,
                                   const char *scratch, double timeout)
{
    const struct tspec_case *description = test->description;
    struct buffer source = HEAP_BUFFER;
    struct execution run = {
        .config = config,
        .test = test,
        .judged = tspec_judged_command(config, description),
        .values = {.arguments = description->arguments, description->suite->folder, scratch},
        .timeout = timeout,
        .started = process_clock(),
    };

    if (tspec_prepare_inputs(config, test, &run.values, &source, &run.diag) && passes_inputs(&run))
        run_stages(&run);

    run.outcome.source = (struct text){source.data, source.length};
    if (run.diag.message) {
        run.outcome.status = STATUS_ERROR;
        run.outcome.message = tspec_take_message(&run.diag);
    }
    return run.outcome;
}

const char *tspec_take_message(struct diag *diag)
{
    const char *file = diag->file ? heap_adopt(path_for_display(diag->file)) : NULL;
    const char *line = diag->line ? heap_printf(":%u", diag->line) : "";
    const char *message = file ? heap_printf("%s%s: %s", file, line, diag->message)
                               : heap_string(text_of(diag->message));

    diag_free(diag);
    return message;
}
