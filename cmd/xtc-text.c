/* Reports as text for a terminal or a CI log. */
#include <unistd.h>

#include "render/render.h"

static struct report_options options;
static struct render_settings settings;

static const struct command command = {
    .name = "xtc-text",
    .usage = "[OPTION]... [REPORT]...",
    .summary = "Show the failures in test reports, and the verdict. With -q, only judge them.",
    .example = "xtc-gen suite.xtc | xsl-run module.xsl | xtc-text",
    .options =
        (const struct command_option[]){
            {'v', "verbose", NULL, "list the other tests too", .flag = &settings.verbose},
            {0, "github", NULL, "add annotations for GitHub Actions", .flag = &settings.github},
            REPORT_READER_OPTIONS(options),
            {0},
        },
};

int main(int argc, char **argv)
{
    struct operands operands = command_parse(&command, argc, argv);
    bool only_judges = options.quiet && !options.output;

    /* On a terminal the verdict would stand twice in a row. */
    options.quiet |= !options.output && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    return render_reports(only_judges ? NULL : &text_renderer, &settings, operands, &options);
}
