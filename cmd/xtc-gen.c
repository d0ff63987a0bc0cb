#include "base/command.h"
#include "base/outfile.h"
#include "suite/depfile.h"
#include "suite/generate.h"
#include "xdm/stack.h"
#include "xml/resolve.h"

static const char *output;
static const char *base;
static const char *depfile;

static const struct command_option options[] = {
    {'o', "output", "FILE", "write to FILE", .string = &output},
    {0, "base", "PATH", "the file or folder that a piped suite comes from", .string = &base},
    DEPFILE_OPTION(depfile),
    XML_OPTIONS,
    {0},
};

static const struct command command = {
    .name = "xtc-gen",
    .usage = "[OPTION]... [SUITE]",
    .summary = "Compile an XTC or XSpec suite into an XSLT 3.0 stylesheet.",
    .example = "xtc-gen price.xspec | xsl-run | xtc-html > report.html",
    .options = options,
};

static int generate(void *operand)
{
    struct diag diag = {0};
    struct text stylesheet;

    if (!suite_generate(operand, base, &stylesheet, &diag) ||
        !depfile_write(depfile, output, &diag) || !outfile_write(output, stylesheet, &diag))
        return command_trouble(&diag);
    return command_finish(EXIT_WELL);
}

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);

    if (operands.count > 1)
        command_usage_error("one suite at a time");
    if (!operands.count)
        command_refuse_terminal_input();

    stack_run(STACK_DEFAULT_MEGABYTES, generate, operands.count ? operands.items[0] : NULL);
}
