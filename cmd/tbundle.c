/* Reports and files to a tarball, and back. */
#include <stdlib.h>
#include <unistd.h>

#include "bundle/extract.h"
#include "render/bundle.h"
#include "xml/resolve.h"

static struct report_options options;
static const char *format_name;
static const char *folder;
static unsigned long most_mebibytes = 1024;
static bool lists;
static bool extracts;
static bool verifies;

/* Until the operands are read, only stdin is known to be a report. The old bundle may hold one. */
static bool may_hold_no_report(struct operands operands)
{
    bool reads_stdin = !operands.count;

    for (size_t i = 0; i < operands.count; i++)
        reads_stdin |= strcmp(operands.items[i], "-") == 0;
    return lists || extracts || verifies || !(reads_stdin || bundle_holds_report(options.output));
}

static const struct command command = {
    .name = "tbundle",
    .usage = "[OPTION]... [-o BUNDLE] [REPORT|FILE|DIR]...\n"
             "-t [BUNDLE]\n"
             "-x [BUNDLE] [-C DIR] [--max-size MIB]\n"
             "--verify [BUNDLE]...",
    .summary = "Pack test reports, with their HTML and JUnit forms, and files into an archive.",
    .example = "tspec-run tests | tbundle -o results.tar.zst - logs",
    .writes_data = may_hold_no_report,
    .options =
        (const struct command_option[]){
            {0, "format", "NAME", "tar, gz, xz, zst or zip (by the suffix of -o)",
             .string = &format_name},
            {0, "allow-read", "DIR", "let reports bring files from below DIR",
             .parse = xml_allow_read_option},
            REPORT_READER_OPTIONS(options),
            {'t', "list", NULL, "list the members", .flag = &lists},
            {'x', "extract", NULL, "unpack the members", .flag = &extracts},
            {'C', "directory", "DIR", "unpack into DIR", .string = &folder},
            {0, "max-size", "MIB", "refuse to unpack more than this (1024)",
             .count = &most_mebibytes},
            {0, "verify", NULL, "check for any damage", .flag = &verifies},
            {0},
        },
};

static bool walk(struct bundle *bundle, struct diag *diag)
{
    const struct manifest_entry *entry;
    struct buffer name = {0};
    int found;

    while ((found = bundle_next(bundle, &entry, diag)) > 0) {
        if (!lists)
            continue;

        name.length = 0;
        report_add_line(&name, text_of(entry->name));
        puts(buffer_string(&name));
    }
    buffer_free(&name);
    return found == 0;
}

static bool examine(const char *operand, struct diag *diag)
{
    uint64_t limit = most_mebibytes >> 40 ? UINT64_MAX : (uint64_t)most_mebibytes << 20;
    struct buffer head = {0};
    struct bundle *bundle = NULL;
    struct input input;

    if (!input_open(&input, operand, diag))
        return false;
    if (bundle_read_head(&input, &head, diag))
        bundle = bundle_open(&input, buffer_text(&head), verifies, diag);

    bool well = bundle && (extracts ? bundle_extract(bundle, folder ? folder : ".", limit, diag)
                                    : walk(bundle, diag));
    if (bundle)
        bundle_close(bundle);
    buffer_free(&head);
    input_close(&input);
    return well;
}

static int examine_all(struct operands operands)
{
    struct diag diag = {0};
    int status = EXIT_WELL;

    if (lists && extracts)
        command_usage_error("-t and -x exclude each other");
    if (options.output || format_name)
        command_usage_error("-o and --format are only for writing a bundle");
    if (operands.count > 1 && (lists || extracts))
        command_usage_error("-t and -x take one bundle");

    for (size_t i = 0; i < operands.count || i == 0; i++) {
        if (!examine(operands.items[i], &diag))
            status = command_trouble(&diag);
    }
    return command_finish(status);
}

static const struct archive_format *chosen_format(void)
{
    bool to_stdout = !options.output || strcmp(options.output, "-") == 0;
    const struct archive_format *format =
        format_name || to_stdout ? archive_format_named(format_name ? format_name : "tar")
                                 : archive_format_of_path(options.output);

    if (to_stdout && isatty(STDOUT_FILENO))
        command_usage_error("an archive is not for a terminal: use -o, or a pipe");
    if (!format && format_name)
        command_usage_error("--format '%s': expected tar, gz, xz, zst or zip", format_name);
    if (!format)
        command_usage_error("the suffix of '%s' names no format: use --format", options.output);
    return format;
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (folder && !extracts)
        command_usage_error("-C is only for -x");
    if (!operands.count)
        command_refuse_terminal_input();

    if (lists || extracts || verifies)
        return examine_all(operands);
    return render_bundle(operands, chosen_format(), &options);
}
